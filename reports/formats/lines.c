#include "reports/formats/lines.h"

#include "base/text.h"

static const char *visible(Arena *arena, const char *text, TextLayout layout)
{
    Buffer out = {0};
    Bytes rest = bytes_of(text);
    /* A tab would take a width that we cannot know. */
    for (Bytes part; layout == TEXT_KEEP_LINES && bytes_contains(rest, "\t");) {
        bytes_next_field(&rest, '\t', &part);
        text_add_visible(&out, part, layout);
        buffer_add_string(&out, "    ");
    }
    text_add_visible(&out, rest, layout);
    return buffer_finish(&out, arena);
}

const char *visible_line(Arena *arena, const char *text)
{
    return visible(arena, text, TEXT_ONE_LINE);
}

const char *visible_lines(Arena *arena, const char *text)
{
    return visible(arena, text, TEXT_KEEP_LINES);
}

static bool is_wide(Bytes character)
{
    return text_width(character) == 2;
}

static bool may_start_line(Bytes rest)
{
    static const char *const closers[] = {"，", "。", "、", "；", "：", "？", "！", "）"};
    for (size_t i = 0; i < COUNT_OF(closers); i++)
        if (bytes_starts_with(rest, closers[i]))
            return false;
    return true;
}

/* How many bytes of `text` go on a line. */
static size_t line_size(Bytes text, size_t width)
{
    size_t used = 0;
    size_t last_break = 0;
    bool after_wide = false;
    for (Bytes rest = text; rest.size;) {
        size_t at = text.size - rest.size;
        if (*rest.data == '\n')
            return at;
        text_next_character(&rest);
        Bytes character = {text.data + at, text.size - rest.size - at};
        if (*character.data == ' ' ||
            ((after_wide || is_wide(character)) && may_start_line(character)))
            last_break = at;
        after_wide = is_wide(character);
        used += text_width(character);
        if (width && used > width && at > 0)
            return last_break ? last_break : at;
    }
    return text.size;
}

bool next_wrapped_line(Bytes *rest, size_t width, Bytes *line)
{
    if (!rest->size)
        return false;
    *line = bytes_take(*rest, line_size(*rest, width));
    *rest = bytes_drop(*rest, line->size);
    if (bytes_starts_with(*rest, "\n") || bytes_starts_with(*rest, " "))
        *rest = bytes_drop(*rest, 1);
    return true;
}

void add_styled(Buffer *out, Terminal terminal, Style style, Bytes visible)
{
    static const char *const codes[STYLE_COUNT] = {
        [STYLE_STRONG] = "1", [STYLE_MUTED] = "2",    [STYLE_GOOD] = "32",
        [STYLE_BAD] = "1;31", [STYLE_PENDING] = "33", [STYLE_LATE] = "3",
    };
    if (terminal.colour && codes[style] && visible.size)
        buffer_format(out, "\033[%sm%.*s\033[0m", codes[style], BYTES_ARGS(visible));
    else
        buffer_add(out, visible);
}
