// Tiger/192, with the original padding. One lane only.
#pragma once

#include "hash/lane.h"

#ifdef __CUDACC__
// With room for fewer than four tables, several S-boxes share each row, and their lookups may conflict.
enum { TIGER_SHARE = 4 / TABLES };

LANE_FN void load_tiger_tables()
{
    fill_shared_tables<u64>([](u32 table, u32 row, u32 slot) {
        return TIGER_BOXES[table * TIGER_SHARE + slot % TIGER_SHARE][row];
    });
}

LANE_FN u64 tiger_lookup(int box, u64 x, int byte)
{
    return shared_lookup<u64>(box / TIGER_SHARE, byte < 4 ? low_half(x) : high_half(x), byte % 4,
                              threadIdx.x * TIGER_SHARE + box % TIGER_SHARE);
}
#else
LANE_FN u64 tiger_lookup(int box, u64 x, int byte)
{
    return TIGER_BOXES[box][x >> 8 * byte & 255];
}
#endif

// The three variables stay where they are, and the round's number says which is which.
LANE_FN void tiger_round(u64 s[3], u64 word, int round)
{
    const u64 c = s[(round + 2) % 3] ^= word;
    u64 even = 0, odd = 0;
    UNROLL
    for (int i = 0; i < 4; i++) {
        even ^= tiger_lookup(i, c, 2 * i);
        odd ^= tiger_lookup(3 - i, c, 2 * i + 1);
    }
    s[round % 3] -= even;
    s[(round + 1) % 3] = (s[(round + 1) % 3] + odd) * (u64)(5 + round / 8 * 2);
}

// The key schedule: sixteen steps that subtract, XOR and add in turn.
LANE_FN void tiger_schedule(u64 x[8])
{
    UNROLL
    for (int step = 0; step < 16; step++) {
        const int i = step % 8, operation = step % 3;
        const u64 previous = x[(i + 7) % 8], older = ~x[(i + 6) % 8];
        const u64 tweak = step == 0    ? 0xa5a5a5a5a5a5a5a5
                          : step == 15 ? 0x0123456789abcdef
                          : step % 2   ? older << 19
                                       : older >> 23;
        x[i] = operation == 0   ? x[i] - (previous ^ tweak)
               : operation == 1 ? x[i] ^ previous
                                : x[i] + previous;
    }
}

HASH_FN void tiger(u64 *digest, const u64 *message, size_t length)
{
    const size_t blocks = block_count(length, 9, 64);
    u64 h[3] = {0x0123456789abcdef, 0xfedcba9876543210, 0xf096a5b4c3b2e187};
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        u64 x[8], s[3] = {h[0], h[1], h[2]};
        load_padded64(x, 8, message, length, number, 0x01);
        if (number == blocks - 1)
            x[7] = 8 * (uint64_t)length;
        UNROLL
        for (int round = 0; round < 24; round++) {
            if (round == 8 || round == 16)
                tiger_schedule(x);
            tiger_round(s, x[round % 8], round);
        }
        h[0] ^= s[0];
        h[1] = s[1] - h[1];
        h[2] += s[2];
    }
    copy64(digest, h, 3);
}
