// Groestl-512 by table lookups, a column to a word. Include groestl512.h, not this.
#pragma once

#include "hash/circulant.h"

typedef u64 groestl_word;

// The table has the half of each constant that varies, and zeros after the last round.
LANE_FN u64 groestl_constant(bool q, uint32_t round, int column)
{
    const u64 half = GROESTL512_CONSTANTS[q][round][column];
    return q ? half << 32 | 0xffffffff : half;
}

LANE_FN void groestl_add_constants(u64 s[16], bool q, uint32_t round)
{
    UNROLL
    for (int i = 0; i < 16; i++)
        s[i] ^= groestl_constant(q, round, i);
}

LANE_FN size_t groestl_source(bool q, int column, int row)
{
    return (size_t)(column + GROESTL_SHIFTS[q][row]) % 16;
}

// A round ends with the next one's constants, where they join its other XORs for free. The columns from
// `known_from` on are constants, which the compiler looks up.
LANE_FN void groestl_round(u64 s[16], bool q, uint32_t round, size_t known_from)
{
    u64 mixed[16], entries[8];
    UNROLL
    for (int i = 0; i < 16; i++) {
        u64 known = groestl_constant(q, round + 1, i);
        UNROLL
        for (int row = 0; row < 8; row++) {
            const size_t from = groestl_source(q, i, row);
            const u64 entry = from < known_from ? 0 : GROESTL_TABLE[s[from] >> 8 * row & 255];
            known ^= entry << 8 * row | entry >> (-8 * row & 63);
            entries[row] =
                from < known_from ? circulant_entry(GROESTL_TABLE, circulant_place(s[from], row), row) : 0;
        }
        mixed[i] = circulant_sum(entries, known);
    }
    copy64(s, mixed, 16);
}

#ifdef KIND_IS_GROESTL
// The same, in an order that leaves a GPU's ALU to the kernel beside this one, which loses a cycle whenever
// two other instructions issue in a row. For two columns at a time comes a run of addresses, which their pipe
// spaces out, and then their loads, between the XORs of the two before.
LANE_FN void groestl_middle_round(u64 s[16], bool q, uint32_t round)
{
    u64 mixed[16], entries[16][8];
    u32 places[16];
    UNROLL
    for (int first = 0; first <= 16; first += 2) {
        if (first < 16) {
            UNROLL
            for (int i = 0; i < 16; i++)
                places[i] = circulant_place(s[groestl_source(q, first + i / 8, i % 8)], i % 8);
            keep_order();
            UNROLL
            for (int i = 0; i < 16; i++)
                entries[first + i / 8][i % 8] = circulant_entry(GROESTL_TABLE, places[i], i % 8);
        }
        UNROLL
        for (int i = first - 2; first > 0 && i < first; i++)
            mixed[i] = circulant_sum(entries[i], groestl_constant(q, round + 1, i));
        if (first < 14)
            keep_order();
    }
    copy64(s, mixed, 16);
}
#else
LANE_FN void groestl_middle_round(u64 s[16], bool q, uint32_t round)
{
    groestl_round(s, q, round, 16);
}
#endif

LANE_FN void groestl_rounds(u64 s[16], bool q, uint32_t first, uint32_t end)
{
    ROLLED
    for (uint32_t round = first; round < end; round++)
        groestl_middle_round(s, q, round);
}

// The first round stands apart to fold the padding. Q's result is left with its low halves complemented.
LANE_FN void groestl_permute(u64 s[16], bool q, size_t known_from)
{
    groestl_add_constants(s, q, 0);
    groestl_round(s, q, 0, known_from);
    groestl_rounds(s, q, 1, 14);
}

HASH_FN void groestl512(u64 *digest, const u64 *message, size_t length)
{
    const size_t blocks = block_count(length, 9, 128);
    const size_t known_from = !LENGTH_IS_CONSTANT || blocks != 1 ? 16
                              : length <= SHORT_BYTES            ? SHORT_BYTES / 8 + 1
                                                                 : (length + 7) / 8;
    u64 h[16] = {}, p[16] = {}, q[16];
    h[15] = (uint64_t)2 << 48;
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            q[i] = padded64(message, length, 16 * number + i, 0x80);
            if (number == blocks - 1 && i == 15)
                q[i] = blocks < 256 ? (uint64_t)blocks << 56 : bswap64(blocks);
            p[i] = q[i] ^ h[i];
        }
        groestl_permute(q, true, known_from);
        groestl_permute(p, false, known_from);
        UNROLL
        for (int i = 0; i < 16; i++)
            p[i] = h[i] ^= p[i] ^ q[i] ^ 0xffffffff;
    }
    // The last round stands apart, since the digest is only half of it.
    groestl_add_constants(p, false, 0);
    groestl_rounds(p, false, 0, 13);
    groestl_round(p, false, 13, 16);
    UNROLL
    for (int i = 0; i < 8; i++)
        digest[i] = h[8 + i] ^ p[8 + i];
}
