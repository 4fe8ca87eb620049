/* What the importer must know of the solver in order to check a file, as plain data. */
#ifndef BASE_VOCABULARY_H
#define BASE_VOCABULARY_H

#include "base/list.h"

/* A setting that may be given: one of some words, or else a whole number in a range. */
typedef struct {
    const char *name;
    const char *const *words; /* ended by NULL; NULL for a number */
    int64_t min;
    int64_t max;
} SettingRule;

typedef LIST(SettingRule) SettingRules;

typedef struct {
    const char *name;
    SettingRules limits;    /* the keys of `limits:` */
    SettingRules generator; /* the keys of `generate:`, `seed` among them */
} GameVocabulary;

typedef struct {
    LIST(GameVocabulary) games;
    /* Each file extension, without its dot, and the language it stands for. Look for the exact
     * spelling first (`C` is C++), then for any letter case. */
    Settings extensions;
} Vocabulary;

#endif
