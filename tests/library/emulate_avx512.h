// Included ahead of src/cpu/stages.c, this builds the AVX-512 level for a processor that has only AVX2 and
// AES, so that its results can be checked anywhere. SIMDe supplies all but the instructions at the end.
#pragma once
#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <immintrin.h>
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>

#define __AVX512F__ 1
#define __AVX512VBMI__ 1
#define __AVX512VNNI__ 1
#define __GFNI__ 1
#define __VAES__ 1

union emulated_blocks {
    simde__m512i whole;
    __m128i blocks[4];
};

// The expression gives block i_ from the blocks x_[] of a and y_[] of b.
#define BY_BLOCKS(a, b, expression)                                     \
    ({                                                                  \
        const union emulated_blocks a_blocks = {(a)}, b_blocks = {(b)}; \
        const __m128i *x_ = a_blocks.blocks, *y_ = b_blocks.blocks;     \
        union emulated_blocks result;                                   \
        for (int i_ = 0; i_ < 4; i_++)                                  \
            result.blocks[i_] = (expression);                           \
        result.whole;                                                   \
    })

#undef _mm512_alignr_epi8
#undef _mm512_shuffle_i64x2
#define _mm512_alignr_epi8(a, b, n) BY_BLOCKS(a, b, _mm_alignr_epi8(x_[i_], y_[i_], n))
#define _mm512_shuffle_i64x2(a, b, n) BY_BLOCKS(a, b, (i_ < 2 ? x_ : y_)[(n) >> 2 * i_ & 3])
#define _mm512_aesenc_epi128(a, b) BY_BLOCKS(a, b, _mm_aesenc_si128(x_[i_], y_[i_]))
#define _mm512_aesenclast_epi128(a, b) BY_BLOCKS(a, b, _mm_aesenclast_si128(x_[i_], y_[i_]))
