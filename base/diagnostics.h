/* Messages that do not stop the work: notes, warnings, and mistakes collected so that a user sees
 * them all at once. They go to a callback, since only the command layer prints. */
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include <stdarg.h>

#include "base/memory.h"

typedef enum {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} Severity;

/* Where a message points. Lines and columns count from 1; NULL or 0 leaves a part out. */
typedef struct {
    const char *file;
    int line;
    int column;
} Place;

#define NOWHERE ((Place){0})

typedef struct {
    /* May be NULL, to count only. The strings last for the call and are not escaped. */
    void (*emit)(void *context, Severity severity, Place place, const char *message);
    void *context;
    size_t errors;
    size_t warnings;
} Diagnostics;

void diagnose(Diagnostics *diagnostics, Severity severity, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);
void vdiagnose(Diagnostics *diagnostics, Severity severity, Place place, const char *format,
               va_list arguments) PRINTF_LIKE(4, 0);

#endif
