// Blue Midnight Wish 512, round 2 version.
#pragma once

#include "hash/lane.h"

// The five words of M ^ H in each W. A word is subtracted where its number is negative; 16 stands for 0.
CONSTANTS int BMW_TERMS[16][5] = {
    {5, -7, 10, 13, 14},  {6, -8, 11, 14, -15}, {16, 7, 9, -12, 15},   {16, -1, 8, -10, 13},
    {1, 2, 9, -11, -14},  {3, -2, 10, -12, 15}, {4, -16, -3, -11, 13}, {1, -4, -5, -12, -14},
    {2, -5, -6, 13, -15}, {16, -3, 6, -7, 14},  {8, -1, -4, -7, 15},   {8, -16, -2, -5, 9},
    {1, 3, -6, -9, 10},   {2, 4, 7, 10, 11},    {3, -5, 8, -11, -12},  {12, -4, -6, -9, 13},
};
CONSTANTS int BMW512_S[4][4] = {{1, 3, 4, 37}, {1, 2, 13, 43}, {2, 1, 19, 53}, {2, 2, 28, 59}};
CONSTANTS int BMW512_R[7] = {5, 11, 27, 32, 37, 43, 53};
// The shifts of f2, positive to the left: of XH, of Q, and of XL.
CONSTANTS int BMW_FOLD[8][3] = {{5, -5, 8},  {-7, 8, -6}, {-5, 5, 6},  {-1, 5, 4},
                                {-3, 0, -3}, {6, -6, -4}, {-4, 6, -7}, {-11, 2, -2}};

LANE_FN u64 bmw512_shift(u64 x, int n)
{
    return n < 0 ? x >> -n : x << n;
}

LANE_FN u64 bmw512_s(u64 x, int which)
{
    if (which >= 4)
        return x >> (which - 3) ^ x;
    return x >> BMW512_S[which][0] ^ x << BMW512_S[which][1] ^ rotl64(x, BMW512_S[which][2]) ^
           rotl64(x, BMW512_S[which][3]);
}

LANE_FN void bmw512_f0(u64 q[32], const u64 h[16], const u64 m[16])
{
    UNROLL
    for (int i = 0; i < 16; i++) {
        u64 w = splat64(0);
        UNROLL
        for (int k = 0; k < 5; k++) {
            const int term = BMW_TERMS[i][k], at = (term < 0 ? -term : term) % 16;
            w = term < 0 ? w - (m[at] ^ h[at]) : w + (m[at] ^ h[at]);
        }
        q[i] = bmw512_s(w, i % 5) + h[(i + 1) % 16];
    }
}

LANE_FN u64 bmw512_add_element(const u64 h[16], const u64 m[16], int j)
{
    const int second = (j + 3) % 16, third = (j + 10) % 16;
    return (rotl64(m[j], j + 1) + rotl64(m[second], second + 1) - rotl64(m[third], third + 1) +
            (uint64_t)(j + 16) * 0x0555555555555555) ^
           h[(j + 7) % 16];
}

LANE_FN void bmw512_f1(u64 q[32], const u64 h[16], const u64 m[16])
{
    UNROLL
    for (int j = 0; j < 2; j++) {
        q[16 + j] = bmw512_add_element(h, m, j);
        UNROLL
        for (int k = 0; k < 16; k++)
            q[16 + j] += bmw512_s(q[j + k], (k + 1) % 4);
    }
    // The seven unrotated terms of a step are those of the step two before it, moved on by one.
    u64 plain[2] = {splat64(0), splat64(0)};
    UNROLL
    for (int k = 2; k < 16; k++)
        plain[k % 2] += q[k];
    UNROLL
    for (int j = 2; j < 16; j++) {
        u64 sum = bmw512_add_element(h, m, j) + plain[j % 2];
        UNROLL
        for (int k = 0; k < 7; k++)
            sum += rotl64(q[j + 2 * k + 1], BMW512_R[k]);
        q[16 + j] = sum + bmw512_s(q[j + 14], 4) + bmw512_s(q[j + 15], 5);
        plain[j % 2] += q[j + 14] - q[j];
    }
}

LANE_FN void bmw512_compress(u64 h[16], const u64 m[16])
{
    u64 q[32], low = splat64(0), high = splat64(0);
    bmw512_f0(q, h, m);
    bmw512_f1(q, h, m);
    UNROLL
    for (int i = 0; i < 8; i++) {
        low ^= q[16 + i];
        high ^= q[24 + i];
    }
    high ^= low;
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] = (bmw512_shift(high, BMW_FOLD[i][0]) ^ bmw512_shift(q[16 + i], BMW_FOLD[i][1]) ^ m[i]) +
               (low ^ q[24 + i] ^ q[i]);
    UNROLL
    for (int i = 0; i < 8; i++)
        h[8 + i] = rotl64(h[(i + 4) % 8], 9 + i) + (high ^ q[24 + i] ^ m[8 + i]) +
                   (bmw512_shift(low, BMW_FOLD[i][2]) ^ q[16 + (i + 7) % 8] ^ q[8 + i]);
}

#if LANE_BYTES == 32
SHARED_FN void bmw512_compress_shared(u64 h[16], const u64 m[16])
{
    bmw512_compress(h, m);
}
#endif

// On AVX2, two copies overflow a cache of 4,096 decoded instructions, which costs more than folding saves.
LANE_FN void bmw512_take(u64 h[16], const u64 m[16], bool in_line)
{
    (void)in_line;
#if LANE_BYTES == 32
    if (!in_line)
        bmw512_compress_shared(h, m);
    else
#endif
        bmw512_compress(h, m);
}

LANE_FN void bmw512_hash(u64 *digest, const u64 *message, size_t length, bool in_line)
{
    const size_t blocks = block_count(length, 9, 128);
    u64 h[16], m[16];
    UNROLL
    for (uint64_t i = 0; i < 16; i++)
        h[i] = splat64(0x8081828384858687 + i * 0x0808080808080808);
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        load_padded64(m, 16, message, length, number, 0x80);
        if (number == blocks - 1)
            m[15] = splat64(8 * length);
        bmw512_take(h, m, in_line);
    }
    u64 closing[16];
    UNROLL
    for (uint64_t i = 0; i < 16; i++)
        closing[i] = splat64(0xaaaaaaaaaaaaaaa0 + i);
    bmw512_take(closing, h, in_line);
    copy64(digest, closing + 8, 8);
}

HASH_FN void bmw512(u64 *digest, const u64 *message, size_t length)
{
    bmw512_hash(digest, message, length, false);
}

// For a loop over nonces, which the work on the rest of the header can then leave.
LANE_FN void bmw512_in_line(u64 *digest, const u64 *message, size_t length)
{
    bmw512_hash(digest, message, length, true);
}
