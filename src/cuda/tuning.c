#include "cuda/tuning.h"

#include <math.h>

#include "algo/clock.h"

// A new job waits for all that is in flight.
static const double SECONDS_IN_FLIGHT = 0.05;
static const double BYTES_IN_FLIGHT_MAX = 1 << 30;

enum { BATCH_MIN = 1 << 17, INTENSITY_MAX = 28 };

// Nonces a second over `timed` batches, with the pipeline full before and after.
static bool measure(struct pipeline *pipeline, unsigned timed, double *rate, struct error *error)
{
    struct batch batch = {.count = pipeline->slots[0].capacity};
    benchmark_header(batch.header);
    const unsigned depth = pipeline->depth, batches = timed + 2 * depth;
    double start = 0;
    for (unsigned turn = 0; turn < batches + depth; turn++) {
        uint32_t *candidates;
        size_t count;
        if (turn >= depth && !pipeline_collect(pipeline, &candidates, &count, error))
            return false;
        if (turn == 2 * depth)
            start = monotonic_seconds();
        if (turn == batches)
            *rate = (double)timed * batch.count / (monotonic_seconds() - start);
        if (turn < batches && !pipeline_submit(pipeline, &batch, error))
            return false;
    }
    return true;
}

static bool choose_batch_size(struct pipeline *pipeline, struct error *error)
{
    size_t free_bytes, total_bytes;
    double rate = 0;
    if (!DRIVER(error, cuMemGetInfo, &free_bytes, &total_bytes))
        return false;
    const double room = fmin(BYTES_IN_FLIGHT_MAX, (double)free_bytes / 2) / SLOT_BYTES_PER_ITEM;
    // The first guess is low, as short kernels leave much of the card idle.
    // A memory-hard hash takes milliseconds, so its batches give each thread the same number.
    const uint32_t wave = pipeline->kernels.scratch.shape.blocks * pipeline->kernels.scratch.shape.threads;
    const uint32_t least = wave ? wave : BATCH_MIN, unit = wave ? wave : 4096;
    uint32_t size = least;
    for (int guess = 0; guess < 2; guess++) {
        if (!pipeline_resize(pipeline, size, error) || !measure(pipeline, pipeline->depth, &rate, error))
            return false;
        size = (uint32_t)fmax(fmin(rate * SECONDS_IN_FLIGHT, room) / pipeline->depth, least) / unit * unit;
    }
    return pipeline_resize(pipeline, size, error);
}

static bool choose_table_threads(struct pipeline *pipeline, struct error *error)
{
    unsigned best = 0;
    double best_rate = 0, rate = 0;
    for (unsigned threads = TABLE_BLOCK_THREADS_MAX; threads >= 128; threads -= 128) {
        pipeline->kernels.table_threads = threads;
        if (!measure(pipeline, 3 * pipeline->depth, &rate, error))
            return false;
        best = rate > best_rate ? threads : best;
        best_rate = fmax(rate, best_rate);
    }
    pipeline->kernels.table_threads = best;
    return true;
}

static bool has_both_kinds(const struct pipeline *pipeline)
{
    return pipeline->depth > 2;
}

bool tune(struct pipeline *pipeline, double intensity, struct error *error)
{
    if (intensity > INTENSITY_MAX)
        return failure(error, "an intensity of %g is too high: the most is %d", intensity, INTENSITY_MAX);
    return choose_batch_size(pipeline, error) &&
           (!has_both_kinds(pipeline) || choose_table_threads(pipeline, error)) &&
           (intensity <= 0 || pipeline_resize(pipeline, (uint32_t)exp2(intensity), error));
}
