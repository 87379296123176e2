#include "miner/sensors.h"

#include "work/system.h"

#include <math.h>
#include <pthread.h>

constexpr int HOST = DEVICES_MAX;
constexpr int PERIOD_SECONDS = 1;
constexpr int OLD_SECONDS = 10;

static struct device devices[HOST + 1]; // the last, like any that is no GPU, stands for the processor
static size_t device_count;

static atomic_bool must_stop, is_sampling;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct sample {
    struct sensor_report report;
    double at;
} samples[HOST + 1];

static void clear_readings(struct sensor_report *report)
{
    for (size_t i = 0; i < READING_COUNT; i++)
        report->readings[i] = NAN;
}

static void take_sample(size_t index)
{
    struct sensor_report report = {.identity = samples[index].report.identity}; // only this thread writes it
    clear_readings(&report);
    if (index == HOST)
        hwmon_read(report.readings, "/sys");
    else
        nvml_read(&report, devices[index].pci_id);
    pthread_mutex_lock(&lock);
    samples[index] = (struct sample){report, monotonic_seconds()};
    pthread_mutex_unlock(&lock);
}

static void *watch(void *unused)
{
    for (is_sampling = true; !must_stop; is_sampling = true) {
        take_sample(HOST);
        for (size_t i = 0; i < device_count; i++) {
            if (devices[i].is_gpu)
                take_sample(i);
        }
        is_sampling = false;
        system_sleep(PERIOD_SECONDS);
    }
    is_sampling = false;
    return unused;
}

void sensors_start(const struct rig *rig)
{
    for (device_count = 0; device_count < rig->count; device_count++)
        devices[device_count] = rig->units[device_count].device;
    pthread_t thread;
    must(pthread_create(&thread, nullptr, watch, nullptr) == 0);
    pthread_detach(thread);
}

void sensors_stop(void)
{
    must_stop = true;
    for (int i = 0; i < 20 && is_sampling; i++)
        system_sleep(0.01);
}

void sensors_report(size_t unit, struct sensor_report *report)
{
    pthread_mutex_lock(&lock);
    struct sample sample = samples[devices[unit].is_gpu ? unit : HOST];
    pthread_mutex_unlock(&lock);
    *report = sample.report;
    if (sample.at == 0 || monotonic_seconds() - sample.at > OLD_SECONDS)
        clear_readings(report);
}

void sensors_report_host(struct sensor_report *report)
{
    sensors_report(HOST, report);
}
