// NVIDIA's driver, opened at run time so that the same binary also starts where there is none.
#pragma once

#include <cuda.h>

#include "cuda/devices.h"

// clang-format off
#define DRIVER_FUNCTIONS(X) \
    X(cuInit) X(cuDriverGetVersion) X(cuGetErrorString) \
    X(cuDeviceGet) X(cuDeviceGetCount) X(cuDeviceGetName) X(cuDeviceGetPCIBusId) X(cuDeviceGetAttribute) \
    X(cuDevicePrimaryCtxRetain) X(cuDevicePrimaryCtxRelease) X(cuDevicePrimaryCtxSetFlags) \
    X(cuCtxSetCurrent) X(cuCtxGetStreamPriorityRange) \
    X(cuModuleLoadData) X(cuModuleUnload) X(cuModuleGetFunction) X(cuLaunchKernel) \
    X(cuFuncGetAttribute) X(cuFuncSetAttribute) \
    X(cuMemGetInfo) X(cuMemAlloc) X(cuMemFree) X(cuMemAllocHost) X(cuMemFreeHost) \
    X(cuMemsetD8Async) X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) \
    X(cuStreamCreateWithPriority) X(cuStreamDestroy) X(cuStreamSynchronize) X(cuStreamWaitEvent) \
    X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord) X(cuEventSynchronize) X(cuEventElapsedTime)
// clang-format on

// cuda.h renames many functions to their current versions, and the members are renamed with them.
#define DRIVER_MEMBER(name) typeof(name) *(name);
extern struct driver {
    DRIVER_FUNCTIONS(DRIVER_MEMBER)
} driver;

// Loads and starts the driver, once. Any thread may call it.
enum cuda_search driver_open(struct error *error);

bool driver_check(CUresult result, const char *call, struct error *error);

// Calls the driver, and is true if that went well.
#define DRIVER(error, name, ...) driver_check(driver.name(__VA_ARGS__), #name, error)
