// Chooses the batch size and the launch shape by timing the algorithm on the card.
#pragma once

#include "cuda/pipeline.h"

// Leaves the pipeline ready for batches. `intensity` may be 0, to choose the batch size too.
bool tune(struct pipeline *pipeline, double intensity, struct error *error);
