/* Text as people save it: telling its encoding, and turning it into UTF-8 with line feeds. */
#ifndef IMPORTER_ENCODING_H
#define IMPORTER_ENCODING_H

#include <iconv.h>

#include "base/buffer.h"

typedef enum {
    ENCODING_UTF8,    /* ASCII too; with or without a byte order mark */
    ENCODING_WIDE,    /* UTF-16 or UTF-32: the bytes leave no doubt */
    ENCODING_STATED,  /* the user named it */
    ENCODING_GUESSED, /* GBK or Windows-1252, and we are sure enough */
    ENCODING_UNSURE,  /* text, but its name is only the likeliest */
    ENCODING_BINARY,
} EncodingKind;

typedef struct {
    EncodingKind kind;
    const char *name; /* for iconv and for messages; NULL if binary */
} Encoding;

/* Whether iconv can read the encoding of that name. */
bool encoding_is_known(const char *name);

/* Judges a file by `start`, which is all of it if `whole`. `stated`, a known encoding or NULL,
 * applies only to text that is not Unicode. */
Encoding encoding_detect(Bytes start, bool whole, const char *stated);

/* Whether the bytes are UTF-8, allowing a last character that is cut short unless `whole`. */
bool encoding_is_utf8(Bytes bytes, bool whole);

/* Whether decoding this UTF-8 would change it: it has a byte order mark or Windows line ends. */
bool encoding_needs_tidying(Bytes text);

/* Converts a stream to UTF-8, without a byte order mark, and with a line feed for each CR LF. */
typedef struct {
    iconv_t converter;
    bool converts;
    bool started;
    Buffer undecoded; /* the start of a character that the last part cut short */
    Buffer decoded;
    size_t returns; /* carriage returns held back until what follows them is known */
} Decoder;

Decoder decoder_open(Encoding encoding);

/* Adds the next part to `out`. False at bytes that the encoding does not have; `out` then ends just
 * before them. */
bool decoder_add(Decoder *decoder, Bytes part, bool last, Buffer *out);
void decoder_close(Decoder *decoder);

/* The same for a whole text. */
bool encoding_decode(Encoding encoding, Bytes bytes, Buffer *out);

#endif
