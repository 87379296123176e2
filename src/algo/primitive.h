// The hash functions that a chain may name, in scalar code for messages of any length.
#pragma once

#include <stddef.h>
#include <stdint.h>

// X(function, digest bytes)
// clang-format off
#define PRIMITIVES(X) \
    X(blake256, 32) X(blake256_8, 32) X(blake2b, 64) X(blake2s, 32) X(blake512, 64) \
    X(bmw256, 32) X(bmw512, 64) X(cubehash256, 32) X(cubehash512, 64) X(echo512, 64) \
    X(fugue256, 32) X(fugue512, 64) X(groestl256, 32) X(groestl512, 64) X(hamsi512, 64) \
    X(haval256_5, 32) X(hefty1, 32) X(jh512, 64) X(keccak256, 32) X(keccak512, 64) \
    X(luffa512, 64) X(ripemd160, 20) X(sha256, 32) X(sha3_256, 32) X(sha512, 64) \
    X(sha512_256, 32) X(shabal512, 64) X(shavite512, 64) X(simd512, 64) X(skein256, 32) \
    X(skein512, 64) X(sm3, 32) X(streebog256, 32) X(streebog512, 64) X(tiger, 24) \
    X(whirlpool, 64) X(whirlpool_t, 64)
// clang-format on

#define PRIMITIVE_ID(function, digest_bytes) PRIMITIVE_##function,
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
