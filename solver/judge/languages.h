/* The table of languages: how each is compiled and run. */
#ifndef SOLVER_JUDGE_LANGUAGES_H
#define SOLVER_JUDGE_LANGUAGES_H

#include "base/diagnostics.h"
#include "base/error.h"
#include "base/vocabulary.h"

typedef struct Languages Languages;

/* The built-in table with the user's changes. Mistakes in the user's file go to `diagnostics`, with
 * their places, and give NULL. */
const Languages *languages_load(Arena *arena, Diagnostics *diagnostics, Error *err);

/* Adds every extension to `vocabulary`. */
void languages_describe(const Languages *languages, Arena *arena, Vocabulary *vocabulary);

#endif
