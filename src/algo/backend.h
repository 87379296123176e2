// What a back end must do to run the rows of the table. src/device/ is its only caller.
#pragma once

#include "algo/error.h"
#include "algo/plan.h"

enum { IN_FLIGHT_MAX = 16, STAGE_TIMES_MAX = 2 * PLAN_STEPS_MAX };

// A GPU, or the processor at one level of vector instructions.
struct device {
    const struct backend *backend;
    const char *kind; // what --backend calls it: "cuda", "avx2", "scalar", ...
    bool is_gpu;
    unsigned index; // the driver's ordinal of a GPU, or the rank of a CPU level
    char name[96];
    char pci_id[16]; // "0000:3b:00.0"; empty for the CPU
};

// Overrides for what a GPU would choose itself. Zero leaves the choice to it.
struct tuning {
    double intensity;   // a batch has 2^intensity nonces
    unsigned table_kib; // shared memory for a block's lookup tables: 32, 64 or 128
};

// A range of nonces of one header. It does not wrap: first + count is at most 2^32.
struct batch {
    uint8_t header[HEADER_MAX_BYTES]; // its nonce is ignored
    uint8_t target[HASH_BYTES];
    uint32_t first;
    uint32_t count;
    void *owner; // the caller's own; handed back with the result
};

struct stage_time {
    const char *name;
    double nanoseconds; // for each nonce of a batch, so about half a run for one side of a branch
};

// The start of a back end's own state for one thread, device and algorithm.
struct engine {
    uint32_t batch_size; // the most nonces that a batch may have
    unsigned depth;      // the most batches that may be in flight
    bool mixes_orders;   // whether `hash` takes headers whose orders differ
};

struct backend {
    struct engine *(*open)(const struct device *, const struct algorithm *, const struct tuning *,
                           struct error *);
    void (*close)(struct engine *);
    bool (*submit)(struct engine *, const struct batch *, struct error *);
    // Waits for the oldest batch. Its candidates are all the nonces whose hash has a top 32-bit word no
    // greater than the target's, in any order; those that miss the whole target may be left out.
    // The caller may reorder them, and has them until its next call.
    bool (*collect)(struct engine *, uint32_t **candidates, size_t *count, struct error *);
    // These two need an engine with nothing in flight. There is at least one header.
    bool (*hash)(struct engine *, uint8_t *hashes, const uint8_t *headers, size_t count, struct error *);
    bool (*time_stages)(struct engine *, const struct batch *, struct stage_time *times, size_t *count,
                        struct error *);
};
