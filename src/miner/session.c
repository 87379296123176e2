#include "miner/session.h"

#include "miner/ledger.h"
#include "miner/report.h"
#include "work/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int UNSETTLED_MAX = 1024;
constexpr int OPENING_WAIT_SECONDS = 10;
constexpr int FIRST_RATE_SECONDS = 5;
constexpr double TICK_SECONDS = 0.1;

// How long the last shares get: Ctrl-C must be done within a second, but a limit is in no hurry.
constexpr double HASTY_END_SECONDS = 0.6;
constexpr double CALM_END_SECONDS = 3;

struct session {
    const struct session_plan *plan;
    struct carryover *carryover;
    struct exchange *exchange;
    struct miner *miner;
    struct failover failover;
    struct watchdog watchdog;
    struct ledger ledger;
    struct status status;
    struct job *job;    // that the workers have
    struct job *logged; // the last one that they had
    struct added_pool {
        struct pool pool;
        char login[LOGIN_BYTES];
    } added[POOLS_MAX];
    bool must_quit, may_connect;
    double started_at, ticked_at, connected_at, notified_at, rates_at, table_at;
};

static enum pool_state state_of(const struct failover *failover, size_t index)
{
    const struct slot *slot = &failover->slots[index];
    if (slot->is_too_hard)
        return POOL_TOO_HARD;
    if (slot->has_work)
        return index == failover->active ? POOL_MINING : POOL_STANDBY;
    if (slot->is_open)
        return POOL_CONNECTING;
    return slot->is_suspect ? POOL_DOWN : POOL_UNUSED;
}

static void describe_pool(struct pool_status *pool, const struct failover *failover, size_t index,
                          double seconds)
{
    const struct slot *slot = &failover->slots[index];
    const struct job *job = slot->source->job;
    pool->pool = slot->source->pool;
    pool->state = state_of(failover, index);
    pool->latency = slot->source->latency;
    pool->disconnects = slot->disconnects;
    text_copy(pool->last_fault, sizeof pool->last_fault, slot->last_fault.text);
    if (index == failover->active)
        *(slot->has_work ? &pool->mining_seconds : &pool->waiting_seconds) += seconds;
    if (!job)
        return;
    text_copy(pool->job, sizeof pool->job, (const char *)job->id.data);
    pool->height = job->height;
    pool->extranonce_bytes = job->extranonce_bytes;
    pool->difficulty = job->difficulty;
    pool->network_difficulty = job_network_difficulty(job);
}

static void update_status(struct session *session, double now)
{
    struct status *status = &session->status;
    double seconds = now - session->started_at - status->uptime;
    status->uptime += seconds;
    status->waiting_seconds += session->job ? 0 : seconds;
    status->pool_count = session->failover.count;
    status->active_pool = session->failover.active;
    for (size_t i = 0; i < status->pool_count; i++)
        describe_pool(&status->pools[i], &session->failover, i, seconds);
    sensors_report_host(&status->host);
    watchdog_check(&session->watchdog, session->miner, status);
    ledger_add_rates(&session->ledger, status);
}

// The new pool gets no password but its own, and no user of another kind of pool.
static void add_pool(struct session *session, const struct orders *orders)
{
    struct failover *failover = &session->failover;
    const struct pool *current = failover->slots[failover->active].source->pool;
    if (failover->count == POOLS_MAX)
        return;
    struct added_pool *added = &session->added[failover->count];
    struct pool *pool = &added->pool;
    *pool = *session->plan->pool_defaults;
    pool->address = orders->new_address;
    pool->algorithm = current->algorithm;
    pool->timeout = current->timeout;
    char *rest = memcpy(added->login, orders->new_login, LOGIN_BYTES), *user = strsep(&rest, ":");
    pool->user = *user || !current->address.is_stratum ? user : current->user;
    pool->password = rest;
    failover_add(failover, pool);
    failover_prefer(failover, failover->count - 1);
}

static void obey(struct session *session, const struct orders *orders)
{
    if (orders->is_paused != session->status.is_paused)
        log_line(LOG_NOTICE, "%s, as the API asks", orders->is_paused ? "Pausing" : "Resuming");
    session->status.is_paused = orders->is_paused;
    session->must_quit = orders->must_quit;
    if (orders->has_new_pool)
        add_pool(session, orders);
    if (orders->has_pool_choice)
        failover_prefer(&session->failover, orders->pool_choice);
}

// Returns the orders that have come since the last time.
static struct orders publish(struct session *session)
{
    struct exchange *exchange = session->exchange;
    pthread_mutex_lock(&exchange->lock);
    exchange->status = session->status;
    struct orders orders = exchange->orders;
    exchange->orders.has_new_pool = exchange->orders.has_pool_choice = false;
    pthread_mutex_unlock(&exchange->lock);
    return orders;
}

static bool is_due(double *last, double interval, double now)
{
    if (interval == 0 || now - *last < interval)
        return false;
    *last = now;
    return true;
}

// A pool's difficulty follows the rate that it first sees, so the devices get a moment to open.
static bool devices_are_ready(const struct status *status)
{
    size_t starting = 0, ready = 0;
    for (size_t i = 0; i < status->device_count; i++) {
        starting += status->devices[i].condition == DEVICE_STARTING;
        ready +=
            status->devices[i].condition >= DEVICE_MINING && status->devices[i].condition <= DEVICE_TOO_HOT;
    }
    return ready > 0 && (starting == 0 || status->uptime > OPENING_WAIT_SECONDS);
}

static void tick(struct session *session, double now)
{
    const struct status *status = &session->status;
    const struct session_plan *plan = session->plan;
    update_status(session, now);
    struct orders orders = publish(session);
    obey(session, &orders);
    if (!session->may_connect && devices_are_ready(status)) {
        session->may_connect = true;
        session->connected_at = session->table_at = now;
        session->rates_at = now - fmax(plan->rate_interval - FIRST_RATE_SECONDS, 0);
        system_notify_supervisor("READY=1");
    }
    if (is_due(&session->notified_at, 1, now))
        system_notify_supervisor("WATCHDOG=1");
    if (session->job && is_due(&session->rates_at, plan->rate_interval, now)) {
        for (size_t i = 0; i < status->device_count; i++)
            report_rate(&status->devices[i].device, status->devices[i].threads, status->devices[i].rate);
    }
    if (session->may_connect && is_due(&session->table_at, plan->table_interval, now))
        report_table(status);
}

static void hand_out_job(struct session *session)
{
    struct job *job = session->status.is_paused ? nullptr : failover_job(&session->failover);
    if (job == session->job) {
        if (miner_is_out_of_nonces(session->miner))
            failover_ask_for_work(&session->failover);
        return;
    }
    miner_set_job(session->miner, job);
    job_replace(&session->job, job_retain(job));
    if (job) {
        report_job(job,
                   session->logged && session->logged->source == job->source ? session->logged : nullptr);
        job_replace(&session->logged, job_retain(job));
    }
}

static double accepted_so_far(const struct session *session)
{
    return session->carryover->accepted + (double)session->status.tally.shares[SHARE_ACCEPTED];
}

// A share that must wait stays with the miner, which stops hashing if too many do.
static bool may_send_share(const struct session *session)
{
    const struct failover *failover = &session->failover;
    size_t unsettled = failover->slots[failover->active].source->unsettled.count;
    double limit = session->plan->shares_limit;
    return unsettled < UNSETTLED_MAX && (limit == 0 || accepted_so_far(session) + (double)unsettled < limit);
}

static void book_verdicts(struct session *session)
{
    size_t pool;
    for (struct share *share; (share = failover_take_settled(&session->failover, &pool));) {
        if (session->status.hashes == 0)
            update_status(session, monotonic_seconds()); // so that the very first line has a rate
        ledger_add_share(&session->ledger, &session->status, pool, share);
        share_free(share);
    }
}

// Returns whether it sent any.
static bool send_shares(struct session *session)
{
    bool has_sent = false;
    for (struct share *share; may_send_share(session) && (share = miner_take_share(session->miner));
         has_sent = true)
        share->job->source->protocol->submit(share->job->source, share, monotonic_seconds());
    return has_sent;
}

static bool has_reached_limit(const struct session *session, double now)
{
    const struct session_plan *plan = session->plan;
    double seconds = session->carryover->seconds + (session->may_connect ? now - session->connected_at : 0);
    return (plan->time_limit > 0 && seconds >= plan->time_limit) ||
           (plan->shares_limit > 0 && accepted_so_far(session) >= plan->shares_limit);
}

static bool must_end(const struct session *session, enum session_end *end, struct error *error)
{
    enum source_fault outlook = failover_outlook(&session->failover, error);
    if (system_stop_requested() || session->must_quit || has_reached_limit(session, monotonic_seconds()))
        *end = END_STOPPED;
    else if (outlook != SOURCE_SOUND)
        *end = outlook == SOURCE_MISCONFIGURED ? END_MISCONFIGURED : END_POOLS_LOST;
    else if (session->watchdog.wants_restart)
        *end = END_RESTART;
    else if (!watchdog_has_devices(&session->status, error))
        *end = END_NO_DEVICE;
    else
        return false;
    return true;
}

// Lets the batches in flight finish, and gives their shares the time to be answered.
static void wind_down(struct session *session)
{
    double began_at = monotonic_seconds();
    miner_stop(session->miner);
    for (;;) {
        bool has_stopped = miner_has_stopped(session->miner);
        failover_serve(&session->failover, false);
        book_verdicts(session);
        double seconds = monotonic_seconds() - began_at;
        bool has_sent = send_shares(session);
        bool is_done = !has_sent && failover_count_unsettled(&session->failover) == 0 &&
                       (has_stopped || seconds > HASTY_END_SECONDS);
        if (is_done || seconds > (system_stop_requested() ? HASTY_END_SECONDS : CALM_END_SECONDS))
            return;
        failover_wait(&session->failover, has_sent ? 0 : 0.005);
    }
}

static void settle_the_rest(struct session *session)
{
    bool is_over_limit =
        session->plan->shares_limit > 0 && accepted_so_far(session) >= session->plan->shares_limit;
    for (struct share *share; (share = miner_take_share(session->miner));) {
        struct source *source = share->job->source;
        if (is_over_limit)
            source_settle(source, share, SHARE_STALE, "it came after --shares-limit");
        else // which keeps a block's hex for the log
            source->protocol->submit(source, share, monotonic_seconds());
    }
    failover_finish(&session->failover);
    book_verdicts(session);
}

static void update_carryover(const struct session *session, double ended_at)
{
    struct carryover *carryover = session->carryover;
    carryover->seconds += session->may_connect ? ended_at - session->connected_at : 0;
    carryover->accepted = accepted_so_far(session);
    for (size_t i = 0; i < session->status.device_count; i++)
        carryover->strikes[i] = session->watchdog.patients[i].strikes;
}

enum session_end session_run(struct session *session, struct error *error)
{
    enum session_end end;
    for (;;) {
        failover_serve(&session->failover, session->may_connect);
        hand_out_job(session);
        double now = monotonic_seconds();
        if (is_due(&session->ticked_at, TICK_SECONDS, now))
            tick(session, now);
        book_verdicts(session);
        if (must_end(session, &end, error))
            break;
        failover_wait(&session->failover, send_shares(session) ? 0 : TICK_SECONDS);
    }
    if (end != END_RESTART)
        system_notify_supervisor("STOPPING=1");
    wind_down(session);
    double ended_at = monotonic_seconds();
    update_status(session, ended_at);
    settle_the_rest(session);
    publish(session);
    report_summary(&session->status);
    update_carryover(session, ended_at);
    return end;
}

struct session *session_open(struct session_plan *plan, struct carryover *carryover,
                             struct exchange *exchange)
{
    struct session *session = allocate(sizeof *session);
    struct rig *rig = &plan->rig;
    session->plan = plan;
    session->carryover = carryover;
    session->exchange = exchange;
    session->watchdog.limits = plan->watchdog;
    session->started_at = monotonic_seconds();
    failover_init(&session->failover, &plan->failover);
    for (size_t i = 0; i < plan->pool_count; i++)
        failover_add(&session->failover, &plan->pools[i]);
    session->status.device_count = rig->count;
    for (size_t i = 0; i < rig->count; i++) {
        struct unit *unit = &rig->units[i];
        session->status.devices[i] = (struct device_status){.device = unit->device, .threads = unit->threads};
        session->watchdog.patients[i].strikes = carryover->strikes[i];
        if (carryover->strikes[i] >= FAULTS_MAX) {
            log_line(LOG_FAULT, "%s is left out: it kept failing",
                     device_phrase(&unit->device, unit->threads).text);
            unit->threads = 0;
        }
    }
    sensors_start(rig);
    session->miner = miner_start(rig, plan->pools[0].algorithm, failover_wake, &session->failover);
    update_status(session, session->started_at);
    publish(session);
    return session;
}

bool session_close(struct session *session)
{
    sensors_stop();
    if (!miner_has_stopped(session->miner))
        return false;
    miner_free(session->miner);
    failover_free(&session->failover);
    job_release(session->job);
    job_release(session->logged);
    free(session);
    return true;
}
