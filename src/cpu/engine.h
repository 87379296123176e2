// The CPU back end. A device's index is its place in CPU_LEVELS.
#pragma once

#include "algo/backend.h"

extern const struct backend CPU_BACKEND;
