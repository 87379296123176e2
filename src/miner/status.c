#include "miner/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const CONDITION_NAMES[CONDITION_COUNT] = {"starting", "mining",     "waiting", "paused",
                                                      "too_hot",  "recovering", "hung",    "left_out"};
const char *const POOL_STATE_NAMES[POOL_STATE_COUNT] = {"unused",  "connecting", "mining",
                                                        "standby", "too_hard",   "down"};
const char *const VERDICT_NAMES[VERDICT_COUNT] = {"accepted", "rejected", "stale", "unanswered"};

bool orders_choose_pool(struct orders *orders, const struct status *status, const char *index)
{
    size_t choice = *index ? strtoul(index, nullptr, 10) : (status->active_pool + 1) % status->pool_count;
    if (index[strspn(index, "0123456789")] || choice >= status->pool_count)
        return false;
    orders->has_pool_choice = true;
    orders->pool_choice = choice;
    return true;
}

const char *status_trouble(const struct status *status)
{
    if (status->is_paused)
        return "mining is paused";
    if (status_active_pool(status)->state != POOL_MINING)
        return "no pool has work";
    return status->rate > 0 ? nullptr : "no device is hashing";
}

double device_hashes_per_joule(const struct device_status *device)
{
    double watts = device->sensors.readings[READING_WATTS];
    return watts > 0 ? device->rate / watts : NAN;
}

int device_pci_bus(const struct device *device)
{
    const char *colon = strchr(device->pci_id, ':');
    return colon ? (int)strtol(colon + 1, nullptr, 16) : -1;
}
