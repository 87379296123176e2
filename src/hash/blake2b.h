// BLAKE2b-512 without a key, as in RFC 7693.
#pragma once

#include "hash/blake256.h"

// Lyra2 runs it without a message.
LANE_FN void blake2b_round(u64 v[16], const u64 *m, int round)
{
    UNROLL
    for (int g = 0; g < 8; g++) {
        const int a = g % 4, slant = g / 4;
        const int b = 4 + (a + slant) % 4, c = 8 + (a + 2 * slant) % 4, d = 12 + (a + 3 * slant) % 4;
        UNROLL
        for (int half = 0; half < 2; half++) {
            v[a] = m ? v[a] + v[b] + m[blake_sigma(round, 2 * g + half)] : add64(v[b], v[a]);
            v[d] = rotr64(v[d] ^ v[a], half ? 16 : 32);
            v[c] = add64(v[d], v[c]);
            v[b] = rotr64(v[b] ^ v[c], half ? 63 : 24);
        }
    }
}

HASH_FN void blake2b(u64 *digest, const u64 *message, size_t length)
{
    const size_t blocks = block_count(length, length == 0, 128);
    UNROLL
    for (int i = 0; i < 8; i++)
        digest[i] = splat64(SHA512_IV[i] ^ (i == 0 ? 0x01010040 : 0));
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        u64 v[16], m[16];
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            m[i] = padded64(message, length, 16 * number + i, 0);
            v[i] = i < 8 ? digest[i] : splat64(SHA512_IV[i % 8]);
        }
        v[12] ^= bits_counted(length, number, 128) / 8;
        v[14] ^= number == blocks - 1 ? UINT64_MAX : 0;
        UNROLL
        for (int round = 0; round < 12; round++)
            blake2b_round(v, m, round);
        UNROLL
        for (int i = 0; i < 8; i++)
            digest[i] ^= v[i] ^ v[8 + i];
    }
}
