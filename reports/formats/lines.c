#include "reports/formats/lines.h"

#include <string.h>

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

static bool is_among(Bytes character, const char *characters)
{
    return character.size && memmem(characters, strlen(characters), character.data, character.size);
}

/* Whether a line may end between `before` and `character`, which `rest` follows. */
static bool may_break(Bytes before, Bytes character, Bytes rest)
{
    if (bytes_is(character, " ")) /* but "n ≤ 5" stays together */
        return !is_among(before, "=≤≥") && !bytes_starts_with(rest, "= ") &&
               !bytes_starts_with(rest, "≤") && !bytes_starts_with(rest, "≥");
    if (text_width(before) == 2 || text_width(character) == 2)
        return !is_among(character, "，。、；：？！）");
    return bytes_is(before, "-") && *character.data >= 'a' && *character.data <= 'z';
}

static Bytes next_character(Bytes *rest)
{
    Bytes start = *rest;
    text_next_character(rest);
    return bytes_take(start, start.size - rest->size);
}

size_t widest_word(Bytes text)
{
    size_t widest = 0;
    size_t width = 0;
    for (Bytes before = {0}; text.size;) {
        Bytes character = next_character(&text);
        width = may_break(before, character, text) ? 0 : width;
        width += width || !bytes_is(character, " ") ? text_width(character) : 0;
        widest = width > widest ? width : widest;
        before = character;
    }
    return widest;
}

/* How many bytes of `text` go on a line. */
static size_t line_size(Bytes text, size_t width)
{
    size_t used = 0;
    size_t last_break = 0;
    for (Bytes rest = text, before = {0}; rest.size;) {
        size_t at = text.size - rest.size;
        if (*rest.data == '\n')
            return at;
        Bytes character = next_character(&rest);
        last_break = may_break(before, character, rest) ? at : last_break;
        used += text_width(character);
        if (width && used > width && at > 0)
            return last_break ? last_break : at;
        before = character;
    }
    return text.size;
}

bool next_wrapped_line(Bytes *rest, size_t width, Bytes *line)
{
    if (!rest->size)
        return false;
    bool is_short = (!width || rest->size <= width) && !bytes_contains(*rest, "\n");
    *line = is_short ? *rest : bytes_take(*rest, line_size(*rest, width));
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
