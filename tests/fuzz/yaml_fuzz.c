/* The input is a problems.yaml, in a folder with a few files that it may name. Whatever is accepted
 * must be storable, and storing it again must change nothing. */
#include <stdlib.h>

#include "base/file.h"
#include "importer/store.h"
#include "importer/yaml/yaml_import.h"
#include "solver/games/engine/games.h"

enum {
    MOST_TESTS_STORED = 200
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char folder[] = "/tmp/yaml-fuzz-XXXXXX";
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
    return arena_format(arena, "%s/%s", folder, name);
}

static void set_up(void)
{
    static const char *const names[] = {"a.cpp", "a.h", "gen.py", "data/1.in", "data/1.out"};
    Error err;
    require(mkdtemp(folder) && file_make_folders(inside(&lasting, "data"), &err));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        require(file_write(inside(&lasting, names[i]), bytes_of("40000000\r\n"), &err));
    games_describe(&lasting, &vocabulary);
    LIST_PUSH(&lasting, &vocabulary.extensions, (Setting){"cpp", "cpp"});
    db = db_open(inside(&lasting, "puzzles.db"), DB_CREATE, &err);
    require(db && db_begin(db, DB_EDIT, &err) && db_commit(db, &err));
    atexit(tear_down);
}

static void store_twice(Importer *importer)
{
    ImportSummary first = {0};
    import_store(importer, &first);
    if (importer->diagnostics->errors)
        return;
    ImportSummary second = {0};
    import_store(importer, &second);
    for (size_t i = 0; i < second.problems.count; i++)
        require(second.problems.items[i].change.change == CHANGE_NONE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!db)
        set_up();
    Arena arena = {0};
    Error err;
    const char *path = inside(&arena, "problems.yaml");
    require(file_write(path, (Bytes){(const char *)data, size}, &err));
    require(db_begin(db, DB_EDIT, &err));

    Diagnostics diagnostics = {0};
    Importer importer = {
        .db = db, .arena = &arena, .diagnostics = &diagnostics, .vocabulary = &vocabulary};
    YamlImport yaml = {.importer = &importer};
    yaml_import_file(&yaml, path);
    yaml_import_close(&yaml);
    import_check(&importer);
    if (!diagnostics.errors && yaml.generated_tests <= MOST_TESTS_STORED)
        store_twice(&importer);
    require(!importer_has_failed(&importer));
    db_rollback(db);
    arena_free(&arena);
    return 0;
}
