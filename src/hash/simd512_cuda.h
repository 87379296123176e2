// SIMD-512's transform of a 64-byte message as a matrix product on the tensor cores, which takes a third of
// the instructions. A whole warp must call it together. Include simd512.h, not this.
#pragma once

// Each four neighbouring threads hold a matrix of 4 by 4, a row each.
LANE_FN void transpose_among_four(uint4 row[4])
{
    __shared__ uint4 exchange[4][ARITHMETIC_BLOCK_THREADS];
    const u32 me = threadIdx.x;
    UNROLL
    for (u32 i = 0; i < 4; i++)
        exchange[i][me ^ i] = row[i];
    __syncwarp();
    UNROLL
    for (u32 i = 0; i < 4; i++)
        row[i] = exchange[me % 4][me ^ i];
    __syncwarp();
}

// For 16 messages and 8 columns of 32 factors; the layout is that of PTX's mma.m16n8k32.
LANE_FN uint4 multiply_add(uint4 bytes, u32 first_factors, u32 second_factors, uint4 sums)
{
    uint4 y;
    asm("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
        "{%10, %11, %12, %13};"
        : "=r"(y.x), "=r"(y.y), "=r"(y.z), "=r"(y.w)
        : "r"(bytes.x), "r"(bytes.y), "r"(bytes.z), "r"(bytes.w), "r"(first_factors), "r"(second_factors),
          "r"(sums.x), "r"(sums.y), "r"(sums.z), "r"(sums.w));
    return y;
}

// A thread has a quarter of two messages, word by word in turn, and gets two columns for each.
LANE_FN uint4 simd_product(const uint4 bytes[2], uint4 factors, uint4 sums)
{
    return multiply_add(bytes[1], factors.z, factors.w, multiply_add(bytes[0], factors.x, factors.y, sums));
}

// The addition settles the words in the registers that the products need, once for all of them.
LANE_FN void simd_share_messages(uint4 bytes[4], const u32 m[16])
{
    u32 quarters[4][4];
    copy32(quarters[0], m, 16);
    transpose_among_four((uint4 *)quarters);
    UNROLL
    for (int i = 0; i < 16; i++)
        ((u32 *)bytes)[i] = add32(quarters[i / 8 * 2 + i % 2][i / 2 % 4], 0);
}

// Two numbers below 2^23, modulo 257. Read as floats, they are divided by a multiplication that rounds down.
LANE_FN u32 simd_reduce_pair(u32 low, u32 high)
{
    const float reciprocal = 0x0.ff0100p-8F;
    const u32 low_quotient = __float_as_uint(__fmul_rz(__uint_as_float(low), reciprocal));
    const u32 high_quotient = __float_as_uint(__fmul_rz(__uint_as_float(high), reciprocal));
    return shift_add32(high, 16, low) + low_quotient * -257U + high_quotient * (-257U << 16);
}

// The factors are stored less one, to fit a byte, so the sum of the message's bytes is added back. That
// leaves nothing to do for byte 0, and a one in its place brings in the transform's constant term.
LANE_FN void simd_transform_short(u32 pairs[128], const u32 m[16])
{
    const u32 ones = 0x01010101, first_to_one = threadIdx.x % 4 ? 0x3210 : 0x3214;
    uint4 bytes[4], offsets[2];
    simd_share_messages(bytes, m);
    UNROLL
    for (int i = 0; i < 2; i++) {
        offsets[i] = simd_product(bytes + 2 * i, {ones, ones, ones, ones}, {129, 129, 129, 129});
        bytes[2 * i].x = __byte_perm(bytes[2 * i].x, 1, first_to_one);
        bytes[2 * i].y = __byte_perm(bytes[2 * i].y, 1, first_to_one);
    }
    UNROLL
    for (int group = 0; group < 8; group++) {
        u32 found[4][4];
        UNROLL
        for (int i = 0; i < 8; i++) {
            const uint4 factors = ((const uint4 *)SIMD_MATRIX[4 * group + i / 2])[threadIdx.x % 32];
            const uint4 y = simd_product(bytes + i % 2 * 2, factors, offsets[i % 2]);
            found[i % 2 * 2][i / 2] = simd_reduce_pair(y.x, y.y);
            found[i % 2 * 2 + 1][i / 2] = simd_reduce_pair(y.z, y.w);
        }
        transpose_among_four((uint4 *)found);
        copy32(pairs + 16 * group, found[0], 16);
    }
}
