// A run of mining: the loop that carries jobs to the workers, shares to the pools and the status to the APIs.
#pragma once

#include "miner/watchdog.h"
#include "work/failover.h"

// Limits and intervals of 0 are none.
struct session_plan {
    struct rig rig;
    const struct pool *pools;
    size_t pool_count;
    const struct pool *pool_defaults; // for a pool that an API adds
    struct failover_policy failover;
    struct watchdog_limits watchdog;
    double time_limit, shares_limit;
    double rate_interval, table_interval;
};

// What a fresh process takes over from one that restarted itself. The session keeps it up to date.
struct carryover {
    double seconds, accepted;
    unsigned strikes[DEVICES_MAX];
};

enum session_end { END_STOPPED, END_POOLS_LOST, END_MISCONFIGURED, END_NO_DEVICE, END_RESTART };

struct session;

// Starts the workers, and leaves a first status in the exchange. All three arguments must outlive it.
struct session *session_open(struct session_plan *plan, struct carryover *carryover,
                             struct exchange *exchange);

// Mines to the end, settles every share and logs the summary.
enum session_end session_run(struct session *session, struct error *error);

// Returns false, and frees nothing, if a worker is stuck inside a driver.
bool session_close(struct session *session);
