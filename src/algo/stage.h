// The stages that plans are made of: a primitive at a fixed input length.
#pragma once

#include <stddef.h>

#include "algo/scratch_stages.h"
#include "hash/sizes.h"

// What a stage spends its time on. On a GPU, all but ARITHMETIC keep tables in shared memory.
// A MIXED stage joins several primitives, and runs on few nonces.
enum stage_kind { KIND_ARITHMETIC, KIND_AES, KIND_GROESTL, KIND_STREEBOG, KIND_MIXED, KIND_SCRATCH };

// X(function, input bytes, word, kind, nonce offset, preparation). A stage with a nonce offset hashes the
// header, once prepared; the others hash the digest before them. Each back end expands this list into its
// own code, and cmake/cuda.cmake reads it too.
#define STAGES(X)                                             \
    X(blake512, 80, u64, ARITHMETIC, 76, as_it_is)            \
    X(sha256_resume, 80, u32, ARITHMETIC, 76, sha256_prepare) \
    X(streebog512, 80, u64, STREEBOG, 76, as_it_is)           \
    X(heavy_filter, 80, u32, ARITHMETIC, 76, heavy_prepare)   \
    X(heavy_filter, 84, u32, ARITHMETIC, 76, heavy_prepare)   \
    X(heavy, 80, u32, MIXED, 76, heavy_prepare)               \
    X(heavy, 84, u32, MIXED, 76, heavy_prepare)               \
    X(blake512, 64, u64, ARITHMETIC, 0, as_it_is)             \
    X(bmw512, 64, u64, ARITHMETIC, 0, as_it_is)               \
    X(groestl512, 64, groestl_word, GROESTL, 0, as_it_is)     \
    X(skein512, 64, u64, ARITHMETIC, 0, as_it_is)             \
    X(jh512, 64, u32, ARITHMETIC, 0, as_it_is)                \
    X(keccak512, 64, u64, ARITHMETIC, 0, as_it_is)            \
    X(luffa512, 64, u32, ARITHMETIC, 0, as_it_is)             \
    X(cubehash512, 64, u32, ARITHMETIC, 0, as_it_is)          \
    X(shavite512, 64, block, AES, 0, as_it_is)                \
    X(simd512, 64, u32, ARITHMETIC, 0, as_it_is)              \
    X(echo512, 64, block, AES, 0, as_it_is)                   \
    X(sha256, 32, u32, ARITHMETIC, 0, as_it_is)               \
    X(streebog256_reversed, 64, u64, STREEBOG, 0, as_it_is)

#define STAGE_ID(function, bytes, ...) STAGE_##function##_##bytes,
// STAGE_ANY is any primitive on a digest of any length, in slow code that all such pairs share.
enum stage { STAGE_NONE, STAGES(STAGE_ID) SCRATCH_STAGES(STAGE_ID) STAGE_ANY, STAGE_COUNT };

// A header is prepared in a buffer of PREPARED_BYTES, zero beyond its end. What the preparation computes
// from the blocks before the nonce lies from MIDSTATE_OFFSET on. A short digest is filled up with zeros.
struct stage_info {
    const char *name;
    enum stage_kind kind;
    size_t nonce_offset;
    size_t input_bytes;
    void (*prepare)(uint8_t *header);
    // The scalar reference. The digest may be the input.
    void (*run)(uint8_t *digest, const uint8_t *input, struct scratch scratch);
};

extern const struct stage_info STAGE_INFO[STAGE_COUNT];

// The stage that gives the digest of a primitive for this length, or STAGE_NONE.
enum stage stage_find(const char *primitive, size_t input_bytes);
