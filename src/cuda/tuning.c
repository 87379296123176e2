#include "cuda/tuning.h"

#include <math.h>

#include "algo/clock.h"

// A new job waits for all that is in flight.
constexpr double SECONDS_IN_FLIGHT = 0.065;
constexpr double BYTES_IN_FLIGHT_MAX = 1400 << 20; // with the driver's own, under 2 GiB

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

// `bytes` is the most that may be in flight.
static bool choose_batch_size(struct pipeline *pipeline, double bytes, struct error *error)
{
    const double room = bytes / (double)pipeline_item_bytes(pipeline);
    double rate = 0;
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
    const struct table_threads choices[] = {MOST_TABLE_THREADS, {256, 256}, {256, 128}, {128, 128}};
    size_t best = 0;
    double best_rate = 0, rate = 0;
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        pipeline->kernels.table_threads = choices[i];
        if (!measure(pipeline, 3 * pipeline->depth, &rate, error))
            return false;
        best = rate > best_rate ? i : best;
        best_rate = fmax(rate, best_rate);
    }
    pipeline->kernels.table_threads = choices[best];
    return true;
}

// A few chains are faster in separate kernels, each of which the compiler fits to one primitive.
static bool choose_joining(struct pipeline *pipeline, double bytes, struct error *error)
{
    const uint32_t joined_size = pipeline->slots[0].capacity;
    double joined_rate = 0, rate = 0;
    if (!measure(pipeline, 3 * pipeline->depth, &joined_rate, error))
        return false;
    pipeline_set_joined(pipeline, false);
    if (!choose_batch_size(pipeline, bytes, error) || !measure(pipeline, 10 * pipeline->depth, &rate, error))
        return false;
    if (rate > 1.01 * joined_rate)
        return true;
    pipeline_set_joined(pipeline, true);
    return pipeline_resize(pipeline, joined_size, error);
}

static bool has_both_kinds(const struct pipeline *pipeline)
{
    return pipeline->depth > 2;
}

// An intensity is the user's wish, but gives way to the memory that is free.
static uint32_t wished_size(const struct pipeline *pipeline, double intensity, double bytes)
{
    return (uint32_t)fmin(exp2(fmin(intensity, INTENSITY_MAX)),
                          bytes / (double)pipeline_item_bytes(pipeline) / pipeline->depth);
}

bool tune(struct pipeline *pipeline, double intensity, struct error *error)
{
    size_t free_bytes, total_bytes;
    if (!DRIVER(error, cuMemGetInfo, &free_bytes, &total_bytes))
        return false;
    const double spare = (double)free_bytes / 2, bytes = fmin(spare, BYTES_IN_FLIGHT_MAX);
    // With too few nonces to fill the card, whatever its blocks, there is nothing to choose.
    const bool fills_card = intensity <= 0 || wished_size(pipeline, intensity, spare) >= BATCH_MIN;
    if (fills_card && !(choose_batch_size(pipeline, bytes, error) &&
                        (!pipeline->is_joined || choose_joining(pipeline, bytes, error)) &&
                        (!has_both_kinds(pipeline) || choose_table_threads(pipeline, error))))
        return false;
    return intensity <= 0 || pipeline_resize(pipeline, wished_size(pipeline, intensity, spare), error);
}
