// The hash functions that a chain may name, in scalar code for messages of any length.
#pragma once

#include <stddef.h>
#include <stdint.h>

// F(X, function, digest bytes, word, kind of stage). cmake/cuda.cmake reads this list too.
#define PRIMITIVE_LIST(F, X)                    \
    F(X, blake256, 32, u32, ARITHMETIC)         \
    F(X, blake256_8, 32, u32, ARITHMETIC)       \
    F(X, blake2b, 64, u64, ARITHMETIC)          \
    F(X, blake2s, 32, u32, ARITHMETIC)          \
    F(X, blake512, 64, u64, ARITHMETIC)         \
    F(X, bmw256, 32, u32, ARITHMETIC)           \
    F(X, bmw512, 64, u64, ARITHMETIC)           \
    F(X, cubehash256, 32, u32, ARITHMETIC)      \
    F(X, cubehash512, 64, u32, ARITHMETIC)      \
    F(X, echo512, 64, block, AES)               \
    F(X, fugue256, 32, u32, FUGUE)              \
    F(X, fugue512, 64, u32, FUGUE)              \
    F(X, groestl256, 32, u64, GROESTL256)       \
    F(X, groestl512, 64, groestl_word, GROESTL) \
    F(X, hamsi512, 64, u32, ARITHMETIC)         \
    F(X, haval256_5, 32, u32, ARITHMETIC)       \
    F(X, hefty1, 32, u32, ARITHMETIC)           \
    F(X, jh512, 64, u32, ARITHMETIC)            \
    F(X, keccak256, 32, u64, ARITHMETIC)        \
    F(X, keccak512, 64, u64, ARITHMETIC)        \
    F(X, luffa512, 64, u32, ARITHMETIC)         \
    F(X, ripemd160, 20, u32, ARITHMETIC)        \
    F(X, sha256, 32, u32, ARITHMETIC)           \
    F(X, sha3_256, 32, u64, ARITHMETIC)         \
    F(X, sha512, 64, u64, ARITHMETIC)           \
    F(X, sha512_256, 32, u64, ARITHMETIC)       \
    F(X, shabal512, 64, u32, ARITHMETIC)        \
    F(X, shavite512, 64, block, AES)            \
    F(X, simd512, 64, u32, ARITHMETIC)          \
    F(X, skein256, 32, u64, ARITHMETIC)         \
    F(X, skein512, 64, u64, ARITHMETIC)         \
    F(X, sm3, 32, u32, ARITHMETIC)              \
    F(X, streebog256, 32, u64, STREEBOG)        \
    F(X, streebog512, 64, u64, STREEBOG)        \
    F(X, tiger, 24, u64, TIGER)                 \
    F(X, whirlpool, 64, u64, WHIRLPOOL)         \
    F(X, whirlpool_t, 64, u64, WHIRLPOOL_T)

#define APPLY(X, ...) X(__VA_ARGS__)
#define PRIMITIVES(X) PRIMITIVE_LIST(APPLY, X)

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
