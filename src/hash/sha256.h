// SHA-256, as in FIPS 180-4.
#pragma once

#include "hash/lane.h"

// Both sums end in a rotation, which a GPU does in one instruction with the addition that follows.
LANE_FN u32 sha256_sum0(u32 x)
{
    return rotl32(parity32(x, rotl32(x, 20), rotl32(x, 9)), 10);
}

LANE_FN u32 sha256_sum1(u32 x, bool aside)
{
    return rotl32(parity32(x, rotl32(x, 19), rotl32_aside_if(aside, x, 14)), 7);
}

LANE_FN void sha256_start(u32 h[8])
{
    splat_words32(h, SHA256_IV, 8);
}

LANE_FN size_t sha256_block_count(size_t length)
{
    return block_count(length, 9, 64);
}

LANE_FN void sha256_load(u32 w[16], const u32 *message, size_t length, size_t number)
{
    // nvcc folds no byte swap, and so would compute the schedule of a constant block.
    UNROLL
    for (size_t i = 0, at = 64 * number; i < 16; i++, at += 4)
        w[i] = at < length ? bswap32(padded32(message, length, at / 4, 0x80))
                           : splat32(at == length ? 0x80000000 : 0);
    if (number == sha256_block_count(length) - 1) {
        w[14] = splat32((uint32_t)((uint64_t)length >> 29));
        w[15] = splat32((uint32_t)length << 3);
    }
}

LANE_FN u32 sha256_sigma0(u32 x, bool aside)
{
    return rotr32(x, 7) ^ rotl32_aside_if(aside, x, 14) ^ x >> 3;
}

LANE_FN u32 sha256_sigma1(u32 x, bool aside)
{
    return rotl32_aside_if(aside, x, 15) ^ rotr32(x, 19) ^ x >> 10;
}

// Returns the oldest word of the schedule, and appends a new one.
LANE_FN u32 sha256_next_word(u32 w[16])
{
    const u32 oldest = w[0],
              newest = oldest + sha256_sigma0(w[1], false) + w[9] + sha256_sigma1(w[14], false);
    UNROLL
    for (int i = 0; i < 15; i++)
        w[i] = w[i + 1];
    w[15] = newest;
    return oldest;
}

// Ends a round: the variables move down, and a and e are new.
LANE_FN void sha256_shift(u32 s[8], u32 a, u32 e)
{
    UNROLL
    for (int i = 7; i > 0; i--)
        s[i] = s[i - 1];
    s[0] = a;
    s[4] = e;
}

// Rounds `first` up to `end`, or those `later` after them, by a multiple of 16. Plain additions and
// rotations are left where a term may be a constant, as all the words of a `known` block are.
LANE_FN void sha256_rounds(u32 s[8], u32 w[16], int first, int end, int later, bool known)
{
    UNROLL
    for (int t = first; t < end; t++) {
        const u32 older = w[t % 16], newer = w[(t + 9) % 16];
        const u32 sigma0 = sha256_sigma0(w[(t + 1) % 16], RUNS_ALONE && !known && t >= 31 && t % 4 < 2);
        const u32 sigma1 = sha256_sigma1(w[(t + 14) % 16], RUNS_ALONE && !known && t >= 20);
        if (t >= 16)
            w[t % 16] = t < 29 || known ? older + sigma0 + newer + sigma1
                                        : add32(sigma1, add32(sigma0, sealed32(add32(newer, older))));
        const u32 word = SHA256_K[t + later] + w[t % 16];
        const u32 input = t < 18 || known ? s[7] + word : sealed32(add32(s[7], sealed32(word)));
        const u32 t1 =
            sha256_sum1(s[4], RUNS_ALONE && t >= 6) + sealed32(add32(choose32(s[4], s[5], s[6]), input));
        sha256_shift(s, sha256_sum0(s[0]) + sealed32(add32(majority32(s[0], s[1], s[2]), t1)),
                     add32(s[3], t1));
    }
}

// A prepared header also holds the variables after the three rounds that come before its nonce. They lie at
// the end, and leave room behind the midstate for heavy's.
enum { SHA256_EARLY_ROUNDS = 3, SHA256_EARLY_WORD = PREPARED_BYTES / 4 - 8 };

// The rounds before the loop fold the padding, and the last
// three do not touch the word that is compared with a target.
LANE_FN void sha256_compress(u32 h[8], const u32 *message, size_t length, size_t number, const u32 *early)
{
    // The whole schedule of such a block folds, if it is not in a loop.
    const bool known = LENGTH_IS_CONSTANT && length == 64 && number == 1;
    u32 w[16], s[8];
    sha256_load(w, message, length, number);
    copy32(s, early ? early : h, 8);
    if (!early)
        sha256_rounds(s, w, 0, SHA256_EARLY_ROUNDS, 0, known);
    sha256_rounds(s, w, SHA256_EARLY_ROUNDS, 29, 0, known);
    if (known) {
        sha256_rounds(s, w, 29, 61, 0, known);
    } else {
        ROLLED_UNLESS_JOINED
        for (int later = 0; later < 32; later += 16)
            sha256_rounds(s, w, 29, 45, later, false);
    }
    sha256_rounds(s, w, 61, 64, 0, known);
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] += s[i];
}

// Goes on from the state after `done` blocks and, unless nullptr, the early rounds of the only one left.
HASH_FN void sha256_go_on(u32 *digest, const u32 state[8], const u32 *message, size_t length, size_t done,
                          const u32 *early)
{
    u32 h[8] = {state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]};
    UNROLL_BLOCKS
    for (size_t number = done; number < sha256_block_count(length); number++)
        sha256_compress(h, message, length, number, early);
    copy_swapped32(digest, h, 8);
}

LANE_FN void sha256_finish(u32 *digest, const u32 state[8], const u32 *message, size_t length, size_t done)
{
    sha256_go_on(digest, state, message, length, done, nullptr);
}

LANE_FN void sha256(u32 *digest, const u32 *message, size_t length)
{
    u32 h[8];
    sha256_start(h);
    sha256_finish(digest, h, message, length, 0);
}

LANE_FN void sha256_prepare(u32 *header)
{
    u32 w[16], *midstate = header + MIDSTATE_OFFSET / 4;
    sha256_start(midstate);
    sha256_compress(midstate, header, 64, 0, nullptr);
    sha256_load(w, header, 80, 1);
    copy32(header + SHA256_EARLY_WORD, midstate, 8);
    sha256_rounds(header + SHA256_EARLY_WORD, w, 0, SHA256_EARLY_ROUNDS, 0, false);
}

LANE_FN void sha256_resume(u32 *digest, const u32 *header, size_t length)
{
    sha256_go_on(digest, header + MIDSTATE_OFFSET / 4, header, length, 1, header + SHA256_EARLY_WORD);
}
