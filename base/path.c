#include "base/path.h"

#include <string.h>

char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || !*folder || strcmp(folder, ".") == 0)
        return arena_strdup(arena, name);
    return arena_format(arena, "%s%s%s", folder, bytes_ends_with(bytes_of(folder), "/") ? "" : "/",
                        name);
}

char *path_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return arena_strdup(arena, ".");
    return arena_string(arena, (Bytes){path, slash == path ? 1 : (size_t)(slash - path)});
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The dot before the extension, or the end. A leading dot marks a hidden file, not an extension. */
static const char *end_of_stem(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

const char *path_extension(const char *path)
{
    const char *end = end_of_stem(path_name(path));
    return *end ? end + 1 : end;
}

char *path_stem(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    return arena_string(arena, (Bytes){name, (size_t)(end_of_stem(name) - name)});
}

bool path_is_within(const char *path, const char *folder)
{
    size_t size = strlen(folder);
    while (size && folder[size - 1] == '/')
        size--;
    return strncmp(path, folder, size) == 0 && (path[size] == '\0' || path[size] == '/');
}
