#include "tests/support/unit.h"

#include "base/text.h"

static const char *visible(Bytes text, TextLayout layout)
{
    Buffer out = {0};
    text_add_visible(&out, text, layout);
    return buffer_finish(&out, unit_arena());
}

TEST(what_could_steer_a_terminal_is_spelt_out)
{
    static const char hostile[] = "a\033[2J\r\0\xff\xc2\x9b\xe2\x80\xa8博\n\t";
    Bytes text = {hostile, sizeof hostile - 1};
    assert_string_equal(visible(text, TEXT_ONE_LINE),
                        "a\\x1b[2J\\r\\x00\\xff\\u009b\\u2028博\\n\\t");
    assert_string_equal(visible(bytes_of("a\n\tb"), TEXT_KEEP_LINES), "a\n\tb");
}

TEST(chinese_is_two_columns_wide_and_never_split)
{
    assert_int_equal(text_width(bytes_of("a博弈e\xcc\x81")), 6);
    assert_bytes_are(text_take_width(bytes_of("a博弈"), 4), "a博");
    assert_bytes_are(text_take_bytes(bytes_of("a博弈"), 6), "a博");
    assert_string_equal(text_excerpt(unit_arena(), bytes_of("博弈论题"), 6), "博弈…");
    assert_string_equal(text_excerpt(unit_arena(), bytes_of("博弈论"), 6), "博弈论");
}

TEST(natural_order_goes_by_value_and_is_total)
{
    const char *sorted[] = {"",  "01", "1",   "2",  "10", "99999999999999999999999",
                            "a", "a2", "a2b", "a10"};
    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        for (size_t j = 0; j < COUNT_OF(sorted); j++) {
            int order = text_compare_natural(sorted[i], sorted[j]);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
    }
}

TEST(only_a_near_miss_is_suggested)
{
    Strings keys = {0};
    LIST_PUSH(unit_arena(), &keys, "id");
    LIST_PUSH(unit_arena(), &keys, "tests");
    LIST_PUSH(unit_arena(), &keys, "time_limit");
    assert_string_equal(text_closest("tset", keys), "tests");
    assert_string_equal(text_closest("TimeLimit", keys), "time_limit");
    assert_null(text_closest("x", keys));
    assert_null(text_closest("colour", keys));
}

TEST(folding_ignores_case_and_width)
{
    assert_string_equal(text_fold(unit_arena(), "ＳｔｕDENT-０1"), "student-01");
    assert_string_equal(text_fold(unit_arena(), "A\xff"), "A\xff");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_could_steer_a_terminal_is_spelt_out),
        cmocka_unit_test(chinese_is_two_columns_wide_and_never_split),
        cmocka_unit_test(natural_order_goes_by_value_and_is_total),
        cmocka_unit_test(only_a_near_miss_is_suggested),
        cmocka_unit_test(folding_ignores_case_and_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
