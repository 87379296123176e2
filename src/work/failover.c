#include "work/failover.h"

#include "work/log.h"
#include "work/system.h"
#include "work/transfer.h"

#include <math.h>
#include <stdlib.h>

constexpr int PAUSE_SECONDS_MAX = 30;
constexpr int HEAD_START_SECONDS = 5; // that a pool has to give work, before the next is tried beside it
constexpr int LINGER_SECONDS = 2;     // for the shares of the last batches to reach a pool that is being left
constexpr int STRIKES_MAX = 7;

void failover_init(struct failover *failover, const struct failover_policy *policy)
{
    must(curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK);
    *failover = (struct failover){.network = curl_multi_init(), .policy = *policy};
    must(failover->network != nullptr);
}

void failover_add(struct failover *failover, const struct pool *pool)
{
    failover->slots[failover->count++].source = pool->address.is_stratum
                                                    ? stratum_source_new(pool, failover->network)
                                                    : node_source_new(pool, failover->network);
}

void failover_prefer(struct failover *failover, size_t index)
{
    struct slot *slot = &failover->slots[index];
    failover->preferred = index;
    failover->turn_seconds = failover->turn_shares = 0;
    slot->is_suspect = false;
    slot->retry_at = 0;
}

static size_t index_of_rank(const struct failover *failover, size_t rank)
{
    return (failover->preferred + rank) % failover->count;
}

static void open_slot(struct slot *slot, double now)
{
    log_line(LOG_INFO, "Connecting to %s", slot->source->pool->address.url);
    slot->source->protocol->open(slot->source);
    slot->is_open = true;
    slot->had_work = false;
    slot->work_changed_at = now;
}

static void close_slot(struct slot *slot)
{
    slot->source->protocol->close(slot->source);
    slot->source->fault = SOURCE_SOUND;
    slot->is_open = slot->has_work = slot->is_too_hard = false;
}

static bool is_out_of_retries(const struct failover *failover, const struct slot *slot)
{
    return failover->policy.retries >= 0 && slot->failures > failover->policy.retries;
}

static void handle_fault(struct failover *failover, struct slot *slot, double now)
{
    struct source *source = slot->source;
    bool was_working = slot->had_work && source->fault == SOURCE_LOST;
    slot->failures = was_working ? 0 : slot->failures + 1;
    slot->pause = was_working ? 1 : fmin(fmax(2 * slot->pause, 1), PAUSE_SECONDS_MAX);
    if (failover->policy.retry_pause > 0)
        slot->pause = failover->policy.retry_pause;
    slot->retry_at = now + slot->pause;
    slot->strikes +=
        slot->had_work && slot == &failover->slots[failover->active] && slot->strikes < STRIKES_MAX;
    slot->disconnects += slot->had_work;
    slot->is_suspect = true;
    slot->is_hopeless = source->fault == SOURCE_MISCONFIGURED;
    slot->last_fault = source->fault_reason;
    if (slot->is_hopeless || failover_outlook(failover, &(struct error){}) != SOURCE_SOUND)
        log_line(LOG_FAULT, "%s: %s", pool_label(source->pool), slot->last_fault.text);
    else
        log_line(LOG_FAULT, "%s: %s; trying again in %g s", pool_label(source->pool), slot->last_fault.text,
                 slot->pause);
    close_slot(slot);
}

static void check_network_difficulty(struct slot *slot)
{
    const struct pool *pool = slot->source->pool;
    double limit = pool->max_difficulty;
    if (slot->is_too_hard && pool->resume_difficulty > 0) // a pool's own limit may be the lower one
        limit = fmin(limit, pool->resume_difficulty);
    double difficulty = job_network_difficulty(slot->source->job);
    bool is_too_hard = limit > 0 && difficulty > limit;
    if (is_too_hard != slot->is_too_hard)
        log_line(LOG_NOTICE, "%s: the network difficulty of %g is %s %g", pool_label(pool), difficulty,
                 is_too_hard ? "too high: waiting while it is above" : "no longer above", limit);
    slot->is_too_hard = is_too_hard;
}

static void serve_slot(struct failover *failover, struct slot *slot, double now)
{
    struct source *source = slot->source;
    struct wait wait = source->protocol->service(source, now);
    slot->had_work |= source->job != nullptr;
    if (source->fault != SOURCE_SOUND && slot->is_open) {
        handle_fault(failover, slot, now);
        return;
    }
    source->fault = SOURCE_SOUND;
    if (source->job)
        check_network_difficulty(slot);
    bool has_work = source->job && !slot->is_too_hard;
    if (has_work != slot->has_work)
        slot->work_changed_at = now;
    slot->has_work = has_work;
    failover->is_urgent |= wait.is_urgent;
    if (wait.socket.events)
        failover->sockets[failover->socket_count++] = wait.socket;
}

// A pool that keeps letting the rig down must stay up for longer each time.
static bool is_stable(const struct failover *failover, const struct slot *slot, double now)
{
    double proof = ldexp(failover->policy.failback_time, slot->strikes > 0 ? (int)slot->strikes - 1 : 0);
    return !slot->is_suspect || now - slot->work_changed_at >= proof;
}

static void choose_active(struct failover *failover, double now)
{
    for (size_t rank = 0; rank < failover->count; rank++) {
        size_t index = index_of_rank(failover, rank);
        struct slot *slot = &failover->slots[index];
        if (!slot->has_work || (index != failover->active && failover->slots[failover->active].has_work &&
                                !is_stable(failover, slot, now)))
            continue;
        if (index != failover->active) {
            log_line(LOG_NOTICE, "Switching to pool %zu: %s", index, pool_label(slot->source->pool));
            failover->turn_seconds = failover->turn_shares = 0;
        }
        failover->active = index;
        slot->is_suspect = false;
        return;
    }
}

// Only the pools down to the first that works, or is still expected to, are kept connected.
static void open_and_close(struct failover *failover, double now)
{
    bool is_covered = false;
    for (size_t rank = 0; rank < failover->count; rank++) {
        size_t index = index_of_rank(failover, rank);
        struct slot *slot = &failover->slots[index];
        bool is_mined = index == failover->active && slot->has_work;
        if (!is_covered || is_mined)
            slot->needed_at = now;
        if (!is_covered && !slot->is_open && !slot->is_hopeless && now >= slot->retry_at) {
            open_slot(slot, now);
            failover->is_urgent = true;
        } else if (slot->is_open && now - slot->needed_at > LINGER_SECONDS &&
                   slot->source->unsettled.count == 0) {
            close_slot(slot);
        }
        is_covered |= is_mined || (slot->is_open && !slot->is_suspect && !slot->is_too_hard &&
                                   now - slot->work_changed_at < HEAD_START_SECONDS);
    }
}

static void take_turns(struct failover *failover, double now)
{
    const struct slot *slot = &failover->slots[failover->active];
    const struct pool *pool = slot->source->pool;
    failover->turn_seconds += slot->has_work ? now - failover->served_at : 0;
    if ((pool->time_limit > 0 && failover->turn_seconds >= pool->time_limit) ||
        (pool->shares_limit > 0 && failover->turn_shares >= pool->shares_limit))
        failover_prefer(failover, (failover->active + 1) % failover->count);
}

void failover_serve(struct failover *failover, bool may_connect)
{
    transfers_run(failover->network);
    double now = monotonic_seconds();
    failover->socket_count = 0;
    failover->is_urgent = false;
    take_turns(failover, now);
    if (may_connect) // first, so that no socket is closed after it was put on the list to wait for
        open_and_close(failover, now);
    for (size_t i = 0; i < failover->count; i++)
        serve_slot(failover, &failover->slots[i], now);
    choose_active(failover, now);
    failover->served_at = now;
}

void failover_wait(struct failover *failover, double seconds)
{
    curl_multi_poll(failover->network, failover->sockets, failover->socket_count,
                    failover->is_urgent ? 0 : (int)(1e3 * seconds), nullptr);
}

void failover_wake(void *failover)
{
    curl_multi_wakeup(((struct failover *)failover)->network);
}

struct job *failover_job(const struct failover *failover)
{
    const struct slot *slot = &failover->slots[failover->active];
    return slot->has_work ? slot->source->job : nullptr;
}

void failover_ask_for_work(struct failover *failover)
{
    struct source *source = failover->slots[failover->active].source;
    if (source->protocol->ask_for_work)
        source->protocol->ask_for_work(source);
}

struct share *failover_take_settled(struct failover *failover, size_t *index)
{
    for (*index = 0; *index < failover->count; ++*index) {
        struct slot *slot = &failover->slots[*index];
        struct share *share = share_queue_take(&slot->source->settled, nullptr);
        if (share && share->verdict == SHARE_ACCEPTED) {
            slot->strikes = 0;
            failover->turn_shares += *index == failover->active;
        }
        if (share)
            return share;
    }
    return nullptr;
}

size_t failover_count_unsettled(const struct failover *failover)
{
    size_t count = 0;
    for (size_t i = 0; i < failover->count; i++)
        count += failover->slots[i].source->unsettled.count;
    return count;
}

enum source_fault failover_outlook(const struct failover *failover, struct error *error)
{
    enum source_fault outlook = SOURCE_MISCONFIGURED;
    for (const struct slot *slot = failover->slots; slot < failover->slots + failover->count; slot++) {
        bool is_trying = !slot->is_hopeless && (!is_out_of_retries(failover, slot) || slot->source->job);
        if (is_trying)
            return SOURCE_SOUND;
        outlook = slot->is_hopeless ? outlook : SOURCE_LOST;
    }
    const struct slot *last = &failover->slots[failover->count - 1];
    failure(error, "%s%.150s: %.300s", outlook == SOURCE_LOST ? "giving up, as --retries asks: " : "",
            pool_label(last->source->pool), last->last_fault.text);
    return outlook;
}

void failover_finish(struct failover *failover)
{
    for (size_t i = 0; i < failover->count; i++) {
        failover->slots[i].source->protocol->finish(failover->slots[i].source);
        failover->slots[i].is_open = failover->slots[i].has_work = false;
    }
}

void failover_free(struct failover *failover)
{
    for (size_t i = 0; i < failover->count; i++)
        free(failover->slots[i].source);
    curl_multi_cleanup(failover->network);
}
