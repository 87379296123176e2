// Turns the settings into the devices and algorithms to run.
#pragma once

#include "cli/commands.h"
#include "miner/miner.h"
#include "work/log.h"

enum { SELECTED_ALGORITHMS_MAX = 256 };

struct selected_rig {
    struct rig rig;
    const char *no_gpu_reason;
};

struct selected_algorithms {
    size_t count;
    const struct algorithm *rows[SELECTED_ALGORITHMS_MAX];
    bool is_all;
};

// `backend` stands in for --backend where the user gave none.
enum exit_code select_rig(struct selected_rig *selected, const struct settings *settings, const char *backend,
                          struct error *error);
void log_rig(const struct selected_rig *selected, enum log_level level);

// `list` is comma-separated names, one chain, or "all".
bool select_algorithms(struct selected_algorithms *selected, const char *list, struct error *error);
