// --benchmark: the workers that mine, on a made-up job.
#include "cli/selection.h"
#include "device/scanner.h"
#include "miner/report.h"
#include "work/system.h"
#include "work/target.h"

#include <math.h>
#include <string.h>

struct measurement {
    const struct algorithm *algorithm;
    struct hash_counts total, units[DEVICES_MAX];
    struct stage_time stages[STAGE_TIMES_MAX]; // of the first device
    size_t stage_count;
};

// The target is a realistic one, since how much an early filter rules out depends on it.
static struct job *benchmark_job(const struct algorithm *algorithm)
{
    struct job *job = job_new(algorithm);
    uint32_t state = 1;
    for (size_t i = 0; i < algorithm->header_bytes; i++) {
        state = state * 1664525 + 1013904223;
        job->header[i] = (uint8_t)(state >> 24);
    }
    // Where the parent's hash orders the stages, this runs each of the sixteen once.
    number_store(job->header + HEADER_PARENT, 0x0123456789abcdef, 8);
    job->extranonce_bytes = 4;
    bytes_extend(&job->coinbase, 100);
    target_from_difficulty(job->target, 1, 1);
    return job;
}

static bool measure_rate(struct measurement *result, const struct rig *rig, struct job *job, double seconds,
                         struct error *error)
{
    struct miner *miner = miner_start(rig, job->algorithm, NULL, NULL);
    miner_wait_until_ready(miner);
    miner_set_job(miner, job);
    double left = seconds, end = monotonic_seconds() + seconds;
    while (left > 0 && !system_stop_requested() && miner_is_alive(miner, error)) {
        system_sleep(fmin(left, 0.1));
        for (struct share *share; (share = miner_take_share(miner));)
            share_free(share);
        left = end - monotonic_seconds();
    }
    while (!miner_stop(miner)) { // a high --intensity makes batches long
        if (system_stop_requested())
            exit_at_once(EXIT_OK, error);
    }
    miner_count(miner, &result->total, result->units);
    bool is_alive = miner_is_alive(miner, error);
    miner_free(miner);
    return is_alive && ((result->total.failed_workers == 0 && result->total.wrong == 0) ||
                        failure(error, "a device failed or gave wrong results: the log says which"));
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
    struct bytes kinds = {0}, names = {0};
    json_t *devices = json_array(), *stages = result->stage_count > 0 ? json_array() : NULL;
    for (size_t i = 0; i < rig->count; i++) {
        const struct unit *unit = &rig->units[i];
        add_to_list(&kinds, ",", unit->device.kind);
        add_to_list(&names, ", ", unit->device.name);
        json_array_append_new(devices, json_pack("{ss ss si sf}", "backend", unit->device.kind, "device",
                                                 unit->device.name, "threads", (int)unit->threads,
                                                 "hashes_per_second", result->units[i].average_rate));
    }
    for (size_t i = 0; i < result->stage_count; i++)
        json_array_append_new(stages, json_pack("{ss sf}", "name", result->stages[i].name, "ns_per_hash",
                                                result->stages[i].nanoseconds));
    json_t *line = json_pack("{ss ss ss sf so so*}", "algorithm", result->algorithm->name, "backend",
                             kinds.data, "device", names.data, "hashes_per_second",
                             result->total.average_rate, "devices", devices, "stages", stages);
    json_dumpf(line, stdout, JSON_COMPACT | JSON_REAL_PRECISION(7));
    putchar('\n');
    fflush(stdout);
    json_decref(line);
    bytes_free(&kinds);
    bytes_free(&names);
}

static void print_text(const struct measurement *result, const struct rig *rig, bool is_one_of_several)
{
    double rate = result->total.average_rate;
    for (size_t i = 0; i < rig->count && (!is_one_of_several || rig->count > 1); i++)
        report_unit_rate(LOG_INFO, &rig->units[i], result->units[i].average_rate);
    if (is_one_of_several) {
        log_line(LOG_NOTICE, "%12s : %12.1f kH/s", result->algorithm->name, rate / 1e3);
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
    log_rig(&selected);
    system_catch_signals();

    double seconds = settings->time_limit > 0 ? settings->time_limit : algorithms.is_all ? 2 : 10;
    for (size_t i = 0; i < algorithms.count && !settings->dry_run && !system_stop_requested(); i++) {
        struct measurement result = {.algorithm = algorithms.rows[i]};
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
