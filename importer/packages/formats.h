/* One reader for each format. A `find` function gives what marks a folder as a package of its
 * format, or NULL; a `read` function is called with that as the package's marker. */
#ifndef IMPORTER_PACKAGES_FORMATS_H
#define IMPORTER_PACKAGES_FORMATS_H

#include "importer/packages/package.h"

const TreeNode *lemon_find(const TreeNode *folder);
void lemon_read(Package *package);

const TreeNode *luogu_find(const TreeNode *folder);
void luogu_read(Package *package);

const TreeNode *hydro_find(const TreeNode *folder);
void hydro_read(Package *package);

const TreeNode *icpc_find(const TreeNode *folder);
void icpc_read(Package *package);

const TreeNode *plain_find(const TreeNode *folder);
void plain_read(Package *package);

#endif
