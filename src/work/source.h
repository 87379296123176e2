// A pool or node as the rest of the program sees it: jobs come out, shares go in, and verdicts come back.
#pragma once

#include "work/job.h"
#include "work/pool.h"

#include <curl/curl.h>

#define USER_AGENT "hashlode/" HASHLODE_VERSION

enum source_fault {
    SOURCE_SOUND,
    SOURCE_LOST,         // the connection failed, or gave no work
    SOURCE_USELESS,      // it gave work, but did not take the shares
    SOURCE_MISCONFIGURED // trying again cannot help
};

// It outlives its connections, so a share can always find its way back.
struct source {
    const struct protocol *protocol;
    const struct pool *pool;
    CURLM *network;

    struct job *job;        // nullptr while there is no valid work
    uint64_t epoch;         // of its newest jobs
    uint64_t oldest_wanted; // the shares of earlier epochs are stale
    struct share_queue unsettled, settled;
    double latency; // of the latest answer, in seconds

    enum source_fault fault; // its owner closes it, and clears this
    struct error fault_reason;
    unsigned refusals; // in a row
    double first_refusal_at;
};

// What a source waits for, besides its transfers.
struct wait {
    struct curl_waitfd socket; // no events if there is none
    bool is_urgent;
};

struct protocol {
    void (*open)(struct source *);
    void (*close)(struct source *);
    // Never blocks. It is also called while the source is closed, as a block may still be on its way.
    struct wait (*service)(struct source *, double now);
    void (*submit)(struct source *, struct share *, double now); // takes over the share
    void (*ask_for_work)(struct source *); // the job's nonces have run out; may be nullptr
    void (*finish)(struct source *);       // closes it for good and settles every share
};

// Each is the start of a larger allocation, which free() releases after `finish`.
struct source *stratum_source_new(const struct pool *pool, CURLM *network);
struct source *node_source_new(const struct pool *pool, CURLM *network);

// The first fault stands until it is cleared. Always returns false.
bool source_fail(struct source *source, enum source_fault fault, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Takes over the reference to the job, and makes it the current one.
void source_offer(struct source *source, struct job *job);

// Takes over the share, which must be in no queue.
void source_settle(struct source *source, struct share *share, enum verdict verdict, const char *reason);

// Pools do not agree on error codes, so this goes by their words.
bool reason_is_low_difficulty(const char *reason);
