// The CUDA back end. A device's index is the driver's ordinal.
#pragma once

#include "algo/backend.h"

extern const struct backend CUDA_BACKEND;
