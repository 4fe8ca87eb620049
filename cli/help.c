#include "cli/help.h"

#include "cli/arguments.h"

static void print_options(FILE *out, const Option *options)
{
    for (const Option *option = options; option && option->name; option++) {
        char letter[] = {'-', option->letter, ',', '\0'};
        char usage[64];
        snprintf(usage, sizeof usage, "--%s %s", option->name, option->value ? option->value : "");
        fprintf(out, "  %3s %-21s  %s\n", option->letter ? letter : "", usage, option->help);
    }
}

static void print_overview(FILE *out)
{
    fputs("Usage: puzzledb COMMAND [OPTION...]\n\n"
          "An archive of contest problems that judges programs and reports on them.\n"
          "To begin: puzzledb init && puzzledb import && puzzledb solve && puzzledb report\n\n"
          "Commands:\n",
          out);
    for (const Command *const *command = commands; *command; command++)
        fprintf(out, "  %-8s  %s\n", (*command)->name, (*command)->summary);
    fputs("\nOptions:\n", out);
    print_options(out, common_options);
    fputs("\nExit status:\n"
          "  0  done; a student's wrong answer is a result, not a failure\n"
          "  1  done, and something that the curator must mend was found\n"
          "  2  bad usage or bad input; nothing was changed\n"
          "  3  the machine failed: disk full, archive locked or damaged; nothing was lost\n",
          out);
}

void help_print(FILE *out, const Command *command)
{
    if (!command) {
        print_overview(out);
        return;
    }
    fprintf(out, "Usage: puzzledb %s [OPTION...]%s%s\n\n%s\nOptions:\n", command->name,
            command->operands ? " " : "", command->operands ? command->operands : "",
            command->description);
    print_options(out, command->options);
    print_options(out, common_options);
    fputs("\nExamples:\n", out);
    for (Bytes rest = bytes_of(command->examples), line; bytes_next_field(&rest, '\n', &line);)
        fprintf(out, "  %.*s\n", BYTES_ARGS(line));
}
