#include "tests/support/unit.h"

#include "reports/formats/prose.h"

static const char *html_of(const char *source)
{
    Buffer out = {0};
    prose_add_html(&out, source);
    buffer_truncate(&out, bytes_trim_end(buffer_bytes(&out)).size);
    return buffer_finish(&out, unit_arena());
}

static const char *markdown_of(const char *source)
{
    Buffer out = {0};
    prose_add_markdown(&out, source);
    return buffer_finish(&out, unit_arena());
}

TEST(math_may_stand_between_dollars_or_brackets)
{
    assert_string_equal(html_of("$a<b$"), "<p><x-equation>a&lt;b</x-equation></p>");
    assert_string_equal(html_of("\\(a_i*b_i*c\\)"), "<p><x-equation>a_i*b_i*c</x-equation></p>");
    assert_contains(html_of("\\[\nx\n\\]"), "<x-equation type=\"display\">");
}

TEST(prices_brackets_and_code_are_not_math)
{
    assert_string_equal(html_of("$5 or $6"), "<p>$5 or $6</p>");
    assert_string_equal(html_of("see \\[1\\]"), "<p>see [1]</p>");
    assert_string_equal(html_of("`\\(a\\)`"), "<p><code>\\(a\\)</code></p>");
}

TEST(html_has_only_safe_links_and_fetches_nothing)
{
    assert_string_equal(html_of("<b>x</b>"), "<p>&lt;b&gt;x&lt;/b&gt;</p>");
    assert_string_equal(html_of("[a](JavaScript:x)"), "<p><a>a</a></p>");
    assert_string_equal(html_of("[a](&#106;avascript:x)"), "<p><a>a</a></p>");
    assert_string_equal(html_of("[a](https://example.org)"),
                        "<p><a href=\"https://example.org\">a</a></p>");
    assert_string_equal(html_of("![a](https://example.org)"),
                        "<p><a href=\"https://example.org\">[a]</a></p>");
    assert_string_equal(html_of("![a](data:image/png;base64,AA)"),
                        "<p><img src=\"data:image/png;base64,AA\" alt=\"a\"></p>");
}

TEST(headings_go_below_the_pages_own)
{
    assert_string_equal(html_of("## Input\r\n"), "<h4>Input</h4>");
}

TEST(markdown_keeps_what_is_harmless)
{
    const char *source =
        "**b** $a \\le b$ [c](https://example.org) `<d>` 1 < 2\n\n```\n#include <e>\n```";
    assert_string_equal(markdown_of(source), source);
}

TEST(markdown_guards_tags_links_and_images)
{
    assert_string_equal(markdown_of("<b> \\<i> \\\\<u>"), "\\<b> \\<i> \\\\\\<u>");
    assert_string_equal(markdown_of("[a](javascript:x)"), "[a]\\(javascript:x)");
    assert_string_equal(markdown_of("[a]: javascript:x"), "[a]\\: javascript:x");
    assert_string_equal(markdown_of("![a](https://example.org)"), "!\\[a](https://example.org)");
    assert_string_equal(markdown_of("$a<b$"), "$a< b$");
    assert_contains(markdown_of("a|b\n---|---\n`c|<d>`|e"), "`c|< d>`");
    assert_string_equal(markdown_of("`a\n<script>`"), "`a\n< script>`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(math_may_stand_between_dollars_or_brackets),
        cmocka_unit_test(prices_brackets_and_code_are_not_math),
        cmocka_unit_test(html_has_only_safe_links_and_fetches_nothing),
        cmocka_unit_test(headings_go_below_the_pages_own),
        cmocka_unit_test(markdown_keeps_what_is_harmless),
        cmocka_unit_test(markdown_guards_tags_links_and_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
