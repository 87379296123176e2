// Streebog (GOST R 34.11-2012), in the coins' convention: message and digest are big-endian numbers, as
// RFC 6986 prints them. Inside, a number is eight words, the least significant first. One lane only.
#pragma once

#include "hash/lane.h"

#ifdef __CUDACC__
// Sixteen copies of all eight tables would not fit. So STREEBOG_SHARE of them take turns along each row of
// shared memory, and neighbouring threads go through the words of the input in different orders.
enum { STREEBOG_SHARE = 8 / TABLES };

LANE_FN void load_streebog_tables()
{
    fill_shared_tables<u64>([](u32 table, u32 row, u32 slot) {
        return STREEBOG_TABLES[table * STREEBOG_SHARE + slot % STREEBOG_SHARE][row];
    });
}

// Moves word j to place j ^ (thread % STREEBOG_SHARE).
LANE_FN void streebog_stagger(u64 x[8])
{
    UNROLL
    for (int bit = 1; bit < STREEBOG_SHARE; bit *= 2) {
        UNROLL
        for (int j = 0; j < 8; j++) {
            const u64 first = x[j & ~bit], second = x[j | bit];
            if (j & bit) {
                x[j ^ bit] = threadIdx.x & bit ? second : first;
                x[j] = threadIdx.x & bit ? first : second;
            }
        }
    }
}

LANE_FN u64 streebog_lookup(const u64 x[8], int j, int byte)
{
    return shared_lookup<u64>(j / STREEBOG_SHARE, byte < 4 ? low_half(x[j]) : high_half(x[j]), byte % 4,
                              threadIdx.x ^ j % STREEBOG_SHARE);
}
#else
LANE_FN void streebog_stagger(const u64 x[8])
{
    (void)x;
}

LANE_FN u64 streebog_lookup(const u64 x[8], int j, int byte)
{
    return STREEBOG_TABLES[j][x[j] >> 8 * byte & 255];
}
#endif

// Sets `out` to LPS(a ^ b).
LANE_FN void streebog_xlps(u64 out[8], const u64 a[8], const u64 b[8])
{
    u64 x[8];
    UNROLL
    for (int j = 0; j < 8; j++)
        x[j] = a[j] ^ b[j];
    streebog_stagger(x);
    UNROLL
    for (int i = 0; i < 8; i++) {
        out[i] = 0;
        UNROLL
        for (int j = 0; j < 8; j++)
            out[i] ^= streebog_lookup(x, j, i);
    }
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

// g. The last `peeled` rounds stand apart, to skip what is not read.
LANE_FN void streebog_compress(u64 h[8], const u64 m[8], uint64_t bits, int peeled)
{
    const u64 counter[8] = {bits};
    u64 key[8], s[8] = {m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7]};
    streebog_xlps(key, h, counter);
    ROLLED
    for (int round = 0; round < 12 - peeled; round++) {
        streebog_xlps(s, s, key);
        streebog_xlps(key, key, STREEBOG_CONSTANTS[round]);
    }
    UNROLL
    for (int round = 12 - peeled; round < 12; round++) {
        streebog_xlps(s, s, key);
        streebog_xlps(key, key, STREEBOG_CONSTANTS[round]);
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] ^= s[i] ^ key[i] ^ m[i];
}

// Word `index` of the message as a number, with the padding's one above its top byte.
LANE_FN u64 streebog_word(const u64 *message, size_t length, size_t index)
{
    const size_t whole = length / 8, extra = length % 8 * 8;
    if (index > whole)
        return 0;
    const u64 upper = index == whole ? 1 : bswap64(message[whole - index - 1]);
    return extra ? upper << extra | bswap64(message[whole - index]) >> (64 - extra) : upper;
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
    u64 sum[8] = {0}, m[8];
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
    UNROLL
    for (int i = 0; i < 4; i++)
        digest[i] = h[4 + i];
}

LANE_FN void streebog256(u64 *digest, const u64 *message, size_t length)
{
    u64 reversed[4];
    streebog256_reversed(reversed, message, length);
    UNROLL
    for (int i = 0; i < 4; i++)
        digest[i] = bswap64(reversed[3 - i]);
}
