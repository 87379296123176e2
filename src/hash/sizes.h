// The sizes that the primitives and their callers agree on.
#pragma once

#include <stdint.h>

enum {
    HASH_BYTES = 32,   // what is compared with a target
    DIGEST_BYTES = 64, // what a stage hands to the next
    SHORT_BYTES = 32,  // a short digest has 20, 24 or this many
    HEADER_MAX_BYTES = 128,
    MIDSTATE_OFFSET = HEADER_MAX_BYTES, // a prepared header has its midstate behind it
    PREPARED_BYTES = 256,
    SCRYPT_ROW_BYTES = 128,
    SCRATCH_STAGING_BYTES = 128 + 16,   // of a GPU's shared memory, for each thread that has scratch
    NEOSCRYPT_STAGING_BYTES = 256 + 80, // which also holds its salt and password
    // Of the same, for a matrix of 4 by 4 or a quarter of one of 8 by 8. The last 16 bytes put the next
    // thread's in other banks.
    LYRA2_SHARED_BYTES = 4 * 4 * 96 + 16,
};

// The threads of a GPU's block, for a stage without tables and for one with them. Groestl-512 needs more
// registers than the largest block leaves to each thread.
enum { ARITHMETIC_BLOCK_THREADS = 128, TABLE_BLOCK_THREADS_MAX = 512, GROESTL_BLOCK_THREADS_MAX = 384 };

// The memory that a memory-hard function works in.
struct scratch {
    void *memory;   // aligned to 64 bytes
    uint32_t bytes; // for each lane
};
