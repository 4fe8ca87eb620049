/* Heap allocation. A failed allocation ends the process here, so callers never check for NULL;
 * a size that comes from input must be checked against its limit first. Release with free(). */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define GIB ((size_t)1 << 30)

/* Says that memory ran out and exits with the status of a machine failure. */
_Noreturn void memory_exhausted(void);

/* count * size, which must not overflow. */
size_t memory_product(size_t count, size_t size);

__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);

/* Like realloc: `block` may be NULL, and new bytes are not cleared. */
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);

#endif
