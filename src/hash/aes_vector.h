// Blocks in vectors, with the processor's AES instructions. Include aes.h, not this.
#pragma once

typedef u64 block;

LANE_FN block splat_block(uint64_t low, uint64_t high)
{
    return (block){EACH_BLOCK(low, high)};
}

LANE_FN block xor2(block a, block b)
{
    return a ^ b;
}

LANE_FN block shift_one_word(block low, block high)
{
    return (block)X86(alignr_epi8)((native)high, (native)low, 4);
}

LANE_FN block twice(block x)
{
#ifdef __GFNI__
    return (block)X86(gf2p8mul_epi8)((native)x, X86(set1_epi8)(2));
#else
    return (block)X86(add_epi8)((native)x, (native)x) ^ (block)(((i8)x < 0) & 0x1b);
#endif
}

LANE_FN block aes_instruction(block x, block key, bool last)
{
#if LANE_BYTES == 16
    return (block)(last ? _mm_aesenclast_si128((native)x, (native)key)
                        : _mm_aesenc_si128((native)x, (native)key));
#elif defined(__VAES__)
    return (block)(last ? X86(aesenclast_epi128)((native)x, (native)key)
                        : X86(aesenc_epi128)((native)x, (native)key));
#else
    __m128i halves[2] = {_mm256_castsi256_si128((native)x), _mm256_extracti128_si256((native)x, 1)};
    const __m128i keys[2] = {_mm256_castsi256_si128((native)key), _mm256_extracti128_si256((native)key, 1)};
    UNROLL
    for (int i = 0; i < 2; i++)
        halves[i] = last ? _mm_aesenclast_si128(halves[i], keys[i]) : _mm_aesenc_si128(halves[i], keys[i]);
    return (block)_mm256_set_m128i(halves[1], halves[0]);
#endif
}

LANE_FN block aes_round(block x, block key)
{
    return aes_instruction(x, key, false);
}

LANE_FN block aes_round_foldable(block x, block key)
{
    return aes_round(x, key);
}
