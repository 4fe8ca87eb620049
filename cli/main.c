#include <locale.h>
#include <signal.h>

#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/terminal.h"

static bool dispatch(Call *call)
{
    if (call_has(call, "version"))
        puts("puzzledb " PUZZLEDB_VERSION);
    else if (call_has(call, "help"))
        help_print(stdout, call->command);
    else if (call->command)
        return call->command->run(call);
    else {
        help_print(stderr, NULL);
        return fail(&call->error, ERROR_INPUT, "name a command");
    }
    return true;
}

static bool flush_results(Error *err)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           fail(err, ERROR_SYSTEM, "cannot write to standard output");
}

static Status status_of_error(ErrorKind kind)
{
    return kind == ERROR_INPUT         ? STATUS_BAD_INPUT
           : kind == ERROR_INTERRUPTED ? STATUS_INTERRUPTED
                                       : STATUS_MACHINE_FAILED;
}

int main(int count, char **words)
{
    /* libarchive gives up on names outside ASCII in any other locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* Past a file size limit, a write should fail like any other and not kill us. */
    signal(SIGXFSZ, SIG_IGN);

    Arena arena = {0};
    Diagnostics diagnostics = terminal_diagnostics();
    Call call = {.arena = &arena, .diagnostics = &diagnostics};
    bool ok = arguments_parse(&call, count, words) && dispatch(&call) && flush_results(&call.error);
    terminal_end_progress();
    if (!ok)
        diagnose(&diagnostics, SEVERITY_ERROR, NOWHERE, "%s", call.error.message);
    arena_free(&arena);

    Status done = call.needs_mending ? STATUS_NEEDS_MENDING : STATUS_DONE;
    return (int)(ok ? done : status_of_error(call.error.kind));
}
