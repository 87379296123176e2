// Scratch rows on a GPU. Include scratch.h, not this.
//
// A thread that moved its own row would use an eighth of every request. So the warp passes rows through
// shared memory, and eight threads move each 128-byte line together. All 32 threads must take part.
#pragma once

enum { LINE_PARTS = SCRATCH_STAGING_BYTES / 16 };

// Part p of thread t's line. The XOR spreads both ways of reading over all banks.
LANE_FN uint4 *scratch_staging(u32 thread, u32 part)
{
    return (uint4 *)shared_tables + (threadIdx.x / 32 * 32 + thread) * LINE_PARTS +
           (part ^ thread % LINE_PARTS);
}

// The warp's part of the grid's memory holds row after row of its 32 threads.
LANE_FN struct scratch warp_scratch(uint64_t memory, uint32_t bytes)
{
    return {(char *)memory + (size_t)(blockIdx.x * blockDim.x + threadIdx.x / 32 * 32) * bytes, bytes};
}

LANE_FN uint4 *scratch_part(struct scratch scratch, u32 row, u32 thread, size_t words, size_t at)
{
    return (uint4 *)scratch.memory +
           ((row * 32 + thread) * (u32)(words / 4) + (u32)at / 4 + threadIdx.x % LINE_PARTS);
}

LANE_FN void scratch_write(struct scratch scratch, uint32_t row, const u32 *x, size_t words)
{
    const u32 self = threadIdx.x % 32;
    UNROLL
    for (size_t at = 0; at < words; at += 32) {
        UNROLL
        for (u32 part = 0; part < LINE_PARTS; part++) {
            const u32 *from = x + at + 4 * part;
            *scratch_staging(self, part) = make_uint4(from[0], from[1], from[2], from[3]);
        }
        __syncwarp();
        UNROLL
        for (u32 turn = 0; turn < LINE_PARTS; turn++) {
            const u32 thread = 4 * turn + self / LINE_PARTS;
            __stcg(scratch_part(scratch, row, thread, words, at),
                   *scratch_staging(thread, self % LINE_PARTS));
        }
        __syncwarp();
    }
}

LANE_FN void scratch_add(struct scratch scratch, u32 row, u32 *x, size_t words)
{
    const u32 self = threadIdx.x % 32;
    UNROLL
    for (size_t at = 0; at < words; at += 32) {
        UNROLL
        for (u32 turn = 0; turn < LINE_PARTS; turn++) {
            const u32 thread = 4 * turn + self / LINE_PARTS;
            *scratch_staging(thread, self % LINE_PARTS) =
                __ldcg(scratch_part(scratch, __shfl_sync(~0U, row, thread), thread, words, at));
        }
        __syncwarp();
        UNROLL
        for (u32 part = 0; part < LINE_PARTS; part++) {
            const uint4 read = *scratch_staging(self, part);
            u32 *to = x + at + 4 * part;
            to[0] ^= read.x, to[1] ^= read.y, to[2] ^= read.z, to[3] ^= read.w;
        }
        __syncwarp();
    }
}
