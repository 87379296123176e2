// The log: one stamped line for each call, from any thread.
#pragma once

#include <stdio.h>

enum log_level {
    LOG_FAULT,   // red
    LOG_SUCCESS, // green
    LOG_NOTICE,  // like those above, shown even with --quiet
    LOG_INFO,    // jobs and rates
    LOG_DEBUG,
};

// The file may be nullptr. Until this is called, nothing is written.
void log_start(FILE *terminal, FILE *file, enum log_level most_detailed, bool allow_colour);
bool log_has_colour(void);

void log_line(enum log_level level, const char *format, ...) __attribute__((format(printf, 2, 3)));
