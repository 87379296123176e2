// The step that Whirlpool and Groestl share in one lane: each byte of a word comes from another word, goes
// through an S-box, and is spread over the word by a circulant matrix. One table holds the last two.
#pragma once

#include "hash/lane.h"

// There may be two or four rotations of the table. Byte k takes its entry from number k % CIRCULANT_TABLES.
#ifdef __CUDACC__
enum { CIRCULANT_TABLES = TABLES };

LANE_FN void load_circulant_tables(const uint64_t *table)
{
    fill_shared_tables<u64>([=](u32 copy, u32 row, u32) { return rotl64(table[row], 8 * copy); });
}

LANE_FN u32 circulant_place(u64 word, int k)
{
    return table_offset<u64>(k < 4 ? low_half(word) : high_half(word), k % 4);
}

LANE_FN u64 circulant_entry(const uint64_t *, u32 place, int k)
{
    return shared_entry<u64>(k % TABLES, place);
}
#else
enum { CIRCULANT_TABLES = 1 };

LANE_FN u32 circulant_place(u64 word, int k)
{
    return word >> 8 * k & 255;
}

LANE_FN u64 circulant_entry(const uint64_t *table, u32 place, int k)
{
    (void)k;
    return table[place];
}
#endif

// Bytes that lack their own rotation of the table share one rotation of their sum. A GPU loads low and high
// halves into different banks of its registers, and stalls on three operands from one bank, so entries
// come in pairs, of which one has its halves swapped.
LANE_FN u64 circulant_sum(const u64 entries[8], u64 sum)
{
    u64 parts[4] = {sum};
    UNROLL
    for (int k = 0; k < 4; k++)
        parts[k / CIRCULANT_TABLES] ^= entries[k] ^ rotl64(entries[k + 4], 32);
    UNROLL
    for (int k = CIRCULANT_TABLES; k < 4; k += CIRCULANT_TABLES)
        parts[0] ^= rotl64(parts[k / CIRCULANT_TABLES], 8 * k);
    return parts[0];
}

LANE_FN u64 circulant_word(const uint64_t *table, const u64 from[8], u64 sum)
{
    u64 entries[8];
    UNROLL
    for (int k = 0; k < 8; k++)
        entries[k] = circulant_entry(table, circulant_place(from[k], k), k);
    return circulant_sum(entries, sum);
}

// Byte k of word i comes from word i + hex digit k of `shifts`. The key is added last.
LANE_FN void circulant_round(u64 s[8], const uint64_t *table, uint64_t shifts, const u64 key[8])
{
    u64 mixed[8], from[8];
    UNROLL
    for (int i = 0; i < 8; i++) {
        UNROLL
        for (int k = 0; k < 8; k++)
            from[k] = s[(i + hex_digit(shifts, 8 + k)) % 8];
        mixed[i] = circulant_word(table, from, key[i]);
    }
    copy64(s, mixed, 8);
}
