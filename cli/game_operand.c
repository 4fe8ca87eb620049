#include "cli/game_operand.h"

#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

bool call_game(Call *call, const Game **game)
{
    Strings names = game_names(call->arena);
    const char *listed = strings_join(call->arena, names, ", ");
    if (call->operands.count == 0)
        return fail_usage(call, "name a game: %s", listed);
    const char *name = call->operands.items[0];
    *game = game_find(name);
    if (!*game)
        return fail(&call->error, ERROR_INPUT, "unknown game '%s'%s; the games are %s", name,
                    text_suggestion(call->arena, name, names), listed);
    if (call->operands.count > 1)
        return fail_usage(call, "the input comes on standard input: write '< %s'",
                          call->operands.items[1]);
    if (isatty(STDIN_FILENO))
        diagnose(call->diagnostics, SEVERITY_NOTE, NOWHERE, "type the input, then press Ctrl-D");
    return true;
}

bool call_game_input(Call *call, Bytes *input)
{
    Buffer content = {0};
    bool ok = file_read_fd(STDIN_FILENO, "the input", LIMIT_TEST_BYTES, &content, &call->error);
    input->size = content.size;
    input->data = buffer_finish(&content, call->arena);
    return ok;
}
