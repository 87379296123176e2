// Luffa-512, version 2.
#pragma once

#include "hash/lane.h"

CONSTANTS uint32_t LUFFA_IV[5][8] = {
    {0x6d251e69, 0x44b051e0, 0x4eaa6fb4, 0xdbf78465, 0x6e292011, 0x90152df4, 0xee058139, 0xdef610bb},
    {0xc3b44b95, 0xd9d2f256, 0x70eee9a0, 0xde099fa3, 0x5d9b0557, 0x8fc944b3, 0xcf1ccf0e, 0x746cd581},
    {0xf7efc89d, 0x5dba5781, 0x04016ce5, 0xad659c05, 0x0306194f, 0x666d1836, 0x24aa230a, 0x8b264ae7},
    {0x858075d5, 0x36d79cce, 0xe571f7d7, 0x204b1f67, 0x35870c6a, 0x57e9e923, 0x14bcb808, 0x7cde72ce},
    {0x6c68e9be, 0x5ec41e22, 0xc825b7c7, 0xaffb4363, 0xf5df3999, 0x0fc688f1, 0xb07224cc, 0x03e86cea},
};

// For each step: what words 0 and 4 of each of the five permutations get.
CONSTANTS uint32_t LUFFA_CONSTANTS[10][8] = {
    {0x303994a6, 0xc0e65299, 0x6cc33a12, 0xdc56983e, 0x1e00108f, 0x7800423d, 0x8f5b7882, 0x96e1db12},
    {0xe0337818, 0x441ba90d, 0x7f34d442, 0x9389217f, 0xe5a8bce6, 0x5274baf4, 0x26889ba7, 0x9a226e9d},
    {0xb6de10ed, 0x70f47aae, 0x0707a3d4, 0x1c1e8f51, 0x707a3d45, 0xaeb28562, 0xbaca1589, 0x40a46f3e},
    {0x01685f3d, 0x05a17cf4, 0xbd09caca, 0xf4272b28, 0x144ae5cc, 0xfaa7ae2b, 0x2e48f1c1, 0xb923c704},
    {0xfc20d9d2, 0x34552e25, 0x7ad8818f, 0x8438764a, 0xbb6de032, 0xedb780c8, 0xd9847356, 0xa2c78434},
    {0xe25e72c1, 0xe623bb72, 0x5c58a4a4, 0x1e38e2e7, 0x78e38b9d, 0x27586719, 0x36eda57f, 0x703aace7},
    {0xb213afa5, 0xc84ebe95, 0x4e608a22, 0x56d858fe, 0x343b138f, 0xd0ec4e3d, 0x2ceb4882, 0xb3ad2208},
    {0xe028c9bf, 0x44756f91, 0x7e8fce32, 0x956548be, 0xfe191be2, 0x3cb226e5, 0x5944a28e, 0xa1c4c355},
    {0xf0d2e9e3, 0xac11d7fa, 0x1bcb66f2, 0x6f2d9bc9, 0x78602649, 0x8edae952, 0x3b6ba548, 0xedae9520},
    {0x5090d577, 0x2d1925ab, 0xb46496ac, 0xd1925ab0, 0x29131ab6, 0x0fc053c3, 0x3f014f0c, 0xfc053c31},
};

// Sets `out` to twice x, plus y, in the ring of the message injection.
LANE_FN void luffa_double_add(u32 out[8], const u32 x[8], const u32 y[8])
{
    const u32 doubled[8] = {x[7], x[0] ^ x[7], x[1], x[2] ^ x[7], x[3] ^ x[7], x[4], x[5], x[6]};
    UNROLL
    for (int i = 0; i < 8; i++)
        out[i] = doubled[i] ^ y[i];
}

LANE_FN void luffa_sum(u32 sum[8], u32 v[5][8])
{
    UNROLL
    for (int i = 0; i < 8; i++)
        sum[i] = v[0][i] ^ v[1][i] ^ v[2][i] ^ v[3][i] ^ v[4][i];
}

LANE_FN void luffa_inject(u32 v[5][8], u32 m[8])
{
    const u32 zero[8] = {splat32(0)};
    u32 sum[8], mixed[5][8];
    luffa_sum(sum, v);
    UNROLL
    for (int j = 0; j < 5; j++)
        luffa_double_add(v[j], sum, v[j]);
    UNROLL
    for (int j = 0; j < 5; j++)
        luffa_double_add(mixed[j], v[j], v[(j + 1) % 5]);
    UNROLL
    for (int j = 0; j < 5; j++) {
        luffa_double_add(v[j], mixed[j], mixed[(j + 4) % 5]);
        UNROLL
        for (int i = 0; i < 8; i++)
            v[j][i] ^= m[i];
        luffa_double_add(m, m, zero);
    }
}

LANE_FN void luffa_sub_crumb(u32 *a, u32 *b, u32 *c, u32 *d)
{
    const u32 p = (*a | *b) ^ *d, q = ~*b ^ (*a & *d), r = *c ^ *d, s = (*a & *d) ^ r;
    const u32 t = (r & p) ^ q, u = q | s;
    *a ^= u;
    *b = u ^ ~p;
    *c = t & u;
    *d = s ^ t;
}

LANE_FN void luffa_step(u32 x[8], size_t permutation, int step)
{
    luffa_sub_crumb(&x[0], &x[1], &x[2], &x[3]);
    luffa_sub_crumb(&x[5], &x[6], &x[7], &x[4]);
    UNROLL
    for (int i = 0; i < 4; i++) {
        const u32 sum = x[i] ^ x[i + 4], left = rotl32(x[i], 2) ^ sum, right = rotl32(sum, 14) ^ left;
        x[i] = rotl32(left, 10) ^ right;
        x[i + 4] = rotl32(right, 1);
    }
    x[0] ^= LUFFA_CONSTANTS[2 * permutation][step];
    x[4] ^= LUFFA_CONSTANTS[2 * permutation + 1][step];
}

LANE_FN void luffa_permute(u32 v[5][8])
{
    UNROLL
    for (int i = 0; i < 20; i++)
        v[i / 4][4 + i % 4] = rotl32(v[i / 4][4 + i % 4], i / 4);
    ROLLED
    for (int step = 0; step < 8; step++) {
        UNROLL
        for (size_t j = 0; j < 5; j++)
            luffa_step(v[j], j, step);
    }
}

HASH_FN void luffa512(u32 *digest, const u32 *message, size_t length)
{
    const size_t blocks = block_count(length, 1, 32);
    u32 v[5][8], m[8];
    UNROLL
    for (int i = 0; i < 40; i++)
        v[i / 8][i % 8] = splat32(LUFFA_IV[i / 8][i % 8]);
    // Two blank rounds follow the message, and each gives half of the digest.
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks + 2; number++) {
        UNROLL
        for (size_t i = 0; i < 8; i++)
            m[i] = bswap32(padded32(message, length, 8 * number + i, 0x80));
        luffa_inject(v, m);
        luffa_permute(v);
        if (number >= blocks)
            luffa_sum(digest + 8 * (number - blocks), v);
    }
    UNROLL
    for (int i = 0; i < 16; i++)
        digest[i] = bswap32(digest[i]);
}
