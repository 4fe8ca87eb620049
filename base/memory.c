#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    EXIT_MACHINE_FAILURE = 3
};

void memory_exhausted(void)
{
    fputs("puzzledb: error: out of memory\n", stderr);
    _Exit(EXIT_MACHINE_FAILURE);
}

size_t memory_product(size_t count, size_t size)
{
    size_t product;
    if (__builtin_mul_overflow(count, size, &product))
        memory_exhausted();
    return product;
}

void *memory_zeroed(size_t count, size_t size)
{
    size_t total = memory_product(count, size);
    void *block = calloc(1, total ? total : 1);
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t count, size_t size)
{
    size_t total = memory_product(count, size);
    void *resized = realloc(block, total ? total : 1);
    if (!resized)
        memory_exhausted();
    return resized;
}
