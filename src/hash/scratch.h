// Rows of scratch memory, written in order and read back where each lane's own hash says.
#pragma once

#include "hash/lane.h"

#if defined(__CUDACC__)
#include "hash/scratch_cuda.h"
#elif defined(LANE_BYTES)
// Each lane's row lies in one piece, so that reading it touches no other lane's cache lines.
LANE_FN void scratch_write(struct scratch scratch, uint32_t row, const u32 *x, size_t words)
{
    u32 *rows = (u32 *)scratch.memory + row * words;
    UNROLL
    for (size_t at = 0; at < words; at += LANES32) {
        u32 square[LANES32];
        copy32(square, x + at, LANES32);
        transpose32(square);
        UNROLL
        for (size_t lane = 0; lane < LANES32; lane++)
            rows[(lane * words + at) / LANES32] = square[lane];
    }
}

LANE_FN void scratch_add(struct scratch scratch, u32 row, u32 *x, size_t words)
{
    const u32 *rows = scratch.memory;
    UNROLL
    for (size_t at = 0; at < words; at += LANES32) {
        u32 square[LANES32];
        UNROLL
        for (size_t lane = 0; lane < LANES32; lane++)
            square[lane] = rows[row[lane] * words + (lane * words + at) / LANES32];
        transpose32(square);
        UNROLL
        for (size_t i = 0; i < LANES32; i++)
            x[at + i] ^= square[i];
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
