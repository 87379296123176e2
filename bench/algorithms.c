// Times algorithms beside the sum of their stages, on the path that mines. Those whose order depends on the
// header are timed again over random orders.
//
//     cmake --build build --target bench_algorithms
//     build/bench_algorithms BACKEND [ALGORITHM]...
//
// With FIXED_ORDER set in the environment, it leaves the random orders out.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "algo/clock.h"
#include "algo/order.h"
#include "device/device.h"
#include "device/scanner.h"

constexpr int ORDERS = 20;
constexpr int FIRSTS = 16;

constexpr double SECONDS = 0.3;
constexpr double SECONDS_FOR_AN_ORDER = 0.1;

// The clock runs while the device is full. Batches end in bursts, so the rate is the slope of a line fitted
// to all their times.
struct run {
    struct batch batch;
    double seconds, start, elapsed;
    unsigned finished;
    double points, sum_of_times, sum_of_products;
};

static bool next_batch(void *context, struct batch *batch, uint32_t most)
{
    struct run *run = context;
    run->batch.count = most;
    *batch = run->batch;
    return run->elapsed < run->seconds;
}

static void count_batch(void *context, const struct batch *, const struct batch_result *)
{
    struct run *run = context;
    if (++run->finished <= IN_FLIGHT_MAX)
        run->start = monotonic_seconds();
    if (run->finished < IN_FLIGHT_MAX || run->elapsed >= run->seconds)
        return;
    run->elapsed = monotonic_seconds() - run->start;
    run->sum_of_times += run->elapsed;
    run->sum_of_products += run->elapsed * run->points++;
}

static void require(bool ok, const struct error *error)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error->text);
        exit(1);
    }
}

static double measure_rate(struct scanner *scanner, const struct batch *batch, double seconds)
{
    struct error error;
    struct run run = {.batch = *batch, .seconds = seconds};
    require(scanner_run(scanner, &(struct scan_client){&run, next_batch, count_batch}, &error), &error);
    const double n = run.points, covariance = run.sum_of_products - run.sum_of_times * (n - 1) / 2;
    return run.batch.count * n * (n * n - 1) / 12 / covariance;
}

struct stages {
    struct stage_time times[STAGE_TIMES_MAX];
    size_t count;
    double nanoseconds;
};

static struct stages time_stages(struct scanner *scanner, const struct batch *batch)
{
    struct error error;
    struct stages stages = {};
    require(scanner_time_stages(scanner, batch, stages.times, &stages.count, &error), &error);
    for (size_t i = 0; i < stages.count; i++)
        stages.nanoseconds += stages.times[i].nanoseconds;
    return stages;
}

static void report_stages(struct scanner *scanner, const char *name, const struct batch *batch)
{
    const double rate = measure_rate(scanner, batch, SECONDS);
    const struct stages stages = time_stages(scanner, batch);
    printf("%s\t%.5g\t%.4g\t%.4g\t", name, rate / 1e6, 1e9 / rate, stages.nanoseconds);
    for (size_t i = 0; i < stages.count; i++)
        printf("%s=%.4g%c", stages.times[i].name, stages.times[i].nanoseconds,
               i + 1 < stages.count ? ' ' : '\n');
}

// Draws headers until the order starts with a function that none before it did, while there may be one.
static void draw_header(uint8_t *header, const struct algorithm *algorithm, bool started[STAGE_COUNT])
{
    static uint32_t state = 1;
    struct plan plan;
    for (int tries = 0; tries == 0 || (tries < 50 * FIRSTS && started[plan.steps[0].stage]); tries++) {
        for (size_t i = 0; i < HEADER_MAX_BYTES; i++) {
            state = state * 1664525 + 1013904223;
            header[i] = (uint8_t)(state >> 24);
        }
        plan_every_hash(&plan, algorithm, header);
    }
    started[plan.steps[0].stage] = true;
}

static void report_orders(struct scanner *scanner, const struct algorithm *algorithm, struct batch batch)
{
    bool started[STAGE_COUNT] = {};
    double least = INFINITY, most = 0, sum = 0, worst_time = 0;
    for (int i = 0; i < ORDERS; i++) {
        draw_header(batch.header, algorithm, started);
        const double rate = measure_rate(scanner, &batch, SECONDS_FOR_AN_ORDER) / 1e6;
        least = fmin(least, rate);
        most = fmax(most, rate);
        sum += rate;
        worst_time = fmax(worst_time, 1e3 / rate / time_stages(scanner, &batch).nanoseconds);
    }
    printf("%s, %d orders\t%.5g\t\t\tleast=%.5g most=%.5g worst_time=%.3g\n", algorithm->name, ORDERS,
           sum / ORDERS, least, most, worst_time);
}

static struct scanner *open_scanner(const struct device *device, const struct algorithm *algorithm)
{
    struct error error;
    struct scanner *scanner = scanner_open(device, algorithm, &(struct tuning){}, &error);
    require(scanner, &error);
    return scanner;
}

static void report(const struct device *device, const char *name)
{
    struct error error;
    const struct algorithm *algorithm = algorithm_open(name, &error);
    require(algorithm, &error);
    struct scanner *scanner = open_scanner(device, algorithm);
    // The target is that of difficulty 1.
    struct batch batch = {.count = scanner_batch_size(scanner), .target = {[26] = 0xff, 0xff}};
    benchmark_header(batch.header);
    report_stages(scanner, name, &batch);
    if (algorithm->order && algorithm->order->length == FIRSTS && !getenv("FIXED_ORDER"))
        report_orders(scanner, algorithm, batch);
    scanner_close(scanner);
}

int main(int count, char **arguments)
{
    static struct device_list list;
    struct error error = {"usage: bench_algorithms BACKEND [ALGORITHM]..."};
    require(count > 1 && devices_find(&list, arguments[1], &error), &error);
    setvbuf(stdout, nullptr, _IOLBF, 0);
    // A GPU's context lasts while any scanner is open, and takes long to make.
    struct scanner *keeper = open_scanner(list.devices, algorithm_find("blakecoin"));
    printf("algorithm\tMH/s\tns a hash\tsum of stages\tstages on %s\n", list.devices[0].name);
    for (int i = 2; i < count; i++)
        report(list.devices, arguments[i]);
    for (size_t i = 0; count == 2 && i < ALGORITHM_COUNT; i++)
        report(list.devices, ALGORITHMS[i].name);
    scanner_close(keeper);
    return 0;
}
