// Finds what there is to mine on.
#pragma once

#include "algo/backend.h"

enum { DEVICES_MAX = 64 };

struct device_list {
    size_t count;
    struct device devices[DEVICES_MAX];
    const char *no_gpu_reason; // why "auto" or "all" found no GPU, with the remedy; otherwise nullptr
};

// `choice` is the value of --backend: "auto", or a comma-separated list of "cuda", "cpu" and CPU levels,
// or "all" for every GPU and every level that the processor has. GPUs come first.
bool devices_find(struct device_list *list, const char *choice, struct error *error);

// The back ends and GPU architectures that this build holds, as one line.
const char *devices_built_in(void);
