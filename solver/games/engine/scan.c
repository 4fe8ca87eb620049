#include "solver/games/engine/scan.h"

#include <stdlib.h>
#include <string.h>

#include "solver/games/engine/bits.h"

static size_t portable_parities(Bytes text, Parities *out)
{
    size_t at = 0;
    while (out->count < out->wanted) {
        while (at < text.size && byte_is_space(text.data[at]))
            at++;
        size_t end = at;
        while (end < text.size && byte_is_digit(text.data[end]))
            end++;
        if (end == at || (end < text.size && !byte_is_space(text.data[end])))
            break;
        bits_put(out->bits, out->count++, text.data[end - 1] & 1);
        at = end;
    }
    return at;
}

static bool portable_letters(Bytes text, const char *alphabet, uint64_t *second, uint64_t *third)
{
    size_t known = 0;
    for (size_t start = 0; start < text.size; start += 64) {
        uint64_t seconds = 0;
        uint64_t thirds = 0;
        for (size_t bit = 0; bit < 64 && start + bit < text.size; bit++) {
            char letter = text.data[text.size - 1 - start - bit];
            seconds |= (uint64_t)(letter == alphabet[1]) << bit;
            thirds |= (uint64_t)(letter == alphabet[2]) << bit;
            known += (letter == alphabet[0]) | (letter == alphabet[1]) | (letter == alphabet[2]);
        }
        *second++ = seconds;
        *third++ = thirds;
    }
    return known == text.size;
}

static size_t portable_line_feeds(Bytes text)
{
    size_t count = 0;
    for (size_t at = 0; at < text.size; at++)
        count += text.data[at] == '\n';
    return count;
}

const Scanner portable_scanner = {portable_parities, portable_letters, portable_line_feeds};

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* Text is taken in blocks of 64 bytes, so that a fact about each byte fills one word. */
enum {
    BLOCK = 64
};

typedef struct {
    __m256i low;
    __m256i high;
} Block;

AVX2 static inline Block block_at(const char *text)
{
    return (Block){_mm256_loadu_si256((const void *)text),
                   _mm256_loadu_si256((const void *)(text + BLOCK / 2))};
}

AVX2 static inline uint64_t top_bits(__m256i low, __m256i high)
{
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)_mm256_movemask_epi8(high) << 32;
}

AVX2 static inline __m256i equal_to(__m256i bytes, char byte)
{
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte));
}

AVX2 static inline uint64_t places_of(Block block, char byte)
{
    return top_bits(equal_to(block.low, byte), equal_to(block.high, byte));
}

/* Moves the digits to the bottom of the signed range, where one comparison finds them. */
AVX2 static inline __m256i digits_in(__m256i bytes)
{
    __m256i moved = _mm256_add_epi8(bytes, _mm256_set1_epi8(128 - '0'));
    return _mm256_cmpgt_epi8(_mm256_set1_epi8(-128 + 10), moved);
}

/* No two white-space bytes share their low four bits, so those index a table of them. */
AVX2 static inline __m256i spaces_in(__m256i bytes)
{
    __m128i table = _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0);
    return _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), bytes));
}

AVX2 static inline __m256i reversed(__m256i bytes)
{
    __m128i order = _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    __m256i halves = _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(order));
    return _mm256_permute2x128_si256(halves, halves, 1);
}

/* Appends up to 32 bits with no branch: a whole word is stored at the byte that is being filled. */
typedef struct {
    unsigned char *byte;
    uint64_t pending;
    size_t filled; /* under 8 */
} BitWriter;

AVX2 static inline void append(BitWriter *writer, uint64_t bits, size_t count)
{
    size_t total = writer->filled + count;
    writer->pending |= bits << writer->filled;
    memcpy(writer->byte, &writer->pending, sizeof writer->pending);
    writer->byte += total / 8;
    writer->pending >>= total / 8 * 8;
    writer->filled = total % 8;
}

/* A number is counted at the space that ends it. */
AVX2 static size_t avx2_parities(Bytes text, Parities *out)
{
    unsigned char *first = (unsigned char *)out->bits + out->count / 8;
    BitWriter writer = {first, *first, out->count % 8};
    size_t missing = out->wanted - out->count;
    uint64_t digits_before = 0;
    uint64_t odd_before = 0;
    size_t at = 0;
    for (; missing && at + BLOCK <= text.size; at += BLOCK) {
        Block block = block_at(text.data + at);
        uint64_t digits = top_bits(digits_in(block.low), digits_in(block.high));
        if (~(digits | top_bits(spaces_in(block.low), spaces_in(block.high))))
            break;
        uint64_t odd = top_bits(_mm256_slli_epi16(block.low, 7), _mm256_slli_epi16(block.high, 7));
        uint64_t ends = ~digits & (digits << 1 | digits_before >> 63);
        uint64_t parities = _pext_u64(odd << 1 | odd_before >> 63, ends);
        size_t found = (size_t)_mm_popcnt_u64(ends);
        if (found >= missing) {
            append(&writer, _bzhi_u64(parities, (unsigned)missing), missing);
            out->count = out->wanted;
            return at + _tzcnt_u64(_pdep_u64(UINT64_C(1) << (missing - 1), ends));
        }
        append(&writer, parities, found);
        missing -= found;
        digits_before = digits;
        odd_before = odd;
    }
    out->count = out->wanted - missing;
    while (at && byte_is_digit(text.data[at - 1]))
        at--;
    return at + portable_parities(bytes_drop(text, at), out);
}

AVX2 static bool avx2_letters(Bytes text, const char *alphabet, uint64_t *second, uint64_t *third)
{
    if (text.size < BLOCK)
        return portable_letters(text, alphabet, second, third);
    const char letters[] = {alphabet[0], alphabet[1], alphabet[2]};
    uint64_t known = UINT64_MAX;
    for (size_t left = text.size; left;) {
        /* The last block overlaps the one before it, so as not to read outside the text. */
        size_t fresh = left < BLOCK ? left : BLOCK;
        left -= fresh;
        Block forward = block_at(text.data + left);
        Block block = {reversed(forward.high), reversed(forward.low)};
        uint64_t seconds = places_of(block, letters[1]);
        uint64_t thirds = places_of(block, letters[2]);
        known &= places_of(block, letters[0]) | seconds | thirds;
        *second++ = seconds >> (BLOCK - fresh);
        *third++ = thirds >> (BLOCK - fresh);
    }
    return known == UINT64_MAX;
}

AVX2 static size_t avx2_line_feeds(Bytes text)
{
    size_t count = 0;
    size_t at = 0;
    for (; at + BLOCK <= text.size; at += BLOCK)
        count += (size_t)_mm_popcnt_u64(places_of(block_at(text.data + at), '\n'));
    return count + portable_line_feeds(bytes_drop(text, at));
}

static const Scanner *vector_scanner(void)
{
    static const Scanner avx2 = {avx2_parities, avx2_letters, avx2_line_feeds};
    bool runs = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    return runs ? &avx2 : NULL;
}
#else
static const Scanner *vector_scanner(void)
{
    return NULL;
}
#endif

const Scanner *scanner_choose(void)
{
    const Scanner *vector = getenv("PUZZLEDB_PORTABLE") ? NULL : vector_scanner();
    return vector ? vector : &portable_scanner;
}
