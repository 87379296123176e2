#include "cuda/driver.h"

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

struct driver driver;

static enum cuda_search state = CUDA_BROKEN;
static struct error reason;

#define QUOTE(text) #text
#define DRIVER_SYMBOL(name) {QUOTE(name), (void **)&driver.name},

static bool find_functions(void *library)
{
    static const struct {
        const char *name;
        void **address;
    } symbols[] = {DRIVER_FUNCTIONS(DRIVER_SYMBOL)};
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        *symbols[i].address = dlsym(library, symbols[i].name);
        if (!*symbols[i].address)
            return failure(&reason, "the NVIDIA driver lacks %s: install a newer one", symbols[i].name);
    }
    return true;
}

// Machine code runs on any driver of its toolkit's major version.
static bool is_new_enough(void)
{
    enum { MAJOR = CUDA_VERSION / 1000 };
    int version = 0;
    return DRIVER(&reason, cuDriverGetVersion, &version) &&
           (version / 1000 >= MAJOR ||
            failure(&reason,
                    "the NVIDIA driver is for CUDA %d.%d, and this build for CUDA %d: install driver %s or "
                    "later, or build with an older toolkit",
                    version / 1000, version % 1000 / 10, MAJOR, MAJOR == 12 ? "525" : "580"));
}

static void start(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library && access("/proc/driver/nvidia", F_OK) == 0) {
        failure(&reason,
                "the NVIDIA driver is running, but its CUDA library is not usable (%s): install it, "
                "or use --backend cpu",
                dlerror());
    } else if (!library) {
        failure(&reason, "no NVIDIA driver is installed");
        state = CUDA_UNAVAILABLE;
    } else if (find_functions(library) && DRIVER(&reason, cuInit, 0) && is_new_enough()) {
        state = CUDA_FOUND;
    }
}

enum cuda_search driver_open(struct error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    if (state != CUDA_FOUND)
        *error = reason;
    return state;
}

static const char *remedy(CUresult result)
{
    switch (result) {
    case CUDA_ERROR_NO_DEVICE:
        return "; check nvidia-smi and CUDA_VISIBLE_DEVICES, or use --backend cpu";
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
        return "; this build has no code for the card, so build hashlode on this machine";
    case CUDA_ERROR_OUT_OF_MEMORY:
        return "; stop other programs on the card, or lower -i";
    default:
        return "";
    }
}

bool driver_check(CUresult result, const char *call, struct error *error)
{
    if (result == CUDA_SUCCESS)
        return true;
    const char *text = nullptr;
    driver.cuGetErrorString(result, &text);
    return failure(error, "CUDA error %d in %s: %s%s", (int)result, call, text ? text : "unknown",
                   remedy(result));
}
