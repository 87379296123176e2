// Keeps several batches in flight at different points of their plans, so that a table-bound stage of one runs
// beside an arithmetic stage of another on every multiprocessor.
//
// A segment is a run of launches of the same kind. Table segments all take turns on one urgent stream, as
// their blocks do not fit beside each other. Each round queues the next segment of every batch.
#pragma once

#include "cuda/slot.h"

enum { ARITHMETIC_STREAMS_MAX = 5 };

struct pipeline {
    const struct algorithm *algorithm;
    struct kernels kernels;
    CUstream table_stream, arithmetic_streams[ARITHMETIC_STREAMS_MAX], copy_stream;
    unsigned depth, arithmetic_stream_count;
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
