// Stages for a single hash, with the lanes of a 128-bit vector across its own state. They stand in for the
// slowest scalar code of the X11 family, and take only what every x86-64 or ARM processor has.
#include "cpu/single.h"

#include "hash/cubehash.h"
#include "hash/jh512.h"
#include "hash/simd512.h"

LANE_FN u32 swap_lanes(u32 x, int distance)
{
    return distance == 1 ? __builtin_shufflevector(x, x, 1, 0, 3, 2)
                         : __builtin_shufflevector(x, x, 2, 3, 0, 1);
}

LANE_FN void cubehash_rounds_across(u32 x[8], int rounds)
{
    ROLLED
    for (int round = 0; round < rounds; round++) {
        UNROLL
        for (int half = 0; half < 2; half++) {
            u32 turned[4];
            UNROLL
            for (int i = 0; i < 4; i++) {
                x[4 + i] += x[i];
                turned[i] = rotl32(x[i], half ? 11 : 7);
            }
            UNROLL
            for (int i = 0; i < 4; i++) {
                x[i] = turned[i ^ (2 - half)] ^ x[4 + i];
                x[4 + i] = swap_lanes(x[4 + i], 2 - half);
            }
        }
    }
}

static void cubehash512_across(const struct stage_call *call)
{
    u32 x[8], m[6] = {[4] = {0x80}};
    memcpy(x, CUBEHASH512_IV, sizeof x);
    memcpy(m, call->digests, DIGEST_BYTES);
    for (int i = 0; i < 6; i += 2) {
        x[0] ^= m[i];
        x[1] ^= m[i + 1];
        cubehash_rounds_across(x, 16);
    }
    x[7] ^= (u32){0, 0, 0, 1};
    cubehash_rounds_across(x, 160);
    memcpy(call->digests, x, DIGEST_BYTES);
}

LANE_FN void jh_permute_across(u32 x[8])
{
    ROLLED
    for (int base = 0; base < 42; base += 7) {
        UNROLL
        for (int level = 0; level < 7; level++) {
            u32 pairs[2];
            memcpy(pairs, JH_CONSTANTS[base + level], sizeof pairs);
            jh_round(x, __builtin_shufflevector(pairs[0], pairs[1], 0, 2, 4, 6),
                     __builtin_shufflevector(pairs[0], pairs[1], 1, 3, 5, 7), level);
            UNROLL
            for (int row = 1; row < 8; row += 2)
                x[row] = level < 5 ? x[row] : swap_lanes(x[row], level - 4);
        }
    }
}

static void jh512_across(const struct stage_call *call)
{
    u32 x[8], m[8] = {[4] = {0x80}, [7] = {0, 0, 0, __builtin_bswap32(8 * DIGEST_BYTES)}};
    memcpy(x, JH512_IV, sizeof x);
    memcpy(m, call->digests, DIGEST_BYTES);
    for (const u32 *block = m; block < m + 8; block += 4) {
        UNROLL
        for (int i = 0; i < 4; i++)
            x[i] ^= block[i];
        jh_permute_across(x);
        UNROLL
        for (int i = 0; i < 4; i++)
            x[4 + i] ^= block[i];
    }
    memcpy(call->digests, x + 4, DIGEST_BYTES);
}

// Each vector has four neighbouring pairs of the transform.
LANE_FN void simd_transform_across(u32 pairs[32], const uint8_t *message)
{
    typedef uint16_t u16 __attribute__((vector_size(LANE_BYTES)));
    u32 z[8][8], y[8], factors[8];
    memset(z, 0, sizeof z);
    for (int j = 0; j <= DIGEST_BYTES; j++) {
        const u16 byte = (u16)splat32(j < DIGEST_BYTES ? message[j] : 1);
        memcpy(factors, SIMD_FACTORS_BY_BYTE[j], sizeof factors);
        UNROLL
        for (int i = 0; i < 8; i++)
            z[i][j < DIGEST_BYTES ? j % 8 : 7] += (u32)(byte * (u16)factors[i]);
    }
    for (int i = 0; i < 8; i++) {
        simd_transform8(y, z[i]);
        UNROLL
        for (int k = 0; k < 4; k++)
            pairs[8 * k + i] = simd_reduce(y[k]) + (simd_reduce(y[k + 4]) << 16);
    }
}

LANE_FN void simd_step_across(u32 s[4][2], const u32 w[2], int step)
{
    const int a = -step & 3, d = (a + 3) % 4, swap = SIMD_SWAPS[step % 7];
    UNROLL
    for (int i = 0; i < 2; i++)
        simd_step_mix(&s[a][i], s[(a + 1) % 4][i], s[(a + 2) % 4][i], &s[d][i], w[i], step);
    UNROLL
    for (int i = 0; i < 2; i++) {
        const u32 half = swap & 2 ? swap_lanes(s[a][i ^ swap / 4], 2) : s[a][i ^ swap / 4];
        s[d][i] += swap & 1 ? swap_lanes(half, 1) : half;
    }
}

static void simd_compress_across(u32 h[8], const u32 m[8], const u32 pairs[32])
{
    u32 s[4][2], w[2];
    UNROLL
    for (int i = 0; i < 8; i++)
        s[i / 2][i % 2] = h[i] ^ m[i];
    UNROLL
    for (int step = 0; step < 36; step++) {
        UNROLL
        for (int i = 0; i < 2; i++) {
            const u32 *two = &pairs[4 * SIMD_GROUPS[step / 8 % 4][step % 8] + 2 * i];
            w[i] = step >= 32
                       ? h[2 * (step - 32) + i]
                       : simd_expanded_word(__builtin_shufflevector(two[0], two[1], 0, 2, 4, 6),
                                            __builtin_shufflevector(two[0], two[1], 1, 3, 5, 7), step / 8);
        }
        simd_step_across(s, w, step);
    }
    memcpy(h, s, sizeof s);
}

static void simd512_across(const struct stage_call *call)
{
    u32 h[8], m[8] = {}, pairs[32];
    memcpy(h, SIMD512_IV, sizeof h);
    memcpy(m, call->digests, DIGEST_BYTES);
    simd_transform_across(pairs, *call->digests);
    simd_compress_across(h, m, pairs);
    memcpy(pairs, SIMD_LAST_BLOCK_OF_64, sizeof pairs);
    simd_compress_across(h, (const u32[8]){{8 * DIGEST_BYTES}}, pairs);
    memcpy(call->digests, h, DIGEST_BYTES);
}

const struct level_code CODE_single = {.stages = {[STAGE_cubehash512_64] = cubehash512_across,
                                                  [STAGE_jh512_64] = jh512_across,
                                                  [STAGE_simd512_64] = simd512_across}};
