#pragma once

#include <stdint.h>

// The nanoseconds a nonce that a scan saves, on the CPU's best level, by working on its header only once.
double midstate_saving(const char *name, const uint8_t *header);
