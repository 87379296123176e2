// Between two stages a digest goes through memory, which on a GPU costs as much as a cheap hash. So a short
// chain of cheap stages becomes one kernel, which the driver compiles from the pieces in links.cu.
#pragma once

#include "algo/algorithm.h"

// The PTX of a kernel `last_step` that searches with all of the algorithm's steps, to be freed. nullptr if
// they are too many or not all cheap.
char *joined_ptx(const struct algorithm *algorithm);
