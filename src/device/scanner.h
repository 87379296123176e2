// The one path from a range of nonces to checked solutions, for mining, benchmarks and tests alike.
#pragma once

#include "algo/backend.h"

// Runs one algorithm on one device for one thread. Each CPU thread opens its own.
struct scanner;

struct solution {
    uint32_t nonce;
    uint8_t hash[HASH_BYTES];
};

struct batch_result {
    const struct solution *solutions; // all of the batch's, in ascending order, checked by scalar code
    size_t count;
    size_t wrong; // candidates that the scalar code disproved: the device is at fault
};

struct scan_client {
    void *context;
    // Fills in a batch of 1 to `most` nonces, or returns false if there is none now. It must not block:
    // finished batches would wait behind it.
    bool (*next)(void *context, struct batch *batch, uint32_t most);
    // Called once for each batch, in the order that `next` gave them.
    void (*finished)(void *context, const struct batch *batch, const struct batch_result *result);
};

// Sizes batches for the device, and refuses one that fails a short self-test.
struct scanner *scanner_open(const struct device *device, const struct algorithm *algorithm,
                             const struct tuning *tuning, struct error *error);
void scanner_close(struct scanner *scanner);

uint32_t scanner_batch_size(const struct scanner *scanner);

// Keeps the device busy until `next` has nothing and every batch has finished. After a failure, batches
// in flight are never reported, and the scanner can only be closed.
bool scanner_run(struct scanner *scanner, const struct scan_client *client, struct error *error);

struct range {
    struct batch batch; // with the first nonce, and a count of 0
    uint64_t left;
    uint32_t batch_limit;
    // Takes the solutions in ascending order, until it returns false.
    bool (*found)(void *context, uint32_t nonce, const uint8_t hash[HASH_BYTES]);
    void *context;
    size_t wrong; // as in batch_result, for the whole range
    bool stopped;
};

// Runs one range to its end, and uses it up.
bool scanner_scan(struct scanner *scanner, struct range *range, struct error *error);

// Hashes unrelated headers, which lie end to end, as do the hashes.
bool scanner_hash(struct scanner *scanner, uint8_t *hashes, const uint8_t *headers, size_t count,
                  struct error *error);

// Times each stage on its own. `times` has room for STAGE_TIMES_MAX.
bool scanner_time_stages(struct scanner *scanner, const struct batch *batch, struct stage_time *times,
                         size_t *count, struct error *error);

// The long self-test: known answers, and whole ranges compared with the scalar reference.
bool scanner_selftest(struct scanner *scanner, struct error *error);
