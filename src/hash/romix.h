// The memory-hard loop of scrypt and NeoScrypt, over the Salsa20 or ChaCha core.
#pragma once

#include "hash/scratch.h"

LANE_FN void salsa_quarter(u32 x[16], int a, int b, int c, int d)
{
    x[b] ^= rotl32(add32(x[d], x[a]), 7);
    x[c] ^= rotl32(add32(x[a], x[b]), 9);
    x[d] ^= rotl32(add32(x[b], x[c]), 13);
    x[a] ^= rotl32(add32(x[c], x[d]), 18);
}

LANE_FN void salsa_double_round(u32 x[16])
{
    UNROLL
    for (int i = 0; i < 4; i++)
        salsa_quarter(x, 5 * i, (5 * i + 4) % 16, (5 * i + 8) % 16, (5 * i + 12) % 16);
    UNROLL
    for (int i = 0; i < 4; i++)
        salsa_quarter(x, 5 * i, 4 * i + (i + 1) % 4, 4 * i + (i + 2) % 4, 4 * i + (i + 3) % 4);
}

LANE_FN void chacha_double_round(u32 x[16])
{
    UNROLL
    for (int g = 0; g < 8; g++) {
        const int a = quarter_word(g, 0), b = quarter_word(g, 1), c = quarter_word(g, 2),
                  d = quarter_word(g, 3);
        UNROLL
        for (int half = 0; half < 2; half++) {
            x[a] = add32(x[b], x[a]);
            x[d] = rotl32(x[d] ^ x[a], half ? 8 : 16);
            x[c] = add32(x[d], x[c]);
            x[b] = rotl32(x[b] ^ x[c], half ? 7 : 12);
        }
    }
}

struct romix {
    size_t blocks; // of 16 words in a row: 2 or 4
    int rounds;    // a multiple of 4
    bool chacha;
};

LANE_FN void romix_core(u32 block[16], const u32 previous[16], struct romix shape)
{
    u32 x[16];
    UNROLL
    for (int i = 0; i < 16; i++)
        x[i] = block[i] ^= previous[i];
    ROLLED
    for (int round = 0; round < shape.rounds; round += 4) {
        UNROLL
        for (int i = 0; i < 2; i++) {
            if (shape.chacha)
                chacha_double_round(x);
            else
                salsa_double_round(x);
        }
    }
    UNROLL
    for (int i = 0; i < 16; i++)
        block[i] = add32(x[i], block[i]);
}

// BlockMix leaves the even blocks first.
LANE_FN void romix_mix(u32 *x, struct romix shape)
{
    UNROLL
    for (size_t i = 0; i < shape.blocks; i++)
        romix_core(x + 16 * i, x + 16 * ((i + shape.blocks - 1) % shape.blocks), shape);
    UNROLL
    for (size_t i = 16; i < 8 * shape.blocks; i++) {
        const u32 odd = x[i];
        x[i] = x[i + 16];
        x[i + 16] = odd;
    }
}

// The scratch has a power of two of rows.
LANE_FN void romix(u32 *x, struct scratch scratch, struct romix shape)
{
    const size_t words = 16 * shape.blocks;
    const uint32_t rows = scratch.bytes / (uint32_t)(4 * words);
    ROLLED
    for (uint32_t i = 0; i < 2 * rows; i++) {
        if (i < rows)
            scratch_write(scratch, i, x, words);
        else
            scratch_add(scratch, x[words - 16] & (rows - 1), x, words);
        romix_mix(x, shape);
    }
}
