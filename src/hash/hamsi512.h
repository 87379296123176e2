// Hamsi-512, as the coins have it from sphlib.
#pragma once

#include "hash/lane.h"

// The expansion is linear, so each four bits of a block pick one of 16 codewords to add.
#if defined(__CUDACC__)
// The 16 choices of each four words lie together, so a warp's lookup costs no more than one thread's.
LANE_FN void hamsi_expand(u32 m[16], const u32 block[2])
{
    memset(m, 0, 16 * sizeof *m);
    UNROLL
    for (int nibble = 0; nibble < 16; nibble++) {
        const u32 digits = block[nibble / 8] >> nibble % 2 * 4 & 0x0f0f0f0f;
        const uint4 *chosen = (const uint4 *)HAMSI_CODE_BY_QUADS + dot4(digits, 1 << nibble % 8 / 2 * 8, 0);
        UNROLL
        for (int i = 0; i < 16; i += 4) {
            const uint4 quad = __ldg(chosen + 4 * (16 * nibble + i));
            m[i] ^= quad.x, m[i + 1] ^= quad.y, m[i + 2] ^= quad.z, m[i + 3] ^= quad.w;
        }
    }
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
        u32 sum[PARTS] = {}, part;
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

// For the blocks of padding, which are the same in every lane. Few of their nibbles are set.
LANE_FN void hamsi_expand_constant(u32 m[16], uint64_t big_endian)
{
    uint32_t sum[16] = {};
    UNROLL_ON_GPU
    for (int nibble = 0; nibble < 16; nibble++) {
        UNROLL
        for (int i = 0; i < 16; i++)
            sum[i] ^= HAMSI_CODE[nibble][big_endian >> 4 * (nibble ^ 14) & 15][i];
    }
    splat_words32(m, sum, 16);
}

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

// A word's last rotation is owed until the word is next read, so that two in a row become one.
struct hamsi_state {
    u32 words[32];
    int owed[32];
};

LANE_FN u32 hamsi_take(struct hamsi_state *s, int i, int turn)
{
    enum { TURNS_ASIDE = 1 << 1 | 1 << 3 | 1 << 8 };
    turn = (turn + s->owed[i]) % 32;
    s->owed[i] = 0;
    return sealed32(rotl32_aside_if(TURNS_ASIDE >> turn & 1, s->words[i], turn));
}

// Serpent's linear transformation.
LANE_FN void hamsi_diffuse(struct hamsi_state *s, int a, int b, int c, int d)
{
    const u32 x = hamsi_take(s, a, 13), z = hamsi_take(s, c, 3);
    s->words[b] = parity32(hamsi_take(s, b, 0), x, z);
    s->words[d] = parity32(hamsi_take(s, d, 0), z, x << 3);
    s->words[b] = hamsi_take(s, b, 1);
    s->words[d] = hamsi_take(s, d, 7);
    s->words[a] = parity32(x, s->words[b], s->words[d]);
    s->words[c] = parity32(z, s->words[d], s->words[b] << 7);
    s->owed[a] = 5;
    s->owed[c] = 22;
}

LANE_FN void hamsi_settle(struct hamsi_state *s)
{
    UNROLL
    for (int i = 0; i < 32; i++)
        s->words[i] = hamsi_take(s, i, 0);
}

LANE_FN void hamsi_round(struct hamsi_state *s, const uint32_t *alpha, uint32_t round)
{
    // These end the round before. The last round has no need of them, as nothing reads their rows.
    if (round > 0) {
        hamsi_diffuse(s, 9, 11, 12, 14);
        hamsi_diffuse(s, 25, 26, 28, 31);
        hamsi_settle(s);
    }
    UNROLL
    for (int i = 0; i < 32; i++)
        s->words[i] ^= alpha[i] ^ (i == 1 ? round : 0);
    UNROLL
    for (int i = 0; i < 8; i++)
        hamsi_substitute(s->words + i);
    UNROLL
    for (int i = 0; i < 8; i++)
        hamsi_diffuse(s, i, 8 + (i + 1) % 8, 16 + (i + 2) % 8, 24 + (i + 3) % 8);
    hamsi_diffuse(s, 0, 2, 5, 7);
    hamsi_diffuse(s, 16, 19, 21, 22);
    hamsi_settle(s);
}

LANE_FN void hamsi_compress(u32 h[16], const u32 m[16], bool last)
{
    struct hamsi_state s = {};
    UNROLL
    for (int i = 0; i < 32; i++)
        s.words[i] = i / 2 % 2 == i / 8 % 2 ? m[i / 4 * 2 + i % 2] : h[i / 4 * 2 + i % 2];
    const uint32_t rounds = last ? 12 : 6;
    ROLLED
    for (uint32_t round = 0; round < rounds; round++)
        hamsi_round(&s, HAMSI_ALPHA[last], round);
    UNROLL
    for (int i = 0; i < 16; i++)
        h[i] ^= s.words[i + i / 8 * 8];
}

HASH_FN void hamsi512(u32 *digest, const u32 *message, size_t length)
{
    u32 h[16], m[16];
    splat_words32(h, HAMSI512_IV, 16);
    ROLLED
    for (size_t number = 0; number < block_count(length, 1, 8); number++) {
        u32 block[2];
        load_padded32(block, 2, message, length, number, 0x80);
        if (8 * number == length)
            hamsi_expand_constant(m, (uint64_t)1 << 63);
        else
            hamsi_expand(m, block);
        hamsi_compress(h, m, false);
    }
    hamsi_expand_constant(m, 8 * (uint64_t)length);
    hamsi_compress(h, m, true);
    copy_swapped32(digest, h, 16);
}
