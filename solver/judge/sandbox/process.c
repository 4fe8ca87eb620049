#include "solver/judge/sandbox/process.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "solver/judge/sandbox/spawn.h"

/* The kernel reports the greater of a program's peak memory and its supervisor's. A supervisor is
 * normally smaller than this; one that is not, as under a sanitizer, looks for itself. */
#define SMALL_SUPERVISOR_KIB 4096
#define ACCOUNTING_ERROR_KIB 1024

/* A program that is ready to run and has had so little of the processor is given up on. */
#define STARVED_FACTOR 50
#define STARVED_GRACE_MS 60000

static bool is_outweighed(const Process *process)
{
    return process->inherited_kib > SMALL_SUPERVISOR_KIB;
}

static void try_spawn(Process *process, Filters *filters, Reporting reporting)
{
    const Launch *launch = process->launch;
    bool paired = process->held_input >= 0;
    Spawn spawn = {
        .launch = launch,
        .streams = {paired ? process->held_input : launch->fds[FD_INPUT],
                    paired ? process->held_output : launch->fds[FD_OUTPUT], launch->fds[FD_ERRORS]},
        .ignores_broken_pipes = paired,
        .reporting = reporting != REPORT_NOTHING,
    };
    if (launch->fds[FD_RULESET] >= 0) {
        struct sock_fprog *filter = &filters->compiled[launch->role][reporting];
        if (!filter->len && !filter_compile(launch->role, reporting, &filters->arena, filter)) {
            process->ending = (Ending){.start = START_NO_SANDBOX, .start_errno = ENOSYS};
            return;
        }
        spawn.filter = filter;
    }
    process->started_ms = clock_steady_ms();
    spawn_program(&spawn);
    process->ending = (Ending){.start = spawn.start, .start_errno = spawn.start_errno};
    process->listener = spawn.listener;
    process->pid = spawn.start == START_DONE ? spawn.pid : 0;
}

static int64_t own_peak_kib(void)
{
    struct rusage own;
    return getrusage(RUSAGE_SELF, &own) == 0 ? own.ru_maxrss : 0;
}

void process_start(Process *process, Filters *filters)
{
    process->listener = -1;
    process->inherited_kib = own_peak_kib();
    Reporting reporting = is_outweighed(process) ? REPORT_EXIT : REPORT_ATTEMPTS;
    if (process->launch->role != ROLE_SOLUTION || filters->cannot_listen)
        reporting = REPORT_NOTHING;
    try_spawn(process, filters, reporting);
    /* A process can have one listener only, and some containers have taken it. */
    if (process->ending.start == START_NO_SANDBOX && process->ending.start_errno == EBUSY) {
        filters->cannot_listen = true;
        try_spawn(process, filters, REPORT_NOTHING);
    }
    if (process->pid && is_outweighed(process)) {
        process->inherited_kib = own_peak_kib();
        usage_raise_peak(process->pid, &process->seen_peak_kib, &process->ending.stack_kib);
    }
}

void process_stop(Process *process, Stop reason)
{
    if (!process->pid)
        return;
    if (!process->ending.stop)
        process->ending.stop = reason;
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL); /* without the sandbox, it can leave its group */
}

static Stop limit_passed(const Process *process, const Usage *usage)
{
    const Limits *limits = &process->launch->limits;
    double wall_ms = clock_steady_ms() - process->started_ms;
    if (usage->tasks > MAX_TASKS)
        return STOP_TASKS;
    if (process->seen_peak_kib > limits->memory_kib)
        return STOP_MEMORY;
    if (usage->output_bytes > limits->output_bytes)
        return STOP_OUTPUT;
    if (usage->disk_bytes > limits->disk_bytes || usage->files > MAX_FILES)
        return STOP_DISK;
    if (usage->cpu_ms > limits->cpu_ms)
        return STOP_CPU;
    if (process->idle_ms > (double)limits->idle_ms)
        return STOP_IDLE;
    if (wall_ms > (double)(STARVED_FACTOR * limits->cpu_ms + STARVED_GRACE_MS))
        return STOP_STARVED;
    return STOP_NONE;
}

void process_enforce(Process *process, const Usage *usage)
{
    if (usage->memory_kib > process->seen_peak_kib)
        process->seen_peak_kib = usage->memory_kib;
    usage_raise_peak(process->pid, &process->seen_peak_kib, &process->ending.stack_kib);
    Stop reason = limit_passed(process, usage);
    if (reason)
        process_stop(process, reason);
}

static double cpu_ms_of(const struct rusage *used)
{
    return (double)(used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1e3 +
           (double)(used->ru_utime.tv_usec + used->ru_stime.tv_usec) / 1e3;
}

static int64_t peak_kib(const Process *process, int64_t reported_kib)
{
    bool is_ours =
        is_outweighed(process) && reported_kib <= process->inherited_kib + ACCOUNTING_ERROR_KIB;
    return is_ours || process->seen_peak_kib > reported_kib ? process->seen_peak_kib : reported_kib;
}

bool process_reap(Process *process)
{
    siginfo_t end = {0};
    if (!process->pid ||
        waitid(P_PID, (id_t)process->pid, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || !end.si_pid)
        return false;
    Ending *ending = &process->ending;
    ending->wall_ms = clock_steady_ms() - process->started_ms;
    *(end.si_code == CLD_EXITED ? &ending->status : &ending->signal) = end.si_status;

    /* Until the leader is reaped, no other group can have its id. */
    kill(-process->pid, SIGKILL);
    struct rusage used = {0};
    wait4(process->pid, NULL, 0, &used);
    ending->cpu_ms = cpu_ms_of(&used);
    ending->memory_kib = peak_kib(process, used.ru_maxrss);
    while (wait4(-process->pid, NULL, __WALL, &used) > 0)
        ending->cpu_ms += cpu_ms_of(&used);
    process->pid = 0;
    process_release(process);
    return true;
}

static void release(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

void process_release_output(Process *process)
{
    release(&process->held_output);
}

void process_release(Process *process)
{
    release(&process->listener);
    release(&process->held_input);
    release(&process->held_output);
}
