// One header at a time, as a pool checks a share: no engine, and no memory but the stack.
#pragma once

#include "cpu/levels.h"

// Its stages hash the first digest of a call, and no other.
extern const struct level_code CODE_single;

// As algorithm_hash, but with the processor's instructions wherever they help a single lane.
bool cpu_hash_single(const struct algorithm *algorithm, uint8_t hash[HASH_BYTES], const uint8_t *header);
