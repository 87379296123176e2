// Everything that the command line and the config files said.
#pragma once

#include "work/pool.h"

// Texts are nullptr and numbers zero where the user gave none, unless a comment names a default.
struct settings {
    char **arguments;
    const char *command; // the word among the arguments
    bool help, version, list_devices, cpu_test, benchmark, demo, dry_run;

    const char *algorithms, *backend, *devices, *intensities, *cpu_affinity;
    double threads, table_kib, cpu_priority; // the last has a default

    struct pool shared;           // what each new pool starts from
    struct pool pools[POOLS_MAX]; // the first takes a login even before it has a URL
    size_t pool_count;
    const char *early_password; // given before any URL
    double retries;             // -1, for ever, by default
    double retry_pause, failback_time;
    double time_limit, shares_limit;

    double watchdog_time, max_celsius, resume_celsius; // the first has a default

    const char *api_bind, *api_allow, *http_bind, *http_token;
    bool api_remote;

    bool quiet, debug, json, stages, no_colour;
    double rate_interval, table_interval; // both have defaults
    const char *log_file;

    const char *header, *target;
    double from, count; // the count is -1 by default

    json_t *texts;    // owns the texts above
    json_t *warnings; // lines that wait for the log to open
};

void settings_init(struct settings *settings);
void settings_free(struct settings *settings);

// Returns a copy that lasts as long as the settings.
const char *settings_keep(struct settings *settings, const char *text, size_t length);
void settings_warn(struct settings *settings, const char *format, ...) __attribute__((format(printf, 2, 3)));

struct pool *settings_latest_pool(struct settings *settings);
bool settings_add_pool(struct settings *settings, const char *url, struct error *error);
void settings_set_login(struct settings *settings, const char *login, size_t length); // USER or USER:PASS

// Gives each pool its algorithm and defaults, drops the disabled ones, and refuses what cannot work.
bool settings_complete_pools(struct settings *settings, struct error *error);
