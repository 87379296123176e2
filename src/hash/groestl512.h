// Groestl-512, final version.
#pragma once

#include "hash/aes.h"

// How far ShiftBytes moves each row of P and of Q.
CONSTANTS int GROESTL_SHIFTS[2][8] = {{0, 1, 2, 3, 4, 5, 6, 11}, {1, 3, 5, 11, 0, 2, 4, 6}};

#ifdef LANE_BYTES
#include "hash/groestl512_rows.h"
#else
#include "hash/groestl512_columns.h"
#endif
