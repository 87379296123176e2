// Vectors as bytes, for the functions that use tables where there is one lane. It needs AES instructions.
#pragma once

#include "hash/aes.h"

// Transposes, in each lane, the square of bytes that eight words make.
LANE_FN void transpose_bytes(u64 x[8])
{
    u64 y[8];
    copy64(y, x, 8);
    UNROLL
    for (int pass = 0; pass < 4; pass++) {
        const int bit = 4 >> pass % 3;
        UNROLL
        for (int i = 0; i < 8; i++) {
            const u64 first = y[i & ~bit], second = y[i | bit];
            if (i & bit) {
                y[i ^ bit] = zip(first, second, pass < 3 ? 1 : 8, false);
                y[i] = zip(first, second, pass < 3 ? 1 : 8, true);
            }
        }
    }
    UNROLL
    for (int i = 0; i < 8; i++)
        x[i] = y[i / 2 + i % 2 * 4];
}

LANE_FN u64 aes_sub_bytes(u64 x, uint64_t added_byte)
{
    const u64 added = splat64(0x0101010101010101 * added_byte);
#ifdef __GFNI__
    return (u64)X86(gf2p8affineinv_epi64_epi8)((native)x, (native)splat64(0xf1e3c78f1f3e7cf8), 0x63) ^ added;
#else
    return aes_instruction(shuffle_bytes(x, AES_UNSHIFT[0], AES_UNSHIFT[1]), added, true);
#endif
}

// Each byte, which must be below 16, picks an entry.
LANE_FN u64 look_up_nibbles(const uint64_t table[2], u64 x)
{
    return pick_bytes(load_block(table), x);
}

#ifdef __AVX512VBMI__
LANE_FN u64 look_up_bytes(const uint8_t table[256], u64 x)
{
    native halves[2];
    UNROLL
    for (int i = 0; i < 2; i++)
        halves[i] = _mm512_permutex2var_epi8(_mm512_loadu_si512(table + 128 * i), (native)x,
                                             _mm512_loadu_si512(table + 128 * i + 64));
    return (u64)_mm512_mask_blend_epi8(_mm512_movepi8_mask((native)x), halves[0], halves[1]);
}

// Multiplies each byte by a matrix of bits, whose top byte is the row that gives bit 0.
LANE_FN u64 transform_bytes(uint64_t matrix, u64 x)
{
    return (u64)_mm512_gf2p8affine_epi64_epi8((native)x, (native)splat64(matrix), 0);
}
#endif
