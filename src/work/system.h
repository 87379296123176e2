// The program's calls to the operating system, apart from threads, listening sockets and sensors.
#pragma once

#include "algo/clock.h"

#include <stddef.h>
#include <stdio.h>

// A process that has been asked to stop has this long, and then exits with this code, as ccminer does.
enum { EXIT_SECONDS = 5, EXIT_KILLED = 7 };

void system_sleep(double seconds);

unsigned system_resident_megabytes(void); // of the host's memory, for this process
void system_random(void *bytes, size_t length);

// Waits only until standard input has something. Returns 0 at its end, and -1 with errno on an error.
long system_read_input(void *buffer, size_t most);

bool system_is_terminal(FILE *stream);

// From here on, Ctrl-C and SIGTERM only ask the program to stop, and a closed socket or pipe is not fatal.
void system_catch_signals(void);
bool system_stop_requested(void);

// From here on the process has a few seconds left, whatever it is stuck in. It then exits with this code.
void system_bound_exit(int code);

// Tells systemd, if it is listening, a state such as "READY=1".
void system_notify_supervisor(const char *state);

// Replaces the process by a fresh run of the program. Returns only if that fails.
void system_restart(char **arguments);
