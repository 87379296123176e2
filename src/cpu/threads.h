// Where CPU workers run, and how much they yield.
#pragma once

#include "algo/error.h"

enum { CPU_PRIORITY_DEFAULT = 1, CPU_PRIORITY_MAX = 5 };

// The processors that the process may really use: those of its affinity mask, within its cgroups' quotas.
// `root` goes before /proc and /sys, and is "" outside tests.
unsigned cpu_usable_count(const char *root);

// Keeps the calling thread, and those that it starts, on the processors of a mask such as 12 or 0xc.
bool cpu_set_affinity(const char *mask, struct error *error);

// For the calling thread alone, on ccminer's scale: 0 is idle, 2 normal and 5 the highest. To rise takes
// a privilege.
bool cpu_set_priority(unsigned priority, struct error *error);
