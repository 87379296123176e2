#include "cuda/memory_hard.h"

enum { WARP = 32 };

static unsigned whole_warps(size_t threads)
{
    return threads < TABLE_BLOCK_THREADS_MAX ? (unsigned)threads / WARP * WARP : TABLE_BLOCK_THREADS_MAX;
}

bool scratch_space_open(struct scratch_space *space, const struct algorithm *algorithm,
                        unsigned multiprocessors, unsigned shared_limit, struct error *error)
{
    const size_t bytes = algorithm_scratch_bytes(algorithm);
    size_t free_bytes, total_bytes;
    if (bytes == 0)
        return true;
    if (!DRIVER(error, cuMemGetInfo, &free_bytes, &total_bytes))
        return false;
    // The rest is left for batches, kernels and the desktop.
    const size_t room = free_bytes / 4 * 3 / bytes;
    if (room < WARP)
        return failure(
            error,
            "%s needs at least %zu MiB of free GPU memory, and there are %zu: close other programs on "
            "this card, or use --backend cpu",
            algorithm->name, (WARP * bytes / 3 * 4 >> 20) + 1, free_bytes >> 20);
    const unsigned blocks = room / WARP < multiprocessors ? (unsigned)room / WARP : multiprocessors;
    const unsigned staging = algorithm->steps[0].staging_bytes;
    const size_t staged = shared_limit / staging;
    const unsigned threads = whole_warps(room / blocks < staged ? room / blocks : staged);
    space->shape = (struct launch_shape){blocks, threads, threads * staging};
    return DRIVER(error, cuMemAlloc, &space->memory, bytes * blocks * threads);
}

void scratch_space_close(struct scratch_space *space)
{
    if (space->memory)
        driver.cuMemFree(space->memory);
}

unsigned matrix_bytes(enum stage stage)
{
    const enum stage_kind kind = STAGE_INFO[stage].kind;
    return kind == KIND_LYRA2_4 || kind == KIND_LYRA2_8 ? LYRA2_SHARED_BYTES : 0;
}

unsigned matrix_threads(enum stage stage, unsigned shared_limit)
{
    return matrix_bytes(stage) ? whole_warps(shared_limit / matrix_bytes(stage)) : 0;
}
