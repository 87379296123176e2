// SHA-256, as in FIPS 180-4.
#pragma once

#include "hash/lane.h"

LANE_FN u32 sha256_sum0(u32 x)
{
    return rotr32(x, 2) ^ rotr32(x, 13) ^ rotr32(x, 22);
}

LANE_FN u32 sha256_sum1(u32 x)
{
    return rotr32(x, 6) ^ rotr32(x, 11) ^ rotr32(x, 25);
}

LANE_FN void sha256_start(u32 h[8])
{
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] = splat32(SHA256_IV[i]);
}

LANE_FN size_t sha256_block_count(size_t length)
{
    return block_count(length, 9, 64);
}

LANE_FN void sha256_load(u32 w[16], const u32 *message, size_t length, size_t number)
{
    UNROLL
    for (size_t i = 0; i < 16; i++)
        w[i] = bswap32(padded32(message, length, 16 * number + i, 0x80));
    if (number == sha256_block_count(length) - 1) {
        w[14] = splat32((uint32_t)((uint64_t)length >> 29));
        w[15] = splat32((uint32_t)length << 3);
    }
}

// Returns the oldest word of the schedule, and appends a new one.
LANE_FN u32 sha256_next_word(u32 w[16])
{
    const u32 oldest = w[0], sigma0 = rotr32(w[1], 7) ^ rotr32(w[1], 18) ^ w[1] >> 3;
    const u32 newest = oldest + sigma0 + w[9] + (rotr32(w[14], 17) ^ rotr32(w[14], 19) ^ w[14] >> 10);
    UNROLL
    for (int i = 0; i < 15; i++)
        w[i] = w[i + 1];
    w[15] = newest;
    return oldest;
}

// Ends a round: the variables move down, and a and e are new.
LANE_FN void sha256_shift(u32 s[8], u32 a, u32 e)
{
    UNROLL
    for (int i = 7; i > 0; i--)
        s[i] = s[i - 1];
    s[0] = a;
    s[4] = e;
}

LANE_FN void sha256_compress(u32 h[8], const u32 *message, size_t length, size_t number)
{
    u32 w[16], s[8] = {h[0], h[1], h[2], h[3], h[4], h[5], h[6], h[7]};
    sha256_load(w, message, length, number);
    UNROLL
    for (int t = 0; t < 64; t++) {
        const u32 input = s[7] + SHA256_K[t] + sha256_next_word(w);
        const u32 t1 = add32(sha256_sum1(s[4]), add32(choose32(s[4], s[5], s[6]), input));
        sha256_shift(s, add32(sha256_sum0(s[0]), add32(majority32(s[0], s[1], s[2]), t1)), add32(s[3], t1));
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] += s[i];
}

// Goes on from the state after `done` blocks.
HASH_FN void sha256_finish(u32 *digest, const u32 state[8], const u32 *message, size_t length, size_t done)
{
    u32 h[8] = {state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]};
    UNROLL_BLOCKS
    for (size_t number = done; number < sha256_block_count(length); number++)
        sha256_compress(h, message, length, number);
    UNROLL
    for (int i = 0; i < 8; i++)
        digest[i] = bswap32(h[i]);
}

LANE_FN void sha256(u32 *digest, const u32 *message, size_t length)
{
    u32 h[8];
    sha256_start(h);
    sha256_finish(digest, h, message, length, 0);
}

LANE_FN void sha256_prepare(u32 *header)
{
    sha256_start(header + MIDSTATE_OFFSET / 4);
    sha256_compress(header + MIDSTATE_OFFSET / 4, header, 64, 0);
}

LANE_FN void sha256_resume(u32 *digest, const u32 *header, size_t length)
{
    sha256_finish(digest, header + MIDSTATE_OFFSET / 4, header, length, 1);
}
