// The device memory of one batch in flight, and the kernel launches that take it through its plan.
#pragma once

#include "algo/backend.h"
#include "cuda/kernels.h"

enum { CANDIDATES_AT_ONCE = 1023, SLOT_LIST_BYTES = 3 * sizeof(uint32_t) };

// One side of one step.
struct launch {
    enum stage stage;
    unsigned step, side;
};

// The start of the list of candidates, which is all of it but at the easiest targets.
struct findings {
    uint32_t count;
    uint32_t items[CANDIDATES_AT_ONCE];
};

struct slot {
    uint32_t capacity, digest_room; // in items
    CUdeviceptr memory;
    struct findings *findings; // in host memory that the device can write
    // Only `finished` wakes the host, which costs it an interrupt.
    CUevent progress, finished;

    struct plan plan;
    struct kernel_arguments arguments; // those that every launch shares
    struct launch launches[2 * PLAN_STEPS_MAX];
    size_t launch_count, launched;
};

// A slot that failed to open must still be closed.
bool slot_open(struct slot *slot, uint32_t capacity, uint32_t digest_room, struct error *error);
void slot_close(struct slot *slot);

void slot_plan_search(struct slot *slot, const struct algorithm *algorithm, const struct batch *batch,
                      bool joined);
void slot_plan_hashes(struct slot *slot, const struct algorithm *algorithm, const uint8_t *first_header,
                      CUdeviceptr headers, uint32_t count);

// These queue work on a stream. The counters must be cleared before a plan's first launch.
bool slot_clear_counters(struct slot *slot, CUstream stream, struct error *error);
bool slot_launch_next(struct slot *slot, struct kernels *kernels, CUstream stream, struct error *error);
bool slot_fetch_findings(struct slot *slot, CUstream stream, struct error *error);

CUdeviceptr slot_candidates(const struct slot *slot);
CUdeviceptr slot_digest_plane(const struct slot *slot, unsigned plane);
