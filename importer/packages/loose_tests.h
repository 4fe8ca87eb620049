/* Tests that no list names: they are found by their file names. */
#ifndef IMPORTER_PACKAGES_LOOSE_TESTS_H
#define IMPORTER_PACKAGES_LOOSE_TESTS_H

#include "importer/packages/package.h"

typedef LIST(TestDraft) TestDrafts;

/* Whether a folder of this name holds part of a problem's tests, rather than another problem:
 * data, input, subtask2 and the like. */
bool loose_tests_is_part(const char *folder_name);

/* Whether a test or folder of this name is meant as a sample. */
bool loose_tests_is_sample(const char *name);

typedef struct {
    size_t pairs;
    size_t lone_inputs;
} TestCensus;

/* Both look in `folder` and its parts. Reading gives the pairs in natural order, and reports
 * files that have no partner. */
TestCensus loose_tests_count(const TreeNode *folder);
TestDrafts loose_tests_read(Package *package, const TreeNode *folder);

#endif
