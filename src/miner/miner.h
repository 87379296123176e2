// The workers: one thread for each GPU and each CPU thread, which turn the current job into shares.
#pragma once

#include "device/device.h"
#include "work/job.h"

// The devices to mine on.
struct rig {
    size_t count;
    struct unit {
        struct device device;
        struct tuning tuning;
        unsigned threads;
    } units[DEVICES_MAX];
};

struct hash_counts {
    double rate;         // over the last 5 to 10 seconds
    double average_rate; // since the first batch
    uint64_t hashes, solutions;
    uint64_t wrong; // results that the scalar code disproved
    unsigned failed_workers;
};

struct miner;

// The workers open their devices for `algorithm` at once. They call `wake`, if it is not NULL, when
// there is news: a share, a failure, or the end of a job's nonces. The rig must outlive the miner.
struct miner *miner_start(const struct rig *rig, const struct algorithm *algorithm, void (*wake)(void *),
                          void *context);

// Waits until every worker has opened its device or failed to, or until a signal asks the program to stop.
void miner_wait_until_ready(struct miner *miner);

// False once every worker has failed.
bool miner_is_alive(struct miner *miner, struct error *error);

void miner_set_job(struct miner *miner, struct job *job); // NULL stops the hashing
bool miner_is_out_of_nonces(struct miner *miner);

// Returns the oldest share, which the caller then owns, or NULL. Hashing pauses while very many wait.
struct share *miner_take_share(struct miner *miner);

// `units` has room for those of the rig.
void miner_count(struct miner *miner, struct hash_counts *total, struct hash_counts *units);

// Lets the batches in flight finish. Returns false if a worker is still inside a driver after half a second.
bool miner_stop(struct miner *miner);
void miner_free(struct miner *miner); // once miner_stop has returned true
