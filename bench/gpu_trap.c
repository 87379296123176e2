// Preloaded into hashlode by gpu_rig.py. Whenever the file named by TRAP_TRIGGER appears, it runs a kernel
// that traps in the first card's context, which is how a real kernel's fault looks to the miner.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char KERNEL[] = ".version 6.0\n.target sm_61\n.address_size 64\n"
                             ".visible .entry fault() { trap; }\n";

static int launch_trap(void *driver)
{
    int (*retain)(void **, int) = dlsym(driver, "cuDevicePrimaryCtxRetain");
    int (*release)(int) = dlsym(driver, "cuDevicePrimaryCtxRelease_v2");
    int (*use)(void *) = dlsym(driver, "cuCtxSetCurrent");
    int (*load)(void **, const void *) = dlsym(driver, "cuModuleLoadData");
    int (*find)(void **, void *, const char *) = dlsym(driver, "cuModuleGetFunction");
    int (*launch)(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *,
                  void **, void **) = dlsym(driver, "cuLaunchKernel");
    void *context, *module, *kernel;
    if (retain(&context, 0) != 0)
        return 0;
    int launched = use(context) == 0 && load(&module, KERNEL) == 0 && find(&kernel, module, "fault") == 0 &&
                   launch(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr) == 0;
    release(0);
    return launched;
}

static void *watch(void *trigger)
{
    for (;; usleep(50000)) {
        void *driver = unlink(trigger) == 0 ? dlopen("libcuda.so.1", RTLD_NOW) : nullptr;
        if (driver)
            fprintf(stderr, "trap %s\n", launch_trap(driver) ? "launched" : "failed to launch");
    }
    return nullptr;
}

__attribute__((constructor)) static void start(void)
{
    pthread_t thread;
    pthread_create(&thread, nullptr, watch, getenv("TRAP_TRIGGER"));
}
