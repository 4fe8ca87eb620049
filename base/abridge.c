#include "base/abridge.h"

#define MOST_NAMES 8

char *strings_abridge(Arena *arena, Strings names)
{
    size_t count = names.count;
    if (count <= MOST_NAMES + 1)
        return strings_join(arena, names, ", ");
    names.count = MOST_NAMES;
    return arena_format(arena, "%s and %zu more", strings_join(arena, names, ", "),
                        count - MOST_NAMES);
}
