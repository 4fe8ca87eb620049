#include "base/digest.h"

#include <string.h>

Digest digest_of(Bytes bytes)
{
    Hasher hasher = hasher_start();
    hasher_add(&hasher, bytes);
    return hasher_finish(&hasher);
}

Bytes digest_bytes(const Digest *digest)
{
    return (Bytes){(const char *)digest->bytes, sizeof digest->bytes};
}

char *digest_hex(Arena *arena, const Digest *digest)
{
    static const char digits[] = "0123456789abcdef";
    char *hex = ARENA_NEW(arena, char, 2 * sizeof digest->bytes + 1);
    for (size_t i = 0; i < sizeof digest->bytes; i++) {
        hex[2 * i] = digits[digest->bytes[i] >> 4];
        hex[2 * i + 1] = digits[digest->bytes[i] & 15];
    }
    return hex;
}

uint64_t digest_prefix(const Digest *digest)
{
    uint64_t prefix = 0;
    for (size_t i = 0; i < sizeof prefix; i++)
        prefix = prefix << 8 | digest->bytes[i];
    return prefix;
}

Hasher hasher_start(void)
{
    Hasher hasher;
    sha256_init(&hasher.state);
    return hasher;
}

void hasher_add(Hasher *hasher, Bytes bytes)
{
    if (bytes.size)
        sha256_update(&hasher->state, bytes.size, (const uint8_t *)bytes.data);
}

void hasher_add_int(Hasher *hasher, int64_t field)
{
    uint8_t little_endian[sizeof field];
    for (size_t i = 0; i < sizeof field; i++)
        little_endian[i] = (uint8_t)((uint64_t)field >> (8 * i));
    sha256_update(&hasher->state, sizeof little_endian, little_endian);
}

void hasher_add_real(Hasher *hasher, double field)
{
    int64_t bits;
    memcpy(&bits, &field, sizeof bits);
    hasher_add_int(hasher, bits);
}

void hasher_add_field(Hasher *hasher, Bytes field)
{
    hasher_add_int(hasher, (int64_t)field.size);
    hasher_add(hasher, field);
}

void hasher_add_string(Hasher *hasher, const char *field)
{
    if (field)
        hasher_add_field(hasher, bytes_of(field));
    else
        hasher_add_int(hasher, -1);
}

Digest hasher_finish(Hasher *hasher)
{
    Digest digest;
    sha256_digest(&hasher->state, sizeof digest.bytes, digest.bytes);
    return digest;
}
