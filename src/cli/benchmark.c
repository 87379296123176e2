// --benchmark: the workers that mine, on a made-up job.
#include "algo/target.h"
#include "cli/selection.h"
#include "device/scanner.h"
#include "miner/report.h"
#include "work/system.h"

#include <math.h>
#include <string.h>

constexpr double GLANCE_SECONDS = 0.005;

struct measurement {
    const struct algorithm *algorithm;
    double rate, rates[DEVICES_MAX];
    uint32_t batch_size; // the largest
    unsigned megabytes;
    struct stage_time stages[STAGE_TIMES_MAX]; // of the first device
    size_t stage_count;
};

// The target is a realistic one, since how much an early filter rules out depends on it.
static struct job *benchmark_job(const struct algorithm *algorithm)
{
    struct job *job = job_new(algorithm);
    benchmark_header(job->header);
    job->extranonce_bytes = 4;
    bytes_extend(&job->coinbase, 100);
    target_from_difficulty(job->target, 1, 1);
    return job;
}

// Brings the rates up to date, and returns false if a device has failed.
static bool look(struct measurement *result, bool *is_opening, struct miner *miner, const struct rig *rig,
                 struct error *error)
{
    result->rate = 0;
    *is_opening = false;
    for (size_t i = 0; i < rig->count; i++) {
        const struct unit *unit = &rig->units[i];
        struct unit_report report;
        miner_report(miner, i, &report);
        if (report.fault.at > 0)
            return failure(error, "%s, %s: %.600s", device_phrase(&unit->device, unit->threads).text,
                           result->algorithm->name, report.fault.reason.text);
        result->rate += result->rates[i] = report.average_rate;
        if (report.batch_size > result->batch_size)
            result->batch_size = report.batch_size;
        *is_opening |= report.is_opening;
    }
    for (struct share *share; (share = miner_take_share(miner));)
        share_free(share);
    return true;
}

static bool measure_rate(struct measurement *result, const struct rig *rig, struct job *job, double seconds,
                         struct error *error)
{
    struct miner *miner = miner_start(rig, job->algorithm, nullptr, nullptr);
    bool is_opening;
    while (look(result, &is_opening, miner, rig, error) && is_opening && !system_stop_requested())
        system_sleep(GLANCE_SECONDS);
    miner_set_job(miner, job);
    double left = seconds, end = monotonic_seconds() + seconds;
    while (left > 0 && !system_stop_requested() && look(result, &is_opening, miner, rig, error)) {
        system_sleep(fmin(left, 0.1));
        left = end - monotonic_seconds();
    }
    result->megabytes = system_resident_megabytes();
    miner_stop(miner);
    for (double began_at = monotonic_seconds(); !miner_has_stopped(miner); system_sleep(GLANCE_SECONDS)) {
        if (system_stop_requested() && monotonic_seconds() - began_at > 0.5) // a high -i makes batches long
            exit_at_once(EXIT_OK, error);
    }
    bool is_sound = look(result, &is_opening, miner, rig, error);
    miner_free(miner);
    return is_sound;
}

static bool measure_stages(struct measurement *result, const struct unit *unit, const struct job *job,
                           struct error *error)
{
    struct scanner *scanner = scanner_open(&unit->device, job->algorithm, &unit->tuning, error);
    if (!scanner)
        return false;
    struct batch batch = {.count = scanner_batch_size(scanner)};
    job_header(job, 0, batch.header);
    memcpy(batch.target, job->target, HASH_BYTES);
    bool timed = scanner_time_stages(scanner, &batch, result->stages, &result->stage_count, error);
    scanner_close(scanner);
    return timed;
}

static void add_to_list(struct bytes *list, const char *separator, const char *item)
{
    if (list->data && strstr((char *)list->data, item))
        return;
    bytes_add_text(list, list->length > 0 ? separator : "");
    bytes_add_text(list, item);
}

static void print_json(const struct measurement *result, const struct rig *rig)
{
    struct bytes kinds = {}, names = {};
    json_t *devices = json_array(), *stages = result->stage_count > 0 ? json_array() : nullptr;
    for (size_t i = 0; i < rig->count; i++) {
        const struct unit *unit = &rig->units[i];
        add_to_list(&kinds, ",", unit->device.kind);
        add_to_list(&names, ", ", unit->device.name);
        json_array_append_new(devices, json_pack("{ss ss si sf}", "backend", unit->device.kind, "device",
                                                 unit->device.name, "threads", (int)unit->threads,
                                                 "hashes_per_second", result->rates[i]));
    }
    for (size_t i = 0; i < result->stage_count; i++)
        json_array_append_new(stages, json_pack("{ss sf}", "name", result->stages[i].name, "ns_per_hash",
                                                result->stages[i].nanoseconds));
    json_t *line = json_pack("{ss ss ss sf so so*}", "algorithm", result->algorithm->name, "backend",
                             kinds.data, "device", names.data, "hashes_per_second", result->rate, "devices",
                             devices, "stages", stages);
    json_dumpf(line, stdout, JSON_COMPACT | JSON_REAL_PRECISION(7));
    putchar('\n');
    fflush(stdout);
    json_decref(line);
    bytes_free(&kinds);
    bytes_free(&names);
}

static void print_text(const struct measurement *result, const struct rig *rig, bool is_one_of_several)
{
    double rate = result->rate;
    for (size_t i = 0; i < rig->count && (!is_one_of_several || rig->count > 1); i++)
        report_rate(&rig->units[i].device, rig->units[i].threads, result->rates[i]);
    if (is_one_of_several) {
        log_line(LOG_NOTICE, "%12s : %12.1f kH/s, %5u MB, %8u thr.", result->algorithm->name, rate / 1e3,
                 result->megabytes, result->batch_size);
    } else {
        log_line(LOG_NOTICE, "Total: %s", rate_phrase(rate).text);
        log_line(LOG_NOTICE, "Benchmark: %s", rate_phrase(rate).text);
        fprintf(stderr, "%.0f\n", rate); // where tools that drive ccminer look for it
    }
    for (size_t i = 0; i < result->stage_count; i++)
        log_line(LOG_NOTICE, "%24s %12.4f ns/hash", result->stages[i].name, result->stages[i].nanoseconds);
}

enum exit_code command_benchmark(struct settings *settings, struct error *error)
{
    struct selected_algorithms algorithms;
    struct selected_rig selected;
    if (!select_algorithms(&algorithms, settings->algorithms, error))
        return EXIT_USAGE;
    enum exit_code code = select_rig(&selected, settings, "auto", error);
    if (code != EXIT_OK)
        return code;
    log_rig(&selected, LOG_INFO);
    system_catch_signals();

    double seconds = settings->time_limit > 0 ? settings->time_limit : algorithms.is_all ? 2 : 10;
    for (size_t i = 0; i < algorithms.count && !settings->dry_run && !system_stop_requested(); i++) {
        struct measurement result = {.algorithm = algorithms.rows[i]};
        if (algorithms.count > 1)
            log_line(LOG_INFO, "Measuring %s (%zu of %zu)", result.algorithm->name, i + 1, algorithms.count);
        struct job *job = benchmark_job(result.algorithm);
        bool measured = measure_rate(&result, &selected.rig, job, seconds, error) &&
                        (!settings->stages || system_stop_requested() ||
                         measure_stages(&result, selected.rig.units, job, error));
        job_release(job);
        if (!measured)
            return EXIT_DEVICE_FAULT;
        if (settings->json)
            print_json(&result, &selected.rig);
        else
            print_text(&result, &selected.rig, algorithms.count > 1);
    }
    return EXIT_OK;
}
