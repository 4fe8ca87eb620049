/* The input is a statement. Neither its HTML nor its Markdown may carry a tag or a script link. */
#include <md4c.h>
#include <stdlib.h>

#include "base/text.h"
#include "reports/formats/prose.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int check_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    (void)detail, (void)context;
    if (type == MD_BLOCK_HTML)
        abort();
    return 0;
}

static int check_span(MD_SPANTYPE type, void *detail, void *context)
{
    (void)context;
    const MD_SPAN_A_DETAIL *link = detail;
    if (type == MD_SPAN_IMG ||
        (type == MD_SPAN_A &&
         bytes_starts_with((Bytes){link->href.text, link->href.size}, "javascript:")))
        abort();
    return 0;
}

static int check_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *context)
{
    (void)text, (void)size, (void)context;
    if (type == MD_TEXT_HTML)
        abort();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const char *source = arena_string(&arena, (Bytes){(const char *)data, size});
    Buffer out = {0};
    prose_add_html(&out, source);
    if (bytes_contains(buffer_bytes(&out), "<script") ||
        bytes_contains(buffer_bytes(&out), "href=\"java"))
        abort();

    /* Read back by one who obeys HTML and knows no math. */
    buffer_truncate(&out, 0);
    prose_add_markdown(&out, source);
    MD_PARSER reader = {.enter_block = check_block,
                        .leave_block = check_block,
                        .enter_span = check_span,
                        .leave_span = check_span,
                        .text = check_text};
    md_parse(buffer_string(&out), (MD_SIZE)out.size, &reader, NULL);
    if (!text_is_utf8(buffer_bytes(&out)))
        abort();
    buffer_free(&out);
    arena_free(&arena);
    return 0;
}
