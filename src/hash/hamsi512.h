// Hamsi-512, as the coins have it from sphlib.
#pragma once

#include "hash/lane.h"

// The expansion is linear, so each four bits of a block pick one of 16 codewords to add.
#if defined(__CUDACC__)
// The 16 choices of each pair of words fill one cache line, so a warp's lookup costs no more than one
// thread's.
LANE_FN void hamsi_expand(u32 m[16], const u32 block[2])
{
    u64 pairs[8] = {0};
    UNROLL
    for (int nibble = 0; nibble < 16; nibble++) {
        const u32 choice = block[nibble / 8] >> nibble % 8 * 4 & 15;
        UNROLL
        for (int i = 0; i < 8; i++)
            pairs[i] ^= __ldg(&HAMSI_CODE_BY_PAIRS[0][0][choice] + 16 * (8 * nibble + i));
    }
    UNROLL
    for (int i = 0; i < 16; i++)
        m[i] = i % 2 ? high_half(pairs[i / 2]) : low_half(pairs[i / 2]);
}
#elif LANE_BYTES == 64
LANE_FN void hamsi_expand(u32 m[16], const u32 block[2])
{
    UNROLL
    for (int i = 0; i < 16; i++) {
        m[i] = splat32(0);
        UNROLL
        for (int nibble = 0; nibble < 16; nibble++)
            m[i] ^= (u32)_mm512_permutexvar_epi32((native)(block[nibble / 8] >> nibble % 8 * 4),
                                                  _mm512_loadu_si512(HAMSI_CODE_BY_WORDS[i][nibble]));
    }
}
#else
// Sums each lane's codeword in whole words, and then deals its parts out to the lanes.
LANE_FN void hamsi_expand(u32 m[16], const u32 block[2])
{
    enum { PARTS = 16 / LANES32 };
    ROLLED
    for (int lane = 0; lane < LANES32; lane++) {
        u32 sum[PARTS] = {0}, part;
        UNROLL
        for (int nibble = 0; nibble < 16; nibble++) {
            const uint32_t choice = ((const uint32_t *)&block[nibble / 8])[lane] >> nibble % 8 * 4 & 15;
            UNROLL
            for (int i = 0; i < PARTS; i++) {
                memcpy(&part, &HAMSI_CODE[nibble][choice][i * LANES32], sizeof part);
                sum[i] ^= part;
            }
        }
        UNROLL
        for (int i = 0; i < PARTS; i++)
            m[i * LANES32 + lane] = sum[i];
    }
#ifdef LANE_BYTES
    UNROLL
    for (int i = 0; i < PARTS; i++)
        transpose32(m + i * LANES32);
#endif
}
#endif

// Serpent's S-box 2 on a column, in seven functions of three inputs.
LANE_FN void hamsi_substitute(u32 *column)
{
    const u32 a = column[0], b = column[8], c = column[16], d = column[24];
    const u32 p = GATE((A & B) ^ C, a, c, d), q = GATE((A | B) ^ C, a, d, b);
    column[0] = parity32(b, c, p);
    const u32 t = a ^ column[0];
    column[8] = GATE((A | B) ^ C, q, t, p);
    column[24] = GATE(~(A ^ (B & C)), t, p, q);
    column[16] = GATE(~(A ^ B ^ C), q, column[8], column[24]);
}

// Serpent's linear transformation.
LANE_FN void hamsi_diffuse(u32 s[32], int a, int b, int c, int d)
{
    const u32 x = rotl32(s[a], 13), z = rotl32_aside(s[c], 3);
    s[b] = rotl32(s[b] ^ x ^ z, 1);
    s[d] = rotl32(s[d] ^ z ^ x << 3, 7);
    s[a] = rotl32(x ^ s[b] ^ s[d], 5);
    s[c] = rotl32(z ^ s[d] ^ s[b] << 7, 22);
}

LANE_FN void hamsi_round(u32 s[32], const uint32_t *alpha, uint32_t round)
{
    UNROLL
    for (int i = 0; i < 32; i++)
        s[i] ^= alpha[i] ^ (i == 1 ? round : 0);
    UNROLL
    for (int i = 0; i < 8; i++)
        hamsi_substitute(s + i);
    UNROLL
    for (int i = 0; i < 8; i++)
        hamsi_diffuse(s, i, 8 + (i + 1) % 8, 16 + (i + 2) % 8, 24 + (i + 3) % 8);
    hamsi_diffuse(s, 0, 2, 5, 7);
    hamsi_diffuse(s, 16, 19, 21, 22);
    hamsi_diffuse(s, 9, 11, 12, 14);
    hamsi_diffuse(s, 25, 26, 28, 31);
}

LANE_FN void hamsi_compress(u32 h[16], const u32 block[2], bool last)
{
    u32 m[16], s[32];
    hamsi_expand(m, block);
    UNROLL
    for (int i = 0; i < 32; i++)
        s[i] = i / 2 % 2 == i / 8 % 2 ? m[i / 4 * 2 + i % 2] : h[i / 4 * 2 + i % 2];
    const uint32_t rounds = last ? 12 : 6;
    ROLLED
    for (uint32_t round = 0; round < rounds; round++)
        hamsi_round(s, HAMSI_ALPHA[last], round);
    UNROLL
    for (int i = 0; i < 16; i++)
        h[i] ^= s[i + i / 8 * 8];
}

HASH_FN void hamsi512(u32 *digest, const u32 *message, size_t length)
{
    const size_t blocks = block_count(length, 1, 8);
    u32 h[16];
    splat_words32(h, HAMSI512_IV, 16);
    ROLLED
    for (size_t number = 0; number <= blocks; number++) {
        u32 block[2], bits[2];
        put_bit_length(bits, length);
        UNROLL
        for (size_t i = 0; i < 2; i++)
            block[i] =
                number < blocks ? padded32(message, length, 2 * number + i, 0x80) : bswap32(bits[1 - i]);
        hamsi_compress(h, block, number == blocks);
    }
    copy_swapped32(digest, h, 16);
}
