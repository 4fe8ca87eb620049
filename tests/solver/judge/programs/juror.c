/* A checker, interactor or validator that does what its arguments after "--" say, in turn. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ON(name, action)                                                                           \
    if (strcmp(word, name) == 0)                                                                   \
    action

static char **given;

static void show(FILE *file)
{
    fputc('[', stderr);
    for (int byte; file && (byte = fgetc(file)) != EOF;)
        fputc(byte, stderr);
    fputc(']', stderr);
}

static void save(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

static void give_feedback(const char *name, const char *text)
{
    char path[4096];
    snprintf(path, sizeof path, "%s%.*s", given[3], (int)strcspn(name, " "), name);
    save(path, text);
}

/* Answers guesses at the number in the input, and exits with `rejection` after a bad one. */
static void answer_guesses(int rejection)
{
    int secret, guess = 0;
    fscanf(fopen(given[1], "r"), "%d", &secret);
    while (guess != secret) {
        if (scanf("%d", &guess) != 1 || guess < 1 || guess > 1000) {
            fputs("wrong answer illegal guess", stderr);
            exit(rejection);
        }
        puts(secret < guess ? "<" : secret > guess ? ">" : "=");
        fflush(stdout);
    }
}

static void act(const char *word, const char *value)
{
    int number = atoi(value);
    const char *text = strchrnul(value, ' ') + 1;
    ON("say", fputs(value, stderr));
    ON("print", puts(value));
    ON("exit", exit(number));
    ON("raise", raise(number));
    ON("close", fclose(stdout));
    ON("guess", answer_guesses(number));
    ON("argument", fprintf(stderr, "[%s]", given[number]));
    ON("variable", fprintf(stderr, "[%s]", getenv(value)));
    ON("show", show(number ? fopen(given[number], "r") : *value ? fopen(value, "r") : stdin));
    ON("save", save(given[number], text));
    ON("feedback", give_feedback(value, text));
}

int main(int count, char **words)
{
    given = words;
    int i = 1;
    while (i < count && strcmp(words[i++], "--") != 0)
        continue;
    for (; i < count; i++) {
        char *value = strchrnul(words[i], ' ');
        if (*value)
            *value++ = '\0';
        act(words[i], value);
    }
}
