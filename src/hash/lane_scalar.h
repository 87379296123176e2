// Words of one lane: the scalar reference, and a GPU thread. Include lane.h, not this.
#pragma once

typedef uint32_t u32;
typedef uint64_t u64;

LANE_FN u32 low_half(u64 x)
{
    return (u32)x;
}

LANE_FN u32 high_half(u64 x)
{
    return (u32)(x >> 32);
}

LANE_FN u32 rotl32(u32 x, int n)
{
    return x << n | x >> (-n & 31);
}

#ifdef __CUDACC__
#include "hash/lane_cuda.h"
#else

LANE_FN u64 join_halves(u32 low, u32 high)
{
    return (u64)high << 32 | low;
}

LANE_FN u64 rotl64(u64 x, int n)
{
    return x << n | x >> (-n & 63);
}

// By the low five bits of each lane's own count.
LANE_FN u32 rotr32_by(u32 x, u32 n)
{
    return x >> (n & 31) | x << (-n & 31);
}

LANE_FN u32 bswap32(u32 x)
{
    return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

LANE_FN u32 swap_byte_pairs(u32 x)
{
    return rotl32(bswap32(x), 16);
}

// The sum, plus four unsigned bytes times four signed ones.
LANE_FN u32 dot4(u32 bytes, uint32_t factors, u32 sum)
{
    UNROLL
    for (int shift = 0; shift < 32; shift += 8)
        sum += (u32)((uint8_t)(bytes >> shift) * (int8_t)(factors >> shift));
    return sum;
}

#endif

LANE_FN u64 bswap64(u64 x)
{
    return join_halves(bswap32(high_half(x)), bswap32(low_half(x)));
}
