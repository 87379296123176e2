#include "algo/algorithm.h"

#define STEPS(...) ((const struct step[]){__VA_ARGS__, {.stage = STAGE_NONE}})
// clang-format off
#define FIRST(function, bytes) {.stage = STAGE_##function##_##bytes}
#define THEN(function) {.stage = STAGE_##function##_64}
#define EITHER(bits, if_set, if_clear) {.stage = STAGE_##if_set##_64, .otherwise = STAGE_##if_clear##_64, .mask = (bits)}
// clang-format on

#define BITCOIN_HEADER .header_bytes = 80, .nonce_offset = 76
#define BITCOIN_TREE .coinbase_hash = digest_sha256d, .merkle_hash = digest_sha256d
#define HEAVYCOIN_WORK \
    .coinbase_hash = digest_heavy, .merkle_hash = digest_heavy, .words_in_header_order = true

const struct algorithm ALGORITHMS[] = {
    {
        .name = "gostd",
        .aliases = {"gostcoin"},
        BITCOIN_HEADER,
        .steps = STEPS(FIRST(streebog512, 80), THEN(streebog256_reversed)),
        .difficulty_factor = 1,
        .coinbase_hash = digest_gostd,
        .merkle_hash = digest_gostd,
        .merkle_ignores_branch = true,
        .known_answer = "8e45ecfc53bd2445c3a26d657d091a858f934d58542f8595f338ae76be491578",
    },
    {
        .name = "heavy",
        .header_bytes = 84,
        .nonce_offset = 76,
        .steps = STEPS({.stage = STAGE_heavy_filter_84, .stride = 4}, FIRST(heavy, 84)),
        .difficulty_factor = 1,
        HEAVYCOIN_WORK,
        .has_vote = true,
        .known_answer = "a95d2620bc71528fd880dafa310f12f45bbf864ee61f9fce4ce5910cda81605b",
    },
    {
        .name = "mjollnir",
        BITCOIN_HEADER,
        .steps = STEPS({.stage = STAGE_heavy_filter_80, .stride = 4}, FIRST(heavy, 80)),
        .difficulty_factor = 1,
        HEAVYCOIN_WORK,
        .known_answer = "c065c5c7f20551e65283fff7c7ab25e1835196759d3e06557ec3120ab5ee8a00",
    },
    {
        .name = "quark",
        BITCOIN_HEADER,
        .steps = STEPS(FIRST(blake512, 80), THEN(bmw512), EITHER(8, groestl512, skein512), THEN(groestl512),
                       THEN(jh512), EITHER(8, blake512, bmw512), THEN(keccak512), THEN(skein512),
                       EITHER(8, keccak512, jh512)),
        .difficulty_factor = 1,
        BITCOIN_TREE,
        .known_answer = "ae69759081f8ffa2913284f985c25eab7af8aaa39670419b03ac68afb3c75ece",
    },
    {
        .name = "scrypt",
        BITCOIN_HEADER,
        .steps = STEPS({.stage = STAGE_scrypt_80, .scratch_bytes = 1024 * SCRYPT_ROW_BYTES}),
        .difficulty_factor = 65536,
        BITCOIN_TREE,
        .known_answer = "bc540a1a801df96e493005c71e010e2d387607fbf0fec416fd3c2645aa1ba9d2",
    },
    {
        .name = "sha256d",
        .aliases = {"sha256", "bitcoin"},
        BITCOIN_HEADER,
        .steps = STEPS(FIRST(sha256_resume, 80), {.stage = STAGE_sha256_32}),
        .difficulty_factor = 1,
        BITCOIN_TREE,
        .known_answer = "852c98044fb00507122ff63bda7b529566348fc204f72b00dff1afd7b40501e4",
    },
    {
        .name = "x11",
        BITCOIN_HEADER,
        .steps = STEPS(FIRST(blake512, 80), THEN(bmw512), THEN(groestl512), THEN(skein512), THEN(jh512),
                       THEN(keccak512), THEN(luffa512), THEN(cubehash512), THEN(shavite512), THEN(simd512),
                       THEN(echo512)),
        .difficulty_factor = 1,
        BITCOIN_TREE,
        .known_answer = "412e767aa9a39ee210ea9ce424de4ff5ee35e61a8c27506bc2365ff7d4e3ecce",
    },
};

const size_t ALGORITHM_COUNT = sizeof ALGORITHMS / sizeof *ALGORITHMS;
