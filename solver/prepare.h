/* The steps that come before runs. Each does only what is missing, for the problems given, and
 * reports what went wrong with a jury's program through the solver's diagnostics. */
#ifndef SOLVER_PREPARE_H
#define SOLVER_PREPARE_H

#include "db/tasks.h"
#include "solver/solver.h"

/* Tells the archive what each solution's program is today: its commands, or its game's revision. */
bool prepare_engines(const Solver *solver, ProblemRefs problems, SolutionFilter filter, Error *err);

/* Follow recipes, and check inputs. Each adds to *count the tests that it dealt with. */
bool prepare_inputs(const Solver *solver, ProblemRefs problems, size_t *count, Error *err);
bool prepare_validity(const Solver *solver, ProblemRefs problems, size_t *count, Error *err);

/* Derives the time limits that were left to the solver, and notes each. */
bool prepare_time_limits(const Solver *solver, ProblemRefs problems, Error *err);

#endif
