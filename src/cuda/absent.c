#include "cuda/devices.h"

const char CUDA_ARCHITECTURES[] = "not built";

// NOLINTNEXTLINE(readability-non-const-parameter): the real back end writes to them
enum cuda_search cuda_find_devices(struct device *, size_t *, size_t, struct error *error)
{
    failure(error, "this build has no GPU back end: install the CUDA toolkit (nvcc) and run make again");
    return CUDA_UNAVAILABLE;
}
