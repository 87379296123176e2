// Loads the stages' kernels on a GPU as plans come to need them, and launches them.
#pragma once

#include "cuda/arguments.h"
#include "cuda/driver.h"
#include "cuda/images.h"
#include "cuda/memory_hard.h"

// The threads of a table kernel's block, by the size of its tables' entries. The fewer it has, the more room
// is left for arithmetic kernels beside it. Narrow lookups are quicker, so it takes more to keep them going.
struct table_threads {
    unsigned narrow, wide;
};

static const struct table_threads MOST_TABLE_THREADS = {TABLE_BLOCK_THREADS_MAX, TABLE_BLOCK_THREADS_MAX};

struct kernels {
    unsigned multiprocessors;
    unsigned most_tables, shared_limit;
    struct scratch_space scratch;
    struct table_threads table_threads;
    struct loaded_stage {
        const struct kernel_image *image;
        CUmodule module;
        int block_threads; // of a stage without tables
        CUfunction functions[ROLE_COUNT];
    } stages[STAGE_COUNT];
};

// `table_kib` may be 0, for as much as the card has.
bool kernels_open(struct kernels *kernels, CUdevice device, unsigned table_kib, struct error *error);
void kernels_close(struct kernels *kernels);

// Makes the kernel of STAGE_JOINED. False if the algorithm has none, or the driver cannot compile it, as when
// it is older than the toolkit: the stages then run one by one.
bool kernels_join(struct kernels *kernels, const struct algorithm *algorithm);

bool kernels_launch(struct kernels *kernels, enum stage stage, enum role role,
                    struct kernel_arguments *arguments, CUstream stream, struct error *error);

static inline bool stage_has_tables(enum stage stage)
{
    return STAGE_INFO[stage].kind != KIND_ARITHMETIC;
}
