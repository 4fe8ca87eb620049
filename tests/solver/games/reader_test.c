#include "tests/support/games.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

TEST(the_validator_names_the_place_and_the_bound)
{
    const char *cases[][4] = {
        {"matrix", "", "6\n", "line 1, column 1: the number of cases is 6, above the limit t = 5"},
        {"matrix", "n=5", "1\n 6\n", "line 2, column 2: the size N is 6, above the limit n = 5"},
        {"matrix", "", "1\n1\n0\n",
         "line 3, column 1: a number of the matrix is 0, below the minimum of 1"},
        {"matrix", "sum=9", "1\n2\n1 5\n1 5\n",
         "line 4, column 3: the sum of a row or column up to here is 10, above the limit sum = 9"},
        {"matrix", "", "1\n2\n1\n1 1 1\n",
         "line 3, column 2: expected a number of the matrix, but the line ends"},
        {"matrix", "", "1 1 2\n", "line 1, column 3: expected the end of the line, but found '1'"},
        {"coins", "", "4\n", "line 1, column 1: the number of coins is 4, below the minimum of 5"},
        {"coins", "", "5\n-3\n", "line 2, column 1: expected the value of a coin, but found '-3'"},
        {"stones", "", "2\n1 256\n",
         "line 2, column 3: the size of a pile is 256, above the limit value = 200"},
        {"stones", "", "1\n18446744073709551617",
         "line 2, column 1: the size of a pile is 18446744073709551617, above the limit value = "
         "200"},
        {"merge", "", "1\n5 0\n",
         "line 2, column 3: the largest pile allowed is 0, below the minimum of 1"},
        {"merge", "piles=2", "2\n6 3\n7 3\n",
         "line 3, column 3: n / m, rounded up, is 3, above the limit piles = 2"},
        {"grid", "", "1\n1 3\n.a.\n", "line 3, column 2: expected one of '.AB', but found 'a'"},
        {"grid", "", "1\n1 3\n..。\n", "line 3, column 3: expected one of '.AB', but found '。'"},
        {"grid", "", "1\n2 2\n...\n.\n",
         "line 3, column 1: expected a row of 2 cells, but found one of 3"},
        {"grid", "",
         "\xFF\xFE"
         "1",
         "line 1, column 1: the input is in UTF-16; save it as UTF-8"},
        {"grid", "", "1\n\n1 1\n\nA\n\n", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            objection(cases[i][0], limits_from(cases[i][0], cases[i][1]), cases[i][2]),
            cases[i][3]);
}

TEST(solvers_take_any_white_space_but_no_other_fault)
{
    assert_string_equal(solved("matrix", "1 2\f2\v1\n\n\n2\t2"), "W\n");
    assert_string_equal(solved("grid", "1 2 2 .. A."), "yes yes no\n");
    assert_string_equal(solved("matrix", "1 2\n1 2\n3.5 4\n"),
                        "line 3, column 1: expected a number of the matrix, but found '3.5'");
    assert_string_equal(solved("grid", "1 1 2 .AB"),
                        "line 1, column 7: expected a row of 2 cells, but found one of 3");
    assert_string_equal(
        solved("coins", "30001"),
        "line 1, column 1: the number of coins is 30001, above the solver's limit of 30000");
}

TEST(a_subtasks_limits_start_from_its_problems)
{
    Error err;
    const GameLimits *inner =
        game_limits_within(game_find("merge"), limits_from("merge", "n=9 m=9"),
                           settings_from("M=4"), unit_arena(), &err);
    assert_contains(objection("merge", inner, "1\n10 4\n"), "n = 9");
    assert_contains(objection("merge", inner, "1\n9 5\n"), "m = 4");
    assert_null(game_limits(game_find("merge"), settings_from("pile=1"), unit_arena(), &err));
    assert_contains(err.message, "unknown limit 'pile' (did you mean 'piles'?)");
    assert_null(game_limits(game_find("coins"), settings_from("n=4"), unit_arena(), &err));
    assert_contains(err.message, "n takes a whole number from 5 to 30000, not '4'");
}

static const char *reach_of(const char *settings)
{
    const GameLimits *limits = limits_from("merge", settings);
    BoundReaches reaches = {0};
    game_measure(game_find("merge"), bytes_of("2\n7 3\n1 5\n"), limits, unit_arena(), &reaches);
    game_measure(game_find("merge"), bytes_of("1\n8 4\n"), limits, unit_arena(), &reaches);
    Buffer text = {0};
    for (BoundReach *reach = reaches.items; reach < reaches.items + reaches.count; reach++)
        buffer_format(&text, "%s %d/%d ", reach->name, (int)reach->reached, (int)reach->bound);
    return buffer_finish(&text, unit_arena());
}

TEST(measuring_finds_the_most_of_each_stated_bound)
{
    assert_string_equal(reach_of("n=10 m=20"), "t 2/100 n 8/10 m 5/20 ");
    assert_string_equal(reach_of("n=10 m=20 piles=4"), "t 2/100 n 8/10 m 5/20 piles 3/4 ");
}

static const char *solved_from_file(const char *game, const char *input)
{
    const char *path = path_join(unit_arena(), unit_folder(), "input");
    Buffer answer = {0};
    Error err;
    assert_ok(file_write(path, bytes_of(input), &err), err);
    int fd = open(path, O_RDONLY);
    bool ok = game_solve_file(game_find(game), fd, unit_arena(), &answer, &err);
    close(fd);
    const char *text = buffer_finish(&answer, unit_arena());
    return ok ? text : arena_strdup(unit_arena(), err.message);
}

TEST(a_file_of_many_windows_reads_like_memory)
{
    const char *inputs[][2] = {
        {"matrix", generated("matrix", "n=130 shape=long")},
        {"grid", generated("grid", "t=9 n=200")},
        {"stones", generated("stones", "n=60000")},
        {"merge", generated("merge", "t=20000 n=100000")},
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *game = inputs[i][0];
        char *input = arena_strdup(unit_arena(), inputs[i][1]);
        assert_string_equal(solved_from_file(game, input), solved(game, input));
        for (size_t place = 128 * KIB + 8; place > 128 * KIB - 8; place--) {
            input[place] = place % 2 ? '?' : '\0';
            assert_contains(solved(game, input), "line ");
            assert_string_equal(solved_from_file(game, input), solved(game, input));
        }
    }
}

TEST(a_word_longer_than_a_window_is_refused)
{
    Buffer input = {0};
    buffer_add_string(&input, "1\n1\n ");
    buffer_repeat(&input, '2', 100 * KIB);
    assert_string_equal(solved_from_file("matrix", buffer_finish(&input, unit_arena())),
                        "line 3, column 2: a word is longer than the limit of 64 KiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_validator_names_the_place_and_the_bound),
        cmocka_unit_test(solvers_take_any_white_space_but_no_other_fault),
        cmocka_unit_test(a_subtasks_limits_start_from_its_problems),
        cmocka_unit_test(measuring_finds_the_most_of_each_stated_bound),
        cmocka_unit_test(a_file_of_many_windows_reads_like_memory),
        cmocka_unit_test(a_word_longer_than_a_window_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
