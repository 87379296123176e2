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

// SubCrumb in six gates.
LANE_FN void luffa_sub_crumb(u32 x[4])
{
    const u32 p = GATE((A | B) ^ ~C, x[0], x[1], x[3]), q = GATE(A ^ (B | C), x[2], x[3], x[0]);
    const u32 first = x[0];
    x[3] = GATE((A & B) ^ ~C, p, q, x[1]);
    x[2] = parity32(x[3], first, q);
    x[0] = GATE((A | B) ^ C, x[2], x[3], first);
    x[1] = parity32(x[0], first, p);
}

// Sets `sums` to words 0 to 3 plus the substituted words 4 to 7, in four gates more than the sums alone.
LANE_FN void luffa_sub_crumb_and_add(u32 sums[4], const u32 x[8])
{
    const u32 p = GATE((A | B) ^ ~C, x[5], x[6], x[4]), q = GATE((A | B) ^ ~C, x[4], x[5], x[7]);
    const u32 r = GATE((A | B) ^ ~C, p, q, x[6]), s = GATE((A ^ B) & (A ^ C), x[5], r, q);
    sums[0] = parity32(x[0], q, r);
    sums[1] = GATE(A ^ B ^ ~C, x[1], x[5], s);
    sums[2] = GATE(A ^ B ^ ~C, x[2], p, s);
    sums[3] = GATE(A ^ B ^ ~C, x[3], x[5], r);
}

// The step's constants join MixWord's last two additions.
LANE_FN void luffa_step(u32 x[8], const uint32_t constants[2])
{
    u32 sums[4];
    luffa_sub_crumb(x);
    luffa_sub_crumb_and_add(sums, x);
    UNROLL
    for (int i = 0; i < 4; i++) {
        const u32 left = rotl32_aside_if(i < 2, x[i], 2) ^ sums[i];
        const u32 right =
            i ? rotl32(sums[i], 14) ^ left : parity32(rotl32(sums[i], 14), left, splat32(constants[1]));
        x[i] = i ? rotl32(left, 10) ^ right : parity32(rotl32(left, 10), right, splat32(constants[0]));
        x[i + 4] = rotl32_aside_if(i < 2, right, 1);
    }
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
            luffa_step(v[j], LUFFA_CONSTANTS[step][j]);
    }
}

LANE_FN void luffa_start(u32 v[5][8])
{
    UNROLL
    for (int i = 0; i < 40; i++)
        v[i / 8][i % 8] = splat32(LUFFA_IV[i / 8][i % 8]);
}

LANE_FN void luffa_round(u32 v[5][8], const u32 *message, size_t length, size_t number)
{
    u32 m[8];
    UNROLL
    for (size_t i = 0; i < 8; i++)
        m[i] = bswap32(padded32(message, length, 8 * number + i, 0x80));
    luffa_inject(v, m);
    luffa_permute(v);
}

// Goes on from the state after `done` blocks. Two blank rounds follow the message, and each gives half of the
// digest.
HASH_FN void luffa_finish(u32 *digest, u32 v[5][8], const u32 *message, size_t length, size_t done)
{
    UNROLL_BLOCKS
    for (size_t number = done; number < block_count(length, 1, 32); number++)
        luffa_round(v, message, length, number);
    UNROLL_BLOCKS
    for (size_t half = 0; half < 2; half++) {
        luffa_round(v, message, 0, 1);
        luffa_sum(digest + 8 * half, v);
    }
    copy_swapped32(digest, digest, 16);
}

LANE_FN void luffa512(u32 *digest, const u32 *message, size_t length)
{
    u32 v[5][8];
    luffa_start(v);
    luffa_finish(digest, v, message, length, 0);
}

// This midstate is so large that it starts right behind the header.
enum { LUFFA_MIDSTATE_WORD = PREPARED_BYTES / 4 - 40 };

HASH_FN void luffa512_prepare(u32 *header)
{
    u32 v[5][8];
    luffa_start(v);
    UNROLL_BLOCKS
    for (size_t number = 0; number < 2; number++)
        luffa_round(v, header, 64, number);
    UNROLL
    for (int i = 0; i < 40; i++)
        header[LUFFA_MIDSTATE_WORD + i] = v[i / 8][i % 8];
}

LANE_FN void luffa512_resume(u32 *digest, const u32 *header, size_t length)
{
    u32 v[5][8];
    UNROLL
    for (int i = 0; i < 40; i++)
        v[i / 8][i % 8] = header[LUFFA_MIDSTATE_WORD + i];
    luffa_finish(digest, v, header, length, 2);
}
