// HEFTY1: SHA-256 whose round inputs each have one bit disturbed by a four-word sponge.
// A state is SHA-256's eight words, then the sponge.
#pragma once

#include "hash/sha256.h"

enum { HEFTY1_STATE_WORDS = 12 };

// Beside HEFTY1 a call costs a processor nothing, so its vector stages share one copy of each part.
#ifdef LANE_BYTES
#define HEFTY1_FN SHARED_FN
#else
#define HEFTY1_FN LANE_FN
#endif

#ifdef __CUDACC__
#include "hash/hefty1_cuda.h"
#else
LANE_FN u32 hefty1_mask(u32 x, int bit)
{
    return -(x >> bit & 1);
}

// The XOR of the sixteen bit pairs of `source` picks the rotation of `rate`, and how that joins `word`.
LANE_FN u32 hefty1_diffuse(u32 word, u32 source, u32 rate, u32 turns)
{
    source ^= source >> 16;
    source ^= source >> 8;
    source ^= source >> 4;
    source ^= source >> 2;
    const u32 low = hefty1_mask(source, 0), high = hefty1_mask(source, 1);
    // The sponge is one long chain, so the choice of sum, AND or XOR is ready before the rotation is.
    const u32 inverse = rotr32_by(~rate, turns >> (~source << 3 & 24));
    return ((inverse ^ ~(word | (low ^ high))) & (word | low | ~high)) + (word & low & ~high);
}

LANE_FN u32 hefty1_top_byte(u32 x)
{
    return x >> 24;
}

// Leaves, clears, sets or flips one bit of x, as `control` says.
LANE_FN u32 hefty1_disturb(u32 x, u32 control)
{
    const u32 place = control >> 8 & 31;
    return x ^ choose32(x, (control & 1) << place, (control >> 1 & 1) << place);
}
#endif

LANE_FN void hefty1_mangle(u32 s[4])
{
    const u32 turns = (s[0] ^ s[0] >> 4) & 0x0f0f0f0f;
    s[1] ^= rotr32_by(s[0], hefty1_top_byte(turns));
    s[2] = hefty1_diffuse(s[2], s[1], s[0], add32(turns, splat32(0x01010101)));
    s[3] = hefty1_diffuse(s[3], s[1] ^ s[2], s[0], add32(turns, splat32(0x02020202)));
    s[0] ^= add32(s[1] ^ s[2], s[3]);
}

LANE_FN void hefty1_absorb(u32 sponge[4], u32 x)
{
    sponge[0] ^= x;
    hefty1_mangle(sponge);
}

LANE_FN u32 hefty1_branch(u32 sponge[4], u32 x)
{
    x = hefty1_disturb(x, sponge[0]);
    hefty1_mangle(sponge);
    return x;
}

// Each branch moves the sponge on, so their order is part of the function.
LANE_FN void hefty1_round(u32 s[8], u32 sponge[4], u32 input)
{
    const u32 g = hefty1_branch(sponge, s[6]);
    const u32 f = hefty1_branch(sponge, s[5]);
    const u32 t1 = choose32(s[4], f, g) + s[7] + input + sha256_sum1(hefty1_branch(sponge, s[4]), false);
    const u32 c = hefty1_branch(sponge, s[2]);
    const u32 b = hefty1_branch(sponge, s[1]);
    const u32 majority = majority32(hefty1_branch(sponge, s[0]), b, c);
    const u32 t2 = majority + sha256_sum0(hefty1_branch(sponge, s[0]));
    sha256_shift(s, t1 + t2, s[3] + hefty1_branch(sponge, t1));
}

HEFTY1_FN void hefty1_compress(u32 *state, const u32 *message, size_t length, size_t number)
{
    u32 w[16], s[8] = {state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]};
    u32 *sponge = state + 8;
    sha256_load(w, message, length, number);
    UNROLL_ON_GPU
    for (int t = 0; t < 16; t++)
        hefty1_absorb(sponge, w[t] ^ SHA256_K[t]);
    ROLLED
    for (int t = 0; t < 64; t++) {
        hefty1_absorb(sponge, t < 16 ? s[3] ^ s[7] : s[3] + s[7]);
        hefty1_round(s, sponge, sha256_next_word(w) + SHA256_K[t]);
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        state[i] += s[i];
}

LANE_FN void hefty1_start(u32 *state)
{
    sha256_start(state);
    UNROLL
    for (int i = 8; i < HEFTY1_STATE_WORDS; i++)
        state[i] = splat32(0);
}

// Goes on from the state after `done` blocks.
HASH_FN void hefty1_finish(u32 *digest, const u32 *from, const u32 *message, size_t length, size_t done)
{
    u32 state[HEFTY1_STATE_WORDS];
    copy32(state, from, HEFTY1_STATE_WORDS);
    UNROLL_BLOCKS
    for (size_t number = done; number < sha256_block_count(length); number++)
        hefty1_compress(state, message, length, number);
    copy_swapped32(digest, state, 8);
}

LANE_FN void hefty1(u32 *digest, const u32 *message, size_t length)
{
    u32 state[HEFTY1_STATE_WORDS];
    hefty1_start(state);
    hefty1_finish(digest, state, message, length, 0);
}
