// Words as GCC and Clang vectors of LANE_BYTES. Include lane.h, not this.
#pragma once

typedef uint32_t u32 __attribute__((vector_size(LANE_BYTES)));
typedef uint64_t u64 __attribute__((vector_size(LANE_BYTES)));
typedef uint8_t u8 __attribute__((vector_size(LANE_BYTES)));
typedef int8_t i8 __attribute__((vector_size(LANE_BYTES)));

// Shuffles stay inside 16-byte blocks, where every level has them in one instruction.
#if LANE_BYTES == 16
#define EACH_BLOCK(...) __VA_ARGS__
#define X86(name) _mm_##name
typedef long long native __attribute__((vector_size(16)));
#elif LANE_BYTES == 32
#define EACH_BLOCK(...) __VA_ARGS__, __VA_ARGS__
#define X86(name) _mm256_##name
typedef long long native __attribute__((vector_size(32)));
#else
#define EACH_BLOCK(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define X86(name) _mm512_##name
typedef long long native __attribute__((vector_size(64)));
#endif

#ifdef __aarch64__
#include <arm_neon.h>
#else
#include <immintrin.h>
#endif

#if defined(__SSSE3__) || defined(__aarch64__)
#define LANE_HAS_SHUFFLE
#endif
#if defined(__AES__) || defined(__ARM_FEATURE_CRYPTO)
#define LANE_HAS_AES
#endif

#ifdef __AVX512F__
#define TERNARY_LOGIC(a, b, c, table) \
    (u32) X86(ternarylogic_epi32)((native)(a), (native)(b), (native)(c), table)
#endif

// Interleaves the units, of 1, 2, 4 or 8 bytes, of the low or high halves of each block.
LANE_FN u64 zip(u64 a, u64 b, size_t unit, bool high)
{
#ifdef __aarch64__
#define ZIP(bits, type) (u64)(high ? vzip2q_u##bits((type)a, (type)b) : vzip1q_u##bits((type)a, (type)b))
    return unit == 1   ? ZIP(8, uint8x16_t)
           : unit == 2 ? ZIP(16, uint16x8_t)
           : unit == 4 ? ZIP(32, uint32x4_t)
                       : ZIP(64, uint64x2_t);
#else
    const native x = (native)a, y = (native)b;
    if (unit == 1)
        return (u64)(high ? X86(unpackhi_epi8)(x, y) : X86(unpacklo_epi8)(x, y));
    if (unit == 2)
        return (u64)(high ? X86(unpackhi_epi16)(x, y) : X86(unpacklo_epi16)(x, y));
    if (unit == 4)
        return (u64)(high ? X86(unpackhi_epi32)(x, y) : X86(unpacklo_epi32)(x, y));
    return (u64)(high ? X86(unpackhi_epi64)(x, y) : X86(unpacklo_epi64)(x, y));
#endif
}

// Transposes, block by block, a square of 16 / unit vectors.
LANE_FN void transpose(u64 *rows, size_t unit)
{
    const size_t count = 16 / unit;
    UNROLL
    for (int pass = 0; pass < __builtin_ctzl(count); pass++) {
        u64 zipped[8];
        UNROLL
        for (size_t i = 0; i < count; i++)
            zipped[i] = zip(rows[i / 2], rows[(i + count) / 2], unit, i % 2);
        UNROLL
        for (size_t i = 0; i < count; i++)
            rows[i] = zipped[i];
    }
}

// Transposes a square of whole vectors, so that each holds one lane's units, or back.
LANE_FN void transpose_lanes(u64 *rows, size_t unit)
{
    const size_t side = 16 / unit, count = LANE_BYTES / unit;
    UNROLL
    for (size_t i = 0; i < count; i += side)
        transpose(rows + i, unit);
#if LANE_BYTES > 16
    UNROLL
    for (int pass = 0; pass < LANE_BYTES / 32; pass++) {
        u64 moved[16];
        UNROLL
        for (size_t i = 0; i < count / 2; i++) {
            const u64 a = rows[i / side * 2 * side + i % side],
                      b = rows[(i / side * 2 + 1) * side + i % side];
#if LANE_BYTES == 32
            moved[i] = (u64)_mm256_permute2x128_si256((native)a, (native)b, 0x20);
            moved[i + count / 2] = (u64)_mm256_permute2x128_si256((native)a, (native)b, 0x31);
#else
            moved[i] = (u64)_mm512_shuffle_i64x2((native)a, (native)b, 0x88);
            moved[i + count / 2] = (u64)_mm512_shuffle_i64x2((native)a, (native)b, 0xdd);
#endif
        }
        UNROLL
        for (size_t i = 0; i < count; i++)
            rows[i] = moved[i];
    }
#endif
}

LANE_FN void transpose32(u32 *rows)
{
    u64 square[LANE_BYTES / 4];
    UNROLL
    for (size_t i = 0; i < LANE_BYTES / 4; i++)
        square[i] = (u64)rows[i];
    transpose_lanes(square, 4);
    UNROLL
    for (size_t i = 0; i < LANE_BYTES / 4; i++)
        rows[i] = (u32)square[i];
}

#ifdef LANE_HAS_SHUFFLE
// Each byte of `places`, which must be below 16, picks a byte of the same block of x.
LANE_FN u64 pick_bytes(u64 x, u64 places)
{
#ifdef __aarch64__
    return (u64)vqtbl1q_u8((uint8x16_t)x, (uint8x16_t)places);
#else
    return (u64)X86(shuffle_epi8)((native)x, (native)places);
#endif
}

// Byte i of each block comes from the byte that byte i of low:high names.
LANE_FN u64 shuffle_bytes(u64 x, uint64_t low, uint64_t high)
{
    return pick_bytes(x, (u64){EACH_BLOCK(low, high)});
}

// The same order in both halves of each block.
LANE_FN u64 shuffle_words(u64 x, uint64_t order)
{
    return shuffle_bytes(x, order, order + 0x0808080808080808);
}
#endif

LANE_FN u32 rotl32(u32 x, int n)
{
#if defined(LANE_HAS_SHUFFLE) && !defined(__AVX512F__)
    if (__builtin_constant_p(n) && n % 8 == 0 && n)
        return (u32)shuffle_words((u64)x, (0x0302010003020100U >> (32 - n) & 0xffffffff) * 0x100000001 +
                                              0x0404040400000000);
#endif
    return x << n | x >> (-n & 31);
}

LANE_FN u64 rotl64(u64 x, int n)
{
#if defined(LANE_HAS_SHUFFLE) && !defined(__AVX512F__)
    if (__builtin_constant_p(n) && n % 8 == 0 && n)
        return shuffle_words(x, 0x0706050403020100U << n | 0x0706050403020100U >> (64 - n));
#endif
#ifndef __AVX512F__
    if (__builtin_constant_p(n) && n == 1) // more ports can add than shift
        return (x + x) | x >> 63;
#endif
    return x << n | x >> (-n & 63);
}

LANE_FN u32 rotr32_by(u32 x, u32 n)
{
#ifdef __AVX512F__
    return (u32)X86(rorv_epi32)((native)x, (native)n);
#else
    return x >> (n & 31) | x << (-n & 31);
#endif
}

LANE_FN u32 swap_byte_pairs(u32 x)
{
#ifdef LANE_HAS_SHUFFLE
    return (u32)shuffle_words((u64)x, 0x0607040502030001);
#else
    return (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff);
#endif
}

LANE_FN u32 bswap32(u32 x)
{
#ifdef LANE_HAS_SHUFFLE
    return (u32)shuffle_words((u64)x, 0x0405060700010203);
#else
    return rotl32(swap_byte_pairs(x), 16);
#endif
}

LANE_FN u64 bswap64(u64 x)
{
#ifdef LANE_HAS_SHUFFLE
    return shuffle_words(x, 0x0001020304050607);
#else
    return rotl64((u64)bswap32((u32)x), 32);
#endif
}

LANE_FN u32 dot4(u32 bytes, uint32_t factors, u32 sum)
{
    const native all = (native)((u32){} + factors);
#if defined(__aarch64__)
    const int16x8_t even = (int16x8_t)all << 8 >> 8, odd = (int16x8_t)all >> 8;
    const int32x4_t half = vpadalq_s16((int32x4_t)sum, (int16x8_t)(bytes & 0x00ff00ff) * even);
    return (u32)vpadalq_s16(half, (int16x8_t)(bytes >> 8 & 0x00ff00ff) * odd);
#elif defined(__AVX512VNNI__)
    return (u32)X86(dpbusd_epi32)((native)sum, (native)bytes, all);
#else
    const native even = X86(srai_epi16)(X86(slli_epi16)(all, 8), 8), odd = X86(srai_epi16)(all, 8);
    return sum + (u32)X86(madd_epi16)((native)(bytes & 0x00ff00ff), even) +
           (u32)X86(madd_epi16)(X86(srli_epi16)((native)bytes, 8), odd);
#endif
}
