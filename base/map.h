/* A hash map from bytes to numbers, usually an index into a list. A zeroed Map is empty. It keeps
 * its own copy of each key; release it with map_free. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

typedef struct MapSlot MapSlot;

typedef struct {
    MapSlot *slots;
    size_t capacity; /* zero or a power of two */
    size_t count;
    Arena keys;
} Map;

/* A value in memory as a key. It must have no padding. */
#define MAP_KEY(value) ((Bytes){(const char *)&(value), sizeof(value)})

/* The value of `key`, or NULL. The pointer holds until a key is added. */
int64_t *map_find(const Map *map, Bytes key);

/* Adds `key` unless it is there already, and says whether it did. */
bool map_add(Map *map, Bytes key, int64_t value);

void map_free(Map *map);

#endif
