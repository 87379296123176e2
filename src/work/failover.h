// Keeps the best pool that works connected, and runs the event loop that serves them all.
#pragma once

#include "work/source.h"

struct failover_policy {
    double retries;       // -1 is for ever
    double retry_pause;   // 0 backs off
    double failback_time; // for which a better pool must have had work
};

struct slot {
    struct source *source;
    bool is_open;
    bool is_suspect;  // it has failed since it was last mined at
    bool is_too_hard; // for --max-diff
    bool is_hopeless;
    bool had_work; // on this connection
    double retry_at, pause;
    double work_changed_at; // when it last gained or lost its work
    bool has_work;
    double needed_at;  // the last time that it was mined at, or next in line
    unsigned failures; // in a row
    unsigned strikes;  // times that it failed while being mined at, since it last accepted a share
    unsigned disconnects;
    struct error last_fault;
};

struct failover {
    CURLM *network;
    struct failover_policy policy;
    struct slot slots[POOLS_MAX];
    size_t count;
    size_t preferred; // the order starts here, and wraps round
    size_t active;
    double turn_seconds, turn_shares; // of the active pool, against its limits
    double served_at;
    struct curl_waitfd sockets[POOLS_MAX];
    unsigned socket_count;
    bool is_urgent;
};

void failover_init(struct failover *failover, const struct failover_policy *policy);
void failover_add(struct failover *failover, const struct pool *pool); // up to POOLS_MAX, which outlive it

// Puts a pool first in the order. It takes over as soon as it has work.
void failover_prefer(struct failover *failover, size_t index);

// Does what the network allows without blocking. Unless `may_connect`, it only finishes what is under way.
void failover_serve(struct failover *failover, bool may_connect);

// Blocks until the network has news, failover_wake is called, or the time is up.
void failover_wait(struct failover *failover, double seconds);
void failover_wake(void *failover); // from any thread

struct job *failover_job(const struct failover *failover); // nullptr while there is no valid work
void failover_ask_for_work(struct failover *failover);

// Returns a share that has its verdict, and sets the index of its pool; or returns nullptr.
struct share *failover_take_settled(struct failover *failover, size_t *index);
size_t failover_count_unsettled(const struct failover *failover);

// SOURCE_SOUND until every pool is hopeless or out of retries.
enum source_fault failover_outlook(const struct failover *failover, struct error *error);

// Ends every connection, which settles every share. Take them before failover_free.
void failover_finish(struct failover *failover);
void failover_free(struct failover *failover);
