#include "tests/support/unit.h"

#include <string.h>

#include "base/buffer.h"
#include "base/digest.h"
#include "base/map.h"

TEST(a_rewind_keeps_what_came_before_the_mark)
{
    Arena arena = {0};
    const char *kept = arena_strdup(&arena, "kept");
    ArenaMark mark = arena_mark(&arena);
    for (int round = 0; round < 3; round++) {
        memset(arena_alloc_raw(&arena, 1, MIB), 'x', MIB);
        assert_int_equal(ARENA_NEW(&arena, char, 100)[99], 0);
        arena_rewind(&arena, mark);
    }
    assert_string_equal(kept, "kept");
    assert_int_equal(arena.allocated, sizeof "kept");
    assert_int_equal(arena.peak, sizeof "kept" + MIB + 100);
    arena_free(&arena);
}

TEST(a_map_keeps_the_first_value_of_each_key_as_it_grows)
{
    Map map = {0};
    for (int64_t key = 0; key < 10000; key += 2)
        assert_true(map_add(&map, MAP_KEY(key), -key));
    for (int64_t key = 0; key < 10000; key++) {
        assert_int_equal(map_add(&map, MAP_KEY(key), 1), key % 2);
        assert_int_equal(*map_find(&map, MAP_KEY(key)), key % 2 ? 1 : -key);
    }
    assert_null(map_find(&map, bytes_of("")));
    map_free(&map);
}

TEST(a_buffer_takes_long_text_and_extreme_numbers)
{
    Buffer buffer = {0};
    buffer_add_int(&buffer, INT64_MIN);
    assert_string_equal(buffer_string(&buffer), "-9223372036854775808");
    buffer_format(&buffer, "%1000s", "!");
    assert_int_equal(strlen(buffer_string(&buffer)), 1020);
    buffer_free(&buffer);
}

TEST(a_digest_is_sha256_and_fields_do_not_run_together)
{
    Digest abc = digest_of(bytes_of("abc"));
    assert_string_equal(digest_hex(unit_arena(), &abc),
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    Hasher first = hasher_start();
    hasher_add_string(&first, "a");
    hasher_add_string(&first, "bc");
    Hasher second = hasher_start();
    hasher_add_string(&second, "ab");
    hasher_add_string(&second, "c");
    assert_memory_not_equal(hasher_finish(&first).bytes, hasher_finish(&second).bytes, sizeof abc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rewind_keeps_what_came_before_the_mark),
        cmocka_unit_test(a_map_keeps_the_first_value_of_each_key_as_it_grows),
        cmocka_unit_test(a_buffer_takes_long_text_and_extreme_numbers),
        cmocka_unit_test(a_digest_is_sha256_and_fields_do_not_run_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
