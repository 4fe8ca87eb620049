/* Small arithmetic that the games share. */
#ifndef SOLVER_GAMES_ENGINE_NUMBERS_H
#define SOLVER_GAMES_ENGINE_NUMBERS_H

#include <stdint.h>

#define MILLION INT64_C(1000000)
#define BILLION INT64_C(1000000000)
#define QUINTILLION (BILLION * BILLION)

static inline int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* a / b rounded up; both must be positive. */
static inline int64_t divide_up(int64_t a, int64_t b)
{
    return (a - 1) / b + 1;
}

#endif
