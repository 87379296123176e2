// Writes what happened into the status: each share's verdict, and the rates as time goes by.
#pragma once

#include "miner/status.h"

// All zero is a new ledger.
struct ledger {
    unsigned low_difficulty_run[POOLS_MAX];
    double history_interval, rates_at;
    uint64_t recorded_hashes[DEVICES_MAX], recorded_solutions[DEVICES_MAX];
};

// Also logs the share.
void ledger_add_share(struct ledger *ledger, struct status *status, size_t pool, const struct share *share);

// Adds to the history and the records of rates whenever they are due.
void ledger_add_rates(struct ledger *ledger, struct status *status);
