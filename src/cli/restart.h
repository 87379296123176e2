// Executes hashlode afresh, the only cure for some CUDA errors, and hands on what it must not forget.
#pragma once

#include "miner/session.h"

// Leaves `carryover` as it is, unless this process is such a restart.
void restart_recall(struct carryover *carryover, const struct rig *rig);

// Returns only if it fails.
void restart_process(const struct carryover *carryover, const struct rig *rig, char **arguments,
                     struct error *error);
