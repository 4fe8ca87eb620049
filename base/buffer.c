#include "base/buffer.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_extend(Buffer *buffer, size_t count)
{
    if (count > SIZE_MAX / 4 - buffer->size)
        memory_exhausted();
    size_t start = buffer->size;
    buffer->size += count;
    if (!buffer->data || buffer->size >= buffer->capacity) {
        size_t doubled = buffer->capacity ? 2 * buffer->capacity : 128;
        buffer->capacity = doubled > buffer->size ? doubled : buffer->size + 1;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
    buffer->data[buffer->size] = '\0';
    return buffer->data + start;
}

void buffer_add(Buffer *buffer, Bytes bytes)
{
    if (bytes.size)
        memcpy(buffer_extend(buffer, bytes.size), bytes.data, bytes.size);
}

void buffer_add_string(Buffer *buffer, const char *string)
{
    buffer_add(buffer, bytes_of(string));
}

void buffer_add_char(Buffer *buffer, char byte)
{
    *buffer_extend(buffer, 1) = byte;
}

/* Generators write millions of numbers, and this is several times as fast as printf. */
void buffer_add_int(Buffer *buffer, int64_t value)
{
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        digits[--start] = '-';
    buffer_add(buffer, (Bytes){digits + start, sizeof digits - start});
}

void buffer_repeat(Buffer *buffer, char byte, size_t count)
{
    memset(buffer_extend(buffer, count), byte, count);
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < 0)
        memory_exhausted();
    if ((size_t)length < sizeof small)
        buffer_add(buffer, (Bytes){small, (size_t)length});
    else
        vsnprintf(buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, arguments);
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t size)
{
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->data)
        buffer->data[size] = '\0';
}

Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer_string(buffer), buffer->size};
}

const char *buffer_string(const Buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

char *buffer_finish(Buffer *buffer, Arena *arena)
{
    char *string = arena_string(arena, buffer_bytes(buffer));
    buffer_free(buffer);
    return string;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
