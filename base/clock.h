/* Time: the calendar for records, a steady clock for measuring. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>

/* Milliseconds since 1970, UTC. */
int64_t clock_unix_ms(void);

/* Milliseconds from some fixed moment; never goes back. */
double clock_steady_ms(void);

/* Processor time that the calling thread has used. */
double clock_thread_cpu_ms(void);

#endif
