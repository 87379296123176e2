// Streebog (GOST R 34.11-2012), in the coins' convention: message and digest are big-endian numbers, as
// RFC 6986 prints them. Inside, a number is eight words, the least significant first.
#pragma once

#include "hash/lane.h"

// Word `index` of the message as a number, with the padding's one above its top byte.
LANE_FN u64 streebog_word(const u64 *message, size_t length, size_t index)
{
    const size_t whole = length / 8, extra = length % 8 * 8;
    if (index > whole)
        return splat64(0);
    const u64 upper = index == whole ? splat64(1) : bswap64(message[whole - index - 1]);
    return extra ? upper << extra | bswap64(message[whole - index]) >> (64 - extra) : upper;
}

#if defined(LANE_BYTES)
#include "hash/streebog_vector.h"
#else
#ifdef __CUDACC__
#include "hash/streebog_cuda.h"
#else
enum { STREEBOG_HAS_BOX = 0 };

LANE_FN void streebog_stagger(const u64 x[8])
{
    (void)x;
}

LANE_FN u64 streebog_lookup(const u64 x[8], int j, int byte)
{
    return STREEBOG_TABLES[j][x[j] >> 8 * byte & 255];
}
#endif

// Sets `out` to LPS(a ^ b). A GPU may compute a part of it, to spare its tables.
LANE_FN void streebog_lps_of_sum(u64 out[8], const u64 a[8], const u64 b[8], bool sparing)
{
    u64 x[8];
    UNROLL
    for (int j = 0; j < 8; j++)
        x[j] = a[j] ^ b[j];
    const int computed = sparing && STREEBOG_HAS_BOX ? 4 : 0;
#ifdef __CUDACC__
    if (computed)
        streebog_compute_half(out, x);
#endif
    streebog_stagger(x);
    UNROLL
    for (int i = computed; i < 8; i++) {
        out[i] = 0;
        UNROLL
        for (int j = 0; j < 8; j++)
            out[i] ^= streebog_lookup(x, j, i);
    }
}

LANE_FN void streebog_xlps(u64 out[8], const u64 a[8], const u64 b[8])
{
    streebog_lps_of_sum(out, a, b, false);
}

// g for the first block, whose round keys are known.
LANE_FN void streebog_compress_first(u64 h[8], const u64 m[8], bool short_digest)
{
    u64 s[8];
    streebog_xlps(s, m, STREEBOG_FIRST_KEYS[short_digest][0]);
    ROLLED
    for (int round = 1; round < 12; round++)
        streebog_xlps(s, s, STREEBOG_FIRST_KEYS[short_digest][round]);
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] ^= s[i] ^ STREEBOG_FIRST_KEYS[short_digest][12][i] ^ m[i];
}

struct streebog_cipher {
    u64 state[8], key[8];
};

LANE_FN void streebog_round(struct streebog_cipher *cipher, int round, bool sparing)
{
    streebog_xlps(cipher->state, cipher->state, cipher->key);
    streebog_lps_of_sum(cipher->key, cipher->key, STREEBOG_CONSTANTS[round], sparing);
}

// One copy serves every block, as more would overflow a GPU's instruction cache.
SHARED_FN struct streebog_cipher streebog_rounds(struct streebog_cipher cipher, int count)
{
    ROLLED
    for (int round = 0; round < count; round++)
        streebog_round(&cipher, round, true);
    return cipher;
}

// g. The last `peeled` rounds stand apart, to skip what is not read.
LANE_FN void streebog_compress(u64 h[8], const u64 m[8], uint64_t bits, int peeled)
{
    const u64 counter[8] = {bits};
    struct streebog_cipher cipher;
    copy64(cipher.state, m, 8);
    streebog_xlps(cipher.key, h, counter);
    cipher = streebog_rounds(cipher, 12 - peeled);
    UNROLL
    for (int round = 12 - peeled; round < 12; round++)
        streebog_round(&cipher, round, false);
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] ^= cipher.state[i] ^ cipher.key[i] ^ m[i];
}

LANE_FN void streebog_add(u64 sum[8], const u64 m[8])
{
    u64 carry = 0;
    UNROLL
    for (int i = 0; i < 8; i++) {
        const u64 partial = sum[i] + m[i];
        sum[i] = partial + carry;
        carry = (partial < m[i]) | (sum[i] < partial);
    }
}

HASH_FN void streebog(u64 h[8], const u64 *message, size_t length, bool short_digest)
{
    const u64 bits[8] = {8 * (uint64_t)length};
    u64 sum[8] = {}, m[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] = short_digest ? 0x0101010101010101 : 0;
    UNROLL_BLOCKS
    for (size_t number = 0; number < block_count(length, 1, 64); number++) {
        UNROLL
        for (size_t i = 0; i < 8; i++)
            m[i] = streebog_word(message, length, 8 * number + i);
        if (number == 0)
            streebog_compress_first(h, m, short_digest);
        else
            streebog_compress(h, m, 512 * (uint64_t)number, 0);
        streebog_add(sum, m);
    }
    streebog_compress(h, bits, 0, 0);
    streebog_compress(h, sum, 0, short_digest ? 2 : 0);
}
#endif

LANE_FN void streebog512(u64 *digest, const u64 *message, size_t length)
{
    u64 h[8];
    streebog(h, message, length, false);
    UNROLL
    for (int i = 0; i < 8; i++)
        digest[i] = bswap64(h[7 - i]);
}

// The digest as a little-endian number, which is how Gostcoin compares it with a target.
LANE_FN void streebog256_reversed(u64 *digest, const u64 *message, size_t length)
{
    u64 h[8];
    streebog(h, message, length, true);
    copy64(digest, h + 4, 4);
}

LANE_FN void streebog256(u64 *digest, const u64 *message, size_t length)
{
    u64 reversed[4];
    streebog256_reversed(reversed, message, length);
    UNROLL
    for (int i = 0; i < 4; i++)
        digest[i] = bswap64(reversed[3 - i]);
}
