// The step that Whirlpool and Groestl-256 share in one lane: each byte of a word comes from another word,
// goes through an S-box, and is spread over the word by a circulant matrix. One table holds the last two.
#pragma once

#include "hash/lane.h"

#ifdef __CUDACC__
LANE_FN void load_circulant_tables(const uint64_t *table)
{
    fill_shared_tables<u64>([=](u32 copy, u32 row, u32) { return rotl64(table[row], 8 * copy); });
}

// With fewer than four rotations of the table, bytes that lack their own share one rotation of their sum.
LANE_FN u64 circulant_word(const uint64_t *, const u64 from[8], u64 sum)
{
    UNROLL
    for (int first = 0; first < 4; first += TABLES) {
        u64 part = 0;
        UNROLL
        for (int i = 0; i < TABLES; i++)
            part ^= shared_lookup<u64>(i, low_half(from[first + i]), first + i) ^
                    rotl64(shared_lookup<u64>(i, high_half(from[4 + first + i]), first + i), 32);
        sum ^= rotl64(part, 8 * first);
    }
    return sum;
}
#else
LANE_FN u64 circulant_word(const uint64_t *table, const u64 from[8], u64 sum)
{
    UNROLL
    for (int i = 0; i < 8; i++)
        sum ^= rotl64(table[from[i] >> 8 * i & 255], 8 * i);
    return sum;
}
#endif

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
