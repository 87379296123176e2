// The hash functions that a chain may name, in scalar code for messages of any length.
#pragma once

#include <stddef.h>
#include <stdint.h>

// X(function, digest bytes, word, kind of stage). cmake/cuda.cmake reads this list too.
#define PRIMITIVES(X)                        \
    X(blake256, 32, u32, ARITHMETIC)         \
    X(blake256_8, 32, u32, ARITHMETIC)       \
    X(blake2b, 64, u64, ARITHMETIC)          \
    X(blake2s, 32, u32, ARITHMETIC)          \
    X(blake512, 64, u64, ARITHMETIC)         \
    X(bmw256, 32, u32, ARITHMETIC)           \
    X(bmw512, 64, u64, ARITHMETIC)           \
    X(cubehash256, 32, u32, ARITHMETIC)      \
    X(cubehash512, 64, u32, ARITHMETIC)      \
    X(echo512, 64, block, AES)               \
    X(fugue256, 32, u32, FUGUE)              \
    X(fugue512, 64, u32, FUGUE)              \
    X(groestl256, 32, u64, GROESTL256)       \
    X(groestl512, 64, groestl_word, GROESTL) \
    X(hamsi512, 64, u32, ARITHMETIC)         \
    X(haval256_5, 32, u32, ARITHMETIC)       \
    X(hefty1, 32, u32, ARITHMETIC)           \
    X(jh512, 64, u32, ARITHMETIC)            \
    X(keccak256, 32, u64, ARITHMETIC)        \
    X(keccak512, 64, u64, ARITHMETIC)        \
    X(luffa512, 64, u32, ARITHMETIC)         \
    X(ripemd160, 20, u32, ARITHMETIC)        \
    X(sha256, 32, u32, ARITHMETIC)           \
    X(sha3_256, 32, u64, ARITHMETIC)         \
    X(sha512, 64, u64, ARITHMETIC)           \
    X(sha512_256, 32, u64, ARITHMETIC)       \
    X(shabal512, 64, u32, ARITHMETIC)        \
    X(shavite512, 64, block, AES)            \
    X(simd512, 64, u32, ARITHMETIC)          \
    X(skein256, 32, u64, ARITHMETIC)         \
    X(skein512, 64, u64, ARITHMETIC)         \
    X(sm3, 32, u32, ARITHMETIC)              \
    X(streebog256, 32, u64, STREEBOG)        \
    X(streebog512, 64, u64, STREEBOG)        \
    X(tiger, 24, u64, TIGER)                 \
    X(whirlpool, 64, u64, WHIRLPOOL)         \
    X(whirlpool_t, 64, u64, WHIRLPOOL_T)

#define PRIMITIVE_ID(function, ...) PRIMITIVE_##function,
enum primitive { PRIMITIVES(PRIMITIVE_ID) PRIMITIVE_COUNT };

struct primitive_info {
    const char *name;
    size_t digest_bytes;
    // Both are aligned to 8 bytes and apart, and the message goes on with zeros up to a multiple of 16.
    void (*hash)(void *digest, const void *message, size_t length);
};

extern const struct primitive_info PRIMITIVE_INFO[PRIMITIVE_COUNT];

// For a message of at most DIGEST_BYTES, which the digest may replace. It is filled up with zeros.
void primitive_hash(enum primitive primitive, uint8_t *digest, const uint8_t *message, size_t length);

// Heavycoin's hash of a message with room for 48 zero bytes after it, which it overwrites.
void heavy_of_any_length(void *hash, void *message, size_t length);
