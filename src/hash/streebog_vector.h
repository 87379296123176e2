// Streebog on byte shuffles. tools/tables/streebog_nibbles.py explains
// how the S-box comes apart. Inside, every byte is held as its two coordinates u and v, a nibble each.
#pragma once

#include "hash/byte_vector.h"

enum streebog_box {
    TO_NIBBLES,
    TO_NIBBLES_HIGH,
    FROM_NIBBLES,
    FROM_NIBBLES_HIGH,
    LOG_U,
    LOG_V,
    LEADER_OF_U,
    UNLESS_V_IS_ZERO,
    LOG_OFFSET
};
enum { STREEBOG_ITERATION_KEYS = 2 };

LANE_FN u8 streebog_box(enum streebog_box box, u8 x)
{
    return (u8)look_up_nibbles(STREEBOG_NIBBLE_BOXES[box], (u64)x);
}

LANE_FN u8 least_bytes(u8 a, u8 b)
{
    return (u8)X86(min_epu8)((native)a, (native)b);
}

LANE_FN u64 streebog_change_basis(u64 x, enum streebog_box to)
{
    return (u64)(streebog_box(to, (u8)x & 15) ^ streebog_box(to + 1, (u8)(x >> 4) & 15));
}

// Sets `out` to LPS(a ^ b), or to LPS(a ^ constant) if b is nullptr.
LANE_FN void streebog_xlps(u64 out[8], const u64 a[8], const u64 *b, const uint64_t *constant)
{
    u64 bytes[8] = {};
    ROLLED
    for (size_t j = 0; j < 8; j++) {
        const u64 x = a[j] ^ (b ? b[j] : splat64(constant[j]));
        const u8 u = (u8)x & 15, v = (u8)(x >> 4) & 15;
        const u8 log_v = streebog_box(LOG_V, v), ratio = streebog_box(LOG_U, u) - log_v;
        // Where u or v is zero, the ratio is far too great, and the limit stands in for it.
        const u8 limit = streebog_box(LEADER_OF_U, u) | streebog_box(UNLESS_V_IS_ZERO, v);
        const u8 leader = least_bytes(least_bytes(ratio, ratio + 15), limit);
        // Where v is zero the top bit is set, and the shuffle gives zero.
        const u8 sum = log_v + streebog_box(LOG_OFFSET, leader), member = least_bytes(sum, sum - 15);
        UNROLL
        for (int i = 0; i < 8; i++)
            bytes[i] ^= look_up_nibbles(STREEBOG_NIBBLE_LAYER[j][i][0], (u64)leader) ^
                        look_up_nibbles(STREEBOG_NIBBLE_LAYER[j][i][1], (u64)member);
    }
    transpose_bytes(bytes);
    copy64(out, bytes, 8);
}

// g. For the first block, `known` has the round keys.
SHARED_FN void streebog_compress(u64 h[8], const u64 block[8], uint64_t bits, const uint64_t (*known)[8])
{
    u64 s[8], key[8] = {streebog_change_basis(splat64(bits), TO_NIBBLES)};
    if (!known)
        streebog_xlps(key, key, h, nullptr);
    for (int i = 0; i < 8; i++)
        h[i] ^= s[i] = streebog_change_basis(block[i], TO_NIBBLES);
    for (int round = 0; round < 12; round++) {
        streebog_xlps(s, s, known ? nullptr : key, known ? known[round] : nullptr);
        if (!known)
            streebog_xlps(key, key, nullptr, STREEBOG_NIBBLE_KEYS[STREEBOG_ITERATION_KEYS][round]);
    }
    for (int i = 0; i < 8; i++)
        h[i] ^= s[i] ^ (known ? splat64(known[12][i]) : key[i]);
}

// Gives the state as a number, the least significant word first.
SHARED_FN void streebog(u64 h[8], const u64 *message, size_t length, bool short_digest)
{
    const size_t words = length / 8;
    const u64 bits[8] = {splat64(8 * length)};
    u64 sum[8] = {}, m[8];
    for (int i = 0; i < 8; i++)
        h[i] = streebog_change_basis(splat64(short_digest ? 0x0101010101010101 : 0), TO_NIBBLES);
    for (size_t done = 0; done <= words; done += 8) {
        u64 carry = splat64(0);
        for (size_t i = 0; i < 8; i++) {
            m[i] = streebog_word(message, length, done + i);
            const u64 total = sum[i] + m[i] + carry;
            carry = choose64(sum[i] ^ m[i], ~total, m[i]) >> 63;
            sum[i] = total;
        }
        streebog_compress(h, m, 64 * done, done ? nullptr : STREEBOG_NIBBLE_KEYS[short_digest]);
    }
    streebog_compress(h, bits, 0, nullptr);
    streebog_compress(h, sum, 0, nullptr);
    for (int i = 0; i < 8; i++)
        h[i] = streebog_change_basis(h[i], FROM_NIBBLES);
}
