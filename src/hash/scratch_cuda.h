// Scratch rows on a GPU. Include scratch.h, not this.
//
// A thread that moved its own row would use an eighth of every request. So the warp passes rows through
// shared memory, and moves each in parts of 16 bytes, a thread to a part. All 32 threads must take part.
#pragma once

// The warp's share of the block's shared memory.
LANE_FN uint4 *warp_staging()
{
    u32 bytes;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
    return (uint4 *)shared_tables + threadIdx.x / 32 * 2 * (bytes / blockDim.x);
}

// A spare part after each row spreads both ways of reading over all banks.
LANE_FN uint4 *staged_row(u32 thread, u32 parts)
{
    return warp_staging() + thread * (parts + 1);
}

// The warp's part of the grid's memory holds row after row of its 32 threads.
LANE_FN struct scratch warp_scratch(uint64_t memory, uint32_t bytes)
{
    return {(char *)memory + (size_t)(blockIdx.x * blockDim.x + threadIdx.x / 32 * 32) * bytes, bytes};
}

// Where it can, without holding registers meanwhile. finish_fetching() waits for it.
LANE_FN void fetch_part(uint4 *shared, const uint4 *global)
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"((u32)__cvta_generic_to_shared(shared)),
                 "l"(global)
                 : "memory");
#else
    *shared = __ldcg(global);
#endif
}

LANE_FN void finish_fetching()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
    __syncwarp();
}

LANE_FN void scratch_write(struct scratch scratch, uint32_t row, const u32 *x, size_t words)
{
    const u32 self = threadIdx.x % 32, parts = words / 4, rows_at_once = 32 / parts;
    UNROLL
    for (u32 part = 0; part < parts; part++, x += 4)
        staged_row(self, parts)[part] = make_uint4(x[0], x[1], x[2], x[3]);
    __syncwarp();
    const uint4 *from = staged_row(self / parts, parts) + self % parts;
    uint4 *to = (uint4 *)scratch.memory + (row * 32 * parts + self);
    UNROLL
    for (u32 turn = 0; turn < parts; turn++)
        __stcg(to + 32 * turn, from[turn * rows_at_once * (parts + 1)]);
    __syncwarp();
}

LANE_FN void scratch_add(struct scratch scratch, u32 row, u32 *x, size_t words)
{
    const u32 self = threadIdx.x % 32, parts = words / 4, rows_at_once = 32 / parts;
    const uint4 *from = (const uint4 *)scratch.memory + self;
    uint4 *to = staged_row(self / parts, parts) + self % parts;
    UNROLL
    for (u32 turn = 0; turn < parts; turn++) {
        const u32 wanted = __shfl_sync(~0U, row, turn * rows_at_once + self / parts);
        fetch_part(to + turn * rows_at_once * (parts + 1), from + wanted * 32 * parts + 32 * turn);
    }
    finish_fetching();
    UNROLL
    for (u32 part = 0; part < parts; part++, x += 4) {
        const uint4 read = staged_row(self, parts)[part];
        x[0] ^= read.x, x[1] ^= read.y, x[2] ^= read.z, x[3] ^= read.w;
    }
    __syncwarp();
}
