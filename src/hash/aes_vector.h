// Blocks in vectors, with the processor's AES instructions. Include aes.h, not this.
#pragma once

typedef u64 block;

// The shuffle that undoes the ShiftRows of an AES instruction, in two halves.
CONSTANTS uint64_t AES_UNSHIFT[2] = {0x0b0e0104070a0d00, 0x0306090c0f020508};

LANE_FN block splat_block(uint64_t low, uint64_t high)
{
    return (block){EACH_BLOCK(low, high)};
}

// The same 16 bytes in every block.
LANE_FN block load_block(const uint64_t halves[2])
{
#if LANE_BYTES == 16
    return splat_block(halves[0], halves[1]);
#elif LANE_BYTES == 32
    return (block)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)halves));
#else
    return (block)_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)halves));
#endif
}

LANE_FN block xor2(block a, block b)
{
    return a ^ b;
}

LANE_FN block shift_one_word(block low, block high)
{
#ifdef __aarch64__
    return (block)vextq_u32((u32)low, (u32)high, 1);
#else
    return (block)X86(alignr_epi8)((native)high, (native)low, 4);
#endif
}

// Multiplies each byte by 2 in the field whose polynomial ends in `reduction`.
LANE_FN block twice_modulo(block x, int8_t reduction)
{
    return (block)((u8)x + (u8)x) ^ (block)((i8)((i8)x < 0) & reduction);
}

LANE_FN block twice(block x)
{
#ifdef __GFNI__
    return (block)X86(gf2p8mul_epi8)((native)x, X86(set1_epi8)(2));
#else
    return twice_modulo(x, 0x1b);
#endif
}

// Twice x, with TWICE_ERROR added to every byte. That saves an instruction where the caller can cancel it.
#if defined(__GFNI__) || defined(__aarch64__)
enum { TWICE_ERROR = 0 };
#define twice_with_error twice
#else
enum { TWICE_ERROR = 0x1b };

// The shuffle gives zero for a byte whose top bit is set.
LANE_FN block twice_with_error(block x)
{
    return (block)((u8)x + (u8)x) ^ pick_bytes(splat64(0x1b1b1b1b1b1b1b1b), x);
}
#endif

LANE_FN block twice_plus(block x, block y)
{
    return twice(x) ^ y;
}

LANE_FN block aes_instruction(block x, block key, bool last)
{
#if defined(__aarch64__)
    const uint8x16_t substituted = vaeseq_u8((uint8x16_t)x, (uint8x16_t){});
    return (block)(last ? substituted : vaesmcq_u8(substituted)) ^ key;
#elif LANE_BYTES == 16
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
