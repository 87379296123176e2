// Measures one worker's rate. All zero is a meter that has not started.
#pragma once

#include <stdint.h>

// Marks are made when batches finish, so a batch that is still running does not lower a rate.
struct meter {
    struct mark {
        double at;
        uint64_t hashes;
    } first, older, newer, last;
};

// Begins the span of the recent rate anew, as after a pause.
void meter_resume(struct meter *meter, double now);
void meter_add(struct meter *meter, uint64_t hashes, double now);

double meter_recent_rate(const struct meter *meter, double now);
double meter_average_rate(const struct meter *meter, double now);
