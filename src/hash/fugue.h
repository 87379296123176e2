// Fugue-256 and Fugue-512. A word is a column, with row 0 in its low byte.
#pragma once

#include "hash/lane.h"

CONSTANTS uint32_t FUGUE256_IV[8] = {0xe952bdde, 0x6671135f, 0xe0d4f668, 0xd2b0b594,
                                     0xf96c621d, 0xfbf929de, 0x9149e899, 0x34f8c248};
CONSTANTS uint32_t FUGUE512_IV[16] = {
    0x8807a57e, 0xe616af75, 0xc5d3e4db, 0xac9ab027, 0xd915f117, 0xb6eecc54, 0x06e8020b, 0x4a92efd1,
    0xaac6e2c9, 0xddb21398, 0xcae65838, 0x437f203f, 0x25ea78e7, 0x951fddd6, 0xda6ed11d, 0xe13e3567,
};

// nvcc would make two instructions of choose32() with a constant mask.
LANE_FN u32 fugue_choose(uint32_t mask, u32 if_set, u32 if_clear)
{
    return GATE(((B ^ C) & A) ^ C, splat32(mask), if_set, if_clear);
}

// Sets word k to row 0 of word k, row 1 of word k + 1, and so on.
LANE_FN void fugue_shift_rows(u32 x[4])
{
    u32 pairs[4];
    UNROLL
    for (int k = 0; k < 4; k++)
        pairs[k] = fugue_choose(0x00ff00ff, x[k], x[(k + 1) % 4]);
    UNROLL
    for (int k = 0; k < 4; k++)
        x[k] = fugue_choose(0x0000ffff, pairs[k], pairs[(k + 2) % 4]);
}

// SMIX has two parts after the S-box. Each column is multiplied by the circulant matrix (1 1 7 4). And each
// row is summed but for its diagonal entry; word k of the result gains those four sums times the matrix's
// entry k.
#ifdef LANE_BYTES
#include "hash/byte_vector.h"

LANE_FN void fugue_multiples(u32 multiples[4], u32 x)
{
    multiples[0] = multiples[1] = x;
#ifdef __GFNI__
    multiples[2] = (u32)X86(gf2p8mul_epi8)((native)x, X86(set1_epi8)(7));
    multiples[3] = (u32)X86(gf2p8mul_epi8)((native)x, X86(set1_epi8)(4));
#else
    const block doubled = twice((block)x);
    multiples[3] = (u32)twice(doubled);
    multiples[2] = multiples[3] ^ (u32)doubled ^ x;
#endif
}

LANE_FN void fugue_smix(u32 x[4])
{
    u32 sums = splat32(0), times[4];
    UNROLL
    for (int j = 0; j < 4; j++) {
        fugue_multiples(times, (u32)aes_sub_bytes((u64)x[j], 0));
        sums ^= times[0] & ~(0xffU << 8 * j);
        x[j] = times[0] ^ rotl32(times[1], 8) ^ rotl32(times[2], 16) ^ rotl32(times[3], 24);
    }
    fugue_shift_rows(x);
    fugue_multiples(times, sums);
    UNROLL
    for (int k = 0; k < 4; k++)
        x[k] ^= times[k];
}
#else
#ifdef __CUDACC__
LANE_FN void load_fugue_tables()
{
    fill_shared_tables<u32>([](u32 table, u32 row, u32) { return rotl32(FUGUE_TABLE[row], 8 * table); });
}

LANE_FN u32 fugue_lookup(u32 column, int row)
{
    return rotl32(shared_lookup<u32>(row % TABLES, column, row), 8 * (row - row % TABLES));
}

LANE_FN u32 fugue_column_of(const u32 rows[4], int j)
{
    const u32 halves = j < 2 ? 0x5140 : 0x7362;
    return __byte_perm(__byte_perm(rows[0], rows[1], halves), __byte_perm(rows[2], rows[3], halves),
                       j % 2 ? 0x7632 : 0x5410);
}
#else
LANE_FN u32 fugue_lookup(u32 column, int row)
{
    return rotl32(FUGUE_TABLE[column >> 8 * row & 255], 8 * row);
}

LANE_FN u32 fugue_column_of(const u32 rows[4], int j)
{
    u32 column = 0;
    UNROLL
    for (int i = 0; i < 4; i++)
        column |= (rows[i] >> 8 * j & 255) << 8 * i;
    return column;
}
#endif

// The sum of a row's entries holds its multiples in the order that the columns need before they are shifted.
LANE_FN void fugue_smix(u32 x[4])
{
    u32 entries[4][4], rows[4];
    UNROLL
    for (int i = 0; i < 16; i++)
        entries[i / 4][i % 4] = fugue_lookup(x[i / 4], i % 4);
    UNROLL
    for (int i = 0; i < 4; i++)
        rows[i] = parity32(entries[(i + 1) % 4][i], entries[(i + 2) % 4][i], entries[(i + 3) % 4][i]);
    UNROLL
    for (int j = 0; j < 4; j++)
        x[j] = parity32(parity32(entries[j][0], entries[j][1], entries[j][2]), entries[j][3],
                        fugue_column_of(rows, j));
    fugue_shift_rows(x);
}
#endif

// Rotates the `size` columns to the right.
LANE_FN void fugue_rotate(u32 *s, size_t size, size_t by)
{
    u32 before[36];
    copy32(before, s, size);
    UNROLL
    for (size_t i = 0; i < size; i++)
        s[(i + by) % size] = before[i];
}

// ROR3, CMIX and SMIX: twice for each word of Fugue-256, and four times for each of Fugue-512.
LANE_FN void fugue_subrounds(u32 *s, size_t size)
{
    const int count = size == 30 ? 2 : 4;
    UNROLL
    for (int times = 0; times < count; times++) {
        fugue_rotate(s, size, 3);
        UNROLL
        for (size_t i = 0; i < 3; i++) {
            s[i] ^= s[4 + i];
            s[size / 2 + i] ^= s[4 + i];
        }
        fugue_smix(s);
    }
}

// TIX.
LANE_FN void fugue_inject(u32 *s, size_t size, u32 word)
{
    s[size == 30 ? 10 : 22] ^= s[0];
    s[0] = word;
    s[8] ^= word;
    const size_t count = size == 30 ? 1 : 3;
    UNROLL
    for (size_t i = 0; i < count; i++)
        s[1 + 3 * i] ^= s[24 + 3 * i];
}

// Rounds `first` up to `end`. They take the message, then its length, and then nothing.
LANE_FN void fugue_rounds(u32 *s, size_t size, const u32 *message, size_t length, size_t first, size_t end)
{
    const size_t words = block_count(length, 0, 4);
    u32 bits[2];
    put_bit_length(bits, length);
    ROLLED
    for (size_t i = first; i < end; i++) {
        if (i < words + 2)
            fugue_inject(s, size, i < words ? message[i] : bswap32(i == words ? bits[1] : bits[0]));
        fugue_subrounds(s, size);
    }
}

// Adds column 0 to column 4 and to the start of each later part of the state; `late` of those start one on.
LANE_FN void fugue_fan_out(u32 *s, size_t size, size_t parts, size_t late)
{
    s[4] ^= s[0];
    UNROLL
    for (size_t part = 1; part < parts; part++)
        s[part * size / parts + (part <= late)] ^= s[0];
}

// Goes on from the state after `done` words.
LANE_FN void fugue_finish(u32 *digest, u32 *s, size_t size, const u32 *message, size_t length, size_t done)
{
    const size_t parts = size == 30 ? 2 : 4, blank_rounds = size == 30 ? 5 : 8;
    fugue_rounds(s, size, message, length, done, block_count(length, 0, 4) + 2 + blank_rounds);
    ROLLED
    for (int round = 0; round < 13; round++) {
        UNROLL
        for (size_t part = 0; part < parts; part++) {
            fugue_fan_out(s, size, parts, part);
            fugue_rotate(s, size, size / parts - (part == parts - 1));
            fugue_smix(s);
        }
    }
    fugue_fan_out(s, size, parts, 0);
    UNROLL
    for (size_t i = 0; i < 4 * parts; i++)
        digest[i] = s[i < 4 ? i + 1 : i / 4 * size / parts + i % 4];
}

LANE_FN void fugue256_start(u32 s[30])
{
    UNROLL
    for (int i = 0; i < 30; i++)
        s[i] = bswap32(splat32(i < 22 ? 0 : FUGUE256_IV[i - 22]));
}

HASH_FN void fugue256(u32 *digest, const u32 *message, size_t length)
{
    u32 s[30];
    fugue256_start(s);
    fugue_finish(digest, s, 30, message, length, 0);
}

enum { FUGUE_PREPARED_WORDS = 19 };

HASH_FN void fugue256_prepare(u32 *header)
{
    u32 s[30];
    fugue256_start(s);
    fugue_rounds(s, 30, header, 80, 0, FUGUE_PREPARED_WORDS);
    copy32(header + MIDSTATE_OFFSET / 4, s, 30);
}

HASH_FN void fugue256_resume(u32 *digest, const u32 *header, size_t length)
{
    u32 s[30];
    copy32(s, header + MIDSTATE_OFFSET / 4, 30);
    fugue_finish(digest, s, 30, header, length, FUGUE_PREPARED_WORDS);
}

HASH_FN void fugue512(u32 *digest, const u32 *message, size_t length)
{
    u32 s[36];
    UNROLL
    for (int i = 0; i < 36; i++)
        s[i] = bswap32(splat32(i < 20 ? 0 : FUGUE512_IV[i - 20]));
    fugue_finish(digest, s, 36, message, length, 0);
}
