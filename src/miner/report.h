// The lines about rates, in the forms that ccminer's users and their tools know.
#pragma once

#include "miner/miner.h"
#include "work/log.h"

struct phrase {
    char text[160];
};

struct phrase rate_phrase(double hashes_per_second); // "12.34 MH/s"
struct phrase unit_phrase(const struct unit *unit);  // "GPU #0: NVIDIA H100"

void report_unit_rate(enum log_level level, const struct unit *unit, double hashes_per_second);
