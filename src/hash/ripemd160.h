// RIPEMD-160.
#pragma once

#include "hash/lane.h"

CONSTANTS uint32_t RIPEMD_IV[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
CONSTANTS uint32_t RIPEMD_K[2][5] = {{0, 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xa953fd4e},
                                     {0x50a28be6, 0x5c4dd124, 0x6d703ef3, 0x7a6d76e9, 0}};
// One hex digit an entry: the permutation that each round applies to the order of the words, and the rotation
// that goes with each word in each round.
CONSTANTS uint64_t RIPEMD_RHO = 0x74d1a6f3c0952eb8;
CONSTANTS uint64_t RIPEMD_TURNS[5] = {0xbefc5879bdef6798, 0xcdbf6997cfbd7877, 0xdfeb7768dedc5569,
                                      0xebce8655fcfe9986, 0xfcdd9586ebcb8655};

LANE_FN u32 ripemd_function(int which, u32 x, u32 y, u32 z)
{
    return which == 0   ? x ^ y ^ z
           : which == 1 ? choose32(x, y, z)
           : which == 2 ? (x | ~y) ^ z
           : which == 3 ? choose32(z, x, y)
                        : x ^ (y | ~z);
}

LANE_FN void ripemd_step(u32 s[5], const u32 m[16], int line, int step)
{
    const int round = step / 16;
    int word = (line ? 9 * step + 5 : step) % 16;
    UNROLL
    for (int i = 0; i < 4; i++)
        word = i < round ? hex_digit(RIPEMD_RHO, word) : word;
    const u32 f = ripemd_function(line ? 4 - round : round, s[1], s[2], s[3]);
    const u32 sum = add32(f, s[0] + m[word] + RIPEMD_K[line][round]);
    s[0] = s[4];
    s[4] = s[3];
    s[3] = rotl32(s[2], 10);
    s[2] = s[1];
    s[1] = rotl32(sum, hex_digit(RIPEMD_TURNS[round], word)) + s[0];
}

HASH_FN void ripemd160(u32 *digest, const u32 *message, size_t length)
{
    splat_words32(digest, RIPEMD_IV, 5);
    UNROLL_BLOCKS
    for (size_t number = 0; number < block_count(length, 9, 64); number++) {
        u32 m[16], h[5], left[5], right[5];
        load_md_block(m, message, length, number);
        UNROLL
        for (int i = 0; i < 5; i++)
            h[i] = left[i] = right[i] = digest[i];
        UNROLL
        for (int step = 0; step < 80; step++) {
            ripemd_step(left, m, 0, step);
            ripemd_step(right, m, 1, step);
        }
        UNROLL
        for (int i = 0; i < 5; i++)
            digest[i] = h[(i + 1) % 5] + left[(i + 2) % 5] + right[(i + 3) % 5];
    }
}
