// The stages in vector code. stages.c is compiled once for each level.
#pragma once

#include "algo/plan.h"

enum { LANES_MAX = 16 };

// Some of the nonces, or headers, of a chunk.
struct stage_call {
    uint8_t (*digests)[DIGEST_BYTES];
    const uint16_t *items; // indexes; the last is repeated up to a multiple of LANES_MAX
    size_t count;
    const uint8_t *prepared;                    // the header of a search,
    uint32_t first;                             // and the nonce of item 0
    const uint8_t (*headers)[HEADER_MAX_BYTES]; // or, unless NULL, a header for each item
    struct scratch scratch;
};

typedef void stage_function(const struct stage_call *call);

// An entry is NULL where a level has nothing better than the level below it.
extern stage_function *const STAGES_sse2[STAGE_COUNT],
    *const STAGES_aes[STAGE_COUNT], *const STAGES_avx2[STAGE_COUNT], *const STAGES_vaes[STAGE_COUNT],
                                                                         *const STAGES_avx512[STAGE_COUNT];
