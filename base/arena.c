#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer, bytes not handed out are poisoned and allocations are kept apart;
 * otherwise an arena would hide every overrun. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_POISONS)
#include <sanitizer/asan_interface.h>
#define GUARD_SIZE 16
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define GUARD_SIZE 0
#endif

#define BLOCK_SIZE (64 * KIB)

struct ArenaBlock {
    ArenaBlock *older;
    size_t used;
    size_t capacity;
    alignas(max_align_t) char bytes[];
};

static void add_block(Arena *arena, size_t needed)
{
    ArenaBlock *block = arena->spare;
    size_t capacity = needed > BLOCK_SIZE ? needed : BLOCK_SIZE;
    if (block && capacity == BLOCK_SIZE)
        arena->spare = NULL;
    else
        block = memory_resize(NULL, 1, sizeof *block + capacity);
    block->older = arena->block;
    block->used = 0;
    block->capacity = capacity;
    ASAN_POISON_MEMORY_REGION(block->bytes, capacity);
    arena->block = block;
}

void *arena_alloc_raw(Arena *arena, size_t count, size_t size)
{
    size_t wanted = memory_product(count, size);
    if (wanted > SIZE_MAX / 2)
        memory_exhausted();
    size_t padded = (wanted + GUARD_SIZE + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->block || arena->block->capacity - arena->block->used < padded)
        add_block(arena, padded);

    char *start = arena->block->bytes + arena->block->used;
    arena->block->used += padded;
    arena->allocated += wanted;
    if (arena->allocated > arena->peak)
        arena->peak = arena->allocated;
    ASAN_UNPOISON_MEMORY_REGION(start, wanted);
    return start;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    return memset(arena_alloc_raw(arena, count, size), 0, count * size);
}

char *arena_string(Arena *arena, Bytes bytes)
{
    char *copy = arena_alloc_raw(arena, bytes.size + 1, 1);
    if (bytes.size)
        memcpy(copy, bytes.data, bytes.size);
    copy[bytes.size] = '\0';
    return copy;
}

Bytes arena_copy(Arena *arena, Bytes bytes)
{
    return (Bytes){arena_string(arena, bytes), bytes.size};
}

char *arena_strdup(Arena *arena, const char *string)
{
    return string ? arena_string(arena, bytes_of(string)) : NULL;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        memory_exhausted();
    char *text = arena_alloc_raw(arena, (size_t)length + 1, 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

ArenaMark arena_mark(const Arena *arena)
{
    return (ArenaMark){arena->block, arena->block ? arena->block->used : 0, arena->allocated};
}

void arena_rewind(Arena *arena, ArenaMark mark)
{
    while (arena->block != mark.block) {
        ArenaBlock *block = arena->block;
        arena->block = block->older;
        ASAN_POISON_MEMORY_REGION(block->bytes, block->capacity);
        if (!arena->spare && block->capacity == BLOCK_SIZE)
            arena->spare = block;
        else
            free(block);
    }
    if (mark.block) {
        ASAN_POISON_MEMORY_REGION(mark.block->bytes + mark.used, mark.block->used - mark.used);
        mark.block->used = mark.used;
    }
    arena->allocated = mark.allocated;
}

void arena_free(Arena *arena)
{
    arena_rewind(arena, (ArenaMark){0});
    free(arena->spare);
    *arena = (Arena){0};
}
