#include "api/documents.h"

#include "miner/report.h"

#include <math.h>

// Shares come at random, so what they imply is averaged over this many points of the history.
enum { IMPLIED_POINTS = 60 };
enum { DIGITS = 10 };

static json_t *number_or_null(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *text_or_null(const char *text)
{
    return text && *text ? json_text(text) : json_null();
}

static json_t *describe_shares(const struct tally *tally)
{
    json_t *shares = json_object();
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++)
        json_object_set_new(shares, VERDICT_NAMES[verdict], json_integer((json_int_t)tally->shares[verdict]));
    json_object_set_new(shares, "blocks", json_integer((json_int_t)tally->blocks));
    return shares;
}

static json_t *describe_device(const struct device_status *state)
{
    static const char *const KEYS[] = {
        [READING_CELSIUS] = "celsius",         [READING_WATTS] = "watts",
        [READING_WATTS_LIMIT] = "watts_limit", [READING_FAN_PERCENT] = "fan_percent",
        [READING_CORE_MHZ] = "core_mhz",       [READING_MEMORY_MHZ] = "memory_mhz",
    };
    const struct device *device = &state->device;
    json_t *object = json_pack(
        "{ss so ss so so ss sf so sI sI si so so}", "id", device_label(device).text, "name",
        json_text(device->name), "backend", device->kind, "pci_id", text_or_null(device->pci_id), "pci_bus",
        device->is_gpu ? json_integer(device_pci_bus(device)) : json_null(), "state",
        CONDITION_NAMES[state->condition], "hashes_per_second", state->rate, "hashes_per_joule",
        number_or_null(device_hashes_per_joule(state)), "hashes", (json_int_t)(state->hashes & INT64_MAX),
        "wrong_results", (json_int_t)state->wrong, "faults", (int)state->faults, "last_fault",
        text_or_null(state->last_fault), "shares", describe_shares(&state->tally));
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++)
        json_object_set_new(object, KEYS[i], number_or_null(state->sensors.readings[i]));
    return object;
}

static json_t *describe_pool(const struct pool_status *state)
{
    const struct pool *pool = state->pool;
    return json_pack("{so so so ss so sI so so so si so so}", "name", text_or_null(pool->name), "url",
                     json_text(pool->address.url), "algorithm", json_text(pool->algorithm->name), "state",
                     POOL_STATE_NAMES[state->state], "job", text_or_null(state->job), "height",
                     (json_int_t)state->height, "difficulty", number_or_null(state->difficulty),
                     "network_difficulty", number_or_null(state->network_difficulty), "latency_seconds",
                     number_or_null(state->latency > 0 ? state->latency : NAN), "disconnects",
                     (int)state->disconnects, "last_fault", text_or_null(state->last_fault), "shares",
                     describe_shares(&state->tally));
}

static double implied_rate(const struct status *status, size_t point)
{
    const struct point *last = &status->history[point],
                       *first = last - (point < IMPLIED_POINTS ? point : IMPLIED_POINTS);
    return (last->accepted_hashes - first->accepted_hashes) / (last->at - first->at);
}

void write_summary(struct bytes *document, const struct status *status)
{
    json_t *devices = json_array(), *pools = json_array(), *reasons = json_array();
    for (size_t i = 0; i < status->device_count; i++)
        json_array_append_new(devices, describe_device(&status->devices[i]));
    for (size_t i = 0; i < status->pool_count; i++)
        json_array_append_new(pools, describe_pool(&status->pools[i]));
    for (const struct reason *reason = status->reasons; reason < status->reasons + status->reason_count;
         reason++)
        json_array_append_new(reasons,
                              json_pack("{ss so sI}", "outcome", VERDICT_NAMES[reason->verdict], "reason",
                                        json_text(reason->text), "count", (json_int_t)reason->count));
    double implied = status->history_count > 1 ? implied_rate(status, status->history_count - 1) : NAN;
    json_t *summary = json_pack(
        "{ss so sf sb ss? sf so so so so si so}", "version", HASHLODE_VERSION, "algorithm",
        json_text(status_active_pool(status)->pool->algorithm->name), "uptime_seconds", status->uptime,
        "paused", status->is_paused, "trouble", status_trouble(status), "hashes_per_second", status->rate,
        "implied_hashes_per_second", number_or_null(implied), "shares", describe_shares(&status->tally),
        "reasons", reasons, "devices", devices, "active_pool", (int)status->active_pool, "pools", pools);
    bytes_add_json(document, summary, DIGITS);
}

void write_history(struct bytes *document, const struct status *status)
{
    json_t *points = json_array();
    for (size_t i = 1; i < status->history_count; i++) {
        const struct point *point = &status->history[i];
        json_array_append_new(
            points, json_pack("{sf so so}", "seconds_ago", status->uptime - point->at, "measured",
                              number_or_null((point->hashes - point[-1].hashes) / (point->at - point[-1].at)),
                              "implied", number_or_null(implied_rate(status, i))));
    }
    bytes_add_json(document, points, DIGITS);
}
