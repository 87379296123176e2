// NeoScrypt's default profile: N = 128, r = 2, 20 rounds of both ChaCha and Salsa, and FastKDF over BLAKE2s.
#pragma once

#include "hash/blake2s.h"
#include "hash/romix.h"

enum { RING_WORDS = 64, PASSWORD_WORDS = 20 };

// FastKDF's buffers are rings, which each lane enters at a byte of its own. A GPU keeps them in shared
// memory, where a warp's words lie as a vector's do.
#ifdef __CUDACC__
enum { RING_STRIDE = 32 };
#else
enum { RING_STRIDE = 1 };
#endif

// The ring holds its first `period` words over and over.
LANE_FN void ring_read(u32 *words, size_t count, const u32 *ring, uint32_t period, u32 byte)
{
    ROLLED
    for (size_t lane = 0; lane < LANES32; lane++) {
        const uint32_t start = ((const uint32_t *)&byte)[lane];
        uint64_t pair = 0;
        UNROLL
        for (uint32_t i = 0; i <= count; i++) {
            const u32 *next = &ring[(start / 4 + i) % RING_WORDS % period * RING_STRIDE];
            pair = pair >> 32 | (uint64_t)((const uint32_t *)next)[lane] << 32;
            if (i > 0)
                ((uint32_t *)&words[i - 1])[lane] = (uint32_t)(pair >> start % 4 * 8);
        }
    }
}

LANE_FN void ring_add(u32 *ring, u32 byte, const u32 words[8])
{
    ROLLED
    for (size_t lane = 0; lane < LANES32; lane++) {
        const uint32_t start = ((const uint32_t *)&byte)[lane];
        uint64_t pair = 0;
        UNROLL
        for (uint32_t i = 0; i <= 8; i++) {
            pair = pair >> 32 | (i < 8 ? (uint64_t)((const uint32_t *)&words[i])[lane] << start % 4 * 8 : 0);
            ((uint32_t *)&ring[(start / 4 + i) % RING_WORDS * RING_STRIDE])[lane] ^= (uint32_t)pair;
        }
    }
}

LANE_FN u32 byte_sum(const u32 words[8])
{
    u32 sum = splat32(0);
    UNROLL
    for (int i = 0; i < 8; i++)
        sum = dot4(words[i], 0x01010101, sum);
    return sum;
}

// Replaces the salt with the output.
SHARED_FN void fastkdf(u32 salt[RING_WORDS], const u32 password[PASSWORD_WORDS])
{
#ifdef __CUDACC__
    u32 *ring = (u32 *)warp_staging() + threadIdx.x % 32;
#else
    u32 ring[RING_WORDS + PASSWORD_WORDS];
#endif
    u32 at = splat32(0), *password_ring = ring + RING_WORDS * RING_STRIDE;
    for (size_t i = 0; i < RING_WORDS + PASSWORD_WORDS; i++)
        ring[i * RING_STRIDE] = i < RING_WORDS ? salt[i] : password[i - RING_WORDS];
    ROLLED
    for (int round = 0; round < 32; round++) {
        u32 h[8], key[16] = {}, input[16];
        ring_read(key, 8, ring, RING_WORDS, at);
        ring_read(input, 16, password_ring, PASSWORD_WORDS, at);
        blake2s_start(h, 32);
        blake2s_compress(h, key, 64, false);
        blake2s_compress(h, input, 128, true);
        at = byte_sum(h) & 255;
        ring_add(ring, at, h);
    }
    ring_read(salt, RING_WORDS, ring, RING_WORDS, at);
    for (int i = 0; i < RING_WORDS; i++)
        salt[i] ^= password[i % PASSWORD_WORDS];
#ifdef __CUDACC__
    __syncwarp();
#endif
}

// Each is a function of its own, so that a GPU has all of a thread's registers for the row.
#define DEFINE_MIX(name, chacha)                                     \
    SHARED_FN void name(u32 row[RING_WORDS], struct scratch scratch) \
    {                                                                \
        const struct romix shape = {4, 20, chacha};                  \
        u32 x[RING_WORDS];                                           \
        copy32(x, row, RING_WORDS);                                  \
        romix(x, scratch, shape);                                    \
        copy32(row, x, RING_WORDS);                                  \
    }
DEFINE_MIX(neoscrypt_chacha, true)
DEFINE_MIX(neoscrypt_salsa, false)

LANE_FN void neoscrypt(u32 *digest, const u32 *header, size_t length, struct scratch scratch)
{
    u32 password[PASSWORD_WORDS], key[RING_WORDS], other[RING_WORDS];
    UNROLL
    for (size_t i = 0; i < RING_WORDS; i++)
        key[i] = password[i % PASSWORD_WORDS] = header[i % (length / 4)];
    fastkdf(key, password);
    copy32(other, key, RING_WORDS);
    neoscrypt_chacha(other, scratch);
    neoscrypt_salsa(key, scratch);
    for (size_t i = 0; i < RING_WORDS; i++)
        key[i] ^= other[i];
    fastkdf(key, password);
    copy32(digest, key, 8);
}
