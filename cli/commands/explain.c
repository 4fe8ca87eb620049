#include "cli/explanation_output.h"
#include "cli/game_operand.h"

enum {
    FORMAT_TEXT,
    FORMAT_JSON
};
enum {
    ENGLISH,
    CHINESE
};

static bool run(Call *call)
{
    static const char *const formats[] = {[FORMAT_TEXT] = "text", [FORMAT_JSON] = "json"};
    static const char *const languages[] = {[ENGLISH] = "en", [CHINESE] = "zh"};
    size_t format = FORMAT_TEXT;
    size_t language = ENGLISH;
    const Game *game;
    Bytes input;
    Explanation explanation;
    if (!call_choice(call, "format", formats, COUNT_OF(formats), &format) ||
        !call_choice(call, "lang", languages, COUNT_OF(languages), &language) ||
        !call_game(call, &game) || !call_game_input(call, &input) ||
        !game_explain(game, input, call->arena, &explanation, &call->error))
        return false;
    if (format == FORMAT_JSON)
        explanation_print_json(&explanation, language == CHINESE);
    else
        explanation_print_text(&explanation, language == CHINESE, call->arena);
    return true;
}

const Command explain_command = {
    .name = "explain",
    .operands = "GAME",
    .summary = "show who wins a built-in game, with which move, and why",
    .description =
        "Reads the judge's input on standard input. For each case it gives the outcome,\n"
        "the winning moves, one line of best play and a picture, all found by exhaustive\n"
        "search from the rules. A case that is too large for that is said to be so.\n"
        "\n"
        "Run it without a GAME to see the names of the games.\n",
    .options =
        (const Option[]){
            {.name = "format", .value = "FORMAT", .help = "text (the default) or json"},
            {.name = "lang", .value = "LANG", .help = "en (the default) or zh"},
            {0},
        },
    .examples = "echo 5 1 3 1 7 2 | puzzledb explain coins\n"
                "puzzledb show matrix-game sample | puzzledb explain matrix --lang zh\n"
                "puzzledb explain grid --format json < 1.in\n",
    .run = run,
};
