#include "cuda/pipeline.h"

#include <stdlib.h>

static bool starts_segment(const struct slot *slot, size_t launch)
{
    return launch == 0 || stage_has_tables(slot->launches[launch].stage) !=
                              stage_has_tables(slot->launches[launch - 1].stage);
}

static unsigned segment_count(const struct slot *slot)
{
    unsigned count = 0;
    for (size_t i = 0; i < slot->launch_count; i++)
        count += starts_segment(slot, i);
    return count;
}

static bool reads_digests(const struct slot *slot)
{
    for (size_t i = 1; i < slot->launch_count; i++)
        if (!STAGE_INFO[slot->launches[i].stage].nonce_offset)
            return true;
    return false;
}

// The first slot is left with a typical plan.
void pipeline_set_joined(struct pipeline *pipeline, bool is_joined)
{
    struct batch typical = {};
    benchmark_header(typical.header);
    slot_plan_search(&pipeline->slots[0], pipeline->algorithm, &typical, is_joined);
    pipeline->is_joined = is_joined;
    pipeline->search_reads_digests = reads_digests(&pipeline->slots[0]);
}

bool pipeline_open(struct pipeline *pipeline, const struct algorithm *algorithm, struct error *error)
{
    pipeline->algorithm = algorithm;
    pipeline_set_joined(pipeline, kernels_join(&pipeline->kernels, algorithm));
    // One more than the segments: with fewer, batches wait for each other and little overlaps. Where the
    // order changes with the job, a dozen is enough for nearly every order.
    const unsigned segments = segment_count(&pipeline->slots[0]);
    const unsigned depth = algorithm->order && segments < 12 ? 12 : segments + 1;
    pipeline->depth = depth < IN_FLIGHT_MAX ? depth : IN_FLIGHT_MAX;

    int least, most;
    bool ok =
        DRIVER(error, cuCtxGetStreamPriorityRange, &least, &most) &&
        DRIVER(error, cuStreamCreateWithPriority, &pipeline->table_stream, CU_STREAM_NON_BLOCKING, most) &&
        DRIVER(error, cuStreamCreateWithPriority, &pipeline->copy_stream, CU_STREAM_NON_BLOCKING, most);
    for (size_t i = 0; ok && i < ARITHMETIC_STREAMS; i++)
        ok = DRIVER(error, cuStreamCreateWithPriority, &pipeline->arithmetic_streams[i],
                    CU_STREAM_NON_BLOCKING, least);
    return ok;
}

static void close_stream(CUstream stream)
{
    if (!stream)
        return;
    driver.cuStreamSynchronize(stream);
    driver.cuStreamDestroy(stream);
}

void pipeline_close(struct pipeline *pipeline)
{
    for (size_t i = 0; i < ARITHMETIC_STREAMS; i++)
        close_stream(pipeline->arithmetic_streams[i]);
    close_stream(pipeline->table_stream);
    close_stream(pipeline->copy_stream);
    for (size_t i = 0; i < IN_FLIGHT_MAX; i++)
        slot_close(&pipeline->slots[i]);
    free(pipeline->candidates);
}

bool pipeline_resize(struct pipeline *pipeline, uint32_t batch_size, struct error *error)
{
    const uint32_t digest_room =
        pipeline->search_reads_digests || batch_size < HASHING_ROOM ? batch_size : HASHING_ROOM;
    for (struct slot *slot = pipeline->slots; slot < pipeline->slots + pipeline->depth; slot++) {
        slot_close(slot);
        if (!slot_open(slot, batch_size, digest_room, error))
            return false;
    }
    return true;
}

// The work that `to` is given next waits for what `from` has been given.
static bool hand_over(struct slot *slot, CUstream to, struct error *error)
{
    return DRIVER(error, cuStreamWaitEvent, to, slot->progress, 0);
}

static bool queue_segment(struct pipeline *pipeline, size_t batch, struct error *error)
{
    struct slot *slot = &pipeline->slots[batch % pipeline->depth];
    if (slot->launched == slot->launch_count)
        return true;
    CUstream stream = stage_has_tables(slot->launches[slot->launched].stage)
                          ? pipeline->table_stream
                          : pipeline->arithmetic_streams[batch % ARITHMETIC_STREAMS];
    bool ok = slot->launched ? hand_over(slot, stream, error) : slot_clear_counters(slot, stream, error);
    do
        ok = ok && slot_launch_next(slot, &pipeline->kernels, stream, error);
    while (ok && slot->launched < slot->launch_count && !starts_segment(slot, slot->launched));
    ok = ok && DRIVER(error, cuEventRecord, slot->progress, stream);
    if (slot->launched < slot->launch_count)
        return ok;
    return ok && hand_over(slot, pipeline->copy_stream, error) &&
           slot_fetch_findings(slot, pipeline->copy_stream, error) &&
           DRIVER(error, cuEventRecord, slot->finished, pipeline->copy_stream);
}

// The newest batch goes first. Otherwise the table stream gets its work late and in bursts, and nothing is
// left to run beside it.
static bool queue_round(struct pipeline *pipeline, struct error *error)
{
    for (size_t batch = pipeline->submitted; batch > pipeline->collected; batch--)
        if (!queue_segment(pipeline, batch - 1, error))
            return false;
    return true;
}

bool pipeline_submit(struct pipeline *pipeline, const struct batch *batch, struct error *error)
{
    struct slot *slot = &pipeline->slots[pipeline->submitted++ % pipeline->depth];
    slot_plan_search(slot, pipeline->algorithm, batch, pipeline->is_joined);
    // A plan with more segments than there are slots moves on by several for each batch.
    for (unsigned queued = 0; queued < segment_count(slot); queued += pipeline->depth - 1)
        if (!queue_round(pipeline, error))
            return false;
    return true;
}

static bool read_candidates(struct pipeline *pipeline, const struct slot *slot, struct error *error)
{
    const size_t count = slot->findings->count;
    if (count > slot->arguments.count)
        return failure(error, "the GPU found %zu candidates among %u nonces", count, slot->arguments.count);
    if (count >= pipeline->candidate_room) {
        free(pipeline->candidates);
        pipeline->candidates = calloc(count + 1, sizeof(uint32_t));
        pipeline->candidate_room = pipeline->candidates ? count + 1 : 0;
    }
    if (!pipeline->candidates)
        return failure(error, "out of memory for %zu candidates", count);
    if (count > CANDIDATES_AT_ONCE)
        return DRIVER(error, cuMemcpyDtoHAsync, pipeline->candidates, slot_candidates(slot),
                      count * sizeof(uint32_t), pipeline->copy_stream) &&
               DRIVER(error, cuStreamSynchronize, pipeline->copy_stream);
    memcpy(pipeline->candidates, slot->findings->items, count * sizeof(uint32_t));
    return true;
}

bool pipeline_collect(struct pipeline *pipeline, uint32_t **candidates, size_t *count, struct error *error)
{
    struct slot *slot = &pipeline->slots[pipeline->collected % pipeline->depth];
    while (slot->launched < slot->launch_count)
        if (!queue_round(pipeline, error))
            return false;
    if (!DRIVER(error, cuEventSynchronize, slot->finished) || !read_candidates(pipeline, slot, error))
        return false;
    pipeline->collected++;
    *candidates = pipeline->candidates;
    *count = slot->findings->count;
    for (size_t i = 0; i < *count; i++)
        pipeline->candidates[i] += slot->arguments.first_nonce;
    return true;
}
