// The CUDA back end. A build without nvcc has absent.c in its place.
#pragma once

#include "algo/backend.h"

enum cuda_search {
    CUDA_FOUND,
    CUDA_UNAVAILABLE, // there is no NVIDIA driver, or no CUDA back end: the CPU may stand in
    CUDA_BROKEN,
};

// Appends the GPUs, at most `room` of them. Unless it finds one, it says why in `error`.
enum cuda_search cuda_find_devices(struct device *devices, size_t *count, size_t room, struct error *error);

// The GPU architectures that the kernels were built for, or "not built".
extern const char CUDA_ARCHITECTURES[];
