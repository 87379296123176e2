#include "miner/miner.h"

#include "device/scanner.h"
#include "miner/board.h"
#include "miner/meter.h"
#include "work/log.h"
#include "work/system.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { WAITING_SHARES_MAX = 4096, TICKETS = IN_FLIGHT_MAX + 1 };
static const double STOP_SECONDS = 0.5, GLANCE_SECONDS = 0.005;

enum worker_state { WORKER_STARTING, WORKER_READY, WORKER_FAILED, WORKER_STOPPED };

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
    double job_made_at; // tells a new job from the last one

    // The miner's lock guards the rest.
    enum worker_state state;
    struct meter meter;
    uint64_t solutions, wrong;
};

struct miner {
    const struct rig *rig;
    void (*wake)(void *);
    void *context;
    size_t worker_count;
    struct worker *workers;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    const struct algorithm *algorithm;
    struct board board;
    struct share_queue shares;
    struct error failure;
    bool stopping;
};

static void wake_owner(const struct miner *miner)
{
    if (miner->wake)
        miner->wake(miner->context);
}

static bool has_batch_for(const struct miner *miner, const struct worker *worker)
{
    return !miner->stopping && miner->algorithm == worker->algorithm && board_has_nonces(&miner->board) &&
           miner->shares.count < WAITING_SHARES_MAX;
}

static void log_job_delay(struct worker *worker, const struct job *job)
{
    if (job->made_at != worker->job_made_at)
        log_line(LOG_DEBUG, "worker %td starts job %.64s after %.2f ms", worker - worker->miner->workers,
                 (const char *)job->id.data, (monotonic_seconds() - job->made_at) * 1e3);
    worker->job_made_at = job->made_at;
}

static bool next_batch(void *context, struct batch *batch, uint32_t most)
{
    struct worker *worker = context;
    struct miner *miner = worker->miner;
    struct ticket *ticket = NULL;
    pthread_mutex_lock(&miner->lock);
    if (has_batch_for(miner, worker)) {
        batch->owner = ticket = &worker->tickets[worker->dealt++ % TICKETS];
        *ticket = (struct ticket){job_retain(miner->board.job), board_deal(&miner->board, batch, most)};
        if (!board_has_nonces(&miner->board))
            wake_owner(miner);
    }
    pthread_mutex_unlock(&miner->lock);
    if (ticket)
        log_job_delay(worker, ticket->job);
    return ticket != NULL;
}

static void finish_batch(void *context, const struct batch *batch, const struct batch_result *result)
{
    struct worker *worker = context;
    struct miner *miner = worker->miner;
    struct ticket *ticket = batch->owner;
    pthread_mutex_lock(&miner->lock);
    meter_add(&worker->meter, batch->count, monotonic_seconds());
    worker->solutions += result->count;
    worker->wrong += result->wrong;
    for (size_t i = 0; i < result->count; i++) {
        struct share *share = share_new(ticket->job, ticket->roll, batch->header, result->solutions[i].nonce);
        memcpy(share->hash, result->solutions[i].hash, HASH_BYTES);
        share->device = worker->unit;
        share_queue_add(&miner->shares, share);
    }
    pthread_mutex_unlock(&miner->lock);

    job_replace(&ticket->job, NULL);
    if (result->count > 0)
        wake_owner(miner);
    if (result->wrong > 0)
        log_line(LOG_NOTICE, "%s gave %zu wrong results, which were not sent: is it overclocked?",
                 miner->rig->units[worker->unit].device.name, result->wrong);
}

// Blocks until there is a batch or another algorithm to open. Returns NULL when it is time to stop.
static const struct algorithm *await_work(struct worker *worker)
{
    struct miner *miner = worker->miner;
    pthread_mutex_lock(&miner->lock);
    if (worker->scanner)
        worker->state = WORKER_READY;
    while (!miner->stopping && miner->algorithm == worker->algorithm && !has_batch_for(miner, worker))
        pthread_cond_wait(&miner->changed, &miner->lock);
    if (has_batch_for(miner, worker))
        meter_resume(&worker->meter, monotonic_seconds());
    const struct algorithm *algorithm = miner->stopping ? NULL : miner->algorithm;
    pthread_mutex_unlock(&miner->lock);
    return algorithm;
}

static bool open_scanner(struct worker *worker, const struct algorithm *algorithm, struct error *error)
{
    const struct unit *unit = &worker->miner->rig->units[worker->unit];
    if (worker->scanner)
        scanner_close(worker->scanner);
    worker->algorithm = algorithm;
    worker->scanner = scanner_open(&unit->device, algorithm, &unit->tuning, error);
    return worker->scanner != NULL;
}

static void retire(struct worker *worker, const struct error *failure)
{
    struct miner *miner = worker->miner;
    if (failure)
        log_line(LOG_NOTICE, "%s has failed: %s", miner->rig->units[worker->unit].device.name, failure->text);
    pthread_mutex_lock(&miner->lock);
    worker->state = failure ? WORKER_FAILED : WORKER_STOPPED;
    if (failure)
        miner->failure = *failure;
    pthread_mutex_unlock(&miner->lock);
    wake_owner(miner);
}

static void *work(void *context)
{
    struct worker *worker = context;
    const struct scan_client client = {worker, next_batch, finish_batch};
    const struct algorithm *algorithm;
    struct error error;
    bool healthy = true;
    while (healthy && (algorithm = await_work(worker))) {
        healthy = algorithm == worker->algorithm ? scanner_run(worker->scanner, &client, &error)
                                                 : open_scanner(worker, algorithm, &error);
    }
    retire(worker, healthy ? NULL : &error);
    if (worker->scanner)
        scanner_close(worker->scanner);
    for (size_t i = 0; i < TICKETS; i++)
        job_release(worker->tickets[i].job);
    return NULL;
}

struct miner *miner_start(const struct rig *rig, const struct algorithm *algorithm, void (*wake)(void *),
                          void *context)
{
    struct miner *miner = allocate(sizeof *miner);
    *miner = (struct miner){.rig = rig, .algorithm = algorithm, .wake = wake, .context = context};
    pthread_mutex_init(&miner->lock, NULL);
    pthread_cond_init(&miner->changed, NULL);
    for (size_t unit = 0; unit < rig->count; unit++)
        miner->worker_count += rig->units[unit].threads;

    struct worker *worker = miner->workers = allocate(miner->worker_count * sizeof *worker);
    for (size_t unit = 0; unit < rig->count; unit++) {
        for (unsigned i = 0; i < rig->units[unit].threads; i++, worker++) {
            *worker = (struct worker){.miner = miner, .unit = unit};
            must(pthread_create(&worker->thread, NULL, work, worker) == 0);
        }
    }
    return miner;
}

static size_t workers_in(struct miner *miner, enum worker_state state)
{
    size_t count = 0;
    pthread_mutex_lock(&miner->lock);
    for (size_t i = 0; i < miner->worker_count; i++)
        count += miner->workers[i].state == state;
    pthread_mutex_unlock(&miner->lock);
    return count;
}

static bool has_running_workers(struct miner *miner)
{
    return workers_in(miner, WORKER_STARTING) > 0 || workers_in(miner, WORKER_READY) > 0;
}

void miner_wait_until_ready(struct miner *miner)
{
    while (workers_in(miner, WORKER_STARTING) > 0 && !system_stop_requested())
        system_sleep(GLANCE_SECONDS);
}

bool miner_is_alive(struct miner *miner, struct error *error)
{
    return workers_in(miner, WORKER_FAILED) < miner->worker_count ||
           failure(error, "no device is left to mine on: %s", miner->failure.text);
}

void miner_set_job(struct miner *miner, struct job *job)
{
    pthread_mutex_lock(&miner->lock);
    board_post(&miner->board, job);
    if (job)
        miner->algorithm = job->algorithm;
    pthread_cond_broadcast(&miner->changed);
    pthread_mutex_unlock(&miner->lock);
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
    struct share *share = share_queue_take(&miner->shares, NULL);
    pthread_mutex_unlock(&miner->lock);
    return share;
}

static void add_counts(struct hash_counts *counts, const struct worker *worker, double now)
{
    counts->rate += worker->state == WORKER_FAILED ? 0 : meter_recent_rate(&worker->meter, now);
    counts->average_rate += meter_average_rate(&worker->meter, now);
    counts->hashes += worker->meter.last.hashes;
    counts->solutions += worker->solutions;
    counts->wrong += worker->wrong;
    counts->failed_workers += worker->state == WORKER_FAILED;
}

void miner_count(struct miner *miner, struct hash_counts *total, struct hash_counts *units)
{
    memset(total, 0, sizeof *total);
    memset(units, 0, miner->rig->count * sizeof *units);
    pthread_mutex_lock(&miner->lock);
    double now = monotonic_seconds();
    for (const struct worker *worker = miner->workers; worker < miner->workers + miner->worker_count;
         worker++) {
        add_counts(total, worker, now);
        add_counts(&units[worker->unit], worker, now);
    }
    pthread_mutex_unlock(&miner->lock);
}

bool miner_stop(struct miner *miner)
{
    pthread_mutex_lock(&miner->lock);
    miner->stopping = true;
    pthread_cond_broadcast(&miner->changed);
    pthread_mutex_unlock(&miner->lock);
    double deadline = monotonic_seconds() + STOP_SECONDS;
    while (has_running_workers(miner) && monotonic_seconds() < deadline)
        system_sleep(GLANCE_SECONDS);
    return !has_running_workers(miner);
}

void miner_free(struct miner *miner)
{
    for (size_t i = 0; i < miner->worker_count; i++)
        pthread_join(miner->workers[i].thread, NULL);
    for (struct share *share; (share = miner_take_share(miner));)
        share_free(share);
    board_post(&miner->board, NULL);
    pthread_cond_destroy(&miner->changed);
    pthread_mutex_destroy(&miner->lock);
    free(miner->workers);
    free(miner);
}
