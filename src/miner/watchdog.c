#include "miner/watchdog.h"

#include "miner/report.h"
#include "work/system.h"

#include <math.h>

constexpr int REOPEN_SECONDS = 1;
constexpr int INCIDENT_SECONDS = 10;
constexpr int FORGIVE_SECONDS = 600;
constexpr int OPENING_ALLOWANCE = 10; // times the usual limit: the driver may have to compile the kernels
constexpr int COOLING_DEGREES = 5;    // below --max-temp, unless --resume-temp says otherwise
constexpr int SENSOR_WAIT_SECONDS = 3;

// One device at one moment.
struct visit {
    struct watchdog *watchdog;
    size_t unit;
    struct patient *patient;
    struct device_status *device;
    struct unit_report report;
    struct phrase name;
    double now;
};

// After some errors CUDA fails every call until the process ends. The sign is a card that will not reopen.
static void judge_fault(const struct visit *visit)
{
    const struct fault *fault = &visit->report.fault;
    struct patient *patient = visit->patient;
    bool is_gpu = visit->device->device.is_gpu,
         is_blamed = !is_gpu || visit->watchdog->culprit == visit->unit;
    patient->has_fault = true;
    patient->fault_at = visit->now;
    if (is_blamed)
        patient->strikes = visit->report.has_opened ? patient->strikes + 1 : FAULTS_MAX;
    bool is_left_out = patient->strikes >= FAULTS_MAX,
         needs_restart = is_gpu && fault->was_opening && !is_left_out;
    visit->watchdog->wants_restart |= needs_restart;
    visit->device->faults++;
    text_copy(visit->device->last_fault, sizeof visit->device->last_fault, fault->reason.text);
    log_line(LOG_FAULT, "%s has failed (%s): %s", visit->name.text,
             is_left_out     ? "leaving it out"
             : needs_restart ? "starting hashlode afresh"
                             : "opening it anew",
             fault->reason.text);
}

static void check_faults(const struct visit *visit, struct miner *miner)
{
    struct patient *patient = visit->patient;
    if (patient->strikes >= FAULTS_MAX)
        return;
    if (visit->report.fault.at > 0 && !patient->has_fault) {
        judge_fault(visit);
    } else if (patient->has_fault && visit->now - patient->fault_at > REOPEN_SECONDS) {
        patient->has_fault = false;
        miner_clear_fault(miner, visit->unit);
    } else if (patient->fault_at == 0) {
        patient->fault_at = visit->now; // for the strikes that a restart carried over
    } else if (visit->now - patient->fault_at > FORGIVE_SECONDS) {
        patient->strikes = 0;
    }
}

// Only time in which this thread ran counts, or a process that was suspended would find every device hung.
static bool is_hung(const struct visit *visit)
{
    struct patient *patient = visit->patient;
    bool stands_still = visit->report.busy_since > 0 && visit->report.busy_since == patient->busy_since;
    patient->busy_since = visit->report.busy_since;
    patient->stalled_seconds =
        stands_still ? patient->stalled_seconds + fmin(visit->now - visit->watchdog->checked_at, 0.5) : 0;
    double limit = visit->watchdog->limits.hang_seconds * (visit->report.is_opening ? OPENING_ALLOWANCE : 1);
    if (patient->stalled_seconds <= limit)
        return false;
    if (visit->device->condition != DEVICE_HUNG) {
        visit->device->faults++;
        snprintf(visit->device->last_fault, sizeof visit->device->last_fault, "no answer for %g s", limit);
        log_line(LOG_FAULT, "%s is hung: %s", visit->name.text, visit->device->last_fault);
    }
    return true;
}

// A hot device whose sensor falls silent stays paused.
static void check_temperature(const struct visit *visit, double uptime)
{
    const struct watchdog_limits *limits = &visit->watchdog->limits;
    struct patient *patient = visit->patient;
    double celsius = visit->device->sensors.readings[READING_CELSIUS];
    double cool = limits->resume_celsius > 0 ? limits->resume_celsius : limits->max_celsius - COOLING_DEGREES;
    if (isnan(celsius) && uptime > SENSOR_WAIT_SECONDS && !patient->was_warned) {
        patient->was_warned = true;
        log_line(LOG_FAULT, "%s reports no temperature, so --max-temp cannot protect it", visit->name.text);
    } else if (patient->is_hot ? celsius <= cool : celsius > limits->max_celsius) {
        patient->is_hot = !patient->is_hot;
        log_line(LOG_NOTICE, "%s is at %.0f C: %s", visit->name.text, celsius,
                 patient->is_hot ? "pausing until it has cooled" : "resuming");
    }
}

static enum condition condition_of(const struct visit *visit, const struct status *status)
{
    const struct patient *patient = visit->patient;
    if (patient->strikes >= FAULTS_MAX)
        return DEVICE_LEFT_OUT;
    if (is_hung(visit))
        return DEVICE_HUNG;
    if (patient->has_fault || visit->report.fault.at > 0)
        return DEVICE_RECOVERING;
    if (visit->report.is_opening)
        return DEVICE_STARTING;
    if (status->is_paused || patient->is_hot)
        return status->is_paused ? DEVICE_PAUSED : DEVICE_TOO_HOT;
    return status_active_pool(status)->state == POOL_MINING ? DEVICE_MINING : DEVICE_WAITING;
}

static void treat(const struct visit *visit, struct miner *miner, struct status *status)
{
    struct device_status *device = visit->device;
    struct patient *patient = visit->patient;
    sensors_report(visit->unit, &device->sensors);
    check_faults(visit, miner);
    if (visit->watchdog->limits.max_celsius > 0)
        check_temperature(visit, status->uptime);
    if (patient->is_held != (patient->is_hot || patient->strikes >= FAULTS_MAX)) {
        patient->is_held = !patient->is_held;
        miner_hold(miner, visit->unit, patient->is_held);
    }
    device->condition = condition_of(visit, status);
    device->rate = device->condition == DEVICE_MINING ? visit->report.rate : 0;
    device->hashes = visit->report.hashes;
    device->solutions = visit->report.solutions;
    device->wrong = visit->report.wrong;
    device->batch_size = visit->report.batch_size;
    status->rate += device->rate;
    status->average_rate += visit->report.average_rate;
    status->hashes += device->hashes;
}

// Faults are judged in the order in which they happened, which is not that of the devices.
static void find_culprit(struct watchdog *watchdog, struct visit *visits, size_t count)
{
    const struct visit *first = nullptr;
    for (const struct visit *visit = visits; visit < visits + count; visit++) {
        bool is_new =
            visit->report.fault.at > 0 && !visit->patient->has_fault && visit->device->device.is_gpu;
        if (is_new && (!first || visit->report.fault.at < first->report.fault.at))
            first = visit;
    }
    if (first && (watchdog->incident_at == 0 || first->now - watchdog->incident_at > INCIDENT_SECONDS)) {
        watchdog->incident_at = first->now;
        watchdog->culprit = first->unit;
    }
}

void watchdog_check(struct watchdog *watchdog, struct miner *miner, struct status *status)
{
    struct visit visits[DEVICES_MAX];
    double now = monotonic_seconds();
    for (size_t i = 0; i < status->device_count; i++) {
        struct device_status *device = &status->devices[i];
        visits[i] = (struct visit){watchdog,
                                   i,
                                   &watchdog->patients[i],
                                   device,
                                   .name = device_phrase(&device->device, device->threads),
                                   .now = now};
        miner_report(miner, i, &visits[i].report);
    }
    find_culprit(watchdog, visits, status->device_count);
    status->rate = status->average_rate = 0;
    status->hashes = 0;
    for (size_t i = 0; i < status->device_count; i++)
        treat(&visits[i], miner, status);
    watchdog->checked_at = now;
}

bool watchdog_has_devices(const struct status *status, struct error *error)
{
    const char *reason = "each has kept failing";
    for (const struct device_status *device = status->devices;
         device < status->devices + status->device_count; device++) {
        if (device->condition != DEVICE_HUNG && device->condition != DEVICE_LEFT_OUT)
            return true;
        reason = *device->last_fault ? device->last_fault : reason;
    }
    return failure(error, "no device is left to mine on: %s", reason);
}
