/* Shrinking an input whose format is known only to a validator. */
#ifndef SOLVER_STRESS_TEXT_SHRINK_H
#define SOLVER_STRESS_TEXT_SHRINK_H

#include "base/buffer.h"

typedef struct {
    /* Whether `input` is valid and fails too. */
    bool (*still_fails)(void *context, Bytes input);
    /* Whether there is time for another try. */
    bool (*may_go_on)(void *context);
    void *context;
} ShrinkOracle;

/* Replaces *input, which fails, by one from which no line, word or character can go, and in which
 * no number can be smaller. Where something goes, a number before it may go down to match, since
 * most formats give a count first. */
void text_shrink(const ShrinkOracle *oracle, Buffer *input);

#endif
