/* An author's Markdown with math, made harmless: raw HTML is shown as text, a link leads only to
 * the web or to mail, and nothing is fetched. Math stands between $ $, $$ $$, \( \) or \[ \]. */
#ifndef REPORTS_FORMATS_PROSE_H
#define REPORTS_FORMATS_PROSE_H

#include "base/buffer.h"

void prose_add_markdown(Buffer *out, const char *text);

/* Math is left as TeX in <x-equation> elements; the result says whether there is any. */
bool prose_add_html(Buffer *out, const char *text);

#endif
