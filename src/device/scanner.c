#include "device/scanner.h"

#include <stdlib.h>

#include "algo/target.h"
#include "device/scanner_state.h"

struct scanner *scanner_open(const struct device *device, const struct algorithm *algorithm,
                             const struct tuning *tuning, struct error *error)
{
    struct scanner *scanner = malloc(sizeof *scanner);
    if (!scanner) {
        failure(error, "out of memory");
        return nullptr;
    }
    *scanner = (struct scanner){.algorithm = algorithm, .backend = device->backend};
    scanner->engine = device->backend->open(device, algorithm, tuning, error);
    if (scanner->engine && scanner_short_selftest(scanner, error))
        return scanner;
    scanner_close(scanner);
    return nullptr;
}

void scanner_close(struct scanner *scanner)
{
    if (!scanner)
        return;
    if (scanner->engine)
        scanner->backend->close(scanner->engine);
    free(scanner->solutions);
    free(scanner);
}

uint32_t scanner_batch_size(const struct scanner *scanner)
{
    return scanner->engine->batch_size;
}

static int compare_nonces(const void *a, const void *b)
{
    const uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static bool make_room(struct scanner *scanner, size_t count, struct error *error)
{
    if (count <= scanner->solution_room)
        return true;
    struct solution *larger = realloc(scanner->solutions, count * sizeof *larger);
    if (!larger)
        return failure(error, "out of memory for %zu solutions", count);
    scanner->solutions = larger;
    scanner->solution_room = count;
    return true;
}

// A candidate that meets only the top word of the target is no solution, but no fault either.
static bool check(struct scanner *scanner, struct batch_result *result, const struct batch *batch,
                  const uint32_t *nonces, size_t count, struct error *error)
{
    *result = (struct batch_result){.solutions = scanner->solutions};
    uint8_t header[HEADER_MAX_BYTES];
    memcpy(header, batch->header, sizeof header);
    for (size_t i = 0; i < count; i++) {
        struct solution *solution = &scanner->solutions[result->count];
        solution->nonce = nonces[i];
        store_le32(header + scanner->algorithm->nonce_offset, nonces[i]);
        if (!algorithm_hash(scanner->algorithm, solution->hash, header))
            return failure(error, "out of memory to check a solution");
        const bool misplaced =
            nonces[i] - batch->first >= batch->count || (i > 0 && nonces[i] == nonces[i - 1]);
        if (misplaced || top_word(solution->hash) > top_word(batch->target))
            result->wrong++;
        else
            result->count += hash_meets_target(solution->hash, batch->target);
    }
    return true;
}

static bool finish(struct scanner *scanner, const struct scan_client *client, const struct batch *batch,
                   struct error *error)
{
    uint32_t *nonces;
    size_t count;
    if (!scanner->backend->collect(scanner->engine, &nonces, &count, error) ||
        !make_room(scanner, count, error))
        return false;
    qsort(nonces, count, sizeof *nonces, compare_nonces);
    struct batch_result result;
    if (!check(scanner, &result, batch, nonces, count, error))
        return false;
    client->finished(client->context, batch, &result);
    return true;
}

bool scanner_run(struct scanner *scanner, const struct scan_client *client, struct error *error)
{
    struct engine *engine = scanner->engine;
    struct batch batches[IN_FLIGHT_MAX];
    for (size_t started = 0, finished = 0;;) {
        struct batch *batch = &batches[started % IN_FLIGHT_MAX];
        if (started - finished < engine->depth && client->next(client->context, batch, engine->batch_size)) {
            if (!scanner->backend->submit(engine, batch, error))
                return false;
            started++;
        } else if (started == finished) {
            return true;
        } else if (!finish(scanner, client, &batches[finished++ % IN_FLIGHT_MAX], error)) {
            return false;
        }
    }
}

static bool next_batch(void *context, struct batch *batch, uint32_t most)
{
    struct range *range = context;
    most = most < range->batch_limit ? most : range->batch_limit;
    range->batch.first += range->batch.count;
    range->batch.count = range->left < most ? (uint32_t)range->left : most;
    range->left -= range->batch.count;
    *batch = range->batch;
    return batch->count > 0 && !range->stopped;
}

static void report(void *context, const struct batch *, const struct batch_result *result)
{
    struct range *range = context;
    range->wrong += result->wrong;
    for (size_t i = 0; i < result->count && !range->stopped; i++)
        // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): there is room for every candidate
        range->stopped = !range->found(range->context, result->solutions[i].nonce, result->solutions[i].hash);
}

bool scanner_scan(struct scanner *scanner, struct range *range, struct error *error)
{
    return scanner_run(scanner, &(struct scan_client){range, next_batch, report}, error);
}

bool scanner_hash(struct scanner *scanner, uint8_t *hashes, const uint8_t *headers, size_t count,
                  struct error *error)
{
    const size_t bytes = scanner->algorithm->header_bytes;
    for (size_t first = 0, end; first < count; first = end) {
        end = scanner->engine->mixes_orders ? count : first + 1;
        while (end < count &&
               algorithm_same_order(scanner->algorithm, headers + first * bytes, headers + end * bytes))
            end++;
        if (!scanner->backend->hash(scanner->engine, hashes + first * HASH_BYTES, headers + first * bytes,
                                    end - first, error))
            return false;
    }
    return true;
}

bool scanner_time_stages(struct scanner *scanner, const struct batch *batch, struct stage_time *times,
                         size_t *count, struct error *error)
{
    return scanner->backend->time_stages(scanner->engine, batch, times, count, error);
}
