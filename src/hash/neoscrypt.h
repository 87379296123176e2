// NeoScrypt's default profile: N = 128, r = 2, 20 rounds of both ChaCha and Salsa, and FastKDF over BLAKE2s.
#pragma once

#include "hash/blake2s.h"
#include "hash/romix.h"

enum { RING_WORDS = 64 };

// FastKDF's buffers are rings, which each lane enters at a byte of its own.
LANE_FN void ring_read(u32 *words, size_t count, const u32 ring[RING_WORDS], u32 byte)
{
    ROLLED
    for (size_t lane = 0; lane < LANES32; lane++) {
        const uint32_t start = ((const uint32_t *)&byte)[lane];
        const uint32_t *own = (const uint32_t *)ring + lane;
        UNROLL
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t at = start / 4 + i;
            const uint64_t pair =
                (uint64_t)own[(at + 1) % RING_WORDS * LANES32] << 32 | own[at % RING_WORDS * LANES32];
            ((uint32_t *)&words[i])[lane] = (uint32_t)(pair >> start % 4 * 8);
        }
    }
}

LANE_FN void ring_add(u32 ring[RING_WORDS], u32 byte, const u32 words[8])
{
    ROLLED
    for (size_t lane = 0; lane < LANES32; lane++) {
        const uint32_t start = ((const uint32_t *)&byte)[lane];
        uint64_t pair = 0;
        UNROLL
        for (uint32_t i = 0; i <= 8; i++) {
            pair = pair >> 32 | (i < 8 ? (uint64_t)((const uint32_t *)&words[i])[lane] << start % 4 * 8 : 0);
            ((uint32_t *)&ring[(start / 4 + i) % RING_WORDS])[lane] ^= (uint32_t)pair;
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
SHARED_FN void fastkdf(u32 salt[RING_WORDS], const u32 password[RING_WORDS])
{
    u32 at = splat32(0), output[RING_WORDS];
    ROLLED
    for (int round = 0; round < 32; round++) {
        u32 h[8], key[16] = {0}, input[16];
        ring_read(key, 8, salt, at);
        ring_read(input, 16, password, at);
        blake2s_start(h, 32);
        blake2s_compress(h, key, 64, false);
        blake2s_compress(h, input, 128, true);
        at = byte_sum(h) & 255;
        ring_add(salt, at, h);
    }
    ring_read(output, RING_WORDS, salt, at);
    for (int i = 0; i < RING_WORDS; i++)
        salt[i] = output[i] ^ password[i];
}

// Sets `sum` to ROMix of the input, plus what it held if that is with Salsa.
LANE_FN void neoscrypt_mix(u32 sum[RING_WORDS], const u32 input[RING_WORDS], struct scratch scratch,
                           bool chacha)
{
    const struct romix shape = {4, 20, chacha};
    u32 x[RING_WORDS];
    copy32(x, input, RING_WORDS);
    romix(x, scratch, shape);
    UNROLL
    for (int i = 0; i < RING_WORDS; i++)
        sum[i] = chacha ? x[i] : sum[i] ^ x[i];
}

LANE_FN void neoscrypt(u32 *digest, const u32 *header, size_t length, struct scratch scratch)
{
    u32 password[RING_WORDS], key[RING_WORDS], mixed[RING_WORDS];
    UNROLL
    for (size_t i = 0; i < RING_WORDS; i++)
        key[i] = password[i] = header[i % (length / 4)];
    fastkdf(key, password);
    neoscrypt_mix(mixed, key, scratch, true);
    neoscrypt_mix(mixed, key, scratch, false);
    fastkdf(mixed, password);
    copy32(digest, mixed, 8);
}
