// Keeps several batches in flight at different points of their plans, so that a table-bound stage of one runs
// beside an arithmetic stage of another on every multiprocessor.
//
// A segment is a run of launches of the same kind. Table segments all take turns on one urgent stream, as
// their blocks do not fit beside each other. Each round queues the next segment of every batch.
#pragma once

#include "cuda/slot.h"

// Batches take arithmetic streams in turn, so that one's kernel fills the card as another's drains. First
// segments have their own, as they feed the table stream.
enum { FIRST_STREAMS = 2, LATER_STREAMS = 4, ARITHMETIC_STREAMS = FIRST_STREAMS + LATER_STREAMS };

struct pipeline {
    const struct algorithm *algorithm;
    struct kernels kernels;
    CUstream table_stream, arithmetic_streams[ARITHMETIC_STREAMS], copy_stream;
    unsigned depth;
    struct slot slots[IN_FLIGHT_MAX];
    size_t submitted, collected;
    uint32_t *candidates;
    size_t candidate_room;
};

// A pipeline that failed to open must still be closed.
bool pipeline_open(struct pipeline *pipeline, const struct algorithm *algorithm, struct error *error);
void pipeline_close(struct pipeline *pipeline);

// Makes room for batches of a size. Nothing may be in flight.
bool pipeline_resize(struct pipeline *pipeline, uint32_t batch_size, struct error *error);

bool pipeline_submit(struct pipeline *pipeline, const struct batch *batch, struct error *error);
bool pipeline_collect(struct pipeline *pipeline, uint32_t **candidates, size_t *count, struct error *error);
