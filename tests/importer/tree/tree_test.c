#include "tests/support/unit.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "base/path.h"
#include "importer/tree/tree.h"

/* Packs "name=content" files and "name>target" links into a tar, which keeps names as bytes. */
static Tree *open_packed(const char *entries, Error *err)
{
    const char *path = path_join(unit_arena(), unit_folder(), "pack.tar");
    struct archive *tar = archive_write_new();
    archive_write_set_format_gnutar(tar);
    assert_int_equal(archive_write_open_filename(tar, path), ARCHIVE_OK);
    for (Bytes rest = bytes_of(entries), value, name; bytes_next_token(&rest, &value);) {
        bool is_link = bytes_contains(value, ">");
        bytes_next_field(&value, is_link ? '>' : '=', &name);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, arena_string(unit_arena(), name));
        archive_entry_set_filetype(entry, is_link ? AE_IFLNK : AE_IFREG);
        archive_entry_set_symlink(entry, is_link ? arena_string(unit_arena(), value) : NULL);
        archive_entry_set_size(entry, is_link ? 0 : (la_int64_t)value.size);
        assert_int_equal(archive_write_header(tar, entry), ARCHIVE_OK);
        archive_write_data(tar, value.data, is_link ? 0 : value.size);
        archive_entry_free(entry);
    }
    archive_write_free(tar);
    return tree_open(path, (TreeOptions){0}, err);
}

/* Every file as "path=content", or as "path!" if it cannot be read. */
static const char *listing_of(const char *entries)
{
    Error err;
    Tree *tree = open_packed(entries, &err);
    assert_ok(tree != NULL, err);
    TreeFiles files = tree_files(tree_root(tree), unit_arena());
    Strings parts = {0};
    for (size_t i = 0; i < files.count; i++) {
        Bytes content = {0};
        bool readable = tree_read(files.items[i].node, KIB, unit_arena(), &content, &err);
        LIST_PUSH(unit_arena(), &parts,
                  arena_format(unit_arena(), "%s%c%.*s", files.items[i].path, readable ? '=' : '!',
                               BYTES_ARGS(content)));
    }
    tree_close(tree);
    return strings_join(unit_arena(), parts, " ");
}

static void assert_refused(const char *entries, const char *message)
{
    Error err;
    assert_null(open_packed(entries, &err));
    assert_int_equal(err.kind, ERROR_INPUT);
    assert_contains(err.message, message);
}

TEST(files_come_in_natural_order_without_litter)
{
    assert_string_equal(listing_of("./a/10=x a/2=y __MACOSX/a/._2=z a/._10=z a/Thumbs.db=z"),
                        "a/2=y a/10=x");
}

TEST(names_become_composed_utf8)
{
    assert_string_equal(listing_of("e\u0301=1"), "\u00e9=1");
    /* The GBK of the second name is also valid UTF-8. */
    assert_string_equal(listing_of("\xd5\xc5\xc8\xfd=1 \xd0\xbb\xce\xb0=2 李=3"),
                        "张三=1 李=3 谢伟=2");
}

TEST(links_look_like_their_targets)
{
    assert_string_equal(listing_of("b/y>../c/z c>a a/x=1 a/z>x"), "a/x=1 a/z=1 b/y=1 c/x=1 c/z=1");
}

TEST(links_that_lead_out_nowhere_or_round_cannot_be_read)
{
    assert_string_equal(listing_of("a>../x b>/x c>missing d>e e>d x=1"), "a! b! c! d! e! x=1");
    assert_string_equal(listing_of("a/up>.. a/x=1"), "a/up! a/x=1");
    assert_string_equal(listing_of("a/l>../b b/l>../a"), "a/l/l! b/l!");
}

TEST(links_cannot_multiply_a_tree_past_the_limit)
{
    Strings entries = {0};
    for (int level = 0; level < 30; level++)
        LIST_PUSH(unit_arena(), &entries,
                  arena_format(unit_arena(), "%d/a>../%d %d/b>../%d", level, level + 1, level,
                               level + 1));
    assert_refused(strings_join(unit_arena(), entries, " "), "limit of 1000000 entries");
}

TEST(ambiguous_or_escaping_entries_are_refused)
{
    assert_refused("a=1 a=2", "pack.tar/a occurs twice");
    assert_refused("a=1 a/b=2", "is both a file and a folder");
    assert_refused("a/../../b=1", "leads outside");
    assert_refused("/b=1", "leads outside");
}

TEST(paths_are_followed_as_windows_would_but_never_upwards)
{
    Error err;
    Tree *tree = open_packed("w/Data/1.in=1 w/other=2", &err);
    const TreeNode *top = tree_unwrap(tree_root(tree));
    assert_string_equal(top->name, "w");
    assert_non_null(tree_find_file(top, "data\\.\\1.IN"));
    assert_null(tree_find_file(top, "Data"));
    assert_null(tree_find(tree_find_folder(top, "Data"), "../other"));
    tree_close(tree);
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_come_in_natural_order_without_litter),
        cmocka_unit_test(names_become_composed_utf8),
        cmocka_unit_test(links_look_like_their_targets),
        cmocka_unit_test(links_that_lead_out_nowhere_or_round_cannot_be_read),
        cmocka_unit_test(links_cannot_multiply_a_tree_past_the_limit),
        cmocka_unit_test(ambiguous_or_escaping_entries_are_refused),
        cmocka_unit_test(paths_are_followed_as_windows_would_but_never_upwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
