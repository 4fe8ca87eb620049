/* measure INPUT COMMAND...: runs the command once, reading INPUT and with its output discarded, and
 * prints its wall time in milliseconds and its peak memory in KiB. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(int count, char **words)
{
    if (count < 3)
        return 2;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, words[1], O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

    struct timespec began;
    struct timespec ended;
    struct rusage usage;
    pid_t child;
    int status;
    clock_gettime(CLOCK_MONOTONIC, &began);
    if (posix_spawnp(&child, words[2], &actions, NULL, words + 2, environ) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "measure: %s failed\n", words[2]);
        return 1;
    }
    clock_gettime(CLOCK_MONOTONIC, &ended);
    printf("%.3f %ld\n",
           (double)(ended.tv_sec - began.tv_sec) * 1e3 +
               (double)(ended.tv_nsec - began.tv_nsec) / 1e6,
           usage.ru_maxrss);
    return 0;
}
