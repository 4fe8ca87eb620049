#include "base/map.h"

#include <stdlib.h>
#include <string.h>

struct MapSlot {
    const char *key; /* NULL in a free slot */
    uint32_t size;
    uint32_t hash;
    int64_t value;
};

static uint32_t hash_of(Bytes key)
{
    uint64_t state = key.size;
    for (size_t at = 0; at < key.size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, key.data + at, key.size - at < sizeof word ? key.size - at : sizeof word);
        state = (state ^ word) * 0x9E3779B97F4A7C15U;
        state ^= state >> 32;
    }
    return (uint32_t)((state * 0x9E3779B97F4A7C15U) >> 32);
}

/* The slot that holds `key`, or the free one where it belongs. */
static MapSlot *probe(const Map *map, Bytes key, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        MapSlot *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->key || (slot->hash == hash && bytes_equal((Bytes){slot->key, slot->size}, key)))
            return slot;
    }
}

static void grow(Map *map)
{
    MapSlot *old = map->slots;
    size_t old_capacity = map->capacity;
    map->capacity = old_capacity ? 2 * old_capacity : 16;
    map->slots = memory_zeroed(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *probe(map, (Bytes){old[i].key, old[i].size}, old[i].hash) = old[i];
    free(old);
}

int64_t *map_find(const Map *map, Bytes key)
{
    if (map->count == 0)
        return NULL;
    MapSlot *slot = probe(map, key, hash_of(key));
    return slot->key ? &slot->value : NULL;
}

bool map_add(Map *map, Bytes key, int64_t value)
{
    if (key.size > UINT32_MAX)
        memory_exhausted();
    if (4 * map->count >= 3 * map->capacity)
        grow(map);
    uint32_t hash = hash_of(key);
    MapSlot *slot = probe(map, key, hash);
    if (slot->key)
        return false;
    *slot = (MapSlot){arena_string(&map->keys, key), (uint32_t)key.size, hash, value};
    map->count++;
    return true;
}

void map_free(Map *map)
{
    free(map->slots);
    arena_free(&map->keys);
    *map = (Map){0};
}
