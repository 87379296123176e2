// BLAKE-256, final version (14 rounds), and Blakecoin's with 8.
#pragma once

#include "hash/blake512.h"
#include "hash/sha256.h"

LANE_FN int blake_sigma(int round, int position)
{
    return hex_digit(BLAKE_SIGMA[round % 10], position);
}

// BLAKE2s has the same round but for the digits of pi.
LANE_FN void blake256_round(u32 v[16], const u32 m[16], int round, bool with_pi)
{
    UNROLL
    for (int g = 0; g < 8; g++) {
        const int a = quarter_word(g, 0), b = quarter_word(g, 1), c = quarter_word(g, 2),
                  d = quarter_word(g, 3);
        UNROLL
        for (int half = 0; half < 2; half++) {
            const uint32_t pi = with_pi ? PI_WORDS[blake_sigma(round, 2 * g + 1 - half)] : 0;
            // In round 0 a word may be the same in every thread, and adding such a one slows all add32()
            // down.
            const u32 sum = v[a] + (m[blake_sigma(round, 2 * g + half)] ^ pi);
            v[a] = round ? add32(v[b], sealed32(sum)) : v[b] + sum;
            v[d] = rotl32_aside_if(round > 1 && !half && g % 4 < 3, v[d] ^ v[a], half ? 24 : 16);
            v[c] = round ? add32(v[d], v[c]) : v[d] + v[c];
            v[b] = rotr32(v[b] ^ v[c], half ? 7 : 12);
        }
    }
}

HASH_FN void blake256_compress(u32 h[8], const u32 *message, size_t length, size_t number, bool eight_rounds)
{
    const uint64_t counter = bits_counted(length, number, 64);
    u32 v[16], m[16];
    sha256_load(m, message, length, number);
    if (number == sha256_block_count(length) - 1)
        m[13] |= 1;
    UNROLL
    for (int i = 0; i < 8; i++) {
        v[i] = h[i];
        v[8 + i] = splat32(PI_WORDS[i] ^ (uint32_t)(i < 4 ? 0 : i < 6 ? counter : counter >> 32));
    }
    UNROLL
    for (int round = 0; round < 14; round++)
        if (round < 8 || !eight_rounds)
            blake256_round(v, m, round, true);
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] ^= v[i] ^ v[8 + i];
}

// Starts from the midstate of a prepared header if `resume` is set.
LANE_FN void blake256_hash(u32 *digest, const u32 *message, size_t length, bool eight_rounds, bool resume)
{
    u32 h[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] = resume ? message[MIDSTATE_OFFSET / 4 + i] : splat32(SHA256_IV[i]);
    UNROLL_BLOCKS
    for (size_t number = resume; number < sha256_block_count(length); number++)
        blake256_compress(h, message, length, number, eight_rounds);
    copy_swapped32(digest, h, 8);
}

LANE_FN void blake256(u32 *digest, const u32 *message, size_t length)
{
    blake256_hash(digest, message, length, false, false);
}

LANE_FN void blake256_prepare(u32 *header)
{
    sha256_start(header + MIDSTATE_OFFSET / 4);
    blake256_compress(header + MIDSTATE_OFFSET / 4, header, 64, 0, false);
}

LANE_FN void blake256_resume(u32 *digest, const u32 *header, size_t length)
{
    blake256_hash(digest, header, length, false, true);
}

LANE_FN void blake256_8(u32 *digest, const u32 *message, size_t length)
{
    blake256_hash(digest, message, length, true, false);
}

LANE_FN void blake256_8_prepare(u32 *header)
{
    sha256_start(header + MIDSTATE_OFFSET / 4);
    blake256_compress(header + MIDSTATE_OFFSET / 4, header, 64, 0, true);
}

LANE_FN void blake256_8_resume(u32 *digest, const u32 *header, size_t length)
{
    blake256_hash(digest, header, length, true, true);
}
