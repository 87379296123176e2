// Hashes of messages of any length, in scalar code.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "hash/sizes.h"

// Each writes HASH_BYTES, which may overlap the message, and fails only when memory runs out.
typedef bool digest_function(uint8_t *hash, const uint8_t *message, size_t length);

digest_function digest_sha256, digest_sha256d, digest_sha3d, digest_heavy, digest_gostd;

enum { DIGEST_COUNT = 5 };

extern const struct named_digest {
    const char *name;
    digest_function *hash;
} DIGESTS[DIGEST_COUNT];

const char *digest_name(digest_function *hash);
