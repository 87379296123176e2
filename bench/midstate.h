#pragma once

// The nanoseconds a nonce that a scan saves, on the CPU's best level, by working on its header only once.
double midstate_saving(const char *name);
