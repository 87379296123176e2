// Shabal-512.
#pragma once

#include "hash/lane.h"

struct shabal {
    u32 a[12], b[16], c[16];
};

// The keyed permutation, after the block's number has entered. It ends with B and C exchanged.
LANE_FN void shabal_permute(struct shabal *s, const u32 m[16], uint64_t number)
{
    u32 *a = s->a, b[16];
    a[0] ^= (uint32_t)number;
    a[1] ^= (uint32_t)(number >> 32);
    UNROLL
    for (int i = 0; i < 16; i++)
        b[i] = rotl32(s->b[i], 17);
    UNROLL
    for (int j = 0; j < 48; j++) {
        const u32 u = (a[j % 12] ^ rotl32(a[(j + 11) % 12], 15) * 5 ^ s->c[(8 - j) & 15]) * 3;
        a[j % 12] = u ^ b[(j + 13) % 16] ^ (b[(j + 9) % 16] & ~b[(j + 6) % 16]) ^ m[j % 16];
        b[j % 16] = ~(rotl32(b[j % 16], 1) ^ a[j % 12]);
    }
    UNROLL
    for (int j = 0; j < 36; j++)
        a[j % 12] += s->c[(j + 3) % 16];
    copy32(s->b, s->c, 16);
    copy32(s->c, b, 16);
}

HASH_FN void shabal512(u32 *digest, const u32 *message, size_t length)
{
    const size_t blocks = block_count(length, 1, 64);
    struct shabal s;
    UNROLL
    for (int i = 0; i < 16; i++) {
        s.a[i % 12] = splat32(SHABAL512_IV[i % 12]);
        s.b[i] = splat32(SHABAL512_IV[12 + i]);
        s.c[i] = splat32(SHABAL512_IV[28 + i]);
    }
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        u32 m[16];
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            m[i] = padded32(message, length, 16 * number + i, 0x80);
            s.b[i] += m[i];
        }
        // The last block goes in four times. Between those, subtracting it and adding it again cancel.
        ROLLED
        for (int times = number == blocks - 1 ? 4 : 1; times > 0; times--)
            shabal_permute(&s, m, number + 1);
        UNROLL
        for (int i = 0; i < 16; i++)
            s.b[i] -= m[i];
    }
    copy32(digest, s.c, 16);
}
