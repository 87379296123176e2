#include "cuda/devices.h"

#include "cuda/driver.h"
#include "cuda/engine.h"

static bool describe(struct device *device, int index, struct error *error)
{
    CUdevice handle;
    *device =
        (struct device){.backend = &CUDA_BACKEND, .kind = "cuda", .is_gpu = true, .index = (unsigned)index};
    return DRIVER(error, cuDeviceGet, &handle, index) &&
           DRIVER(error, cuDeviceGetName, device->name, sizeof device->name, handle) &&
           DRIVER(error, cuDeviceGetPCIBusId, device->pci_id, sizeof device->pci_id, handle);
}

enum cuda_search cuda_find_devices(struct device *devices, size_t *count, size_t room, struct error *error)
{
    const enum cuda_search state = driver_open(error);
    if (state != CUDA_FOUND)
        return state;
    int present = 0;
    bool ok =
        DRIVER(error, cuDeviceGetCount, &present) &&
        ((size_t)present <= room ||
         failure(error, "%d GPUs are too many: hide all but %zu with CUDA_VISIBLE_DEVICES", present, room));
    for (int i = 0; ok && i < present; i++)
        ok = describe(&devices[(*count)++], i, error);
    return ok ? CUDA_FOUND : CUDA_BROKEN;
}
