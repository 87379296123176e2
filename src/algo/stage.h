// The stages that plans are made of: a primitive at one input length.
#pragma once

#include <stddef.h>

#include "algo/primitive.h"
#include "hash/sizes.h"

// What a stage spends its time on. It says what the stage keeps in a GPU's shared memory, and which levels
// of the CPU have vector code for it.
enum stage_kind {
    KIND_ARITHMETIC,
    KIND_AES,
    KIND_FUGUE,
    KIND_GROESTL,
    KIND_GROESTL256,
    KIND_STREEBOG,
    KIND_TIGER,
    KIND_WHIRLPOOL,
    KIND_WHIRLPOOL_T,
    KIND_MIXED,   // joins several primitives, and runs on few nonces
    KIND_LYRA2_4, // has a matrix of 4 by 4 for each hash
    KIND_LYRA2_8,
    KIND_SCRATCH, // is memory-hard
};

// Every primitive has a stage for a whole digest, and one for a short digest, of 20, 24 or 32 bytes.
#define DIGEST_STAGES(X, function, digest_bytes, word, kind) \
    X(function, 32, word, kind, 0, as_it_is) X(function, 64, word, kind, 0, as_it_is)

// X(function, input bytes, word, kind, nonce offset, preparation). A stage with a nonce offset hashes the
// header, once prepared; the others hash the digest before them. Each back end expands this list into its
// own code, and cmake/cuda.cmake reads it too.
#define STAGES(X)                                                        \
    PRIMITIVE_LIST(DIGEST_STAGES, X)                                     \
    X(blake256_resume, 80, u32, ARITHMETIC, 76, blake256_prepare)        \
    X(blake256_8_resume, 80, u32, ARITHMETIC, 76, blake256_8_prepare)    \
    X(blake2b, 80, u64, ARITHMETIC, 76, as_it_is)                        \
    X(blake2s_resume, 80, u32, ARITHMETIC, 76, blake2s_prepare)          \
    X(blake512_resume, 80, u64, ARITHMETIC, 76, blake512_prepare)        \
    X(bmw256_resume, 80, u32, ARITHMETIC, 76, bmw256_prepare)            \
    X(bmw512, 80, u64, ARITHMETIC, 76, as_it_is)                         \
    X(cubehash256, 80, u32, ARITHMETIC, 76, as_it_is)                    \
    X(cubehash512, 80, u32, ARITHMETIC, 76, as_it_is)                    \
    X(echo512, 80, block, AES, 76, as_it_is)                             \
    X(fugue256_resume, 80, u32, FUGUE, 76, fugue256_prepare)             \
    X(fugue512, 80, u32, FUGUE, 76, as_it_is)                            \
    X(groestl256, 80, u64, GROESTL256, 76, as_it_is)                     \
    X(groestl512, 80, groestl_word, GROESTL, 76, as_it_is)               \
    X(hamsi512, 80, u32, ARITHMETIC, 76, as_it_is)                       \
    X(haval256_5, 80, u32, ARITHMETIC, 76, as_it_is)                     \
    X(hefty1_resume, 80, u32, ARITHMETIC, 76, heavy_prepare)             \
    X(jh512_resume, 80, u32, ARITHMETIC, 76, jh512_prepare)              \
    X(keccak256, 80, u64, ARITHMETIC, 76, as_it_is)                      \
    X(keccak512_resume, 80, u64, ARITHMETIC, 76, keccak512_prepare)      \
    X(luffa512_resume, 80, u32, ARITHMETIC, 76, luffa512_prepare)        \
    X(ripemd160, 80, u32, ARITHMETIC, 76, as_it_is)                      \
    X(sha256_resume, 80, u32, ARITHMETIC, 76, sha256_prepare)            \
    X(sha3_256, 80, u64, ARITHMETIC, 76, as_it_is)                       \
    X(sha512, 80, u64, ARITHMETIC, 76, as_it_is)                         \
    X(sha512_256_resume, 80, u64, ARITHMETIC, 76, sha512_256_prepare)    \
    X(shabal512, 80, u32, ARITHMETIC, 76, as_it_is)                      \
    X(shavite512, 80, block, AES, 76, as_it_is)                          \
    X(simd512, 80, u32, ARITHMETIC, 76, as_it_is)                        \
    X(skein256, 80, u64, ARITHMETIC, 76, as_it_is)                       \
    X(skein512_resume, 80, u64, ARITHMETIC, 76, skein512_prepare)        \
    X(sm3, 80, u32, ARITHMETIC, 76, as_it_is)                            \
    X(streebog256, 80, u64, STREEBOG, 76, as_it_is)                      \
    X(streebog512, 80, u64, STREEBOG, 76, as_it_is)                      \
    X(tiger, 80, u64, TIGER, 76, as_it_is)                               \
    X(whirlpool, 80, u64, WHIRLPOOL, 76, as_it_is)                       \
    X(whirlpool_t_resume, 80, u64, WHIRLPOOL_T, 76, whirlpool_t_prepare) \
    X(sha256_resume, 112, u32, ARITHMETIC, 108, sha256_prepare)          \
    X(lbry_fold, 64, u32, ARITHMETIC, 0, as_it_is)                       \
    X(haval_over, 64, u32, ARITHMETIC, 0, as_it_is)                      \
    X(tiger_over, 64, u64, TIGER, 0, as_it_is)                           \
    X(streebog256_reversed, 64, u64, STREEBOG, 0, as_it_is)              \
    X(heavy_filter, 80, u32, ARITHMETIC, 76, heavy_prepare)              \
    X(heavy_filter, 84, u32, ARITHMETIC, 76, heavy_prepare)              \
    X(heavy, 80, u32, MIXED, 76, heavy_prepare)                          \
    X(heavy, 84, u32, MIXED, 76, heavy_prepare)                          \
    X(lyra2v2, 64, u64, LYRA2_4, 0, as_it_is)                            \
    X(lyra2v3, 64, u64, LYRA2_4, 0, as_it_is)                            \
    X(lyra2re, 64, u64, LYRA2_8, 0, as_it_is)                            \
    X(lyra2z, 64, u64, LYRA2_8, 0, as_it_is)

// Their functions also take a `struct scratch`.
#define SCRATCH_STAGES(X)                     \
    X(scrypt, 80, u32, SCRATCH, 76, as_it_is) \
    X(neoscrypt, 80, u32, SCRATCH, 76, as_it_is)

#define STAGE_ID(function, bytes, ...) STAGE_##function##_##bytes,
enum stage {
    STAGE_NONE,
    STAGE_JOINED, // all the steps of a short chain, in one kernel of a GPU
    STAGES(STAGE_ID) SCRATCH_STAGES(STAGE_ID) STAGE_COUNT
};

// A header is prepared in a buffer of PREPARED_BYTES, zero beyond its end. What the preparation computes
// from the blocks before the nonce lies from MIDSTATE_OFFSET on. A short digest is filled up with zeros.
struct stage_info {
    const char *name;
    enum stage_kind kind;
    size_t nonce_offset;
    size_t input_bytes;
    void (*prepare)(uint8_t *header);
    // The scalar reference. The digest may be the input.
    void (*run)(uint8_t *digest, const uint8_t *input, uint32_t short_bytes, struct scratch scratch);
};

extern const struct stage_info STAGE_INFO[STAGE_COUNT];

// The stage that gives the digest of a primitive for this length, or STAGE_NONE.
enum stage stage_find(const char *primitive, size_t input_bytes);

// Whether `next` hashes the digest of the header's stage `first`, by the same primitive.
bool stage_repeats(enum stage first, enum stage next);
