// BLAKE-512, final version (16 rounds).
#pragma once

#include "hash/lane.h"

// The permutations of the message words, one hex digit an entry.
CONSTANTS uint64_t BLAKE_SIGMA[10] = {
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
    0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
};

LANE_FN u64 blake512_input(const u64 m[16], int round, int position)
{
    const uint64_t sigma = BLAKE_SIGMA[round % 10];
    return m[sigma >> (60 - 4 * position) & 15] ^ BLAKE512_PI[sigma >> (60 - 4 * (position ^ 1)) & 15];
}

LANE_FN void blake512_round(u64 v[16], const u64 m[16], int round)
{
    UNROLL
    for (int g = 0; g < 8; g++) {
        const int a = g % 4, slant = g / 4;
        const int b = 4 + (a + slant) % 4, c = 8 + (a + 2 * slant) % 4, d = 12 + (a + 3 * slant) % 4;
        UNROLL
        for (int half = 0; half < 2; half++) {
            v[a] += v[b] + blake512_input(m, round, 2 * g + half);
            v[d] = rotr64(v[d] ^ v[a], half ? 16 : 32);
            v[c] = add64(v[d], v[c]);
            v[b] = rotr64(v[b] ^ v[c], half ? 11 : 25);
        }
    }
}

LANE_FN void blake512_compress(u64 h[8], const u64 m[16], uint64_t counter)
{
    u64 v[16];
    UNROLL
    for (int i = 0; i < 8; i++) {
        v[i] = h[i];
        v[8 + i] = splat64(BLAKE512_PI[i] ^ (i == 4 || i == 5 ? counter : 0));
    }
    UNROLL
    for (int round = 0; round < 16; round++)
        blake512_round(v, m, round);
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] ^= v[i] ^ v[8 + i];
}

HASH_FN void blake512(u64 *digest, const u64 *message, size_t length)
{
    const size_t blocks = block_count(length, 17, 128);
    u64 h[8], m[16];
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] = splat64(SHA512_IV[i]);
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        UNROLL
        for (size_t i = 0; i < 16; i++)
            m[i] = bswap64(padded64(message, length, 16 * number + i, 0x80));
        if (number == blocks - 1) {
            m[13] |= 1;
            m[15] = splat64(8 * length);
        }
        blake512_compress(h, m, bits_counted(length, number, 128));
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        digest[i] = bswap64(h[i]);
}
