// BLAKE2b-512 without a key, as in RFC 7693.
#pragma once

#include "hash/blake256.h"

// Half of G. Lyra2 runs it without a message.
LANE_FN void blake2b_mix(u64 *a, u64 *b, u64 *c, u64 *d, const u64 *word, bool second)
{
    *a = word ? *a + *b + *word : add64(*b, *a);
    *d = rotr64(*d ^ *a, second ? 16 : 32);
    *c = add64(*d, *c);
    *b = rotr64(*b ^ *c, second ? 63 : 24);
}

LANE_FN void blake2b_round(u64 v[16], const u64 *m, int round)
{
    UNROLL
    for (int i = 0; i < 16; i++) {
        const int a = quarter_word(i / 2, 0), b = quarter_word(i / 2, 1), c = quarter_word(i / 2, 2),
                  d = quarter_word(i / 2, 3);
        blake2b_mix(v + a, v + b, v + c, v + d, m ? m + blake_sigma(round, i) : nullptr, i % 2);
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
