// The stages that plans are made of: a primitive at a fixed input length.
#pragma once

#include <stddef.h>

#include "algo/primitive.h"
#include "hash/sizes.h"

// What a stage spends its time on. It says what the stage keeps in a GPU's shared memory, and which levels
// of the CPU have vector code for it.
enum stage_kind {
    KIND_ARITHMETIC,
    KIND_FUSED, // arithmetic in such long straight code that it needs large blocks, whose warps keep in step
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

// X(function, input bytes, word, kind, nonce offset, preparation). A stage with a nonce offset hashes the
// header, once prepared; the others hash the digest before them. Each back end expands this list into its
// own code, and cmake/cuda.cmake reads it too.
#define STAGES(X)                                                        \
    X(blake256_resume, 80, u32, ARITHMETIC, 76, blake256_prepare)        \
    X(blake256, 32, u32, ARITHMETIC, 0, as_it_is)                        \
    X(blake256_8_resume, 80, u32, ARITHMETIC, 76, blake256_8_prepare)    \
    X(blake256_8, 32, u32, ARITHMETIC, 0, as_it_is)                      \
    X(blake2b, 80, u64, ARITHMETIC, 76, as_it_is)                        \
    X(blake2b, 64, u64, ARITHMETIC, 0, as_it_is)                         \
    X(blake2s_resume, 80, u32, ARITHMETIC, 76, blake2s_prepare)          \
    X(blake2s, 32, u32, ARITHMETIC, 0, as_it_is)                         \
    X(blake512_resume, 80, u64, ARITHMETIC, 76, blake512_prepare)        \
    X(blake512, 64, u64, ARITHMETIC, 0, as_it_is)                        \
    X(bmw256_resume, 80, u32, ARITHMETIC, 76, bmw256_prepare)            \
    X(bmw256, 32, u32, ARITHMETIC, 0, as_it_is)                          \
    X(bmw512, 80, u64, ARITHMETIC, 76, as_it_is)                         \
    X(bmw512, 64, u64, ARITHMETIC, 0, as_it_is)                          \
    X(cubehash256, 80, u32, ARITHMETIC, 76, as_it_is)                    \
    X(cubehash256, 32, u32, ARITHMETIC, 0, as_it_is)                     \
    X(cubehash512, 80, u32, ARITHMETIC, 76, as_it_is)                    \
    X(cubehash512, 64, u32, ARITHMETIC, 0, as_it_is)                     \
    X(echo512, 80, block, AES, 76, as_it_is)                             \
    X(echo512, 64, block, AES, 0, as_it_is)                              \
    X(fugue256_resume, 80, u32, FUGUE, 76, fugue256_prepare)             \
    X(fugue256, 32, u32, FUGUE, 0, as_it_is)                             \
    X(fugue512, 80, u32, FUGUE, 76, as_it_is)                            \
    X(fugue512, 64, u32, FUGUE, 0, as_it_is)                             \
    X(groestl256, 80, u64, GROESTL256, 76, as_it_is)                     \
    X(groestl256, 32, u64, GROESTL256, 0, as_it_is)                      \
    X(groestl512, 80, groestl_word, GROESTL, 76, as_it_is)               \
    X(groestl512, 64, groestl_word, GROESTL, 0, as_it_is)                \
    X(hamsi512, 80, u32, ARITHMETIC, 76, as_it_is)                       \
    X(hamsi512, 64, u32, ARITHMETIC, 0, as_it_is)                        \
    X(haval256_5, 80, u32, ARITHMETIC, 76, as_it_is)                     \
    X(haval256_5, 32, u32, ARITHMETIC, 0, as_it_is)                      \
    X(haval256_5, 64, u32, ARITHMETIC, 0, as_it_is)                      \
    X(hefty1_resume, 80, u32, ARITHMETIC, 76, heavy_prepare)             \
    X(hefty1, 32, u32, ARITHMETIC, 0, as_it_is)                          \
    X(jh512_resume, 80, u32, ARITHMETIC, 76, jh512_prepare)              \
    X(jh512, 64, u32, ARITHMETIC, 0, as_it_is)                           \
    X(keccak256, 80, u64, ARITHMETIC, 76, as_it_is)                      \
    X(keccak256, 32, u64, ARITHMETIC, 0, as_it_is)                       \
    X(keccak512_resume, 80, u64, ARITHMETIC, 76, keccak512_prepare)      \
    X(keccak512, 64, u64, ARITHMETIC, 0, as_it_is)                       \
    X(luffa512_resume, 80, u32, ARITHMETIC, 76, luffa512_prepare)        \
    X(luffa512, 64, u32, ARITHMETIC, 0, as_it_is)                        \
    X(ripemd160, 80, u32, ARITHMETIC, 76, as_it_is)                      \
    X(ripemd160, 32, u32, ARITHMETIC, 0, as_it_is)                       \
    X(sha256_resume, 80, u32, ARITHMETIC, 76, sha256_prepare)            \
    X(sha256, 32, u32, ARITHMETIC, 0, as_it_is)                          \
    X(sha256, 64, u32, ARITHMETIC, 0, as_it_is)                          \
    X(sha3_256, 80, u64, ARITHMETIC, 76, as_it_is)                       \
    X(sha3_256, 32, u64, ARITHMETIC, 0, as_it_is)                        \
    X(sha512, 80, u64, ARITHMETIC, 76, as_it_is)                         \
    X(sha512, 32, u64, ARITHMETIC, 0, as_it_is)                          \
    X(sha512, 64, u64, ARITHMETIC, 0, as_it_is)                          \
    X(sha512_256_resume, 80, u64, ARITHMETIC, 76, sha512_256_prepare)    \
    X(sha512_256, 32, u64, ARITHMETIC, 0, as_it_is)                      \
    X(shabal512, 80, u32, ARITHMETIC, 76, as_it_is)                      \
    X(shabal512, 64, u32, ARITHMETIC, 0, as_it_is)                       \
    X(shavite512, 80, block, AES, 76, as_it_is)                          \
    X(shavite512, 64, block, AES, 0, as_it_is)                           \
    X(simd512, 80, u32, ARITHMETIC, 76, as_it_is)                        \
    X(simd512, 64, u32, ARITHMETIC, 0, as_it_is)                         \
    X(skein256, 80, u64, ARITHMETIC, 76, as_it_is)                       \
    X(skein256, 32, u64, ARITHMETIC, 0, as_it_is)                        \
    X(skein512_resume, 80, u64, ARITHMETIC, 76, skein512_prepare)        \
    X(skein512, 64, u64, ARITHMETIC, 0, as_it_is)                        \
    X(sm3, 80, u32, ARITHMETIC, 76, as_it_is)                            \
    X(sm3, 32, u32, ARITHMETIC, 0, as_it_is)                             \
    X(sm3, 64, u32, ARITHMETIC, 0, as_it_is)                             \
    X(streebog256, 80, u64, STREEBOG, 76, as_it_is)                      \
    X(streebog256, 32, u64, STREEBOG, 0, as_it_is)                       \
    X(streebog512, 80, u64, STREEBOG, 76, as_it_is)                      \
    X(streebog512, 64, u64, STREEBOG, 0, as_it_is)                       \
    X(tiger, 80, u64, TIGER, 76, as_it_is)                               \
    X(tiger, 64, u64, TIGER, 0, as_it_is)                                \
    X(whirlpool, 80, u64, WHIRLPOOL, 76, as_it_is)                       \
    X(whirlpool, 64, u64, WHIRLPOOL, 0, as_it_is)                        \
    X(whirlpool_t_resume, 80, u64, WHIRLPOOL_T, 76, whirlpool_t_prepare) \
    X(whirlpool_t, 64, u64, WHIRLPOOL_T, 0, as_it_is)                    \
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

// Several steps as one: see fusion.c.
#define FUSED_STAGES(X)                                   \
    X(sha256d, 80, u32, FUSED, 76, sha256_prepare)        \
    X(sha256t, 80, u32, FUSED, 76, sha256_prepare)        \
    X(sha512256d, 80, u64, FUSED, 76, sha512_256_prepare) \
    X(sha3d, 80, u64, ARITHMETIC, 76, as_it_is)           \
    X(sha3t, 80, u64, ARITHMETIC, 76, as_it_is)           \
    X(skein2, 80, u64, FUSED, 76, skein512_prepare)       \
    X(skein_sha256, 80, u64, FUSED, 76, skein512_prepare)

#define STAGE_ID(function, bytes, ...) STAGE_##function##_##bytes,
#define ANY_LENGTH_ID(function, ...) STAGE_##function##_any,
// From STAGE_ANY on, each primitive has a stage for a digest of any length, which cannot fold its padding.
enum stage {
    STAGE_NONE,
    STAGES(STAGE_ID) SCRATCH_STAGES(STAGE_ID) FUSED_STAGES(STAGE_ID) PRIMITIVES(ANY_LENGTH_ID) STAGE_COUNT,
    STAGE_ANY = STAGE_COUNT - PRIMITIVE_COUNT
};

// A header is prepared in a buffer of PREPARED_BYTES, zero beyond its end. What the preparation computes
// from the blocks before the nonce lies from MIDSTATE_OFFSET on. A short digest is filled up with zeros.
struct stage_info {
    const char *name;
    enum stage_kind kind;
    size_t nonce_offset;
    size_t input_bytes;
    void (*prepare)(uint8_t *header);
    // The scalar reference, unless the stage takes any length. The digest may be the input.
    void (*run)(uint8_t *digest, const uint8_t *input, struct scratch scratch);
};

extern const struct stage_info STAGE_INFO[STAGE_COUNT];

// The stage that gives the digest of a primitive for just this length, or STAGE_NONE.
enum stage stage_find(const char *primitive, size_t input_bytes);
