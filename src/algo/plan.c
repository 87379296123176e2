#include "algo/plan.h"

#include <stdlib.h>

#include "algo/order.h"

// The bits of a filter's word that the target's leading zeros force to zero.
static uint32_t filter_mask(const uint8_t target[HASH_BYTES], unsigned stride)
{
    uint32_t mask = 0;
    for (unsigned zeros = 0; zeros < 32 * stride; zeros++) {
        if (target[HASH_BYTES - 1 - zeros / 8] & 0x80 >> zeros % 8)
            break;
        mask |= 0x80000000 >> zeros / stride;
    }
    return mask;
}

// Without a target, or with one that rules nothing out, filters are left out.
static void choose_steps(struct plan *plan, const struct algorithm *algorithm, const uint8_t *header,
                         const uint8_t *target)
{
    uint32_t ruled_out = 0;
    plan->steps[0].stage = STAGE_NONE;
    plan->count = algorithm->order ? order_steps(plan->steps, algorithm->order, header) : 0;
    memset(plan->header, 0, sizeof plan->header);
    plan->target_word = target ? top_word(target) : UINT32_MAX;
    for (const struct step *step = algorithm->steps; step->stage != STAGE_NONE; step++) {
        const struct step sifted = {.stage = STAGE_NONE, .otherwise = step->stage, .mask = ruled_out};
        plan->steps[plan->count] = ruled_out ? sifted : *step;
        ruled_out = step->stride && target ? filter_mask(target, step->stride) : 0;
        plan->count += !step->stride || ruled_out;
    }
}

static void prepare_header(struct plan *plan, const struct algorithm *algorithm, const uint8_t *header)
{
    memcpy(plan->header, header, algorithm->header_bytes);
    STAGE_INFO[plan->steps[0].stage].prepare(plan->header);
}

void plan_search(struct plan *plan, const struct algorithm *algorithm, const uint8_t *header,
                 const uint8_t target[HASH_BYTES])
{
    choose_steps(plan, algorithm, header, target);
    prepare_header(plan, algorithm, header);
}

void plan_every_hash(struct plan *plan, const struct algorithm *algorithm, const uint8_t *header)
{
    choose_steps(plan, algorithm, header, nullptr);
}

void step_run(const struct step *step, enum stage side, uint8_t *digest, const uint8_t *input, void *scratch)
{
    STAGE_INFO[side].run(digest, input, step->short_bytes, (struct scratch){scratch, step->scratch_bytes});
}

bool algorithm_hash_by(step_runner *run, const struct algorithm *algorithm, uint8_t hash[HASH_BYTES],
                       const uint8_t *header)
{
    const size_t scratch_bytes = algorithm_scratch_bytes(algorithm);
    void *scratch = scratch_bytes ? aligned_alloc(64, scratch_bytes) : nullptr;
    if (scratch_bytes && !scratch) {
        memset(hash, 0xff, HASH_BYTES);
        return false;
    }
    struct plan plan;
    uint8_t digest[DIGEST_BYTES];
    plan_every_hash(&plan, algorithm, header);
    prepare_header(&plan, algorithm, header);
    run(plan.steps, plan.steps[0].stage, digest, plan.header, scratch);
    for (size_t i = 1; i < plan.count; i++)
        run(&plan.steps[i], step_choose(&plan.steps[i], digest), digest, digest, scratch);
    memcpy(hash, digest, HASH_BYTES);
    free(scratch);
    return true;
}

bool algorithm_hash(const struct algorithm *algorithm, uint8_t hash[HASH_BYTES], const uint8_t *header)
{
    return algorithm_hash_by(step_run, algorithm, hash, header);
}
