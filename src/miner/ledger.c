#include "miner/ledger.h"

#include "algo/bytes.h"
#include "algo/target.h"
#include "miner/report.h"
#include "work/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int HINT_AFTER_REFUSALS = 3;
constexpr int RATE_RECORD_SECONDS = 10;
constexpr int HISTORY_INTERVAL_LEAST = 2;
constexpr int HISTORY_INTERVAL_MAX = 256; // which makes about a day

static double share_difficulty(const struct share *share)
{
    const struct pool *pool = share->job->source->pool;
    return target_difficulty(share->hash, pool->address.is_stratum ? pool_difficulty_factor(pool) : 1);
}

static void add_to_tally(struct tally *tally, const struct share *share, double now)
{
    tally->shares[share->verdict]++;
    if (share->verdict != SHARE_ACCEPTED)
        return;
    tally->blocks += share_is_block(share);
    tally->accepted_hashes += target_work(share->job->target);
    tally->best_difficulty = fmax(tally->best_difficulty, share_difficulty(share));
    tally->last_accepted_at = now;
}

// Reasons that differ only from a number on, as "low difficulty share of 0.0012" does, are one.
static bool is_same_reason(const char *a, const char *b)
{
    size_t length = strcspn(a, "0123456789");
    return length >= 8 && a[length] ? strncmp(a, b, length) == 0 && b[length] : strcmp(a, b) == 0;
}

// The last rows are kept, one for each verdict, for what finds no room.
static void count_reason(struct status *status, enum verdict verdict, const char *text)
{
    const char *candidates[] = {text, "other reasons"};
    for (size_t i = 0; i < 2; i++) {
        struct reason *reason = status->reasons, *end = reason + status->reason_count;
        while (reason < end && (reason->verdict != verdict || !is_same_reason(reason->text, candidates[i])))
            reason++;
        if (reason == end && i == 0 && status->reason_count >= REASONS_MAX - VERDICT_COUNT)
            continue;
        status->reason_count += reason == end;
        reason->verdict = verdict;
        reason->count++;
        text_copy(reason->text, sizeof reason->text, candidates[i]);
        return;
    }
}

static void hint_at_cause(unsigned *run, const struct share *share)
{
    if (share->verdict == SHARE_ACCEPTED)
        *run = 0;
    if (share->verdict == SHARE_REJECTED && reason_is_low_difficulty(share->reason) &&
        ++*run == HINT_AFTER_REFUSALS)
        report_low_difficulty(share->job->source->pool);
}

void ledger_add_share(struct ledger *ledger, struct status *status, size_t pool, const struct share *share)
{
    const struct job *job = share->job;
    add_to_tally(&status->tally, share, status->uptime);
    add_to_tally(&status->pools[pool].tally, share, status->uptime);
    add_to_tally(&status->devices[share->device].tally, share, status->uptime);
    if (share->verdict != SHARE_ACCEPTED)
        count_reason(status, share->verdict, share->reason);
    status->share_records[status->share_record_count++ % RECORDS_MAX] = (struct share_record){
        .pool = pool,
        .height = job->height,
        .job = (uint32_t)strtoull((const char *)job->id.data, nullptr, 16),
        .nonce = load_le32(share->header + job->algorithm->nonce_offset),
        .difficulty = share_difficulty(share),
        .was_sent = share->verdict != SHARE_STALE,
        .time = time(nullptr),
    };
    share_extranonce(stpcpy(status->pools[pool].last_extranonce, "0x"), share);
    report_share(status, share, share_difficulty(share));
    hint_at_cause(&ledger->low_difficulty_run[pool], share);
}

// Points hold running totals, so dropping every other one loses no hashes.
static void make_room_in_history(struct ledger *ledger, struct status *status)
{
    if (ledger->history_interval >= HISTORY_INTERVAL_MAX) {
        memmove(status->history, status->history + 1, --status->history_count * sizeof *status->history);
        return;
    }
    ledger->history_interval *= 2;
    status->history_count /= 2;
    for (size_t i = 0; i < status->history_count; i++)
        status->history[i] = status->history[2 * i + 1];
}

static void add_point(struct ledger *ledger, struct status *status)
{
    ledger->history_interval = fmax(ledger->history_interval, HISTORY_INTERVAL_LEAST);
    if (status->history_count > 0 &&
        status->uptime - status->history[status->history_count - 1].at < ledger->history_interval)
        return;
    if (status->history_count == HISTORY_MAX)
        make_room_in_history(ledger, status);
    status->history[status->history_count++] =
        (struct point){status->uptime, (double)status->hashes, status->tally.accepted_hashes};
}

void ledger_add_rates(struct ledger *ledger, struct status *status)
{
    if (status->hashes == 0)
        return;
    add_point(ledger, status);
    if (status->rate_record_count > 0 && status->uptime - ledger->rates_at < RATE_RECORD_SECONDS)
        return;
    ledger->rates_at = status->uptime;
    for (size_t i = 0; i < status->device_count; i++) {
        const struct device_status *device = &status->devices[i];
        status->rate_records[status->rate_record_count++ % RECORDS_MAX] = (struct rate_record){
            .device = i,
            .height = status_active_pool(status)->height,
            .hashes = device->hashes - ledger->recorded_hashes[i],
            .solutions = device->solutions - ledger->recorded_solutions[i],
            .rate = device->rate,
            .difficulty = status_active_pool(status)->difficulty,
            .time = time(nullptr),
        };
        ledger->recorded_hashes[i] = device->hashes;
        ledger->recorded_solutions[i] = device->solutions;
    }
}
