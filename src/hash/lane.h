// The words that every primitive is written over, in the common subset of C23 and CUDA.
//
// A word holds the same variable of several independent hashes, one in each lane. With LANE_BYTES set to
// 16, 32 or 64, words are vectors of that size; in scalar code and on a GPU they have one lane.
//
// A primitive is a function f(digest, message, length). Both arrays hold the bytes as they lie in memory,
// read as little-endian words, and the rest of a message's last word is zero. Everything is inlined, so a
// constant length folds the padding away, and what the caller does not read is not computed.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __CUDACC__
#define LANE_FN static __device__ __forceinline__
#define CONSTANTS static __constant__ const  // all threads read the same entry
#define LOOKUP_TABLE static __device__ const // copied to shared memory before use
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define UNROLL_ON_GPU UNROLL // registers cannot be indexed at run time
#define SHARED_FN static __device__ __noinline__
#else
#define CONSTANTS static const
#define LOOKUP_TABLE static const
#define ROLLED _Pragma("GCC unroll 1")
#define UNROLL_ON_GPU
#define SHARED_FN static __attribute__((noinline, unused)) // one copy serves every caller
#ifdef LANE_COMPACT                                        // sanitizers take minutes over unrolled code
#define LANE_FN static inline
#define UNROLL
#else
#define LANE_FN static inline __attribute__((always_inline))
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" // a loop may have no fixed count in a shared copy
#define UNROLL _Pragma("unroll")
#else
#define UNROLL _Pragma("GCC unroll 128")
#endif
#endif
#endif

#ifdef __CUDACC__
#define ROLLED_ON_GPU ROLLED
#define TWICE_ON_GPU _Pragma("unroll 2")
#else
#define ROLLED_ON_GPU UNROLL
#define TWICE_ON_GPU ROLLED
#endif

// A joined kernel has no table kernel beside it, to share the instruction cache and the multiplier pipe with.
#ifdef IS_JOINED
enum { RUNS_ALONE = 1 };
#define ROLLED_UNLESS_JOINED UNROLL
#else
enum { RUNS_ALONE = 0 };
#define ROLLED_UNLESS_JOINED ROLLED
#endif

// A primitive's entry point, and its loop over a message's blocks. Where speed matters most, each length gets
// its own copy; elsewhere one copy takes any length, which keeps the build short.
#if (defined(__CUDACC__) && !defined(KIND_IS_MIXED)) || LANE_BYTES >= 32
enum { LENGTH_IS_CONSTANT = 1 };
#define UNROLL_BLOCKS UNROLL
#define HASH_FN LANE_FN
#else
enum { LENGTH_IS_CONSTANT = 0 };
#define UNROLL_BLOCKS ROLLED
#define HASH_FN SHARED_FN
#endif

#include "hash/sizes.h"
#include "hash_tables.h"

#ifdef LANE_BYTES
#include "hash/lane_vector.h"
#else
#include "hash/lane_scalar.h"
#endif

enum { LANES32 = sizeof(u32) / 4 };

LANE_FN u32 splat32(uint32_t x)
{
    const u32 zero = {};
    return zero + x;
}

LANE_FN u64 splat64(uint64_t x)
{
    const u64 zero = {};
    return zero + x;
}

LANE_FN u32 rotr32(u32 x, int n)
{
    return rotl32(x, (32 - n) & 31);
}

LANE_FN u64 rotr64(u64 x, int n)
{
    return rotl64(x, (64 - n) & 63);
}

// An expression in A, B and C as one instruction, where there is one for any function of three words.
// Compilers that are left to find such instructions take a third more for an S-box.
#ifdef TERNARY_LOGIC
#define GATE(expression, a, b, c)                      \
    ({                                                 \
        const u32 a_ = (a), b_ = (b), c_ = (c);        \
        enum { A = 0xf0, B = 0xcc, C = 0xaa };         \
        TERNARY_LOGIC(a_, b_, c_, 255 & (expression)); \
    })
#else
#define GATE(expression, a, b, c)            \
    ({                                       \
        const u32 A = (a), B = (b), C = (c); \
        (expression);                        \
    })
#endif

LANE_FN u32 parity32(u32 a, u32 b, u32 c)
{
    return GATE(A ^ B ^ C, a, b, c);
}

// Only a GPU gains by these: see lane_cuda.h.
#ifndef __CUDACC__
LANE_FN u32 add32(u32 a, u32 b)
{
    return a + b;
}

LANE_FN u64 add64(u64 a, u64 b)
{
    return a + b;
}

LANE_FN u64 xor_afresh(u64 x, uint64_t constant)
{
    return x ^ constant;
}

LANE_FN u64 parity64(u64 a, u64 b, u64 c)
{
    return a ^ b ^ c;
}

LANE_FN u32 rotl32_aside(u32 x, int n)
{
    return rotl32(x, n);
}

LANE_FN u64 rotl64_aside(u64 x, int n)
{
    return rotl64(x, n);
}
#endif

LANE_FN u32 rotl32_aside_if(bool aside, u32 x, int n)
{
    return aside ? rotl32_aside(x, n) : rotl32(x, n);
}

// Keeps nvcc from regrouping the sums around x. It would give an add32() a constant to add, and then keeps
// the factor of them all in an ordinary register, which costs a fifth of SHA-256's speed.
LANE_FN u32 sealed32(u32 x)
{
#ifdef __CUDACC__
    asm("" : "+r"(x));
#endif
    return x;
}

LANE_FN u32 choose32(u32 mask, u32 if_set, u32 if_clear)
{
    return ((if_set ^ if_clear) & mask) ^ if_clear;
}

LANE_FN u32 majority32(u32 a, u32 b, u32 c)
{
    return choose32(a ^ b, c, b);
}

LANE_FN u64 choose64(u64 mask, u64 if_set, u64 if_clear)
{
    return ((if_set ^ if_clear) & mask) ^ if_clear;
}

LANE_FN void copy32(u32 *to, const u32 *from, size_t count)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        to[i] = from[i];
}

LANE_FN void copy64(u64 *to, const u64 *from, size_t count)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        to[i] = from[i];
}

LANE_FN void copy_swapped32(u32 *to, const u32 *from, size_t count)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        to[i] = bswap32(from[i]);
}

LANE_FN void copy_swapped64(u64 *to, const u64 *from, size_t count)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        to[i] = bswap64(from[i]);
}

LANE_FN void splat_words32(u32 *to, const uint32_t *from, size_t count)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        to[i] = splat32(from[i]);
}

LANE_FN void splat_words64(u64 *to, const uint64_t *from, size_t count)
{
    UNROLL
    for (size_t i = 0; i < count; i++)
        to[i] = splat64(from[i]);
}

// Small tables are written as numbers of 16 hex digits, which count from the left.
LANE_FN int hex_digit(uint64_t digits, int index)
{
    return (int)(digits >> (60 - 4 * index) & 15);
}

// Word `index` of a message that goes on with the byte `marker` and then zeros.
LANE_FN u32 padded32(const u32 *message, size_t length, size_t index, uint32_t marker)
{
    const u32 word = 4 * index < length ? message[index] : splat32(0);
    if (length < 4 * index)
        return word;
    return length < 4 * index + 4 ? word | marker << 8 * (length % 4) : word;
}

LANE_FN u64 padded64(const u64 *message, size_t length, size_t index, uint64_t marker)
{
    const u64 word = 8 * index < length ? message[index] : splat64(0);
    if (length < 8 * index)
        return word;
    return length < 8 * index + 8 ? word | marker << 8 * (length % 8) : word;
}

// Block `number` of such a message.
LANE_FN void load_padded32(u32 *m, size_t words, const u32 *message, size_t length, size_t number,
                           uint32_t marker)
{
    UNROLL
    for (size_t i = 0; i < words; i++)
        m[i] = padded32(message, length, words * number + i, marker);
}

LANE_FN void load_padded64(u64 *m, size_t words, const u64 *message, size_t length, size_t number,
                           uint64_t marker)
{
    UNROLL
    for (size_t i = 0; i < words; i++)
        m[i] = padded64(message, length, words * number + i, marker);
}

// The length for a stage of so many bytes. That of a short digest is said as a choice of constants, from
// which compilers see its bounds and fold nearly as much as for one.
LANE_FN size_t input_length(size_t stage_bytes, uint32_t short_bytes)
{
    if (stage_bytes != SHORT_BYTES)
        return stage_bytes;
    return short_bytes == 20 ? 20 : short_bytes == 24 ? 24 : SHORT_BYTES;
}

// How many blocks a message takes with at least `padding` bytes after it.
LANE_FN size_t block_count(size_t length, size_t padding, size_t block_bytes)
{
    // Compilers do not find out for themselves that every short digest may take the same number.
    const size_t spare = padding + block_bytes - 1, most = (SHORT_BYTES + spare) / block_bytes;
    if (length <= SHORT_BYTES && (1 + spare) / block_bytes == most)
        return length ? most : spare / block_bytes;
    return (length + spare) / block_bytes;
}

// The word in a row of the 4 by 4 state that BLAKE's and ChaCha's function number `g` works on: first come
// the columns, then the diagonals.
LANE_FN int quarter_word(int g, int row)
{
    return 4 * row + (g + g / 4 * row) % 4;
}

// The counter of BLAKE, ECHO and SHAvite: message bits so far, but 0 in a block of padding alone.
LANE_FN uint64_t bits_counted(size_t length, size_t number, size_t block_bytes)
{
    const size_t start = number * block_bytes;
    return start >= length ? 0 : 8 * (uint64_t)(length - start < block_bytes ? length : start + block_bytes);
}

// The message's length in bits, the low word first.
LANE_FN void put_bit_length(u32 words[2], size_t length)
{
    words[0] = splat32((uint32_t)length << 3);
    words[1] = splat32((uint32_t)((uint64_t)length >> 29));
}

// A block of 64 bytes under MD4's padding.
LANE_FN void load_md_block(u32 m[16], const u32 *message, size_t length, size_t number)
{
    load_padded32(m, 16, message, length, number, 0x80);
    if (number == block_count(length, 9, 64) - 1)
        put_bit_length(m + 14, length);
}
