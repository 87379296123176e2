// HAVAL with five passes and a digest of 256 bits.
#pragma once

#include "hash/lane.h"

// For each pass, which variable each argument of its function is: one hex digit each, argument 0 the lowest.
CONSTANTS uint32_t HAVAL_ARGUMENTS[5] = {0x3410526, 0x6210345, 0x2604315, 0x1532046, 0x2506431};
// The order of the words in passes 2 to 5.
// clang-format off
CONSTANTS int HAVAL_WORDS[4][32] = {
    {5, 14, 26, 18, 11, 28, 7, 16, 0, 23, 20, 22, 1, 10, 4, 8, 30, 3, 21, 9, 17, 24, 29, 6, 19, 12, 15, 13, 2, 25, 31, 27},
    {19, 9, 4, 20, 28, 17, 8, 22, 29, 14, 25, 12, 24, 30, 16, 26, 31, 15, 7, 3, 1, 0, 18, 27, 13, 6, 21, 10, 23, 11, 5, 2},
    {24, 4, 0, 14, 2, 7, 28, 23, 26, 6, 30, 20, 18, 25, 19, 3, 22, 11, 31, 21, 8, 27, 12, 9, 1, 29, 5, 15, 17, 10, 16, 13},
    {27, 3, 21, 26, 17, 11, 20, 29, 19, 0, 12, 7, 13, 8, 31, 10, 5, 9, 14, 30, 18, 6, 28, 24, 2, 23, 16, 22, 4, 1, 25, 15},
};
// clang-format on

// The five polynomials, factored into functions of three inputs.
LANE_FN u32 haval_function(int pass, const u32 x[7])
{
    const u32 x25 = x[2] & x[5], x36 = x[3] & x[6], x14 = x[1] & x[4];
    if (pass == 0)
        return choose32(x[1], x[4], x[0]) ^ x25 ^ x36;
    if (pass == 1)
        return choose32(x[2], (x[1] & ~x[3]) ^ x[6], x[0]) ^ (((x[4] & ~x[2]) ^ x[3]) & x[5]) ^ x14;
    if (pass == 2)
        return choose32(x[3], (x[1] & x[2]) ^ x[6], x[0]) ^ x14 ^ x25;
    if (pass == 3)
        return choose32(x[4], (x[5] & ~x[2]) ^ x[1] ^ x[6], x[0]) ^ (x[2] & x[6]) ^
               (x[3] & ((x[1] & x[2]) ^ x[5] ^ (x[4] | x[6])));
    return (x[0] & ~((x[1] & x[2] & x[3]) ^ x[5])) ^ x14 ^ x25 ^ x36;
}

// The variables stay where they are, and the step's number says which is which.
LANE_FN void haval_step(u32 s[8], const u32 m[32], int pass, int step)
{
    u32 x[7];
    UNROLL
    for (int i = 0; i < 7; i++)
        x[i] = s[((int)(HAVAL_ARGUMENTS[pass] >> 4 * i) - step) & 7];
    const u32 input = pass ? m[HAVAL_WORDS[pass - 1][step]] + PI_WORDS[32 * pass - 24 + step] : m[step];
    s[(7 - step) & 7] = rotr32(haval_function(pass, x), 7) + (rotr32(s[(7 - step) & 7], 11) + input);
}

HASH_FN void haval256_5(u32 *digest, const u32 *message, size_t length)
{
    enum { VERSION = 1, PASSES = 5, DIGEST_BITS = 256 };
    const size_t blocks = block_count(length, 11, 128);
    splat_words32(digest, PI_WORDS, 8);
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        u32 m[32], s[8];
        load_padded32(m, 32, message, length, number, 0x01);
        if (number == blocks - 1) {
            m[29] |= (VERSION | PASSES << 3 | DIGEST_BITS << 6) << 16;
            put_bit_length(m + 30, length);
        }
        copy32(s, digest, 8);
        UNROLL
        for (int pass = 0; pass < PASSES; pass++) {
            UNROLL
            for (int step = 0; step < 32; step++)
                haval_step(s, m, pass, step);
        }
        UNROLL
        for (int i = 0; i < 8; i++)
            digest[i] += s[i];
    }
}
