// Blue Midnight Wish 256, round 2 version.
#pragma once

#include "hash/bmw512.h"

CONSTANTS int BMW256_S[4][4] = {{1, 3, 4, 19}, {1, 2, 8, 23}, {2, 1, 12, 25}, {2, 2, 15, 29}};
CONSTANTS int BMW256_R[7] = {3, 7, 13, 16, 19, 23, 27};

LANE_FN u32 bmw256_shift(u32 x, int n)
{
    return n < 0 ? x >> -n : x << n;
}

LANE_FN u32 bmw256_s(u32 x, int which)
{
    const int *s = BMW256_S[which % 4];
    return which >= 4 ? x >> (which - 3) ^ x : x >> s[0] ^ x << s[1] ^ rotl32(x, s[2]) ^ rotl32(x, s[3]);
}

// Word j of the quadruple pipe, from those before it.
LANE_FN u32 bmw256_pipe_word(const u32 q[32], const u32 h[16], const u32 m[16], int j)
{
    u32 sum = splat32(0);
    if (j < 16) {
        UNROLL
        for (int k = 0; k < 5; k++) {
            const int term = BMW_TERMS[j][k], at = (term < 0 ? -term : term) % 16;
            sum += term < 0 ? -(m[at] ^ h[at]) : m[at] ^ h[at];
        }
        return bmw256_s(sum, j % 5) + h[(j + 1) % 16];
    }
    const int first = j % 16, second = (j + 3) % 16, third = (j + 10) % 16;
    sum = rotl32(m[first], first + 1) + rotl32(m[second], second + 1) - rotl32(m[third], third + 1);
    sum = (sum + (uint32_t)j * 0x05555555) ^ h[(j + 7) % 16];
    UNROLL
    for (int k = 0; k < 16; k++) {
        const u32 x = q[j - 16 + k];
        sum += j < 18    ? bmw256_s(x, (k + 1) % 4)
               : k >= 14 ? bmw256_s(x, k - 10)
               : k % 2   ? rotl32(x, BMW256_R[k / 2])
                         : x;
    }
    return sum;
}

HASH_FN void bmw256_compress(u32 h[16], const u32 m[16])
{
    u32 q[32], low = splat32(0), all = splat32(0);
    UNROLL
    for (int j = 0; j < 32; j++) {
        q[j] = bmw256_pipe_word(q, h, m, j);
        all ^= j < 16 ? splat32(0) : q[j];
        low = j < 24 ? all : low;
    }
    UNROLL
    for (int i = 0; i < 8; i++) {
        const u32 mixed = bmw256_shift(all, BMW_FOLD[i][0]) ^ bmw256_shift(q[16 + i], BMW_FOLD[i][1]);
        h[i] = (mixed ^ m[i]) + (low ^ q[24 + i] ^ q[i]);
    }
    UNROLL
    for (int i = 8; i < 16; i++) {
        const u32 mixed = bmw256_shift(low, BMW_FOLD[i - 8][2]) ^ q[16 + (i - 1) % 8];
        h[i] = rotl32(h[(i + 4) % 8], i + 1) + (all ^ q[16 + i] ^ m[i]) + (mixed ^ q[i]);
    }
}

LANE_FN void bmw256_start(u32 h[16])
{
    UNROLL
    for (uint32_t i = 0; i < 16; i++)
        h[i] = splat32(0x40414243 + i * 0x04040404);
}

// Goes on from the state after `done` blocks.
LANE_FN void bmw256_finish(u32 *digest, u32 h[16], const u32 *message, size_t length, size_t done)
{
    const size_t blocks = block_count(length, 9, 64);
    u32 m[16];
    UNROLL_BLOCKS
    for (size_t number = done; number < blocks; number++) {
        load_md_block(m, message, length, number);
        bmw256_compress(h, m);
    }
    UNROLL
    for (uint32_t i = 0; i < 16; i++)
        m[i] = splat32(0xaaaaaaa0 + i);
    bmw256_compress(m, h);
    copy32(digest, m + 8, 8);
}

LANE_FN void bmw256(u32 *digest, const u32 *message, size_t length)
{
    u32 h[16];
    bmw256_start(h);
    bmw256_finish(digest, h, message, length, 0);
}

LANE_FN void bmw256_prepare(u32 *header)
{
    bmw256_start(header + MIDSTATE_OFFSET / 4);
    bmw256_compress(header + MIDSTATE_OFFSET / 4, header);
}

LANE_FN void bmw256_resume(u32 *digest, const u32 *header, size_t length)
{
    u32 h[16];
    copy32(h, header + MIDSTATE_OFFSET / 4, 16);
    bmw256_finish(digest, h, header, length, 1);
}
