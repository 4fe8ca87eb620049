#include "base/clock.h"

#include <time.h>

static double read_ms(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int64_t clock_unix_ms(void)
{
    return (int64_t)read_ms(CLOCK_REALTIME);
}

double clock_steady_ms(void)
{
    return read_ms(CLOCK_MONOTONIC);
}

double clock_thread_cpu_ms(void)
{
    return read_ms(CLOCK_THREAD_CPUTIME_ID);
}
