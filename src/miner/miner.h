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
        unsigned threads;  // 0 leaves it untouched
        unsigned priority; // of a CPU's threads
    } units[DEVICES_MAX];
};

// An error, a wrong result, or far too few solutions. The worker then closes its device and waits.
struct fault {
    double at; // 0 if there is none
    bool was_opening;
    struct error reason;
};

// The sum of a unit's workers.
struct unit_report {
    double rate;         // over the last 5 to 10 seconds
    double average_rate; // since the first batch
    uint64_t hashes, solutions;
    uint64_t wrong; // results that the scalar code disproved
    uint32_t batch_size;
    bool is_opening;
    bool has_opened;   // at any time
    double busy_since; // when its slowest worker last made progress; 0 while all of them wait
    struct fault fault;
};

struct miner;

// The workers open their devices for `algorithm` at once. They call `wake`, if it is not nullptr, when
// there is news: a share, a fault, or the end of a job's nonces. The rig must outlive the miner.
struct miner *miner_start(const struct rig *rig, const struct algorithm *algorithm, void (*wake)(void *),
                          void *context);

void miner_set_job(struct miner *miner, struct job *job); // nullptr stops the hashing
bool miner_is_out_of_nonces(struct miner *miner);

// Returns the oldest share, which the caller then owns, or nullptr. Hashing pauses while very many wait.
struct share *miner_take_share(struct miner *miner);

void miner_report(struct miner *miner, size_t unit, struct unit_report *report);
void miner_hold(struct miner *miner, size_t unit, bool is_held);
void miner_clear_fault(struct miner *miner, size_t unit); // its workers then open it anew

// The batches in flight still finish, and a worker that is stuck inside a driver never stops.
void miner_stop(struct miner *miner);
bool miner_has_stopped(struct miner *miner);
void miner_free(struct miner *miner); // once it has stopped
