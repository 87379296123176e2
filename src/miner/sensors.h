// Temperatures, power, clocks and fans, from NVML and from Linux's hwmon. Nothing is ever written to them.
#pragma once

#include "miner/miner.h"

enum reading {
    READING_CELSIUS,
    READING_WATTS,
    READING_WATTS_LIMIT,
    READING_FAN_PERCENT,
    READING_CORE_MHZ,
    READING_MEMORY_MHZ,
    READING_CORE_MHZ_MAX,
    READING_MEMORY_MHZ_MAX,
    READING_PERFORMANCE_STATE,
    READING_COUNT
};

struct sensor_report {
    double readings[READING_COUNT]; // NAN where there is none
    struct card_identity {          // zero where it is not known
        unsigned nvml_index, architecture, memory_mib, vendor_id, product_id;
        bool is_known;
        char serial[32], firmware[32], driver[80];
    } identity;
};

// Starts a thread of its own, since a sick card can block NVML. A process may do so once.
void sensors_start(const struct rig *rig);
void sensors_stop(void); // waits a moment for the thread, but not for one that is blocked

// The latest values, or none if they are old.
void sensors_report(size_t unit, struct sensor_report *report);
void sensors_report_host(struct sensor_report *report);

// What that thread calls. `sysfs` is where /sys is mounted.
void hwmon_read(double readings[READING_COUNT], const char *sysfs);
void nvml_read(struct sensor_report *report, const char *pci_id);
