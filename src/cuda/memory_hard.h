// Fits the memory-hard stages to a card. Their kernels have one block on each multiprocessor, as table
// kernels do.
#pragma once

#include "algo/algorithm.h"
#include "cuda/driver.h"

struct launch_shape {
    unsigned blocks, threads, shared_bytes;
};

// Each thread of the kernel has its own part, whatever the size of a batch.
struct scratch_space {
    CUdeviceptr memory;
    struct launch_shape shape;
};

// Takes as much of the free memory as keeps the card busy, or none if the algorithm needs none.
bool scratch_space_open(struct scratch_space *space, const struct algorithm *algorithm,
                        unsigned multiprocessors, unsigned shared_limit, struct error *error);
void scratch_space_close(struct scratch_space *space);

// The bytes of shared memory for a thread's Lyra2 matrix; 0 for other stages.
unsigned matrix_bytes(enum stage stage);

// How many threads of a block can keep their matrix in shared memory: whole warps, so perhaps none.
unsigned matrix_threads(enum stage stage, unsigned shared_limit);
