/* Compiling many programs at once, ahead of their runs. */
#ifndef SOLVER_COMPILE_H
#define SOLVER_COMPILE_H

#include "db/tasks.h"
#include "solver/solver.h"

typedef struct {
    EngineId engine;
    const Program *program;
    BuildResult result;
} Compilation;

typedef LIST(Compilation) Compilations;

/* Keeps each compiler's message in the archive. A failed build shows in the program's runs. */
bool compile_all(const Solver *solver, Compilations compilations, Error *err);

#endif
