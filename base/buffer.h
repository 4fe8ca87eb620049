/* Growable bytes on the heap. A zeroed Buffer is empty; release it with buffer_free or
 * buffer_finish. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/arena.h"

typedef struct {
    char *data; /* NULL until something is added; from then on followed by a NUL */
    size_t size;
    size_t capacity;
} Buffer;

void buffer_add(Buffer *buffer, Bytes bytes);
void buffer_add_string(Buffer *buffer, const char *string);
void buffer_add_char(Buffer *buffer, char byte);
void buffer_add_int(Buffer *buffer, int64_t value);
void buffer_repeat(Buffer *buffer, char byte, size_t count);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds `count` bytes for the caller to fill, and returns where they start. */
__attribute__((returns_nonnull)) char *buffer_extend(Buffer *buffer, size_t count);

/* Keeps the first `size` bytes, which the buffer must have. */
void buffer_truncate(Buffer *buffer, size_t size);

/* Views of the content, valid until the buffer next changes. */
Bytes buffer_bytes(const Buffer *buffer);
const char *buffer_string(const Buffer *buffer);

/* Moves the content into `arena` as a string, and frees the buffer. */
char *buffer_finish(Buffer *buffer, Arena *arena);
void buffer_free(Buffer *buffer);

#endif
