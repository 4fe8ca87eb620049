/* The command line. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/command.h"

/* Options that work before or after any command; ended by a zeroed entry. */
extern const Option common_options[];

/* Fills the command (NULL if none was named), operands, options and archive path of `call`. */
bool arguments_parse(Call *call, int count, char **words);

#endif
