// SIMD-512, version 1.1.
#pragma once

#include "hash/lane.h"

CONSTANTS uint32_t SIMD512_IV[32] = {
    0x0ba16b95, 0x72f999ad, 0x9fecc2ae, 0xba3264fc, 0x5e894929, 0x8e9f30e5, 0x2f1daa37, 0xf0f2c558,
    0xac506643, 0xa90635a5, 0xe25b878b, 0xaab7878f, 0x88817f7a, 0x0a02892b, 0x559a7550, 0x598f657e,
    0x7eef60a1, 0x6b70e3e8, 0x9c1714d1, 0xb958e2a8, 0xab02675e, 0xed1c014f, 0xcd8d65bb, 0xfdb7a257,
    0x09254899, 0xd699c7bc, 0x9019b6dc, 0x2b9022e4, 0x8fa14956, 0x21bf9bd3, 0xb94d0943, 0x6ffddc22,
};
// For each round: its rotations, and which sixteen values of the transform each of its steps takes.
CONSTANTS int SIMD_TURNS[4][4] = {{3, 23, 17, 27}, {28, 19, 22, 7}, {29, 9, 15, 5}, {4, 13, 10, 25}};
CONSTANTS int SIMD_GROUPS[4][8] = {
    {4, 6, 0, 2, 7, 5, 3, 1}, {7, 3, 4, 0, 1, 5, 2, 6}, {1, 2, 7, 4, 6, 5, 0, 3}, {6, 0, 1, 7, 3, 5, 4, 2}};
CONSTANTS int SIMD_SWAPS[7] = {1, 6, 2, 3, 5, 7, 4};

// (x + 128) mod 257, for a signed x below 2^30.2. Multiplying by 2^32 / 257 drops the quotient and leaves
// the remainder as a fraction, which half a step keeps clear of rounding errors.
LANE_FN u32 simd_reduce(u32 x)
{
    const u32 fraction = x * 0x00ff00ff + (128U * 0x00ff00ff + 0x00800000);
#ifdef __CUDACC__
    return __umulhi(fraction, 257);
#else
    return (fraction >> 9) * 257 >> 23;
#endif
}

// An 8-point transform with the root 4, whose powers are shifts.
LANE_FN void simd_transform8(u32 y[8], const u32 z[8])
{
    u32 halves[2][4];
    UNROLL
    for (int odd = 0; odd < 2; odd++) {
        const u32 a = z[odd] + z[odd + 4], b = z[odd] - z[odd + 4];
        const u32 c = z[odd + 2] + z[odd + 6], d = z[odd + 2] - z[odd + 6];
        halves[odd][0] = a + c;
        halves[odd][1] = b + d * 16;
        halves[odd][2] = a - c;
        halves[odd][3] = b - d * 16;
    }
    UNROLL
    for (int i = 0; i < 4; i++) {
        y[i] = halves[0][i] + (halves[1][i] << 2 * i);
        y[i + 4] = halves[0][i] - (halves[1][i] << 2 * i);
    }
}

// Regroups the first 32 * parts bytes so that a word holds bytes j, j + 8, j + 16 and j + 24 of its part.
LANE_FN void simd_regroup(u32 bytes[8][4], const u32 m[32], int parts)
{
    UNROLL
    for (int i = 0; i < 2 * parts; i++) {
        const int part = i / 2, first = 8 * part + i % 2;
        UNROLL
        for (int j = 0; j < 4; j++) {
            u32 word = splat32(0);
            UNROLL
            for (int k = 0; k < 4; k++)
                word |= (m[first + 2 * k] >> 8 * j & 255) << 8 * k;
            bytes[4 * (i % 2) + j][part] = word;
        }
    }
}

// The 256-point transform, as 32 of 8 points whose inputs are dot products of every eighth byte.
// Pair i holds values i and i + 128, each plus 128, in its halves.
LANE_FN void simd_transform(u32 pairs[128], const u32 m[32], int parts, bool last)
{
    u32 bytes[8][4], offsets[8];
    simd_regroup(bytes, m, parts);
    // The factors are stored less 129, to fit a signed byte; modulo 257, that is a half.
    UNROLL
    for (int j = 0; j < 8; j++) {
        u32 sum = splat32(0);
        UNROLL
        for (int part = 0; part < parts; part++)
            sum = dot4(bytes[j][part], 0x01010101, sum);
        offsets[j] = (sum >> 1) + (sum & 1) * 129;
    }
    UNROLL_ON_GPU
    for (int i = 0; i < 32; i++) {
        u32 z[8], y[8];
        UNROLL
        for (int j = 0; j < 8; j++) {
            z[j] = offsets[j];
            UNROLL
            for (int part = 0; part < parts; part++)
                z[j] = dot4(bytes[j][part], SIMD_FACTORS[i][j][part], z[j]);
        }
        z[7] += SIMD_POWERS[255 * i % 256];
        z[5] += last ? SIMD_POWERS[253 * i % 256] : 0;
        simd_transform8(y, z);
        UNROLL
        for (int k = 0; k < 4; k++)
            pairs[32 * k + i] = simd_reduce(y[k]) + (simd_reduce(y[k + 4]) << 16);
    }
}

#if defined(__CUDACC__) && __CUDA_ARCH__ >= 800
#include "hash/simd512_cuda.h"
#else
// For a block whose second half is zero.
LANE_FN void simd_transform_short(u32 pairs[128], const u32 *m)
{
    simd_transform(pairs, m, 2, false);
}
#endif

// Word `i` of the expanded message for one step, from the two pairs that hold its values.
LANE_FN u32 simd_expanded_word(u32 even, u32 odd, int round)
{
    const uint32_t factor = round < 2 ? 185 : 233;
    const u32 values = round == 0   ? (even & 0xffff) | odd << 16
                       : round == 1 ? even >> 16 | (odd & 0xffff0000)
                       : round == 2 ? even
                                    : odd;
    // The low product is kept positive, so that it borrows nothing from the high one.
    return (values * factor + (0x8000 - 128 * factor * 0x10001)) ^ 0x8000;
}

// The part of a step that stays inside one column.
LANE_FN void simd_step_mix(u32 *a, u32 b, u32 c, u32 *d, u32 w, int step)
{
    const int round = step < 32 ? step / 8 : 3;
    const u32 mixed = step % 8 < 4 ? choose32(*a, b, c) : majority32(*a, b, c);
    *d = rotl32(*d + (w + mixed), SIMD_TURNS[round][(step + 1) % 4]);
    *a = rotl32(*a, SIMD_TURNS[round][step % 4]);
}

// The four rows of the state stay where they are, and the step's number says which is which.
LANE_FN void simd_step(u32 s[4][8], const u32 w[8], int step)
{
    const int a = -step & 3, d = (a + 3) % 4;
    UNROLL
    for (int i = 0; i < 8; i++)
        simd_step_mix(&s[a][i], s[(a + 1) % 4][i], s[(a + 2) % 4][i], &s[d][i], w[i], step);
    UNROLL
    for (int i = 0; i < 8; i++)
        s[d][i] += s[a][i ^ SIMD_SWAPS[step % 7]];
}

// Where SIMD_LAST_WORDS has the expansion of the last block, which holds only this length; or -1.
LANE_FN int simd_known_ending(size_t length)
{
    if (length <= SHORT_BYTES)
        return length == 20 ? 0 : length == 24 ? 1 : length == 32 || LENGTH_IS_CONSTANT ? 2 : -1;
    return length == 64 ? 3 : length == 80 ? 4 : -1;
}

// The words of the expanded message are those of a known ending or, for -1, come from the transform in
// `pairs`.
LANE_FN void simd512_compress(u32 h[32], const u32 m[32], const u32 *pairs, int ending)
{
    u32 s[4][8], w[8];
    UNROLL
    for (int i = 0; i < 32; i++)
        s[i / 8][i % 8] = h[i] ^ m[i];
    UNROLL
    for (int step = 0; step < 36; step++) {
        UNROLL
        for (int i = 0; i < 8; i++) {
            const int at = 16 * SIMD_GROUPS[step / 8 % 4][step % 8] + 2 * i;
            if (step >= 32)
                w[i] = h[8 * (step - 32) + i];
            else if (ending < 0)
                w[i] = simd_expanded_word(pairs[at], pairs[at + 1], step / 8);
            else
                w[i] = splat32(SIMD_LAST_WORDS[ending][step / 8][at / 2]);
        }
        simd_step(s, w, step);
    }
    UNROLL
    for (int i = 0; i < 32; i++)
        h[i] = s[i / 8][i % 8];
}

#ifdef __CUDACC__
#define SIMD_FN LANE_FN
#else
#define SIMD_FN SHARED_FN // a CPU gains nothing by a copy for each length
#endif

SIMD_FN void simd512_take_block(u32 h[32], const u32 m[32], const u32 pairs[128])
{
    simd512_compress(h, m, pairs, -1);
}

SIMD_FN void simd512_take_ending(u32 h[32], const u32 m[32], uint8_t ending)
{
    simd512_compress(h, m, nullptr, ending);
}

HASH_FN void simd512(u32 *digest, const u32 *message, size_t length)
{
    u32 h[32], m[32], pairs[128];
    splat_words32(h, SIMD512_IV, 32);
    UNROLL_BLOCKS
    for (size_t number = 0; number < block_count(length, 0, 128); number++) {
        load_padded32(m, 32, message, length, number, 0);
        if (length <= 64)
            simd_transform_short(pairs, m);
        else
            simd_transform(pairs, m, 4, false);
        simd512_take_block(h, m, pairs);
    }
    UNROLL
    for (size_t i = 0; i < 32; i++)
        m[i] = splat32(i < 2 ? (uint32_t)(8 * (uint64_t)length >> 32 * i) : 0);
    const int ending = simd_known_ending(length);
    if (ending < 0) {
        simd_transform(pairs, m, 1, true);
        simd512_take_block(h, m, pairs);
    } else {
        simd512_take_ending(h, m, (uint8_t)ending);
    }
    copy32(digest, h, 16);
}
