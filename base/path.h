/* Paths as text. Nothing here touches the file system. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

/* `name` under `folder`; `name` itself if it is absolute or `folder` is "" or ".". */
char *path_join(Arena *arena, const char *folder, const char *name);

/* What precedes the last slash: "." if there is none. */
char *path_folder(Arena *arena, const char *path);

/* What follows the last slash. Points into `path`. */
const char *path_name(const char *path);

/* What follows the last dot of the name, or "". Points into `path`. */
const char *path_extension(const char *path);

/* The name without its dot and extension. */
char *path_stem(Arena *arena, const char *path);

/* Whether `path` is `folder` or lies under it. Both must be resolved alike. */
bool path_is_within(const char *path, const char *folder);

#endif
