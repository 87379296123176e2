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
    const u64 sum0 = rotr64(a, 28) ^ rotr64(a, 34) ^ rotr64(a, 39);
    s[(3 - t) & 7] = add64(t1, s[(3 - t) & 7]);
    s[(7 - t) & 7] = add64(sum0, add64(choose64(a ^ b, c, b), t1));
}

// Sixteen rounds. Those after the first sixteen make their own words of the schedule.
LANE_FN void sha512_rounds(u64 s[8], u64 w[16], int first, bool extend)
{
    UNROLL
    for (int t = 0; t < 16; t++) {
        const u64 x = w[(t + 1) % 16], y = w[(t + 14) % 16];
        if (extend)
            w[t] = add64(rotr64(y, 19) ^ rotr64(y, 61) ^ y >> 6,
                         w[t] + w[(t + 9) % 16] + (rotr64(x, 1) ^ rotr64(x, 8) ^ x >> 7));
        sha512_round(s, w[t] + SHA512_K[first + t], t);
    }
}

// The first 32 rounds stand apart to fold the padding.
HASH_FN void sha512_from(u64 h[8], const u64 *message, size_t length)
{
    const size_t blocks = block_count(length, 17, 128);
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        u64 w[16], s[8];
        UNROLL
        for (size_t i = 0; i < 16; i++)
            w[i] = bswap64(padded64(message, length, 16 * number + i, 0x80));
        if (number == blocks - 1)
            w[15] = splat64(8 * (uint64_t)length);
        copy64(s, h, 8);
        sha512_rounds(s, w, 0, false);
        sha512_rounds(s, w, 16, true);
        ROLLED_ON_CPU
        for (int first = 32; first < 80; first += 16)
            sha512_rounds(s, w, first, true);
        UNROLL
        for (int i = 0; i < 8; i++)
            h[i] += s[i];
    }
}

LANE_FN void sha512_family(u64 *digest, int words, const u64 *message, size_t length)
{
    u64 h[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] = splat64(words == 8 ? SHA512_IV[i] : SHA512_256_IV[i]);
    sha512_from(h, message, length);
    UNROLL
    for (int i = 0; i < words; i++)
        digest[i] = bswap64(h[i]);
}

LANE_FN void sha512(u64 *digest, const u64 *message, size_t length)
{
    sha512_family(digest, 8, message, length);
}

LANE_FN void sha512_256(u64 *digest, const u64 *message, size_t length)
{
    sha512_family(digest, 4, message, length);
}
