/* SHA-256: the name by which content is known in every copy of an archive. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include <nettle/sha2.h>

#include "base/arena.h"

typedef struct {
    uint8_t bytes[SHA256_DIGEST_SIZE];
} Digest;

typedef struct {
    struct sha256_ctx state;
} Hasher;

Digest digest_of(Bytes bytes);
Bytes digest_bytes(const Digest *digest);
char *digest_hex(Arena *arena, const Digest *digest);

/* The first eight bytes as a number that is the same on every machine. */
uint64_t digest_prefix(const Digest *digest);

Hasher hasher_start(void);

/* Adds part of a stream; the digest is that of the parts joined. */
void hasher_add(Hasher *hasher, Bytes bytes);

/* Add one field of a record, so that no two records run together alike. NULL differs from "". */
void hasher_add_field(Hasher *hasher, Bytes field);
void hasher_add_string(Hasher *hasher, const char *field);
void hasher_add_int(Hasher *hasher, int64_t field);
void hasher_add_real(Hasher *hasher, double field);

Digest hasher_finish(Hasher *hasher);

#endif
