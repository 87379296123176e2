// JH-512 (42 rounds), in bit slices. Its state is eight rows of 128 bits, each cut into four words.
#pragma once

#include "hash/lane.h"

// On rows 0, 2, 4 and 6 from `x`; each bit of the constant picks one of the two S-boxes. Each half leaves its
// rows as the linear layer can take them in eight gates: the even half has row 0 added to row 6, and the odd
// half's row 4 still lacks the word that is returned.
LANE_FN u32 jh_substitute(u32 *x, u32 constant, bool even)
{
    const u32 first = GATE(A ^ (B & ~C), x[0], constant, x[4]);
    const u32 t = GATE(A ^ (B & C), constant, first, x[2]);
    const u32 a = GATE(A ^ (B & ~C), first, x[4], x[6]), b = GATE(A ^ (B & C), x[2], a, x[4]);
    const u32 d = GATE(~A ^ (~B & C), x[6], x[2], x[4]);
    const u32 c = even ? GATE(A ^ (B | C), x[4], a, d) : GATE(A ^ (B & ~C), x[4], a, d);
    x[0] = GATE(A ^ (B | C), a, b, d);
    x[4] = even ? parity32(c, d, t) : c;
    x[6] = even ? GATE(A ^ (~B & (A ^ C)), a, c, x[2]) : GATE(A ^ (B & C), d, b, c);
    x[2] = GATE(A ^ (B & C), b, t, x[0]);
    return t;
}

// Swaps neighbouring groups of 2^level bits.
LANE_FN u32 jh_swap_bits(u32 x, int level)
{
    if (level == 4)
        return rotl32_aside(x, 16);
    if (level == 3)
        return swap_byte_pairs(x);
#ifdef __GFNI__
    const long long matrix = level == 0   ? 0x0201080420108040
                             : level == 1 ? 0x0408010240801020
                                          : 0x1020408001020408;
    return (u32)X86(gf2p8affine_epi64_epi8)((native)x, (native){} + matrix, 0);
#else
    const uint32_t mask = level == 0 ? 0x55555555 : level == 1 ? 0x33333333 : 0x0f0f0f0f;
    return GATE((A & B) | (~A & C), splat32(mask), x >> (1U << level), x << (1U << level));
#endif
}

// The part of a round that stays inside one word of each row.
LANE_FN void jh_round(u32 x[8], u32 even_constant, u32 odd_constant, int level)
{
    jh_substitute(x, even_constant, true);
    const u32 lacking = jh_substitute(x + 1, odd_constant, false);
    x[1] ^= x[2];
    x[3] ^= x[4];
    x[5] = parity32(x[5], lacking, x[6]);
    x[7] ^= x[0];
    x[6] = parity32(x[6], x[0], x[1]);
    x[4] = parity32(x[4], x[7], x[1]);
    x[0] ^= x[3];
    x[2] ^= x[5];
    UNROLL
    for (int row = 1; row < 8; row += 2)
        x[row] = level < 5 ? jh_swap_bits(x[row], level) : x[row];
}

// Rounds at levels `first` to `last`, then the swap of whole words that ends the last of them.
LANE_FN void jh_rounds(u32 x[4][8], int base, int first, int last, bool half)
{
    u32 done[4][8];
    UNROLL
    for (int word = 0; word < 4; word++) {
        if (word == 2 && half)
            break;
        UNROLL
        for (int level = first; level <= last; level++)
            jh_round(x[word], splat32(JH_CONSTANTS[base + level][2 * word]),
                     splat32(JH_CONSTANTS[base + level][2 * word + 1]), level);
    }
    UNROLL
    for (int i = 0; i < 32; i++)
        done[i / 8 ^ i % 2 * (last - 4)][i % 8] = x[i / 8][i % 8];
    UNROLL
    for (int i = 0; i < 32; i++)
        x[i / 8][i % 8] = done[i / 8][i % 8];
}

LANE_FN void jh_add_block(u32 x[4][8], int first_row, const u32 *message, size_t length, size_t number)
{
    u32 m[16];
    load_padded32(m, 16, message, length, number, 0x80);
    if (number == block_count(length, 64, 64) - 1) {
        m[14] = bswap32(splat32((uint32_t)((uint64_t)length >> 29)));
        m[15] = bswap32(splat32((uint32_t)length << 3));
    }
    UNROLL
    for (int i = 0; i < 16; i++)
        x[i % 4][first_row + i / 4] ^= m[i];
}

// Takes the blocks from `first` up to `end`, from the state `from` or, if that is nullptr, from the start.
// They share one copy of the rounds, as two would fill a GPU's instruction cache. The hash's top word needs
// only half of the last seven.
HASH_FN void jh_absorb(u32 state[32], const u32 *from, const u32 *message, size_t length, uint32_t first,
                       size_t end, bool top_word_only)
{
    u32 x[4][8];
    UNROLL
    for (int i = 0; i < 32; i++)
        x[i % 4][i / 4] = from ? from[i] : splat32(JH512_IV[i]);
    jh_add_block(x, 0, message, length, first);
    ROLLED
    for (uint32_t done = first + 1; done <= end; done++) {
        ROLLED
        for (int base = 0; base < 42; base += 7) {
            const bool half = top_word_only && done == end && base == 35;
            jh_rounds(x, base, 0, 5, half);
            jh_rounds(x, base, 6, 6, false);
        }
        if (done == end)
            break;
        const size_t next = end == first + 2 ? first + 1 : done; // a constant, where it can be
        jh_add_block(x, 4, message, length, next - 1);
        jh_add_block(x, 0, message, length, next);
    }
    jh_add_block(x, 4, message, length, end - 1);
    UNROLL
    for (int i = 0; i < 32; i++)
        state[i] = x[i % 4][i / 4];
}

LANE_FN void jh512(u32 *digest, const u32 *message, size_t length)
{
    u32 state[32];
    jh_absorb(state, nullptr, message, length, 0, block_count(length, 64, 64), false);
    copy32(digest, state + 16, 16);
}

LANE_FN u32 jh512_top_word(const u32 *message, size_t length)
{
    u32 state[32];
    jh_absorb(state, nullptr, message, length, 0, block_count(length, 64, 64), true);
    return state[16 + HASH_BYTES / 4 - 1];
}

LANE_FN void jh512_prepare(u32 *header)
{
    jh_absorb(header + MIDSTATE_OFFSET / 4, nullptr, header, 64, 0, 1, false);
}

LANE_FN void jh512_resume(u32 *digest, const u32 *header, size_t length)
{
    u32 state[32];
    jh_absorb(state, header + MIDSTATE_OFFSET / 4, header, length, 1, block_count(length, 64, 64), false);
    copy32(digest, state + 16, 16);
}
