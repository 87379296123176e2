// The one snapshot that the log's table and every API read, and the orders that the APIs leave for the miner.
#pragma once

#include "miner/sensors.h"
#include "work/pool.h"

#include <pthread.h>
#include <time.h>

enum { REASONS_MAX = 16, RECORDS_MAX = 50, HISTORY_MAX = 360, LOGIN_BYTES = 256 };

enum condition {
    DEVICE_STARTING,
    DEVICE_MINING,
    DEVICE_WAITING, // for work
    DEVICE_PAUSED,
    DEVICE_TOO_HOT,
    DEVICE_RECOVERING,
    DEVICE_HUNG,
    DEVICE_LEFT_OUT,
    CONDITION_COUNT
};

enum pool_state {
    POOL_UNUSED,
    POOL_CONNECTING,
    POOL_MINING,
    POOL_STANDBY,
    POOL_TOO_HARD,
    POOL_DOWN,
    POOL_STATE_COUNT
};

extern const char *const CONDITION_NAMES[CONDITION_COUNT];
extern const char *const POOL_STATE_NAMES[POOL_STATE_COUNT];
extern const char *const VERDICT_NAMES[VERDICT_COUNT];

struct tally {
    uint64_t shares[VERDICT_COUNT], blocks;
    double accepted_hashes; // the work that the accepted shares stand for
    double best_difficulty;
    double last_accepted_at; // as uptime
};

struct device_status {
    struct device device;
    unsigned threads;
    enum condition condition;
    double rate; // 0 unless it is mining
    uint64_t hashes, solutions, wrong;
    uint32_t batch_size;
    unsigned faults;
    char last_fault[256];
    struct sensor_report sensors;
    struct tally tally;
};

struct pool_status {
    const struct pool *pool; // of which no API shows the password
    enum pool_state state;
    char job[64], last_fault[384];
    char last_extranonce[2 + 2 * EXTRANONCE_MAX_BYTES + 1]; // of the latest share, as 0x and hex
    uint64_t height;
    size_t extranonce_bytes;
    double difficulty, network_difficulty, latency;
    double waiting_seconds, mining_seconds;
    unsigned disconnects;
    struct tally tally;
};

// Times are seconds of uptime, unless they are a time_t.
struct status {
    double uptime, waiting_seconds;
    bool is_paused;
    double rate, average_rate;
    uint64_t hashes;
    struct tally tally;
    struct sensor_report host;

    size_t device_count, pool_count, active_pool;
    struct device_status devices[DEVICES_MAX];
    struct pool_status pools[POOLS_MAX];

    size_t reason_count; // the last row takes all that find no room
    struct reason {
        enum verdict verdict;
        uint64_t count;
        char text[REASON_BYTES];
    } reasons[REASONS_MAX];

    size_t history_count; // its points grow further apart as the run grows longer
    struct point {
        double at, hashes, accepted_hashes;
    } history[HISTORY_MAX];

    // Two rings, in which record n is at n % RECORDS_MAX.
    size_t rate_record_count, share_record_count;
    struct rate_record {
        size_t device;
        uint64_t height, hashes, solutions;
        double rate, difficulty;
        time_t time;
    } rate_records[RECORDS_MAX];
    struct share_record {
        size_t pool;
        uint64_t height;
        uint32_t job, nonce;
        double difficulty;
        bool was_sent;
        time_t time;
    } share_records[RECORDS_MAX];
};

struct orders {
    bool is_paused, must_quit;
    bool has_pool_choice, has_new_pool;
    size_t pool_choice;
    struct address new_address;
    char new_login[LOGIN_BYTES]; // USER:PASSWORD, USER, or empty
};

struct exchange {
    pthread_mutex_t lock;
    struct status status;
    struct orders orders;
};

static inline const struct pool_status *status_active_pool(const struct status *status)
{
    return &status->pools[status->active_pool];
}

// `index` is a number as text, or empty for the next pool. Returns false if there is no such pool.
bool orders_choose_pool(struct orders *orders, const struct status *status, const char *index);

// Why no work is being done, or nullptr if some is.
const char *status_trouble(const struct status *status);

double device_hashes_per_joule(const struct device_status *device); // NAN without a power reading
int device_pci_bus(const struct device *device);                    // -1 for the CPU
