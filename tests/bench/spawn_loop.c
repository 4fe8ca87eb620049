/* spawn_loop PROGRAM COUNT: the least that judging can cost. Runs the program on 1.in, 2.in and so
 * on, with no sandbox and no limits, and compares what it prints with N.out. */
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST = 4096,
};

static bool passes(char *program, long test)
{
    char input[32];
    char answer[32];
    snprintf(input, sizeof input, "%ld.in", test);
    snprintf(answer, sizeof answer, "%ld.out", test);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input, O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child;
    int status = -1;
    if (posix_spawn(&child, program, &actions, NULL, (char *[]){program, NULL}, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    char got[LONGEST];
    char expected[LONGEST];
    int file = open(answer, O_RDONLY);
    ssize_t size = read(ends[0], got, sizeof got);
    bool same = size >= 0 && read(file, expected, sizeof expected) == size &&
                memcmp(got, expected, (size_t)size) == 0;
    close(file);
    close(ends[0]);
    return status == 0 && same;
}

int main(int count, char **words)
{
    if (count != 3)
        return 2;
    for (long test = strtol(words[2], NULL, 10); test > 0; test--)
        if (!passes(words[1], test))
            return 1;
    return 0;
}
