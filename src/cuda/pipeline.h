// Keeps several batches in flight at different points of their plans, so that a table-bound stage of one runs
// beside an arithmetic stage of another on every multiprocessor.
//
// A segment is a run of launches of the same kind. Table segments all take turns on one urgent stream, as
// their blocks do not fit beside each other. Each round queues the next segment of every batch.
#pragma once

#include "cuda/slot.h"

// Batches take arithmetic streams in turn, so that one's kernel fills the card as another's drains.
enum { ARITHMETIC_STREAMS = 2 };

// Hashing unrelated headers takes room for this many digests at most, even where a search needs none.
enum { HASHING_ROOM = 1 << 18 };

struct pipeline {
    const struct algorithm *algorithm;
    struct kernels kernels;
    CUstream table_stream, arithmetic_streams[ARITHMETIC_STREAMS], copy_stream;
    bool is_joined, search_reads_digests;
    unsigned depth;
    struct slot slots[IN_FLIGHT_MAX];
    size_t submitted, collected;
    uint32_t *candidates;
    size_t candidate_room;
};

// A pipeline that failed to open must still be closed.
bool pipeline_open(struct pipeline *pipeline, const struct algorithm *algorithm, struct error *error);
void pipeline_close(struct pipeline *pipeline);

// Whether a search runs as the one kernel of kernels_join(). A resize must follow.
void pipeline_set_joined(struct pipeline *pipeline, bool is_joined);

static inline size_t pipeline_item_bytes(const struct pipeline *pipeline)
{
    return SLOT_LIST_BYTES + (pipeline->search_reads_digests ? DIGEST_BYTES : 0);
}

// Makes room for batches of a size. Nothing may be in flight.
bool pipeline_resize(struct pipeline *pipeline, uint32_t batch_size, struct error *error);

bool pipeline_submit(struct pipeline *pipeline, const struct batch *batch, struct error *error);
bool pipeline_collect(struct pipeline *pipeline, uint32_t **candidates, size_t *count, struct error *error);
