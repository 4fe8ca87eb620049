/* What every job of the solver works with. */
#ifndef SOLVER_WORKSHOP_H
#define SOLVER_WORKSHOP_H

#include <stdatomic.h>

#include "db/db.h"
#include "solver/judge/judge.h"

typedef struct {
    Db *db; /* used by the calling thread alone, as are the callbacks */
    Judge *judge;
    size_t workers;
    const atomic_bool *interrupted;
    /* An error here is something for the curator to mend; its place is the problem's id. */
    Diagnostics *diagnostics;
    void (*progress)(const char *activity, size_t done, size_t total); /* may be NULL */
} Workshop;

static inline Place place_of_problem(const char *slug)
{
    return (Place){.file = slug};
}

static inline bool workshop_may_go_on(const Workshop *shop, Error *err)
{
    return !*shop->interrupted || fail(err, ERROR_INTERRUPTED, "interrupted");
}

#endif
