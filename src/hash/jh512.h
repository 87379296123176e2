// JH-512 (42 rounds), in bit slices. Its state is eight rows of 128 bits, each cut into four words.
#pragma once

#include "hash/lane.h"

// On rows 0, 2, 4 and 6 from `x`; each bit of the constant picks one of the two S-boxes.
// On rows 0, 2, 4 and 6 from `x`; each bit of the constant picks one of the two S-boxes. The new row 4 is
// left as two terms: the second is returned.
LANE_FN u32 jh_substitute(u32 *x, uint32_t constant)
{
    u32 a = GATE(A ^ (B & ~C), x[0], splat32(constant), x[4]);
    const u32 t = GATE(A ^ (B & C), splat32(constant), a, x[2]);
    a = GATE(A ^ (B & ~C), a, x[4], x[6]);
    const u32 d = GATE(~A ^ (~B & C), x[6], x[2], x[4]), b = GATE(A ^ (B & C), x[2], a, x[4]);
    x[4] = GATE(A ^ (B & ~C), x[4], a, d);
    x[0] = GATE(A ^ (B | C), a, b, d);
    x[6] = GATE(A ^ (B & C), d, b, x[4]);
    x[2] = GATE(A ^ (B & C), b, t, x[0]);
    return t;
}

// Swaps neighbouring groups of 2^level bits.
LANE_FN u32 jh_swap_bits(u32 x, int level)
{
    const uint32_t mask = level == 0 ? 0x55555555 : level == 1 ? 0x33333333 : 0x0f0f0f0f;
    if (level == 4)
        return rotl32(x, 16);
    if (level == 3)
        return swap_byte_pairs(x);
#ifdef __GFNI__
    const long long matrix = level == 0   ? 0x0201080420108040
                             : level == 1 ? 0x0408010240801020
                                          : 0x1020408001020408;
    return (u32)X86(gf2p8affine_epi64_epi8)((native)x, (native){0} + matrix, 0);
#endif
    return GATE((A & B) | (~A & C), splat32(mask), x >> (1 << level), x << (1 << level));
}

// The part of a round that stays inside one word of each row.
LANE_FN void jh_round(u32 x[8], const uint32_t *constants, int level)
{
    const u32 even = jh_substitute(x, constants[0]), odd = jh_substitute(x + 1, constants[4]);
    x[4] ^= even;
    x[1] ^= x[2];
    x[3] ^= x[4];
    x[5] = parity32(x[5] ^ odd, x[6], x[0]);
    x[7] ^= x[0];
    x[0] ^= x[3];
    x[2] ^= x[5];
    x[4] = parity32(x[4], x[7], x[1]);
    x[6] ^= x[1];
    UNROLL
    for (int row = 1; row < 8; row += 2)
        x[row] = level < 5 ? jh_swap_bits(x[row], level) : x[row];
}

// Rounds at levels `first` to `last`, then the swap of whole words that ends the last of them.
LANE_FN void jh_rounds(u32 x[4][8], int base, int first, int last)
{
    u32 done[4][8];
    UNROLL
    for (int word = 0; word < 4; word++) {
        UNROLL
        for (int level = first; level <= last; level++)
            jh_round(x[word], &JH_CONSTANTS[base + level][word], level);
        UNROLL
        for (int row = 0; row < 8; row++)
            done[word ^ row % 2 * (last - 4)][row] = x[word][row];
    }
    UNROLL
    for (int i = 0; i < 32; i++)
        x[i / 8][i % 8] = done[i / 8][i % 8];
}

HASH_FN void jh512(u32 *digest, const u32 *message, size_t length)
{
    const size_t blocks = block_count(length, 64, 64);
    u32 x[4][8], m[16];
    UNROLL
    for (int i = 0; i < 32; i++)
        x[i % 4][i / 4] = splat32(JH512_IV[i]);
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            m[i] = padded32(message, length, 16 * number + i, 0x80);
            if (number == blocks - 1 && i >= 14)
                m[i] = bswap32(splat32((uint32_t)(8 * (uint64_t)length >> 32 * (15 - i))));
            x[i % 4][i / 4] ^= m[i];
        }
        ROLLED
        for (int base = 0; base < 42; base += 7) {
            jh_rounds(x, base, 0, 5);
            jh_rounds(x, base, 6, 6);
        }
        UNROLL
        for (int i = 0; i < 16; i++)
            x[i % 4][4 + i / 4] ^= m[i];
    }
    UNROLL
    for (int i = 0; i < 16; i++)
        digest[i] = x[i % 4][4 + i / 4];
}
