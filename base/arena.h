/* Region allocation: many allocations, one release. A zeroed Arena is ready for use. A function
 * that takes an Arena returns its result in it. One thread at a time may use an arena. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdarg.h>

#include "base/bytes.h"
#include "base/memory.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *block; /* the newest; it links to the older ones */
    ArenaBlock *spare; /* kept by a rewind, so that a loop does not call malloc each time round */
    size_t allocated;  /* bytes handed out and not rewound */
    size_t peak;       /* the most that `allocated` has been; the owner may reset it */
} Arena;

typedef struct {
    ArenaBlock *block;
    size_t used;
    size_t allocated;
} ArenaMark;

/* Room for `count` objects, aligned for any type: zeroed, or left as it is. */
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) void *arena_alloc_raw(Arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

/* Copies. Each is followed by a NUL. arena_strdup maps NULL to NULL. */
Bytes arena_copy(Arena *arena, Bytes bytes);
char *arena_string(Arena *arena, Bytes bytes);
char *arena_strdup(Arena *arena, const char *string);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* A rewind releases all that was allocated after the mark. */
ArenaMark arena_mark(const Arena *arena);
void arena_rewind(Arena *arena, ArenaMark mark);

/* Releases everything and leaves the arena ready for use. */
void arena_free(Arena *arena);

#endif
