#include "miner/miner.h"

#include "algo/target.h"
#include "cpu/threads.h"
#include "device/scanner.h"
#include "miner/board.h"
#include "miner/meter.h"
#include "work/log.h"
#include "work/system.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { WAITING_SHARES_MAX = 4096, TICKETS = IN_FLIGHT_MAX + 1 };

// A sound device goes this many expected solutions without one about once in 10^17 times.
constexpr int MISSED_SOLUTIONS_MAX = 40;

enum task { TASK_OPEN, TASK_HASH, TASK_STOP };

struct worker {
    struct miner *miner;
    size_t unit;
    pthread_t thread;
    const struct algorithm *algorithm; // that the scanner was opened for
    struct scanner *scanner;
    struct ticket { // what a batch in flight belongs to
        struct job *job;
        uint64_t roll;
    } tickets[TICKETS];
    size_t dealt;
    uint64_t posting;          // that its last batch came from
    double expected_solutions; // since the last one
    bool is_unsound;           // its scanner must be closed

    // The miner's lock guards the rest.
    struct meter meter;
    struct unit_report report; // without the meter's figures
    bool is_held, has_stopped;
};

struct miner {
    const struct rig *rig;
    void (*wake)(void *);
    void *context;
    struct worker *workers, *workers_end;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    const struct algorithm *algorithm;
    struct board board;
    uint64_t postings;
    struct share_queue shares;
    bool is_stopping;
};

static void wake_owner(const struct miner *miner)
{
    if (miner->wake)
        miner->wake(miner->context);
}

static void unlock_and_signal(struct miner *miner)
{
    pthread_cond_broadcast(&miner->changed);
    pthread_mutex_unlock(&miner->lock);
}

static bool has_batch_for(const struct miner *miner, const struct worker *worker)
{
    return !miner->is_stopping && !worker->is_held && !worker->is_unsound &&
           miner->algorithm == worker->algorithm && board_has_nonces(&miner->board) &&
           miner->shares.count < WAITING_SHARES_MAX;
}

static bool next_batch(void *context, struct batch *batch, uint32_t most)
{
    struct worker *worker = context;
    struct miner *miner = worker->miner;
    struct ticket *ticket = nullptr;
    uint64_t last_posting = worker->posting;
    pthread_mutex_lock(&miner->lock);
    if (has_batch_for(miner, worker)) {
        batch->owner = ticket = &worker->tickets[worker->dealt++ % TICKETS];
        *ticket = (struct ticket){job_retain(miner->board.job), board_deal(&miner->board, batch, most)};
        worker->posting = miner->postings;
        if (!board_has_nonces(&miner->board))
            wake_owner(miner);
    }
    pthread_mutex_unlock(&miner->lock);
    if (ticket && worker->posting != last_posting)
        log_line(LOG_DEBUG, "worker %td starts job %.64s at %.6f", worker - miner->workers,
                 (const char *)ticket->job->id.data, monotonic_seconds());
    return ticket != nullptr;
}

static void report_fault(struct worker *worker, const struct error *reason)
{
    if (worker->is_unsound)
        return;
    worker->is_unsound = true;
    pthread_mutex_lock(&worker->miner->lock);
    worker->report.fault = (struct fault){monotonic_seconds(), worker->report.is_opening, *reason};
    pthread_mutex_unlock(&worker->miner->lock);
    wake_owner(worker->miner);
}

// A device that finds nothing looks as busy as a sound one.
static bool is_plausible(struct worker *worker, const struct batch *batch, const struct batch_result *result,
                         struct error *error)
{
    worker->expected_solutions =
        result->count > 0 ? 0 : worker->expected_solutions + batch->count / target_work(batch->target);
    if (result->wrong > 0)
        return failure(error, "it gave wrong results, which were not sent; is it overclocked?");
    return worker->expected_solutions < MISSED_SOLUTIONS_MAX ||
           failure(error, "it found no solution where %.0f were to be expected", worker->expected_solutions);
}

static void finish_batch(void *context, const struct batch *batch, const struct batch_result *result)
{
    struct worker *worker = context;
    struct miner *miner = worker->miner;
    struct ticket *ticket = batch->owner;
    pthread_mutex_lock(&miner->lock);
    worker->report.busy_since = monotonic_seconds();
    meter_add(&worker->meter, batch->count, worker->report.busy_since);
    worker->report.solutions += result->count;
    worker->report.wrong += result->wrong;
    for (size_t i = 0; i < result->count; i++) {
        struct share *share = share_new(ticket->job, ticket->roll, batch->header, result->solutions[i].nonce);
        memcpy(share->hash, result->solutions[i].hash, HASH_BYTES);
        share->device = worker->unit;
        share_queue_add(&miner->shares, share);
    }
    pthread_mutex_unlock(&miner->lock);

    job_replace(&ticket->job, nullptr);
    if (result->count > 0)
        wake_owner(miner);
    struct error error;
    if (!is_plausible(worker, batch, result, &error))
        report_fault(worker, &error);
}

static bool must_open(const struct miner *miner, const struct worker *worker)
{
    return miner->algorithm != worker->algorithm && worker->report.fault.at == 0 && !worker->is_held;
}

static enum task await_task(struct worker *worker)
{
    struct miner *miner = worker->miner;
    struct unit_report *report = &worker->report;
    pthread_mutex_lock(&miner->lock);
    report->busy_since = 0;
    report->is_opening = false;
    report->has_opened |= worker->scanner != nullptr;
    report->batch_size = worker->scanner ? scanner_batch_size(worker->scanner) : 0;
    while (!miner->is_stopping && !must_open(miner, worker) && !has_batch_for(miner, worker))
        pthread_cond_wait(&miner->changed, &miner->lock);
    enum task task = miner->is_stopping ? TASK_STOP : must_open(miner, worker) ? TASK_OPEN : TASK_HASH;
    report->busy_since = monotonic_seconds();
    report->is_opening = task == TASK_OPEN;
    if (task == TASK_OPEN)
        worker->algorithm = miner->algorithm;
    if (task == TASK_HASH)
        meter_resume(&worker->meter, report->busy_since);
    worker->has_stopped = task == TASK_STOP;
    pthread_mutex_unlock(&miner->lock);
    return task;
}

static void close_scanner(struct worker *worker)
{
    scanner_close(worker->scanner);
    worker->scanner = nullptr;
    worker->expected_solutions = 0;
    for (size_t i = 0; i < TICKETS; i++)
        job_replace(&worker->tickets[i].job, nullptr);
}

static bool open_scanner(struct worker *worker, struct error *error)
{
    const struct unit *unit = &worker->miner->rig->units[worker->unit];
    close_scanner(worker);
    worker->scanner = scanner_open(&unit->device, worker->algorithm, &unit->tuning, error);
    return worker->scanner != nullptr;
}

static void *work(void *context)
{
    struct worker *worker = context;
    const struct scan_client client = {worker, next_batch, finish_batch};
    const struct unit *unit = &worker->miner->rig->units[worker->unit];
    struct error error;
    if (!unit->device.is_gpu && !cpu_set_priority(unit->priority, &error))
        log_line(LOG_NOTICE, "--cpu-priority has no effect: %s", error.text);
    for (enum task task; (task = await_task(worker)) != TASK_STOP;) {
        if (task == TASK_OPEN ? !open_scanner(worker, &error)
                              : !scanner_run(worker->scanner, &client, &error))
            report_fault(worker, &error);
        if (worker->is_unsound) {
            close_scanner(worker);
            worker->algorithm = nullptr;
            worker->is_unsound = false;
        }
    }
    close_scanner(worker);
    return nullptr;
}

struct miner *miner_start(const struct rig *rig, const struct algorithm *algorithm, void (*wake)(void *),
                          void *context)
{
    struct miner *miner = allocate(sizeof *miner);
    *miner = (struct miner){.rig = rig, .algorithm = algorithm, .wake = wake, .context = context};
    pthread_mutex_init(&miner->lock, nullptr);
    pthread_cond_init(&miner->changed, nullptr);
    size_t room = 1; // never an allocation of nothing
    for (size_t unit = 0; unit < rig->count; unit++)
        room += rig->units[unit].threads;

    struct worker *worker = miner->workers = allocate(room * sizeof *worker);
    for (size_t unit = 0; unit < rig->count; unit++) {
        for (unsigned i = 0; i < rig->units[unit].threads; i++, worker++) {
            *worker = (struct worker){.miner = miner, .unit = unit, .report.is_opening = true};
            must(pthread_create(&worker->thread, nullptr, work, worker) == 0);
        }
    }
    miner->workers_end = worker;
    return miner;
}

void miner_set_job(struct miner *miner, struct job *job)
{
    pthread_mutex_lock(&miner->lock);
    board_post(&miner->board, job);
    miner->postings++;
    if (job)
        miner->algorithm = job->algorithm;
    unlock_and_signal(miner);
}

bool miner_is_out_of_nonces(struct miner *miner)
{
    pthread_mutex_lock(&miner->lock);
    bool is_out = miner->board.job && !board_has_nonces(&miner->board);
    pthread_mutex_unlock(&miner->lock);
    return is_out;
}

struct share *miner_take_share(struct miner *miner)
{
    pthread_mutex_lock(&miner->lock);
    if (miner->shares.count == WAITING_SHARES_MAX)
        pthread_cond_broadcast(&miner->changed);
    struct share *share = share_queue_take(&miner->shares, nullptr);
    pthread_mutex_unlock(&miner->lock);
    return share;
}

static void add_worker(struct unit_report *sum, const struct worker *worker, double now)
{
    const struct unit_report *own = &worker->report;
    sum->rate += meter_recent_rate(&worker->meter, now);
    sum->average_rate += meter_average_rate(&worker->meter, now);
    sum->hashes += worker->meter.last.hashes;
    sum->solutions += own->solutions;
    sum->wrong += own->wrong;
    sum->batch_size = own->batch_size;
    sum->is_opening |= own->is_opening;
    sum->has_opened |= own->has_opened;
    if (own->busy_since > 0)
        sum->busy_since = sum->busy_since > 0 ? fmin(sum->busy_since, own->busy_since) : own->busy_since;
    if (own->fault.at > 0)
        sum->fault = own->fault;
}

void miner_report(struct miner *miner, size_t unit, struct unit_report *report)
{
    *report = (struct unit_report){};
    pthread_mutex_lock(&miner->lock);
    double now = monotonic_seconds();
    for (const struct worker *worker = miner->workers; worker < miner->workers_end; worker++) {
        if (worker->unit == unit)
            add_worker(report, worker, now);
    }
    pthread_mutex_unlock(&miner->lock);
}

void miner_hold(struct miner *miner, size_t unit, bool is_held)
{
    pthread_mutex_lock(&miner->lock);
    for (struct worker *worker = miner->workers; worker < miner->workers_end; worker++) {
        if (worker->unit == unit)
            worker->is_held = is_held;
    }
    unlock_and_signal(miner);
}

void miner_clear_fault(struct miner *miner, size_t unit)
{
    pthread_mutex_lock(&miner->lock);
    for (struct worker *worker = miner->workers; worker < miner->workers_end; worker++) {
        if (worker->unit == unit && worker->report.fault.at > 0) {
            worker->report.fault.at = 0;
            worker->report.is_opening = !worker->is_held;
        }
    }
    unlock_and_signal(miner);
}

void miner_stop(struct miner *miner)
{
    pthread_mutex_lock(&miner->lock);
    miner->is_stopping = true;
    unlock_and_signal(miner);
}

bool miner_has_stopped(struct miner *miner)
{
    bool has_stopped = true;
    pthread_mutex_lock(&miner->lock);
    for (const struct worker *worker = miner->workers; worker < miner->workers_end; worker++)
        has_stopped &= worker->has_stopped;
    pthread_mutex_unlock(&miner->lock);
    return has_stopped;
}

void miner_free(struct miner *miner)
{
    for (const struct worker *worker = miner->workers; worker < miner->workers_end; worker++)
        pthread_join(worker->thread, nullptr);
    for (struct share *share; (share = miner_take_share(miner));)
        share_free(share);
    board_post(&miner->board, nullptr);
    pthread_cond_destroy(&miner->changed);
    pthread_mutex_destroy(&miner->lock);
    free(miner->workers);
    free(miner);
}
