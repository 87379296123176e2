// Groestl-256, final version.
#pragma once

#include "hash/groestl512.h"

// How far ShiftBytes moves each row, one hex digit a row.
LANE_FN uint64_t groestl256_shifts(bool q)
{
    return q ? 0x13570246 : 0x01234567;
}

#ifdef LANE_BYTES
#include "hash/byte_vector.h"

// In vectors a word is a row.
LANE_FN void groestl256_orient(u64 s[8])
{
    transpose_bytes(s);
}

LANE_FN u64 groestl256_constant(bool q, uint64_t round, int row)
{
    const uint64_t counter = row == (q ? 7 : 0) ? 0x7060504030201000 ^ 0x0101010101010101 * round : 0;
    return splat64(q ? ~counter : counter);
}

LANE_FN void groestl256_round(u64 s[8], bool q, const u64 key[8])
{
    UNROLL
    for (int row = 0; row < 8; row++)
        s[row] = aes_sub_bytes(rotr64(s[row], 8 * hex_digit(groestl256_shifts(q), 8 + row)), TWICE_ERROR);
    groestl_mix_bytes(s);
    UNROLL
    for (int row = 0; row < 8; row++)
        s[row] ^= key[row];
}
#else
#include "hash/circulant.h"

LANE_FN void groestl256_orient(const u64 s[8])
{
    (void)s;
}

LANE_FN u64 groestl256_constant(bool q, uint64_t round, int column)
{
    const uint64_t counter = (uint64_t)column << 4 ^ round;
    return q ? ~(counter << 56) : counter;
}

LANE_FN void groestl256_round(u64 s[8], bool q, const u64 key[8])
{
    circulant_round(s, GROESTL_TABLE, groestl256_shifts(q), key);
}
#endif

// XORs the permutation of `input` into `sum`. Each round adds the next one's constants.
LANE_FN void groestl256_add_permuted(u64 sum[8], const u64 input[8], bool q)
{
    u64 s[8], key[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        s[i] = input[i] ^ groestl256_constant(q, 0, i);
    ROLLED
    for (uint32_t round = 1; round <= 10; round++) {
        UNROLL
        for (int i = 0; i < 8; i++)
            key[i] = groestl256_constant(q, round, i);
        groestl256_round(s, q, key);
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        sum[i] ^= s[i] ^ groestl256_constant(q, 10, i);
}

HASH_FN void groestl256(u64 *digest, const u64 *message, size_t length)
{
    const size_t blocks = block_count(length, 9, 64);
    u64 h[8] = {}, m[8], p[8];
    h[7] = splat64((uint64_t)1 << 48);
    groestl256_orient(h);
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        load_padded64(m, 8, message, length, number, 0x80);
        if (number == blocks - 1)
            m[7] = bswap64(splat64(blocks));
        groestl256_orient(m);
        UNROLL
        for (int i = 0; i < 8; i++)
            p[i] = h[i] ^ m[i];
        groestl256_add_permuted(h, m, true);
        groestl256_add_permuted(h, p, false);
    }
    groestl256_add_permuted(h, h, false);
    groestl256_orient(h);
    copy64(digest, h + 4, 4);
}
