/* The input is the settings and statement of a package, in a folder that has tests and programs for
 * them to name. A line that starts with '@' and a digit says which file the lines after it go to.
 * Whatever is accepted must be storable. */
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "importer/packages/packages.h"
#include "importer/store.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const fuzzed_files[] = {"problem.yaml",
                                           "data/testdata.yaml",
                                           "data/secret/testdata.yaml",
                                           "data/secret/a/testdata.yaml",
                                           "data/secret/b/test_group.yaml",
                                           "submissions/submissions.yaml",
                                           "statement/problem.tex",
                                           "loose/config.yaml",
                                           "loose/config.yml",
                                           "day.cdf"};

static char folder[] = "/tmp/package-fuzz-XXXXXX";
static Arena lasting;
static Vocabulary vocabulary;
static Db *db;

static void require(bool truth)
{
    if (!truth)
        abort();
}

static void tear_down(void)
{
    db_close(db);
    file_remove_tree(folder);
}

static const char *inside(Arena *arena, const char *name)
{
    return arena_format(arena, "%s/p/%s", folder, name);
}

static void put(Arena *arena, const char *name, Bytes content)
{
    Error err;
    const char *path = inside(arena, name);
    require(file_make_folders(path_folder(arena, path), &err) && file_write(path, content, &err));
}

static void set_up(void)
{
    Bytes names = bytes_of(
        "data/sample/1.in data/sample/1.ans data/secret/a/1.in data/secret/a/1.ans "
        "data/secret/a/2.in data/secret/a/2.ans data/secret/b/1.in data/secret/b/1.ans data/c.cpp "
        "output_validators/c.cpp input_validators/v.cpp submissions/accepted/a.cpp "
        "submissions/partially_accepted/b.cpp source/s/a.cpp loose/1.in loose/1.out "
        "loose/2-1.in loose/2-1.out loose/c.cpp");
    require(mkdtemp(folder));
    for (Bytes name; bytes_next_token(&names, &name);)
        put(&lasting, arena_string(&lasting, name), name);
    LIST_PUSH(&lasting, &vocabulary.extensions, (Setting){"cpp", "cpp"});
    Error err;
    db = db_open(path_join(&lasting, folder, "puzzles.db"), DB_CREATE, &err);
    require(db && db_begin(db, DB_EDIT, &err) && db_commit(db, &err));
    atexit(tear_down);
}

/* Gives the folder that the files make a package of. */
static const char *write_files(Bytes input, Arena *arena)
{
    Buffer contents[COUNT_OF(fuzzed_files)] = {{0}};
    size_t file = 0;
    for (Bytes line; bytes_next_field(&input, '\n', &line);) {
        if (line.size == 2 && line.data[0] == '@' && byte_is_digit(line.data[1])) {
            file = (size_t)(line.data[1] - '0');
        } else {
            buffer_add(&contents[file], line);
            buffer_add_char(&contents[file], '\n');
        }
    }
    for (size_t i = 0; i < COUNT_OF(fuzzed_files); i++) {
        unlink(inside(arena, fuzzed_files[i]));
        if (contents[i].size)
            put(arena, fuzzed_files[i], buffer_bytes(&contents[i]));
        buffer_free(&contents[i]);
    }
    return inside(arena, bytes_starts_with(bytes_of(fuzzed_files[file]), "loose/") ? "loose" : "");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!db)
        set_up();
    Arena arena = {0};
    Error err;
    const char *path = write_files((Bytes){(const char *)data, size}, &arena);
    require(db_begin(db, DB_EDIT, &err));
    Diagnostics diagnostics = {0};
    Importer importer = {
        .db = db, .arena = &arena, .diagnostics = &diagnostics, .vocabulary = &vocabulary};
    packages_read(&importer, path);
    import_check(&importer);
    if (!diagnostics.errors)
        import_store(&importer, &(ImportSummary){0});
    require(!importer_has_failed(&importer));
    db_rollback(db);
    arena_free(&arena);
    return 0;
}
