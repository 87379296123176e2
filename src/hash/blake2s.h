// BLAKE2s-256, as in RFC 7693.
#pragma once

#include "hash/blake256.h"

LANE_FN void blake2s_start(u32 h[8], uint32_t key_bytes)
{
    sha256_start(h);
    h[0] ^= 0x01010000 | key_bytes << 8 | 32;
}

HASH_FN void blake2s_compress(u32 h[8], const u32 m[16], uint64_t counter, bool last)
{
    const uint32_t tweak[8] = {
        0, 0, 0, 0, (uint32_t)counter, (uint32_t)(counter >> 32), last ? UINT32_MAX : 0, 0};
    u32 v[16];
    UNROLL
    for (int i = 0; i < 8; i++) {
        v[i] = h[i];
        v[8 + i] = splat32(SHA256_IV[i] ^ tweak[i]);
    }
    UNROLL
    for (int round = 0; round < 10; round++)
        blake256_round(v, m, round, false);
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] ^= v[i] ^ v[8 + i];
}

// Goes on from the state after `done` blocks, which is in `digest`.
LANE_FN void blake2s_finish(u32 *digest, const u32 *message, size_t length, size_t done)
{
    const size_t blocks = block_count(length, length == 0, 64);
    UNROLL_BLOCKS
    for (size_t number = done; number < blocks; number++) {
        u32 m[16];
        load_padded32(m, 16, message, length, number, 0);
        blake2s_compress(digest, m, bits_counted(length, number, 64) / 8, number == blocks - 1);
    }
}

LANE_FN void blake2s(u32 *digest, const u32 *message, size_t length)
{
    blake2s_start(digest, 0);
    blake2s_finish(digest, message, length, 0);
}

LANE_FN void blake2s_prepare(u32 *header)
{
    blake2s_start(header + MIDSTATE_OFFSET / 4, 0);
    blake2s_compress(header + MIDSTATE_OFFSET / 4, header, 64, false);
}

LANE_FN void blake2s_resume(u32 *digest, const u32 *header, size_t length)
{
    copy32(digest, header + MIDSTATE_OFFSET / 4, 8);
    blake2s_finish(digest, header, length, 1);
}
