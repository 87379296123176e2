#include "cuda/engine.h"

#include <stdlib.h>

#include "cuda/tuning.h"

struct cuda_engine {
    struct engine base;
    CUdevice device;
    CUcontext context;
    struct pipeline pipeline;
};

// Returns nullptr if the calling thread cannot use the card.
static struct pipeline *enter(struct engine *base, struct error *error)
{
    struct cuda_engine *engine = (struct cuda_engine *)base;
    return DRIVER(error, cuCtxSetCurrent, engine->context) ? &engine->pipeline : nullptr;
}

static void close_engine(struct engine *base)
{
    struct cuda_engine *engine = (struct cuda_engine *)base;
    if (engine->context) {
        driver.cuCtxSetCurrent(engine->context);
        pipeline_close(&engine->pipeline);
        kernels_close(&engine->pipeline.kernels);
        driver.cuDevicePrimaryCtxRelease(engine->device);
    }
    free(engine);
}

static struct engine *open_engine(const struct device *device, const struct algorithm *algorithm,
                                  const struct tuning *tuning, struct error *error)
{
    struct cuda_engine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        failure(error, "out of memory");
        return nullptr;
    }
    struct pipeline *pipeline = &engine->pipeline;
    if (DRIVER(error, cuDeviceGet, &engine->device, (int)device->index) &&
        DRIVER(error, cuDevicePrimaryCtxSetFlags, engine->device, CU_CTX_SCHED_BLOCKING_SYNC) &&
        DRIVER(error, cuDevicePrimaryCtxRetain, &engine->context, engine->device) &&
        enter(&engine->base, error) &&
        kernels_open(&pipeline->kernels, engine->device, tuning->table_kib, error) &&
        scratch_space_open(&pipeline->kernels.scratch, algorithm, pipeline->kernels.multiprocessors,
                           pipeline->kernels.shared_limit, error) &&
        pipeline_open(pipeline, algorithm, error) && tune(pipeline, tuning->intensity, error)) {
        engine->base = (struct engine){.batch_size = pipeline->slots[0].capacity, .depth = pipeline->depth};
        return &engine->base;
    }
    close_engine(&engine->base);
    return nullptr;
}

static bool submit(struct engine *base, const struct batch *batch, struct error *error)
{
    struct pipeline *pipeline = enter(base, error);
    return pipeline && pipeline_submit(pipeline, batch, error);
}

static bool collect(struct engine *base, uint32_t **candidates, size_t *count, struct error *error)
{
    struct pipeline *pipeline = enter(base, error);
    return pipeline && pipeline_collect(pipeline, candidates, count, error);
}

// The headers lie where the second slot has its digests. `plane_copy` has room for 16 bytes of each hash.
static bool hash_piece(struct pipeline *pipeline, uint8_t *hashes, uint8_t *plane_copy,
                       const uint8_t *headers, size_t count, struct error *error)
{
    struct slot *slot = &pipeline->slots[0];
    CUstream stream = pipeline->copy_stream;
    const CUdeviceptr copies = slot_digest_plane(&pipeline->slots[1], 0);
    slot_plan_hashes(slot, pipeline->algorithm, headers, copies, (uint32_t)count);
    bool ok = DRIVER(error, cuMemcpyHtoDAsync, copies, headers, count * pipeline->algorithm->header_bytes,
                     stream) &&
              slot_clear_counters(slot, stream, error);
    while (ok && slot->launched < slot->launch_count)
        ok = slot_launch_next(slot, &pipeline->kernels, stream, error);
    for (unsigned plane = 0; ok && plane < HASH_BYTES / 16; plane++) {
        ok = DRIVER(error, cuMemcpyDtoHAsync, plane_copy, slot_digest_plane(slot, plane), 16 * count,
                    stream) &&
             DRIVER(error, cuStreamSynchronize, stream);
        for (size_t i = 0; ok && i < count; i++)
            memcpy(hashes + i * HASH_BYTES + 16 * (size_t)plane, plane_copy + 16 * i, 16);
    }
    return ok;
}

static bool hash(struct engine *base, uint8_t *hashes, const uint8_t *headers, size_t count,
                 struct error *error)
{
    const size_t room = base->batch_size < HASHING_ROOM ? base->batch_size : HASHING_ROOM;
    const size_t most = room * DIGEST_BYTES / HEADER_MAX_BYTES;
    struct pipeline *pipeline = enter(base, error);
    if (!pipeline)
        return false;
    uint8_t *plane_copy = malloc(16 * (count < most ? count : most));
    if (!plane_copy)
        return failure(error, "out of memory");
    bool ok = true;
    for (size_t done = 0; ok && done < count; done += most)
        ok = hash_piece(pipeline, hashes + done * HASH_BYTES, plane_copy,
                        headers + done * pipeline->algorithm->header_bytes,
                        count - done < most ? count - done : most, error);
    free(plane_copy);
    return ok;
}

static bool time_launch(struct pipeline *pipeline, struct slot *slot, double *seconds, struct error *error)
{
    CUevent ends[2] = {};
    float milliseconds = 0;
    bool ok = DRIVER(error, cuEventCreate, &ends[0], 0) && DRIVER(error, cuEventCreate, &ends[1], 0) &&
              DRIVER(error, cuEventRecord, ends[0], pipeline->copy_stream) &&
              slot_launch_next(slot, &pipeline->kernels, pipeline->copy_stream, error) &&
              DRIVER(error, cuEventRecord, ends[1], pipeline->copy_stream) &&
              DRIVER(error, cuEventSynchronize, ends[1]) &&
              DRIVER(error, cuEventElapsedTime, &milliseconds, ends[0], ends[1]);
    for (size_t i = 0; i < 2 && ends[i]; i++)
        driver.cuEventDestroy(ends[i]);
    *seconds = milliseconds / 1e3;
    return ok;
}

// Each stage has the card to itself, and the best of a few runs counts.
static bool time_stages(struct engine *base, const struct batch *batch, struct stage_time *times,
                        size_t *count, struct error *error)
{
    struct pipeline *pipeline = enter(base, error);
    if (!pipeline)
        return false;
    struct slot *slot = &pipeline->slots[0];
    const struct table_threads table_threads = pipeline->kernels.table_threads;
    pipeline->kernels.table_threads = MOST_TABLE_THREADS;
    bool ok = true;
    for (int run = 0; ok && run < 5; run++) {
        slot_plan_search(slot, pipeline->algorithm, batch, pipeline->is_joined);
        ok = slot_clear_counters(slot, pipeline->copy_stream, error);
        for (*count = 0; ok && *count < slot->launch_count; ++*count) {
            double seconds;
            ok = time_launch(pipeline, slot, &seconds, error);
            const struct stage_time time = {STAGE_INFO[slot->launches[*count].stage].name,
                                            seconds * 1e9 / batch->count};
            if (run == 0 || time.nanoseconds < times[*count].nanoseconds)
                times[*count] = time;
        }
    }
    pipeline->kernels.table_threads = table_threads;
    return ok;
}

const struct backend CUDA_BACKEND = {open_engine, close_engine, submit, collect, hash, time_stages};
