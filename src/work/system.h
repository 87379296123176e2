// The program's calls to the operating system, apart from threads and the demo pool's socket.
#pragma once

#include "algo/clock.h"

#include <stdbool.h>
#include <stddef.h>

void system_sleep(double seconds);

unsigned system_cpu_count(void);
void system_random(void *bytes, size_t length);

// Waits only until standard input has something. Returns 0 at its end, and -1 with errno on an error.
long system_read_input(void *buffer, size_t most);

// From here on, Ctrl-C and SIGTERM only set a flag, and a closed socket or pipe is not fatal.
void system_catch_signals(void);
bool system_stop_requested(void);
