// The log's lines about rates and results, in the forms that ccminer's users and their tools know.
#pragma once

#include "miner/status.h"
#include "work/log.h"

struct phrase {
    char text[160];
};

struct phrase rate_phrase(double hashes_per_second);                        // "12.34 MH/s"
struct phrase device_phrase(const struct device *device, unsigned threads); // "GPU #0: NVIDIA H100"
struct phrase device_label(const struct device *device);                    // "gpu0", or "cpu-avx2"

void report_rate(const struct device *device, unsigned threads, double hashes_per_second);
void report_job(const struct job *job, const struct job *previous); // which may be nullptr
void report_share(const struct status *status, const struct share *share, double difficulty);
void report_low_difficulty(const struct pool *pool); // the likely causes
void report_table(const struct status *status);
void report_summary(const struct status *status);
