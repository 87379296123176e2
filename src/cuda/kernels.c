#include "cuda/kernels.h"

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
    kernels->table_threads = TABLE_BLOCK_THREADS_MAX;
    return true;
}

void kernels_close(struct kernels *kernels)
{
    for (size_t i = 0; i < STAGE_COUNT; i++)
        if (kernels->stages[i].module)
            driver.cuModuleUnload(kernels->stages[i].module);
}

static unsigned shared_bytes(const struct loaded_stage *stage)
{
    return stage->image->tables * TABLE_KIB * 1024;
}

// Two kernels share a multiprocessor only if they split its cache and shared memory in the same way.
static bool find_function(CUfunction *function, const struct loaded_stage *stage, const char *name,
                          struct error *error)
{
    return DRIVER(error, cuModuleGetFunction, function, stage->module, name) &&
           DRIVER(error, cuFuncSetAttribute, *function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                  (int)shared_bytes(stage)) &&
           DRIVER(error, cuFuncSetAttribute, *function, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
                  CU_SHAREDMEM_CARVEOUT_MAX_SHARED);
}

static bool load(struct kernels *kernels, enum stage id, struct error *error)
{
    struct loaded_stage *stage = &kernels->stages[id];
    if (stage->image)
        return true;
    stage->image = kernel_image_find(id, kernels->most_tables);
    if (!stage->image)
        return failure(error, "there is no GPU kernel for %s: use --backend cpu", STAGE_INFO[id].name);
    return DRIVER(error, cuModuleLoadData, &stage->module, stage->image->fatbin) &&
           find_function(&stage->functions[ANY_STEP], stage, "any_step", error) &&
           find_function(&stage->functions[LAST_STEP], stage, "last_step", error) &&
           find_function(&stage->functions[UNRELATED_HEADERS], stage, "unrelated_headers", error);
}

// Arithmetic blocks are short-lived, so that they soon make way for a table kernel.
static unsigned block_count(const struct kernels *kernels, enum stage stage, uint32_t items)
{
    const unsigned block_items = ARITHMETIC_BLOCK_THREADS * 1;
    return stage_has_tables(stage) ? kernels->multiprocessors : (items + block_items - 1) / block_items;
}

bool kernels_launch(struct kernels *kernels, enum stage stage, enum role role,
                    struct kernel_arguments *arguments, CUstream stream, struct error *error)
{
    const struct loaded_stage *loaded = &kernels->stages[stage];
    const unsigned threads = stage_has_tables(stage) ? kernels->table_threads : ARITHMETIC_BLOCK_THREADS;
    return load(kernels, stage, error) &&
           DRIVER(error, cuLaunchKernel, loaded->functions[role],
                  block_count(kernels, stage, arguments->count), 1, 1, threads, 1, 1, shared_bytes(loaded),
                  stream, (void *[]){arguments}, NULL);
}
