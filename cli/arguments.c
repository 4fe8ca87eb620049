#include "cli/arguments.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const Option common_options[] = {
    {.name = "db", .value = "FILE", .help = "the archive (default: $PUZZLEDB, else puzzles.db)"},
    {.name = "help", .letter = 'h', .help = "show this help"},
    {.name = "version", .help = "show the version"},
    {0},
};

static bool choose_command(Call *call, const char *name)
{
    Strings names = {0};
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            call->command = *command;
            return true;
        }
        LIST_PUSH(call->arena, &names, (*command)->name);
    }
    return fail_usage(call, "unknown command '%s'%s", name,
                      text_suggestion(call->arena, name, names));
}

/* `spelling` is "--name" or "-x". */
static const Option *find_option(Call *call, const char *spelling)
{
    const Option *tables[] = {call->command ? call->command->options : NULL, common_options};
    Strings known = {0};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Option *option = tables[i]; option && option->name; option++) {
            const char *long_form = arena_format(call->arena, "--%s", option->name);
            if (strcmp(spelling, long_form) == 0 || spelling[1] == option->letter)
                return option;
            LIST_PUSH(call->arena, &known, long_form);
        }
    }
    call_set_usage_error(call, "unknown option '%s'%s", spelling,
                         text_suggestion(call->arena, spelling, known));
    return NULL;
}

/* Reads the option at words[*at], and moves *at to its value if that is a word of its own. */
static bool take_option(Call *call, int count, char **words, int *at)
{
    const char *word = words[*at];
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : 2;
    const char *spelling = arena_string(call->arena, (Bytes){word, length});
    const char *value = word[length] ? word + length + is_long : NULL;

    const Option *option = find_option(call, spelling);
    if (!option)
        return false;
    if (value && !option->value)
        return fail_usage(call, "%s takes no value", spelling);
    if (!value && option->value && *at + 1 < count)
        value = words[++*at];
    if (option->value && (!value || !*value))
        return fail_usage(call, "%s needs a value: %s", spelling, option->value);
    if (option->value && !option->repeats && call_has(call, option->name))
        return fail_usage(call, "%s is given twice", spelling);
    LIST_PUSH(call->arena, &call->options, (Setting){option->name, value ? value : ""});
    return true;
}

static bool take_word(Call *call, const char *word)
{
    if (!call->command && strcmp(word, "help") == 0)
        LIST_PUSH(call->arena, &call->options, (Setting){"help", ""});
    else if (!call->command)
        return choose_command(call, word);
    else
        LIST_PUSH(call->arena, &call->operands, word);
    return true;
}

bool arguments_parse(Call *call, int count, char **words)
{
    bool options_ended = false;
    for (int at = 1; at < count; at++) {
        const char *word = words[at];
        bool is_option = !options_ended && word[0] == '-' && word[1];
        if (is_option && strcmp(word, "--") == 0)
            options_ended = true;
        else if (is_option ? !take_option(call, count, words, &at) : !take_word(call, word))
            return false;
    }
    if (call->operands.count && !call->command->operands)
        return fail_usage(call, "unexpected '%s'", call->operands.items[0]);

    const char *path = call_has(call, "db") ? call_value(call, "db") : getenv("PUZZLEDB");
    call->archive_path = path && *path ? path : "puzzles.db";
    return true;
}
