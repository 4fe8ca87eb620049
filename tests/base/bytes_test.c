#include "tests/support/unit.h"

#include "base/bytes.h"

TEST(integers_are_decimal_and_never_wrap)
{
    int64_t value;
    assert_true(bytes_to_int(bytes_of("010"), &value) && value == 10);
    assert_true(bytes_to_int(bytes_of("-9223372036854775808"), &value) && value == INT64_MIN);
    const char *refused[] = {"", "-", "1 ", "0x10", "1.0", "9223372036854775808"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(bytes_to_int(bytes_of(refused[i]), &value));
}

TEST(reals_are_decimal_and_finite)
{
    double value;
    assert_true(bytes_to_real(bytes_of(".5"), &value) && value == 0.5);
    assert_true(bytes_to_real(bytes_of("5."), &value) && value == 5);
    assert_true(bytes_to_real(bytes_of("-25E-2"), &value) && value == -0.25);
    const char *refused[] = {"", ".", "1e", "0x10", "inf", "nan", "1e999", "1,5"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(bytes_to_real(bytes_of(refused[i]), &value));
}

TEST(a_final_separator_yields_no_empty_field)
{
    Bytes rest = bytes_of("a,,b,");
    Bytes field;
    const char *expected[] = {"a", "", "b"};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_true(bytes_next_field(&rest, ',', &field));
        assert_bytes_are(field, expected[i]);
    }
    assert_false(bytes_next_field(&rest, ',', &field));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_are_decimal_and_never_wrap),
        cmocka_unit_test(reals_are_decimal_and_finite),
        cmocka_unit_test(a_final_separator_yields_no_empty_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
