// SHAvite-3-512, round 2 version, with the little-endian AES round that the coins use.
#pragma once

#include "hash/aes.h"

CONSTANTS uint64_t SHAVITE512_IV[8] = {
    0x79ca472772fccdd8, 0x40d55aec128a077b, 0x430ae307d1901a06, 0xdf07fbfcb29f5cd1,
    0x681ab5388e45d73d, 0xdd577e47bde86578, 0x502d9fcde275eade, 0x022a4b9ab9357178,
};

// The counter enters four of the round keys, each time with its words in another order.
LANE_FN block shavite_counter(uint64_t counter, int pass, int key)
{
    const uint64_t swapped = counter << 32 | counter >> 32, complement = (uint64_t)0xffffffff << 32;
    if (pass == 0 && key == 0)
        return splat_block(counter, complement);
    if (pass == 1 && key == 1)
        return splat_block(0, swapped ^ complement);
    if (pass == 2 && key == 7)
        return splat_block(0, counter ^ complement);
    if (pass == 3 && key == 6)
        return splat_block(swapped, complement);
    return splat_block(0, 0);
}

// A negative pass adds no counter.
LANE_FN void shavite_expand_by_aes(block keys[8], uint64_t counter, int pass)
{
    UNROLL
    for (int i = 0; i < 8; i++) {
        const block previous = xor2(keys[(i + 7) % 8], shavite_counter(counter, pass, i));
        keys[i] = aes_round(shift_one_word(keys[i], keys[i]), previous);
    }
}

LANE_FN void shavite_expand_linearly(block keys[8])
{
    UNROLL
    for (int i = 0; i < 8; i++)
        keys[i] = xor2(keys[i], shift_one_word(keys[(i + 6) % 8], keys[(i + 7) % 8]));
}

// The four blocks stay where they are, and the round's number says which is which.
LANE_FN void shavite_round(block p[4], const block keys[8], int round)
{
    UNROLL
    for (int half = 0; half < 2; half++) {
        const int left = (2 * half - round) & 3, first = 4 * half;
        block x = xor2(p[(left + 1) % 4], keys[first]);
        UNROLL
        for (int i = 1; i < 4; i++)
            x = aes_round(x, keys[first + i]);
        p[left] = aes_round(x, p[left]);
    }
}

LANE_FN void shavite512_compress(block h[4], block keys[8], uint64_t counter)
{
    block p[4] = {h[0], h[1], h[2], h[3]};
    shavite_round(p, keys, 0);
    ROLLED
    for (int pass = 0; pass < 4; pass++) {
        shavite_expand_by_aes(keys, counter, pass);
        shavite_round(p, keys, 1);
        if (pass == 3)
            break;
        shavite_expand_linearly(keys);
        shavite_round(p, keys, 2);
        shavite_expand_by_aes(keys, counter, -1);
        shavite_round(p, keys, 3);
        shavite_expand_linearly(keys);
        shavite_round(p, keys, 4);
    }
    UNROLL
    for (int i = 0; i < 4; i++)
        h[i] = xor2(h[i], p[(i + 2) % 4]);
}

HASH_FN void shavite512(block *digest, const block *message, size_t length)
{
    const size_t blocks = block_count(length, 19, 128);
    block m[8];
    UNROLL
    for (size_t i = 0; i < 4; i++)
        digest[i] = splat_block(SHAVITE512_IV[2 * i], SHAVITE512_IV[2 * i + 1]);
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        UNROLL
        for (size_t i = 0; i < 8; i++)
            m[i] = padded_block(message, length, 8 * number + i);
        if (number == blocks - 1) {
            m[6] = xor2(m[6], number_at(8 * length, 14));
            m[7] = xor3(m[7], number_at(8 * length, -2), number_at(512, 14));
        }
        shavite512_compress(digest, m, bits_counted(length, number, 128));
    }
}
