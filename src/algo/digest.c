#include "algo/digest.h"

#include <stdlib.h>

#include "hash/heavy.h"
#include "hash/streebog.h"

// Primitives read whole, aligned words, and heavy appends a digest.
static void *padded_copy(const uint8_t *message, size_t length)
{
    void *copy = calloc(length + DIGEST_BYTES, 1);
    return copy ? memcpy(copy, message, length) : NULL;
}

bool digest_sha256d(uint8_t *hash, const uint8_t *message, size_t length)
{
    u32 *words = padded_copy(message, length);
    if (!words)
        return false;
    for (int pass = 0; pass < 2; pass++)
        sha256(words, words, pass ? HASH_BYTES : length);
    memcpy(hash, words, HASH_BYTES);
    free(words);
    return true;
}

bool digest_heavy(uint8_t *hash, const uint8_t *message, size_t length)
{
    void *extended = padded_copy(message, length);
    if (!extended)
        return false;
    u32 digest[8];
    hefty1(digest, extended, length);
    memcpy((uint8_t *)extended + length, digest, sizeof digest);
    heavy_combine(digest, extended, extended, length + sizeof digest);
    memcpy(hash, digest, HASH_BYTES);
    free(extended);
    return true;
}

bool digest_gostd(uint8_t *hash, const uint8_t *message, size_t length)
{
    u64 *words = padded_copy(message, length);
    if (!words)
        return false;
    streebog512(words, words, length);
    streebog256(words, words, DIGEST_BYTES);
    memcpy(hash, words, HASH_BYTES);
    free(words);
    return true;
}
