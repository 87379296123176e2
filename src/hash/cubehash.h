// CubeHash16/32, with 160 initial and 160 final rounds.
#pragma once

#include "hash/lane.h"

#ifdef LANE_BYTES
#include "hash/cubehash_vector.h"
#else
LANE_FN void cubehash_half_round(u32 x[32], int turn, int low_swap, int high_swap)
{
    u32 turned[16], sums[16];
    UNROLL
    for (int i = 0; i < 16; i++) {
        sums[i] = add32(x[i], x[16 + i]);
        turned[i] = rotl32_aside_if(i % 8 == 0, x[i], turn);
    }
    UNROLL
    for (int i = 0; i < 16; i++) {
        x[i] = turned[i ^ low_swap] ^ sums[i];
        x[16 + i] = sums[i ^ high_swap];
    }
}

// The swaps cancel after two rounds, so a loop over pairs of rounds moves nothing.
LANE_FN void cubehash_rounds(u32 x[32], int rounds)
{
    ROLLED
    for (int round = 0; round < rounds; round += 2) {
        UNROLL
        for (int i = 0; i < 2; i++) {
            cubehash_half_round(x, 7, 8, 2);
            cubehash_half_round(x, 11, 4, 1);
        }
    }
}
#endif

LANE_FN void cubehash(u32 *digest, size_t words, const u32 *message, size_t length)
{
    u32 x[32];
    splat_words32(x, words == 16 ? CUBEHASH512_IV : CUBEHASH256_IV, 32);
    UNROLL_BLOCKS
    for (size_t number = 0; number < block_count(length, 1, 32); number++) {
        UNROLL
        for (size_t i = 0; i < 8; i++)
            x[i] ^= padded32(message, length, 8 * number + i, 0x80);
        cubehash_rounds(x, 16);
    }
    x[31] ^= 1;
    cubehash_rounds(x, 160);
    copy32(digest, x, words);
}

HASH_FN void cubehash512(u32 *digest, const u32 *message, size_t length)
{
    cubehash(digest, 16, message, length);
}

HASH_FN void cubehash256(u32 *digest, const u32 *message, size_t length)
{
    cubehash(digest, 8, message, length);
}
