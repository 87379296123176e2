#include "api/documents.h"

#include "miner/report.h"

#include <math.h>
#include <string.h>

// One metric, while its samples are being written.
struct family {
    struct bytes *document;
    const char *name;
};

static struct family begin(struct bytes *document, const char *name, const char *help)
{
    bytes_print(document, "# HELP hashlode_%s %s\n# TYPE hashlode_%s %s\n", name, help, name,
                strstr(name, "_total") ? "counter" : "gauge");
    return (struct family){document, name};
}

static void add_label(struct bytes *labels, const char *name, const char *value)
{
    json_t *text = json_text(value);
    bytes_print(labels, "%s%s=\"", labels->length > 0 ? "," : "", name);
    for (const char *at = json_string_value(text); *at; at++) {
        if (*at == '"' || *at == '\\' || *at == '\n')
            bytes_add_text(labels, "\\");
        bytes_add(labels, *at == '\n' ? "n" : at, 1);
    }
    bytes_add_text(labels, "\"");
    json_decref(text);
}

// `labels` may be nullptr, and so may `key`, which is one more label. What is not known is left out.
static void add_sample(struct family family, const struct bytes *labels, const char *key, const char *word,
                       double value)
{
    if (isnan(value))
        return;
    bytes_print(family.document, "hashlode_%s", family.name);
    if (labels && key)
        bytes_print(family.document, "{%s,%s=\"%s\"}", (const char *)labels->data, key, word);
    else if (labels)
        bytes_print(family.document, "{%s}", (const char *)labels->data);
    bytes_print(family.document, " %.15g\n", value);
}

struct column {
    const char *name, *help;
};

enum { COLUMNS_MAX = 12 };

// A device or a pool: its labels, and its value for each column.
struct row {
    struct bytes labels;
    double values[COLUMNS_MAX];
};

static void add_table(struct bytes *document, const struct column *columns, const struct row *rows,
                      size_t row_count)
{
    for (size_t column = 0; columns[column].name; column++) {
        struct family family = begin(document, columns[column].name, columns[column].help);
        for (const struct row *row = rows; row < rows + row_count; row++)
            add_sample(family, row->labels.data ? &row->labels : nullptr, nullptr, nullptr,
                       row->values[column]);
    }
}

static void add_rig(struct bytes *document, const struct status *status)
{
    static const struct column COLUMNS[] = {
        {"uptime_seconds", "Time since the process started."},
        {"working", "1 while some device hashes valid work."},
        {"paused", "1 while the API has paused mining."},
        {"hashes_per_second", "Measured rate of all devices, over the last 5 to 10 seconds."},
        {},
    };
    struct row rig = {.values = {status->uptime, !status_trouble(status), status->is_paused, status->rate}};
    add_table(document, COLUMNS, &rig, 1);
    add_label(&rig.labels, "version", HASHLODE_VERSION);
    add_label(&rig.labels, "algorithm", status_active_pool(status)->pool->algorithm->name);
    add_sample(begin(document, "info", "The version, and the algorithm being mined."), &rig.labels, nullptr,
               nullptr, 1);
    bytes_free(&rig.labels);
}

static void add_devices(struct bytes *document, const struct status *status)
{
    static const struct column COLUMNS[] = {
        {"device_hashes_per_second", "Measured rate; 0 unless the device is mining."},
        {"device_hashes_total", "Hashes finished."},
        {"device_faults_total", "Errors, hangs and runs of wrong results."},
        {"device_wrong_results_total", "Results that the check on the CPU disproved."},
        {"device_temperature_celsius", "Temperature of the chip."},
        {"device_power_watts", "Power drawn."},
        {"device_fan_ratio", "Fan speed, as a part of its greatest."},
        {"device_core_clock_hertz", "Clock of the cores."},
        {"device_memory_clock_hertz", "Clock of the memory."},
        {},
    };
    struct row rows[DEVICES_MAX];
    for (size_t i = 0; i < status->device_count; i++) {
        const struct device_status *device = &status->devices[i];
        const double *readings = device->sensors.readings;
        rows[i] =
            (struct row){.values = {device->rate, (double)device->hashes, device->faults,
                                    (double)device->wrong, readings[READING_CELSIUS], readings[READING_WATTS],
                                    readings[READING_FAN_PERCENT] / 100, readings[READING_CORE_MHZ] * 1e6,
                                    readings[READING_MEMORY_MHZ] * 1e6}};
        add_label(&rows[i].labels, "device", device_label(&device->device).text);
        add_label(&rows[i].labels, "name", device->device.name);
    }
    add_table(document, COLUMNS, rows, status->device_count);
    struct family states = begin(document, "device_state", "1 for the state that the device is in.");
    for (size_t i = 0; i < status->device_count; i++) {
        for (size_t state = 0; state < CONDITION_COUNT; state++)
            add_sample(states, &rows[i].labels, "state", CONDITION_NAMES[state],
                       status->devices[i].condition == state);
        bytes_free(&rows[i].labels);
    }
}

static void add_pools(struct bytes *document, const struct status *status)
{
    static const struct column COLUMNS[] = {
        {"pool_mining", "1 for the pool that is being mined at."},
        {"pool_latency_seconds", "Time that the latest answer took."},
        {"pool_difficulty", "Difficulty of a share, as the pool counts it."},
        {"pool_disconnects_total", "Connections lost after they had given work."},
        {"accepted_hashes_total", "Hashes that the accepted shares stand for."},
        {"blocks_total", "Accepted shares that were blocks."},
        {},
    };
    struct row rows[POOLS_MAX];
    for (size_t i = 0; i < status->pool_count; i++) {
        const struct pool_status *pool = &status->pools[i];
        rows[i] = (struct row){.values = {pool->state == POOL_MINING, pool->latency > 0 ? pool->latency : NAN,
                                          pool->difficulty, pool->disconnects, pool->tally.accepted_hashes,
                                          (double)pool->tally.blocks}};
        bytes_print(&rows[i].labels, "pool=\"%zu\"", i);
        add_label(&rows[i].labels, "url", pool->pool->address.url);
    }
    add_table(document, COLUMNS, rows, status->pool_count);
    struct family shares = begin(document, "shares_total", "Shares found, by what became of them.");
    for (size_t i = 0; i < status->pool_count; i++) {
        for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++)
            add_sample(shares, &rows[i].labels, "outcome", VERDICT_NAMES[verdict],
                       (double)status->pools[i].tally.shares[verdict]);
        bytes_free(&rows[i].labels);
    }
}

void write_metrics(struct bytes *document, const struct status *status)
{
    add_rig(document, status);
    add_devices(document, status);
    add_pools(document, status);
}
