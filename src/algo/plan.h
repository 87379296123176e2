// A plan is the steps that a back end runs for one batch.
#pragma once

#include "algo/algorithm.h"
#include "algo/bytes.h"

enum { PLAN_STEPS_MAX = 128 };

// It has no filters left: they have become a last step that sends the nonces ruled out to STAGE_NONE.
struct plan {
    size_t count;
    struct step steps[PLAN_STEPS_MAX];
    uint8_t header[PREPARED_BYTES];
    uint32_t target_word; // the top 32 bits
};

// For nonces of one header, where only the hashes that may meet the target are wanted.
void plan_search(struct plan *plan, const struct algorithm *algorithm, const uint8_t *header,
                 const uint8_t target[HASH_BYTES]);

// For unrelated headers of the same order as this one, where every hash is wanted. The plan's own header is
// left empty.
void plan_every_hash(struct plan *plan, const struct algorithm *algorithm, const uint8_t *header);

// Runs one side of a step. The input is the prepared header for a first step, and otherwise the digest.
typedef void step_runner(const struct step *step, enum stage side, uint8_t *digest, const uint8_t *input,
                         void *scratch);

// In scalar code.
step_runner step_run;

// As algorithm_hash, with other code for the steps.
bool algorithm_hash_by(step_runner *run, const struct algorithm *algorithm, uint8_t hash[HASH_BYTES],
                       const uint8_t *header);

static inline enum stage step_choose(const struct step *step, const uint8_t *digest)
{
    return !step->mask || load_le32(digest) & step->mask ? step->stage : step->otherwise;
}

static inline uint32_t top_word(const uint8_t hash[HASH_BYTES])
{
    return load_le32(hash + HASH_BYTES - 4);
}
