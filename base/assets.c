#include "base/assets.h"

#include <assert.h>
#include <string.h>

Bytes asset_content(const char *path)
{
    const Asset *asset = assets;
    while (asset->path && strcmp(asset->path, path) != 0)
        asset++;
    assert(asset->path && "no such asset");
    return asset->content;
}
