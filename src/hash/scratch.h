// Rows of scratch memory, written in order and read back where each lane's own hash says.
#pragma once

#include "hash/lane.h"

#if defined(__CUDACC__)
#include "hash/scratch_cuda.h"
#elif defined(LANE_BYTES)
enum { SCRATCH_LANES = LANE_BYTES / 4 };

// Each lane's row lies in one piece, so that reading it touches no other lane's cache lines.
LANE_FN void scratch_write(struct scratch scratch, uint32_t row, const u32 *x, size_t words)
{
    u32 *rows = (u32 *)scratch.memory + row * words;
    UNROLL
    for (size_t at = 0; at < words; at += SCRATCH_LANES) {
        u64 square[SCRATCH_LANES];
        UNROLL
        for (size_t i = 0; i < SCRATCH_LANES; i++)
            square[i] = (u64)x[at + i];
        transpose_lanes(square, 4);
        UNROLL
        for (size_t lane = 0; lane < SCRATCH_LANES; lane++)
            rows[(lane * words + at) / SCRATCH_LANES] = (u32)square[lane];
    }
}

LANE_FN void scratch_add(struct scratch scratch, u32 row, u32 *x, size_t words)
{
    const u32 *rows = scratch.memory;
    UNROLL
    for (size_t at = 0; at < words; at += SCRATCH_LANES) {
        u64 square[SCRATCH_LANES];
        UNROLL
        for (size_t lane = 0; lane < SCRATCH_LANES; lane++)
            square[lane] = (u64)rows[row[lane] * words + (lane * words + at) / SCRATCH_LANES];
        transpose_lanes(square, 4);
        UNROLL
        for (size_t i = 0; i < SCRATCH_LANES; i++)
            x[at + i] ^= (u32)square[i];
    }
}
#else
LANE_FN void scratch_write(struct scratch scratch, uint32_t row, const u32 *x, size_t words)
{
    memcpy((u32 *)scratch.memory + row * words, x, words * sizeof *x);
}

// XORs a row into x.
LANE_FN void scratch_add(struct scratch scratch, u32 row, u32 *x, size_t words)
{
    UNROLL
    for (size_t i = 0; i < words; i++)
        x[i] ^= ((const u32 *)scratch.memory)[row * words + i];
}
#endif
