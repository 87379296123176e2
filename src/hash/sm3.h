// SM3 (GB/T 32905-2016).
#pragma once

#include "hash/sha256.h"

CONSTANTS uint32_t SM3_IV[8] = {0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600,
                                0xa96f30bc, 0x163138aa, 0xe38dee4d, 0xb0fb0e4e};

LANE_FN void sm3_round(u32 s[8], u32 w[16], int j)
{
    const u32 word = w[j % 16], turned = rotl32(s[0], 12);
    const u32 ss1 = rotl32(turned + s[4] + rotl32(splat32(j < 16 ? 0x79cc4519 : 0x7a879d8a), j % 32), 7);
    const u32 ff = j < 16 ? s[0] ^ s[1] ^ s[2] : majority32(s[0], s[1], s[2]);
    const u32 gg = j < 16 ? s[4] ^ s[5] ^ s[6] : choose32(s[4], s[5], s[6]);
    const u32 tt1 = ff + s[3] + (ss1 ^ turned) + (word ^ w[(j + 4) % 16]), tt2 = gg + s[7] + ss1 + word;
    s[1] = rotl32(s[1], 9);
    s[5] = rotl32(s[5], 19);
    sha256_shift(s, tt1, tt2 ^ rotl32(tt2, 9) ^ rotl32(tt2, 17));

    const u32 x = word ^ w[(j + 7) % 16] ^ rotl32(w[(j + 13) % 16], 15);
    w[j % 16] = x ^ rotl32(x, 15) ^ rotl32(x, 23) ^ rotl32(w[(j + 3) % 16], 7) ^ w[(j + 10) % 16];
}

HASH_FN void sm3(u32 *digest, const u32 *message, size_t length)
{
    u32 h[8], s[8], w[16];
    splat_words32(h, SM3_IV, 8);
    UNROLL_BLOCKS
    for (size_t number = 0; number < sha256_block_count(length); number++) {
        sha256_load(w, message, length, number);
        copy32(s, h, 8);
        UNROLL
        for (int j = 0; j < 64; j++)
            sm3_round(s, w, j);
        UNROLL
        for (int i = 0; i < 8; i++)
            h[i] ^= s[i];
    }
    copy_swapped32(digest, h, 8);
}
