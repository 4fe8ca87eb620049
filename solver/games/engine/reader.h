/* Reads a game's input, from memory or a window at a time from a file. Each read_ function either
 * succeeds or sets an error that starts with the line and column. */
#ifndef SOLVER_GAMES_ENGINE_READER_H
#define SOLVER_GAMES_ENGINE_READER_H

#include "base/error.h"
#include "solver/games/engine/bound.h"
#include "solver/games/engine/scan.h"
#include "solver/games/engine/table.h"

typedef struct {
    const Bound *bounds;
    /* With limits, the reader validates: it enforces them, and the division into lines. Without,
     * it takes whatever is solvable, with any white space between. */
    const struct GameLimits *limits;
    size_t cells_kept; /* a table with more is read but not kept */
    Arena *arena;      /* for tables, and whatever else a game needs for one case */
    Error *err;
    int64_t reached[MAX_BOUNDS]; /* the most seen of each bound */

    /* The rest is private. The window from `start` to `end` never ends inside a word. */
    const Scanner *scanner;
    const char *start;
    const char *at;
    const char *end;
    const char *word; /* the last one read: errors point to it */
    bool within_line;
    size_t lines_before;   /* that ended before the window */
    size_t columns_before; /* of the line that the window starts in */
    char *storage;         /* NULL if there is no more to come from the file */
    size_t held;           /* bytes after `end`, kept for the next window */
    int fd;
    bool broken; /* the file could not be read, and the error says so */
} Reader;

/* The public fields must be set first. */
void reader_open(Reader *in, Bytes input);
void reader_open_file(Reader *in, int fd);

/* A whole number within the bound of that index. */
bool read_number(Reader *in, int bound, int64_t *value);
bool read_size(Reader *in, int bound, size_t *size);

/* Holds to its bound a quantity that follows from what has been read. */
bool reader_check(Reader *in, int bound, int64_t value);

bool read_line_end(Reader *in);
bool read_input_end(Reader *in);

/* A table for the caller to fill with table_set. */
Table reader_table(Reader *in, size_t rows, size_t columns);

/* A line for each row: of numbers, or of one word whose letters are stored as their indices. */
bool read_numbers(Reader *in, int bound, Table *table);
bool read_letters(Reader *in, const char *alphabet, Table *table);

/* For fast solvers: whether each of `count` numbers, however long, is odd. `odd` needs room for
 * one word more than they fill. */
bool read_parities(Reader *in, int bound, size_t count, uint64_t *odd);

/* For fast solvers: a word of `count` letters, out of three. `second` and `third` mark where those
 * two stand, counting from the end of the word. */
bool read_letter_bits(Reader *in, const char *alphabet, size_t count, uint64_t *second,
                      uint64_t *third);

#endif
