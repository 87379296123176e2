#include "cuda/kernels.h"

#include <stdlib.h>

#include "cuda/joined.h"

enum { TABLE_KIB = 32, TABLES_MAX = 4 };

bool kernels_open(struct kernels *kernels, CUdevice device, unsigned table_kib, struct error *error)
{
    int multiprocessors, shared_bytes;
    if (!DRIVER(error, cuDeviceGetAttribute, &multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT,
                device) ||
        !DRIVER(error, cuDeviceGetAttribute, &shared_bytes,
                CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, device))
        return false;
    // A card that has no more to opt in to may report 0.
    unsigned fit = TABLES_MAX;
    while (fit > 1 && fit * TABLE_KIB * 1024 > (unsigned)shared_bytes)
        fit /= 2;
    if (table_kib && (table_kib < TABLE_KIB || table_kib > fit * TABLE_KIB))
        return failure(error, "this card has room for %d to %u KiB of tables, not %u", TABLE_KIB,
                       fit * TABLE_KIB, table_kib);
    kernels->multiprocessors = (unsigned)multiprocessors;
    kernels->most_tables = table_kib ? table_kib / TABLE_KIB : fit;
    kernels->shared_limit =
        table_kib || fit == 1 ? kernels->most_tables * TABLE_KIB * 1024 : (unsigned)shared_bytes;
    kernels->table_threads = MOST_TABLE_THREADS;
    return true;
}

void kernels_close(struct kernels *kernels)
{
    for (size_t i = 0; i < STAGE_COUNT; i++)
        if (kernels->stages[i].module)
            driver.cuModuleUnload(kernels->stages[i].module);
    scratch_space_close(&kernels->scratch);
}

static unsigned table_threads_of(const struct table_threads *threads, enum stage_kind kind)
{
    if (kind == KIND_GROESTL && threads->wide > GROESTL_BLOCK_THREADS_MAX)
        return GROESTL_BLOCK_THREADS_MAX;
    return kind == KIND_AES || kind == KIND_FUGUE ? threads->narrow : threads->wide;
}

// Arithmetic blocks are short-lived, so that they soon make way for a table kernel.
static struct launch_shape shape_of(const struct kernels *kernels, enum stage stage, uint32_t items)
{
    const unsigned with_matrices = matrix_threads(stage, kernels->shared_limit);
    const unsigned threads = (unsigned)kernels->stages[stage].block_threads;
    if (!stage_has_tables(stage))
        return (struct launch_shape){(items + threads - 1) / threads, threads, 0};
    if (STAGE_INFO[stage].kind == KIND_SCRATCH)
        return kernels->scratch.shape;
    if (with_matrices)
        return (struct launch_shape){kernels->multiprocessors, with_matrices,
                                     with_matrices * matrix_bytes(stage)};
    const unsigned table_threads = table_threads_of(&kernels->table_threads, STAGE_INFO[stage].kind);
    const unsigned needed = (items + table_threads - 1) / table_threads;
    return (struct launch_shape){needed < kernels->multiprocessors ? needed : kernels->multiprocessors,
                                 table_threads, kernels->stages[stage].image->tables * TABLE_KIB * 1024};
}

// Two kernels share a multiprocessor only if they split its cache and shared memory in the same way.
static bool find_function(CUfunction *function, const struct loaded_stage *stage, const char *name,
                          unsigned shared_bytes, struct error *error)
{
    return DRIVER(error, cuModuleGetFunction, function, stage->module, name) &&
           DRIVER(error, cuFuncSetAttribute, *function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                  (int)shared_bytes) &&
           DRIVER(error, cuFuncSetAttribute, *function, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
                  CU_SHAREDMEM_CARVEOUT_MAX_SHARED);
}

static bool load(struct kernels *kernels, enum stage id, struct error *error)
{
    struct loaded_stage *stage = &kernels->stages[id];
    if (stage->module)
        return true;
    // A Lyra2 stage's first image keeps its matrices in shared memory, and its second does not.
    const unsigned lyra2_tables = matrix_threads(id, kernels->shared_limit) ? 2 : 0;
    stage->image = kernel_image_find(id, matrix_bytes(id) ? lyra2_tables : kernels->most_tables);
    if (!stage->image)
        return failure(
            error,
            "this build has no %s kernel for %u KiB of tables: build with -DHASHLODE_CUDA_ALL_TABLES=ON",
            STAGE_INFO[id].name, kernels->most_tables * TABLE_KIB);
    const unsigned shared_bytes = stage_has_tables(id) ? shape_of(kernels, id, 0).shared_bytes : 0;
    return DRIVER(error, cuModuleLoadData, &stage->module, stage->image->fatbin) &&
           find_function(&stage->functions[ANY_STEP], stage, "any_step", shared_bytes, error) &&
           find_function(&stage->functions[LAST_STEP], stage, "last_step", shared_bytes, error) &&
           find_function(&stage->functions[UNRELATED_HEADERS], stage, "unrelated_headers", shared_bytes,
                         error) &&
           DRIVER(error, cuFuncGetAttribute, &stage->block_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                  stage->functions[ANY_STEP]);
}

bool kernels_join(struct kernels *kernels, const struct algorithm *algorithm)
{
    struct loaded_stage *stage = &kernels->stages[STAGE_JOINED];
    struct error ignored;
    int fit = 0;
    char *ptx = joined_ptx(algorithm);
    const bool ok = ptx && DRIVER(&ignored, cuModuleLoadData, &stage->module, ptx) &&
                    find_function(&stage->functions[LAST_STEP], stage, "last_step", 0, &ignored) &&
                    DRIVER(&ignored, cuFuncGetAttribute, &fit, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                           stage->functions[LAST_STEP]);
    free(ptx);
    // Long straight code needs large blocks, whose warps keep in step. Two must fit, so that one runs while
    // the other starts.
    stage->block_threads = fit >= 1024 ? 512 : fit >= 512 ? 256 : 128;
    return ok;
}

bool kernels_launch(struct kernels *kernels, enum stage stage, enum role role,
                    struct kernel_arguments *arguments, CUstream stream, struct error *error)
{
    if (!load(kernels, stage, error))
        return false;
    const struct launch_shape shape = shape_of(kernels, stage, arguments->count);
    arguments->scratch = kernels->scratch.memory;
    return DRIVER(error, cuLaunchKernel, kernels->stages[stage].functions[role], shape.blocks, 1, 1,
                  shape.threads, 1, 1, shape.shared_bytes, stream, (void *[]){arguments}, nullptr);
}
