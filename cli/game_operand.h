/* The GAME of `answer` and `explain`, and the input that they read. */
#ifndef CLI_GAME_OPERAND_H
#define CLI_GAME_OPERAND_H

#include "cli/command.h"
#include "solver/games/engine/games.h"

/* The game that is the call's one operand. On a terminal, also says that input is awaited. */
bool call_game(Call *call, const Game **game);

/* All of standard input, in the call's arena. */
bool call_game_input(Call *call, Bytes *input);

#endif
