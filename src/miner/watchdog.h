// Decides what becomes of a device that errs, hangs or runs hot.
#pragma once

#include "miner/status.h"

enum { FAULTS_MAX = 5 }; // after which a device is left out

struct watchdog_limits {
    double hang_seconds;
    double max_celsius, resume_celsius; // 0 if the user gave none
};

// All zero, apart from the limits and what a restart carried over, is a new watchdog.
struct watchdog {
    struct watchdog_limits limits;
    bool wants_restart; // of the whole process

    // One card's fault can spoil the others' contexts, so only the first to fail in an incident is blamed.
    double incident_at;
    size_t culprit;

    struct patient {
        unsigned strikes; // faults without a long sound stretch between them
        double fault_at;
        bool has_fault, is_hot, is_held, was_warned;
        double busy_since, stalled_seconds;
    } patients[DEVICES_MAX];
    double checked_at;
};

// Brings the devices' part of the status up to date, and acts on it.
void watchdog_check(struct watchdog *watchdog, struct miner *miner, struct status *status);

// False, with the reason, once every device is hung or left out.
bool watchdog_has_devices(const struct status *status, struct error *error);
