// SHA-512 and SHA-512/256, as in FIPS 180-4.
#pragma once

#include "hash/lane.h"

CONSTANTS uint64_t SHA512_256_IV[8] = {
    0x22312194fc2bf72c, 0x9f555fa3c84c64c2, 0x2393b86b6f53b151, 0x963877195940eabd,
    0x96283ee2a88effe3, 0xbe5e1e2553863992, 0x2b0199fc2c85b8aa, 0x0eb72ddc81c52ca2,
};

// The variables stay where they are, and the round's number says which is which.
LANE_FN void sha512_round(u64 s[8], u64 input, int t)
{
    const u64 a = s[-t & 7], b = s[(1 - t) & 7], c = s[(2 - t) & 7];
    const u64 e = s[(4 - t) & 7], f = s[(5 - t) & 7], g = s[(6 - t) & 7];
    const u64 sum1 = rotr64(e, 14) ^ rotr64(e, 18) ^ rotr64(e, 41);
    const u64 t1 = add64(sum1, add64(choose64(e, f, g), s[(7 - t) & 7] + input));
    const u64 sum0 = rotl64_aside(a, 64 - 28) ^ rotr64(a, 34) ^ rotr64(a, 39);
    s[(3 - t) & 7] = add64(t1, s[(3 - t) & 7]);
    s[(7 - t) & 7] = add64(sum0, add64(choose64(a ^ b, c, b), t1));
}

// Rounds `first` up to `end`, or those `later` after them, by a multiple of 16.
LANE_FN void sha512_rounds(u64 s[8], u64 w[16], int first, int end, int later)
{
    UNROLL
    for (int t = first; t < end; t++) {
        const u64 x = w[(t + 1) % 16], y = w[(t + 14) % 16];
        const u64 sigma0 = rotr64(x, 1) ^ rotr64(x, 8) ^ x >> 7,
                  sigma1 = rotr64(y, 19) ^ rotl64_aside(y, 3) ^ y >> 6;
        if (t >= 16)
            w[t % 16] = w[t % 16] + sigma0 + w[(t + 9) % 16] + sigma1;
        sha512_round(s, w[t % 16] + SHA512_K[t + later], t);
    }
}

LANE_FN void sha512_load(u64 w[16], const u64 *message, size_t length, size_t number)
{
    UNROLL
    for (size_t i = 0, at = 128 * number; i < 16; i++, at += 8)
        w[i] = at < length ? bswap64(padded64(message, length, at / 8, 0x80))
                           : splat64(at == length ? (uint64_t)1 << 63 : 0);
    if (number == block_count(length, 17, 128) - 1)
        w[15] = splat64(8 * (uint64_t)length);
}

// The rounds before a header's nonce.
enum { SHA512_PREPARED_ROUNDS = 9 };

// The rounds before the loop fold the padding, and those after it skip what is not read.
HASH_FN void sha512_from(u64 h[8], const u64 *message, size_t length, bool resume)
{
    UNROLL_BLOCKS
    for (size_t number = 0; number < block_count(length, 17, 128); number++) {
        u64 w[16], s[8];
        sha512_load(w, message, length, number);
        copy64(s, resume ? message + MIDSTATE_OFFSET / 8 : h, 8);
        if (!resume)
            sha512_rounds(s, w, 0, SHA512_PREPARED_ROUNDS, 0);
        sha512_rounds(s, w, SHA512_PREPARED_ROUNDS, 29, 0);
        ROLLED_UNLESS_JOINED
        for (int later = 0; later < 48; later += 16)
            sha512_rounds(s, w, 29, 45, later);
        sha512_rounds(s, w, 77, 80, 0);
        UNROLL
        for (int i = 0; i < 8; i++)
            h[i] += s[i];
    }
}

LANE_FN void sha512_start(u64 h[8], int words)
{
    splat_words64(h, words == 8 ? SHA512_IV : SHA512_256_IV, 8);
}

LANE_FN void sha512_family(u64 *digest, int words, const u64 *message, size_t length, bool resume)
{
    u64 h[8];
    sha512_start(h, words);
    sha512_from(h, message, length, resume);
    copy_swapped64(digest, h, (size_t)words);
}

LANE_FN void sha512(u64 *digest, const u64 *message, size_t length)
{
    sha512_family(digest, 8, message, length, false);
}

LANE_FN void sha512_256(u64 *digest, const u64 *message, size_t length)
{
    sha512_family(digest, 4, message, length, false);
}

LANE_FN void sha512_256_prepare(u64 *header)
{
    u64 w[16];
    sha512_load(w, header, 80, 0);
    sha512_start(header + MIDSTATE_OFFSET / 8, 4);
    sha512_rounds(header + MIDSTATE_OFFSET / 8, w, 0, SHA512_PREPARED_ROUNDS, 0);
}

LANE_FN void sha512_256_resume(u64 *digest, const u64 *header, size_t length)
{
    sha512_family(digest, 4, header, length, true);
}
