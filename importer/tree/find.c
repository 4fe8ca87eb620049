/* Finding one's way in a tree. */
#include "importer/tree/build.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"

TreeNode *tree_child(const TreeNode *folder, const char *name)
{
    for (size_t low = 0, high = folder->children.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = text_compare_natural(name, folder->children.items[middle]->name);
        if (order == 0)
            return folder->children.items[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static const TreeNode *child_in_any_case(const TreeNode *folder, const char *name)
{
    const TreeNode *child = tree_child(folder, name);
    for (size_t i = 0; !child && i < folder->children.count; i++)
        if (strcasecmp(folder->children.items[i]->name, name) == 0)
            child = folder->children.items[i];
    return child;
}

/* The names that `path` goes down by, once "." and ".." are worked out. False if it escapes. */
static bool split_path(const char *path, Arena *arena, Strings *steps)
{
    if (path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':' && strspn(path + 2, "/\\")))
        return false;
    char *rest = arena_strdup(arena, path);
    for (const char *step; (step = strsep(&rest, "/\\"));) {
        if (strcmp(step, "..") == 0) {
            if (!steps->count)
                return false;
            steps->count--;
        } else if (*step && strcmp(step, ".") != 0) {
            LIST_PUSH(arena, steps, step);
        }
    }
    return true;
}

bool tree_path_escapes(const char *path)
{
    Arena arena = {0};
    bool escapes = !split_path(path, &arena, &(Strings){0});
    arena_free(&arena);
    return escapes;
}

const TreeNode *tree_find(const TreeNode *folder, const char *path)
{
    Arena arena = {0};
    Strings steps = {0};
    const TreeNode *node = split_path(path, &arena, &steps) ? folder : NULL;
    for (size_t i = 0; node && i < steps.count; i++)
        node = child_in_any_case(node, steps.items[i]);
    arena_free(&arena);
    return node;
}

const TreeNode *tree_find_file(const TreeNode *folder, const char *path)
{
    const TreeNode *node = tree_find(folder, path);
    return node && !node->is_folder ? node : NULL;
}

const TreeNode *tree_find_folder(const TreeNode *folder, const char *path)
{
    const TreeNode *node = tree_find(folder, path);
    return node && node->is_folder ? node : NULL;
}

const TreeNode *tree_unwrap(const TreeNode *folder)
{
    const TreeNode *only = NULL;
    for (size_t i = 0; i < folder->children.count; i++) {
        const TreeNode *child = folder->children.items[i];
        if (child->name[0] == '.')
            continue;
        if (only || !child->is_folder)
            return folder;
        only = child;
    }
    return only ? tree_unwrap(only) : folder;
}

static void add_files(const TreeNode *folder, const char *prefix, Arena *arena, TreeFiles *files)
{
    for (size_t i = 0; i < folder->children.count; i++) {
        const TreeNode *child = folder->children.items[i];
        if (child->name[0] == '.')
            continue;
        const char *path = path_join(arena, prefix, child->name);
        if (child->is_folder)
            add_files(child, path, arena, files);
        else
            LIST_PUSH(arena, files, (TreeFile){path, child});
    }
}

TreeFiles tree_files(const TreeNode *folder, Arena *arena)
{
    TreeFiles files = {0};
    if (folder)
        add_files(folder, "", arena, &files);
    return files;
}
