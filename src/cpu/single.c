#include "cpu/single.h"

#include <pthread.h>

// nullptr stands for the scalar code.
static struct level_code code;

// With one lane in use, vector code wins only by the instructions for AES and SHA-256, and the narrowest
// level that has them does best.
static bool helps_one_lane(const struct cpu_level *level, enum stage stage)
{
    const enum stage_kind kind = STAGE_INFO[stage].kind;
    if (strcmp(level->name, "aes") == 0)
        return kind == KIND_AES || kind == KIND_GROESTL || kind == KIND_GROESTL256;
    return strcmp(level->name, "sha") == 0;
}

static void choose_code(void)
{
#if defined(__x86_64__) || defined(__aarch64__)
    code = CODE_single;
#endif
    for (const struct cpu_level *level = CPU_LEVELS + 1; level < CPU_LEVELS + CPU_LEVEL_COUNT; level++)
        for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
            if (level->code->stages[stage] && helps_one_lane(level, stage) && level->is_supported())
                code.stages[stage] = level->code->stages[stage];
}

static void run_step(const struct step *step, enum stage side, uint8_t *digest, const uint8_t *input,
                     void *scratch)
{
    static const uint16_t FIRST_ITEM[LANES_MAX] = {};
    const size_t nonce_offset = STAGE_INFO[side].nonce_offset;
    if (!code.stages[side]) {
        step_run(step, side, digest, input, scratch);
        return;
    }
    code.stages[side](&(struct stage_call){.digests = (uint8_t (*)[DIGEST_BYTES])digest,
                                           .outputs = digest,
                                           .output_bytes = DIGEST_BYTES,
                                           .items = FIRST_ITEM,
                                           .count = 1,
                                           .short_bytes = step->short_bytes,
                                           .prepared = input,
                                           .first = load_le32(input + nonce_offset)});
}

bool cpu_hash_single(const struct algorithm *algorithm, uint8_t hash[HASH_BYTES], const uint8_t *header)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_code);
    return algorithm_hash_by(run_step, algorithm, hash, header);
}
