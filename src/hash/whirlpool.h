// Whirlpool, final version, and Whirlpool-T of 2001, which has another matrix.
#pragma once

#ifdef LANE_BYTES
#include "hash/byte_vector.h"

// In vectors a word is a column, so that MixRows moves no bytes.
#define WHIRLPOOL_KEYS WHIRLPOOL_KEY_COLUMNS

LANE_FN void whirlpool_orient(u64 s[8])
{
    transpose_bytes(s);
}

LANE_FN u64 whirlpool_substitute(u64 x)
{
#ifdef __AVX512VBMI__
    return look_up_bytes(WHIRLPOOL_BOX, x);
#else
    const uint64_t nibbles = 0x0f0f0f0f0f0f0f0f;
    const u64 high = look_up_nibbles(WHIRLPOOL_MINI_BOXES[0], x >> 4 & nibbles);
    const u64 low = look_up_nibbles(WHIRLPOOL_MINI_BOXES[1], x & nibbles);
    const u64 middle = look_up_nibbles(WHIRLPOOL_MINI_BOXES[2], high ^ low);
    return look_up_nibbles(WHIRLPOOL_MINI_BOXES[3], high ^ middle) ^
           look_up_nibbles(WHIRLPOOL_MINI_BOXES[1], low ^ middle);
#endif
}

LANE_FN u64 whirlpool_twice(u64 x)
{
#ifdef __AVX512VBMI__
    return transform_bytes(0x8001828488102040, x);
#else
    return twice_modulo(x, 0x1d);
#endif
}

// The matrix's entries have four bits, so Horner's rule takes three doublings.
LANE_FN void whirlpool_round(u64 s[8], const u64 key[8], bool old)
{
    u64 a[8];
    UNROLL
    for (int j = 0; j < 8; j++)
        a[j] = rotl64(whirlpool_substitute(s[j]), 8 * j);
    UNROLL
    for (int j = 0; j < 8; j++) {
        u64 sum = splat64(0);
        UNROLL
        for (int bit = 3; bit >= 0; bit--) {
            sum = bit < 3 ? whirlpool_twice(sum) : sum;
            UNROLL
            for (int k = 0; k < 8; k++)
                sum ^= WHIRLPOOL_MATRICES[old][(j - k) & 7] >> bit & 1 ? a[k] : splat64(0);
        }
        s[j] = sum ^ key[j];
    }
}

LANE_FN u64 whirlpool_constant(int round, int word)
{
    return splat64(WHIRLPOOL_CONSTANTS[round] >> 8 * word & 255);
}
#else
#include "hash/circulant.h"

#define WHIRLPOOL_KEYS WHIRLPOOL_KEY_ROWS

LANE_FN void whirlpool_orient(const u64 s[8])
{
    (void)s;
}

LANE_FN void whirlpool_round(u64 s[8], const u64 key[8], bool old)
{
    circulant_round(s, WHIRLPOOL_TABLES[old], 0x07654321, key);
}

LANE_FN u64 whirlpool_constant(int round, int word)
{
    return word ? 0 : WHIRLPOOL_CONSTANTS[round];
}
#endif

// The first block's round keys are known.
LANE_FN void whirlpool_compress(u64 h[8], const u64 *message, size_t length, size_t number, bool old)
{
    u64 s[8], key[8], constant[8];
    load_padded64(s, 8, message, length, number, 0x80);
    if (number == block_count(length, 33, 64) - 1)
        s[7] = bswap64(splat64(8 * (uint64_t)length));
    whirlpool_orient(s);
    UNROLL
    for (int i = 0; i < 8; i++) {
        key[i] = number ? h[i] : splat64(0);
        h[i] = s[i] ^= key[i];
    }
    ROLLED
    for (int round = 0; round < 10; round++) {
        UNROLL
        for (int i = 0; i < 8; i++) {
            constant[i] = whirlpool_constant(round, i);
            key[i] = number ? key[i] : splat64(WHIRLPOOL_KEYS[old][round][i]);
        }
        if (number)
            whirlpool_round(key, constant, old);
        whirlpool_round(s, key, old);
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] ^= s[i];
}

LANE_FN void whirlpool_hash(u64 *digest, const u64 *message, size_t length, bool old, bool resume)
{
    u64 h[8];
    if (resume) {
        copy64(h, message + MIDSTATE_OFFSET / 8, 8);
        whirlpool_orient(h);
    } else {
        whirlpool_compress(h, message, length, 0, old);
    }
    UNROLL_BLOCKS
    for (size_t number = 1; number < block_count(length, 33, 64); number++)
        whirlpool_compress(h, message, length, number, old);
    whirlpool_orient(h);
    copy64(digest, h, 8);
}

HASH_FN void whirlpool(u64 *digest, const u64 *message, size_t length)
{
    whirlpool_hash(digest, message, length, false, false);
}

HASH_FN void whirlpool_t(u64 *digest, const u64 *message, size_t length)
{
    whirlpool_hash(digest, message, length, true, false);
}

HASH_FN void whirlpool_t_prepare(u64 *header)
{
    whirlpool_compress(header + MIDSTATE_OFFSET / 8, header, 64, 0, true);
    whirlpool_orient(header + MIDSTATE_OFFSET / 8);
}

HASH_FN void whirlpool_t_resume(u64 *digest, const u64 *header, size_t length)
{
    whirlpool_hash(digest, header, length, true, true);
}
