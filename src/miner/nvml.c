// A GPU's sensors. NVML comes with the driver, so it is opened at run time, and any call may be missing.
#include "miner/sensors.h"

#include <dlfcn.h>

// These follow nvml.h. Every call returns 0 if it succeeds.
typedef void *nvml_device;
enum { TEMPERATURE_GPU = 0, CLOCK_GRAPHICS = 0, CLOCK_MEMORY = 2, NO_SELECTOR = -1 };

struct nvml_memory {
    unsigned long long total, free, used;
};

struct nvml_pci {
    char legacy_id[16];
    unsigned domain, bus, device, product_and_vendor, subsystem;
    char id[32];
};

static const struct gauge {
    const char *call;
    int selector;
    double scale;
} GAUGES[READING_COUNT] = {
    [READING_CELSIUS] = {"nvmlDeviceGetTemperature", TEMPERATURE_GPU, 1},
    [READING_WATTS] = {"nvmlDeviceGetPowerUsage", NO_SELECTOR, 1e-3},
    [READING_WATTS_LIMIT] = {"nvmlDeviceGetEnforcedPowerLimit", NO_SELECTOR, 1e-3},
    [READING_FAN_PERCENT] = {"nvmlDeviceGetFanSpeed", NO_SELECTOR, 1},
    [READING_CORE_MHZ] = {"nvmlDeviceGetClockInfo", CLOCK_GRAPHICS, 1},
    [READING_MEMORY_MHZ] = {"nvmlDeviceGetClockInfo", CLOCK_MEMORY, 1},
    [READING_CORE_MHZ_MAX] = {"nvmlDeviceGetMaxClockInfo", CLOCK_GRAPHICS, 1},
    [READING_MEMORY_MHZ_MAX] = {"nvmlDeviceGetMaxClockInfo", CLOCK_MEMORY, 1},
    [READING_PERFORMANCE_STATE] = {"nvmlDeviceGetPerformanceState", NO_SELECTOR, 1},
};

static void *library;

static bool open_library(void)
{
    static bool has_tried, is_ready;
    if (!has_tried) {
        has_tried = true;
        library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
        int (*initialize)(void) = library ? dlsym(library, "nvmlInit_v2") : nullptr;
        is_ready = initialize && initialize() == 0;
    }
    return is_ready;
}

static bool query(const char *name, nvml_device device, void *result)
{
    int (*call)(nvml_device, void *) = dlsym(library, name);
    return call && call(device, result) == 0;
}

static bool read_gauge(const struct gauge *gauge, nvml_device device, unsigned *value)
{
    if (gauge->selector == NO_SELECTOR)
        return query(gauge->call, device, value);
    int (*call)(nvml_device, int, unsigned *) = dlsym(library, gauge->call);
    return call && call(device, gauge->selector, value) == 0;
}

static void query_text(const char *name, nvml_device device, char *text, unsigned size)
{
    int (*call)(nvml_device, char *, unsigned) = dlsym(library, name);
    if (!call || call(device, text, size) != 0)
        *text = '\0';
}

static void identify(struct card_identity *identity, nvml_device device)
{
    int (*get_architecture)(nvml_device, int *, int *) = dlsym(library, "nvmlDeviceGetCudaComputeCapability");
    int (*get_driver)(char *, unsigned) = dlsym(library, "nvmlSystemGetDriverVersion");
    struct nvml_memory memory;
    struct nvml_pci pci;
    int major, minor;
    identity->is_known = query("nvmlDeviceGetIndex", device, &identity->nvml_index);
    if (get_architecture && get_architecture(device, &major, &minor) == 0)
        identity->architecture = (unsigned)(100 * major + 10 * minor);
    if (query("nvmlDeviceGetMemoryInfo", device, &memory))
        identity->memory_mib = (unsigned)(memory.total >> 20);
    if (query("nvmlDeviceGetPciInfo_v3", device, &pci)) {
        identity->vendor_id = pci.product_and_vendor & 0xffff;
        identity->product_id = pci.product_and_vendor >> 16;
    }
    query_text("nvmlDeviceGetSerial", device, identity->serial, sizeof identity->serial);
    query_text("nvmlDeviceGetVbiosVersion", device, identity->firmware, sizeof identity->firmware);
    if (!get_driver || get_driver(identity->driver, sizeof identity->driver) != 0)
        *identity->driver = '\0';
}

// By PCI id, since NVML and CUDA number the cards differently.
void nvml_read(struct sensor_report *report, const char *pci_id)
{
    int (*find)(const char *, nvml_device *) =
        open_library() ? dlsym(library, "nvmlDeviceGetHandleByPciBusId_v2") : nullptr;
    nvml_device device;
    if (!find || find(pci_id, &device) != 0)
        return;
    if (!report->identity.is_known)
        identify(&report->identity, device);
    for (size_t i = 0; i < READING_COUNT; i++) {
        unsigned value;
        if (read_gauge(&GAUGES[i], device, &value))
            report->readings[i] = value * GAUGES[i].scale;
    }
}
