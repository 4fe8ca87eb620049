/* Messages between puzzledb, the launcher and the supervisors, over sequenced-packet sockets. Both
 * ends are the same executable, so structures travel as they are. On failure errno says why. */
#ifndef SOLVER_JUDGE_SANDBOX_WIRE_H
#define SOLVER_JUDGE_SANDBOX_WIRE_H

#include "solver/judge/sandbox/launch.h"

/* The most that one request may take, with its arguments and environment. */
#define WIRE_REQUEST_BYTES (128 * KIB)

typedef struct {
    Launch launches[MAX_LAUNCHES];
    size_t count;
} Request;

bool wire_send_descriptor(int socket, int fd);

/* -1 once the other end is closed. */
int wire_receive_descriptor(int socket);

bool wire_send_request(int socket, const Request *request);

/* The caller closes the descriptors. The strings are in `packet`, which has room for the largest
 * request; each list of them is followed by a NULL. */
bool wire_receive_request(int socket, char *packet, Arena *arena, Request *request);

bool wire_send_endings(int socket, const Ending *endings, size_t count);
bool wire_receive_endings(int socket, Ending *endings, size_t count);

#endif
