// The stages in vector code. stages.c is compiled once for each level.
#pragma once

#include "algo/plan.h"

enum { LANES_MAX = 16, SEARCH_STEPS_MAX = 3 };

// Some of the nonces, or headers, of a chunk.
struct stage_call {
    uint8_t (*digests)[DIGEST_BYTES];
    uint8_t *outputs;      // the digests again, or the caller's hashes,
    size_t output_bytes;   // with DIGEST_BYTES or HASH_BYTES for each item
    const uint16_t *items; // indexes; the last is repeated up to a multiple of LANES_MAX
    size_t count;
    const uint8_t *prepared; // the header of a search,
    uint32_t first;          // and the nonce of item 0
    const uint8_t *headers;  // or, unless nullptr, a header for each item, end to end
    uint32_t short_bytes;    // as in the step
    struct scratch scratch;
};

// A whole range of nonces, for a plan that is one first stage and up to two repeats of its primitive. Only
// the top word of each hash is computed.
struct search_call {
    const uint8_t *prepared;
    uint32_t first, count, target_word;
    uint32_t *candidates_end;
};

static inline void search_consider(struct search_call *call, uint32_t item, uint32_t word)
{
    if (__builtin_expect(word <= call->target_word, 0) && item < call->count)
        *call->candidates_end++ = call->first + item;
}

// An entry is nullptr where a level has nothing better than the level below it.
struct level_code {
    void (*stages[STAGE_COUNT])(const struct stage_call *call);
    void (*searches[STAGE_COUNT][SEARCH_STEPS_MAX])(struct search_call *call); // by the repeats
};
