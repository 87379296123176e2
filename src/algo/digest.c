#include "algo/digest.h"

#include <stdlib.h>
#include <string.h>

#include "algo/primitive.h"

// Primitives read whole, aligned words, and heavy appends a digest.
static void *padded_copy(const uint8_t *message, size_t length)
{
    void *copy = calloc(length + DIGEST_BYTES, 1);
    return copy ? memcpy(copy, message, length) : nullptr;
}

// A `second` of PRIMITIVE_COUNT is none.
static bool hash_twice(uint8_t *hash, const uint8_t *message, size_t length, enum primitive first,
                       enum primitive second)
{
    alignas(8) uint8_t digest[DIGEST_BYTES];
    void *copy = padded_copy(message, length);
    if (!copy)
        return false;
    PRIMITIVE_INFO[first].hash(digest, copy, length);
    free(copy);
    if (second != PRIMITIVE_COUNT)
        primitive_hash(second, digest, digest, PRIMITIVE_INFO[first].digest_bytes);
    memcpy(hash, digest, HASH_BYTES);
    return true;
}

bool digest_sha256(uint8_t *hash, const uint8_t *message, size_t length)
{
    return hash_twice(hash, message, length, PRIMITIVE_sha256, PRIMITIVE_COUNT);
}

bool digest_sha256d(uint8_t *hash, const uint8_t *message, size_t length)
{
    return hash_twice(hash, message, length, PRIMITIVE_sha256, PRIMITIVE_sha256);
}

bool digest_sha3d(uint8_t *hash, const uint8_t *message, size_t length)
{
    return hash_twice(hash, message, length, PRIMITIVE_sha3_256, PRIMITIVE_sha3_256);
}

bool digest_gostd(uint8_t *hash, const uint8_t *message, size_t length)
{
    return hash_twice(hash, message, length, PRIMITIVE_streebog512, PRIMITIVE_streebog256);
}

bool digest_heavy(uint8_t *hash, const uint8_t *message, size_t length)
{
    uint32_t digest[HASH_BYTES / 4];
    void *copy = padded_copy(message, length);
    if (!copy)
        return false;
    heavy_of_any_length(digest, copy, length);
    free(copy);
    memcpy(hash, digest, HASH_BYTES);
    return true;
}

const struct named_digest DIGESTS[] = {{"sha256d", digest_sha256d},
                                       {"sha256", digest_sha256},
                                       {"sha3d", digest_sha3d},
                                       {"gostd", digest_gostd},
                                       {"heavy", digest_heavy}};

const char *digest_name(digest_function *hash)
{
    size_t i = 0;
    while (i < DIGEST_COUNT - 1 && DIGESTS[i].hash != hash)
        i++;
    return DIGESTS[i].name;
}
