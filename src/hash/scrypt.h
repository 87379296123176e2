// scrypt (RFC 7914) with r = p = 1 and the header as both password and salt. The scratch's size sets N.
#pragma once

#include "hash/romix.h"
#include "hash/sha256.h"

// Too small a part of the work to deserve a copy for each use.
SHARED_FN void scrypt_sha256(u32 digest[8], const u32 *message, size_t length)
{
    u32 h[8];
    sha256_start(h);
    ROLLED
    for (size_t number = 0; number < sha256_block_count(length); number++)
        sha256_compress(h, message, length, number, nullptr);
    copy_swapped32(digest, h, 8);
}

// PBKDF2-HMAC-SHA-256 with one iteration, for a salt of at most 32 words.
SHARED_FN void scrypt_derive(u32 *out, uint32_t digests, const u32 key[8], const u32 *salt, size_t words)
{
    u32 inner[16 + 32 + 1], outer[16 + 8];
    for (size_t i = 0; i < 16; i++) {
        inner[i] = padded32(key, 32, i, 0) ^ 0x36363636;
        outer[i] = padded32(key, 32, i, 0) ^ 0x5c5c5c5c;
    }
    for (size_t i = 0; i < words; i++)
        inner[16 + i] = salt[i];
    ROLLED
    for (uint32_t number = 1; number <= digests; number++, out += 8) {
        inner[16 + words] = splat32(number << 24);
        scrypt_sha256(outer + 16, inner, 4 * (16 + words + 1));
        scrypt_sha256(out, outer, 64 + 32);
    }
}

// For a header of more than 64 bytes, which HMAC hashes to get its key.
LANE_FN void scrypt(u32 *digest, const u32 *header, size_t length, struct scratch scratch)
{
    const struct romix shape = {2, 8, false};
    u32 key[8], derived[32], x[32];
    scrypt_sha256(key, header, length);
    scrypt_derive(derived, 4, key, header, length / 4);
    // A copy whose address no call has seen can live in registers.
    copy32(x, derived, 32);
    romix(x, scratch, shape);
    copy32(derived, x, 32);
    scrypt_derive(digest, 1, key, derived, 32);
}
