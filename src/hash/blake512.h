// BLAKE-512, final version (16 rounds).
#pragma once

#include "hash/lane.h"

// The permutations of the message words, one hex digit an entry.
CONSTANTS uint64_t BLAKE_SIGMA[10] = {
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
    0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
};

// Rounds 10 to 15 repeat the inputs of the first six. Keeping those would take half of a GPU's registers.
LANE_FN u64 blake512_input(const u64 m[16], int round, int position)
{
    const uint64_t sigma = BLAKE_SIGMA[round % 10], constant = BLAKE512_PI[hex_digit(sigma, position ^ 1)];
    const int word = hex_digit(sigma, position);
    return round >= 10 && word < 10 ? xor_afresh(m[word], constant) : m[word] ^ constant;
}

// Half of a G function. A round has 16 such steps.
LANE_FN void blake512_step(u64 v[16], const u64 m[16], int round, int step)
{
    const int a = quarter_word(step / 2, 0), b = quarter_word(step / 2, 1), c = quarter_word(step / 2, 2),
              d = quarter_word(step / 2, 3);
    v[a] += v[b] + blake512_input(m, round, step);
    v[d] = rotl64_aside(v[d] ^ v[a], step % 2 ? 48 : 32);
    v[c] = add64(v[d], v[c]);
    v[b] = rotr64(v[b] ^ v[c], step % 2 ? 11 : 25);
}

// The step that reads the nonce of a header may run last in the first round, and so waits for it.
enum { BLAKE512_NONCE_STEP = 9 };

LANE_FN void blake512_begin(u64 v[16], const u64 h[8], const u64 m[16], uint64_t counter)
{
    UNROLL
    for (int i = 0; i < 8; i++) {
        v[i] = h[i];
        v[8 + i] = splat64(BLAKE512_PI[i] ^ (i == 4 || i == 5 ? counter : 0));
    }
    UNROLL
    for (int step = 0; step < 16; step++)
        if (step != BLAKE512_NONCE_STEP)
            blake512_step(v, m, 0, step);
}

LANE_FN void blake512_end(u64 h[8], u64 v[16], const u64 m[16])
{
    blake512_step(v, m, 0, BLAKE512_NONCE_STEP);
    UNROLL
    for (int round = 1; round < 16; round++) {
        UNROLL
        for (int step = 0; step < 16; step++)
            blake512_step(v, m, round, step);
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] ^= v[i] ^ v[8 + i];
}

LANE_FN void blake512_load_block(u64 m[16], const u64 *message, size_t length, size_t number)
{
    UNROLL
    for (size_t i = 0; i < 16; i++)
        m[i] = bswap64(padded64(message, length, 16 * number + i, 0x80));
    if (number == block_count(length, 17, 128) - 1) {
        m[13] |= 1;
        m[15] = splat64(8 * length);
    }
}

HASH_FN void blake512(u64 *digest, const u64 *message, size_t length)
{
    u64 h[8], v[16], m[16];
    splat_words64(h, SHA512_IV, 8);
    UNROLL_BLOCKS
    for (size_t number = 0; number < block_count(length, 17, 128); number++) {
        blake512_load_block(m, message, length, number);
        blake512_begin(v, h, m, bits_counted(length, number, 128));
        blake512_end(h, v, m);
    }
    copy_swapped64(digest, h, 8);
}

// For a header of 80 bytes.
LANE_FN void blake512_prepare(u64 *header)
{
    u64 h[8], m[16];
    splat_words64(h, SHA512_IV, 8);
    blake512_load_block(m, header, 80, 0);
    blake512_begin(header + MIDSTATE_OFFSET / 8, h, m, 640);
}

LANE_FN void blake512_resume(u64 *digest, const u64 *header, size_t length)
{
    u64 h[8], v[16], m[16];
    splat_words64(h, SHA512_IV, 8);
    blake512_load_block(m, header, length, 0);
    copy64(v, header + MIDSTATE_OFFSET / 8, 16);
    blake512_end(h, v, m);
    copy_swapped64(digest, h, 8);
}
