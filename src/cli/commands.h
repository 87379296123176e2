// The commands. One that does not return EXIT_OK leaves a line for the user in `error`.
#pragma once

#include "cli/settings.h"

// The numbers are ccminer's.
enum exit_code { EXIT_OK = 0, EXIT_USAGE = 1, EXIT_POOL = 2, EXIT_NO_DEVICE = 4, EXIT_DEVICE_FAULT = 5 };

typedef enum exit_code command_function(struct settings *settings, struct error *error);

command_function command_mine, command_benchmark, command_hash, command_scan, command_selftest,
    command_algorithms, command_devices, command_help, command_manual, command_completion;

// The ways to call hashlode. The list ends with a row that has no usage.
extern const struct command {
    const char *name; // nullptr where options choose what runs
    const char *usage, *help;
    command_function *run;
} COMMANDS[];

// Prints the error, if the code stands for one.
void report_failure(enum exit_code code, struct error *error);

// Does the same, and ends the process without waiting for a thread that is stuck inside a driver.
[[noreturn]] void exit_at_once(enum exit_code code, struct error *error);
