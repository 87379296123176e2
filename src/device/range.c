#include "device/range.h"

struct progress {
    const struct range *range;
    uint64_t handed_out;
    size_t wrong;
    bool stopped;
};

static bool next_batch(void *context, struct batch *batch, uint32_t most)
{
    struct progress *progress = context;
    const struct range *range = progress->range;
    const uint64_t left = progress->stopped ? 0 : range->count - progress->handed_out;
    *batch = (struct batch){.first = (uint32_t)(range->first + progress->handed_out),
                            .count = left < most ? (uint32_t)left : most};
    memcpy(batch->header, range->header, sizeof batch->header);
    memcpy(batch->target, range->target, sizeof batch->target);
    progress->handed_out += batch->count;
    return left > 0;
}

static void report(void *context, const struct batch *batch, const struct batch_result *result)
{
    (void)batch;
    struct progress *progress = context;
    const struct range *range = progress->range;
    progress->wrong += result->wrong;
    for (size_t i = 0; i < result->count && !progress->stopped; i++)
        progress->stopped =
            !range->found(range->context, result->solutions[i].nonce, result->solutions[i].hash);
}

bool range_scan(struct scanner *scanner, const struct range *range, struct error *error)
{
    struct progress progress = {.range = range};
    return scanner_run(scanner, &(struct scan_client){&progress, next_batch, report}, error) &&
           (progress.wrong == 0 || failure(error, "the device gave %zu wrong results", progress.wrong));
}
