/* What --help prints. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stdio.h>

#include "cli/command.h"

/* The help of one command, or the overview if `command` is NULL. */
void help_print(FILE *out, const Command *command);

#endif
