/* Faults whose smallest input can be worked out by reasoning. */
#include "tests/support/games.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    bool (*shows)(const char *input);
} Fault;

static bool still_fails(void *fault, Bytes input)
{
    ArenaMark mark = arena_mark(unit_arena());
    bool fails = ((Fault *)fault)->shows(arena_string(unit_arena(), input));
    arena_rewind(unit_arena(), mark);
    return fails;
}

static const char *shrunk(const char *game, const char *input, bool (*shows)(const char *input))
{
    assert_true(shows(input));
    Buffer buffer = {0};
    buffer_add_string(&buffer, input);
    game_shrink(game_find(game), limits_from(game, ""), still_fails, &(Fault){shows}, &buffer);
    return buffer_finish(&buffer, unit_arena());
}

static bool has_a_win(const char *input)
{
    return strchr(solved("matrix", input), 'W');
}

TEST(a_matrix_shrinks_to_one_cell)
{
    assert_string_equal(shrunk("matrix", generated("matrix", "n=60 outcome=W"), has_a_win),
                        "1\n1\n2\n");
}

static bool loses_after_a_win(const char *input)
{
    return strstr(solved("matrix", input), "W\nL");
}

TEST(a_fault_that_needs_two_cases_keeps_two)
{
    assert_string_equal(
        shrunk("matrix", generated("matrix", "t=5 n=7 shape=random"), loses_after_a_win),
        "2\n1\n2\n1\n1\n");
}

static bool has_a_then_b(const char *input)
{
    return strstr(input, "AB");
}

TEST(a_board_loses_rows_and_columns)
{
    assert_string_equal(shrunk("grid", generated("grid", "n=20 shape=dense"), has_a_then_b),
                        "1\n1 2\nAB\n");
}

static bool has_a_costly_coin(const char *input)
{
    for (char *rest = strchr(input, '\n'); rest[1];)
        if (strtol(rest, &rest, 10) >= 31416)
            return true;
    return false;
}

TEST(values_fall_to_the_threshold_and_sizes_to_the_minimum)
{
    const char *input =
        shrunk("coins", generated("coins", "n=2000 shape=random"), has_a_costly_coin);
    assert_contains(input, "\n31416\n");
    assert_int_equal(strlen(input), strlen("5\n1\n1\n1\n1\n31416\n"));
}

static bool divides(const char *input)
{
    for (char *rest = strchr(input, '\n'); rest[1];) {
        long n = strtol(rest, &rest, 10);
        long m = strtol(rest, &rest, 10);
        if (m > 1 && n % m == 0)
            return true;
    }
    return false;
}

TEST(related_values_fall_together)
{
    assert_string_equal(shrunk("merge", "3\n7 3\n999999937 999999937\n5 2\n", divides), "1\n2 2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_shrinks_to_one_cell),
        cmocka_unit_test(a_fault_that_needs_two_cases_keeps_two),
        cmocka_unit_test(a_board_loses_rows_and_columns),
        cmocka_unit_test(values_fall_to_the_threshold_and_sizes_to_the_minimum),
        cmocka_unit_test(related_values_fall_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
