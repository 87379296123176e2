// Blocks of one lane, with the AES round by table lookups. Include aes.h, not this.
#pragma once

typedef struct {
    u32 w[4];
} block;

LANE_FN block splat_block(uint64_t low, uint64_t high)
{
    const block x = {{low_half(low), high_half(low), low_half(high), high_half(high)}};
    return x;
}

LANE_FN block xor2(block a, block b)
{
    UNROLL
    for (int i = 0; i < 4; i++)
        a.w[i] ^= b.w[i];
    return a;
}

// Words 1 to 3 of `low`, then word 0 of `high`.
LANE_FN block shift_one_word(block low, block high)
{
    const block x = {{low.w[1], low.w[2], low.w[3], high.w[0]}};
    return x;
}

// Multiplies each byte by 2 in AES's field, and adds y.
LANE_FN block twice_plus(block x, block y)
{
    UNROLL
    for (int i = 0; i < 4; i++) {
#ifdef __CUDACC__
        y.w[i] = twice_bytes_plus(x.w[i], 0x1b, y.w[i]);
#else
        y.w[i] ^= (x.w[i] & 0x7f7f7f7f) * 2 ^ (x.w[i] >> 7 & 0x01010101) * 0x1b;
#endif
    }
    return y;
}

// The round in a form that the compiler evaluates when the block is a constant.
LANE_FN block aes_round_foldable(block x, block key)
{
    UNROLL
    for (int i = 0; i < 16; i++) {
        const int column = i / 4, row = i % 4;
        key.w[column] ^= rotl32(AES_TABLE[x.w[(column + row) % 4] >> 8 * row & 255], 8 * row);
    }
    return key;
}

#ifdef __CUDACC__
LANE_FN void load_aes_tables()
{
    fill_shared_tables<u32>([](u32 table, u32 row, u32) { return rotl32(AES_TABLE[row], 8 * table); });
}

// With fewer than four tables, rows that lack their own share one rotation.
LANE_FN block aes_round(block x, block key)
{
    UNROLL
    for (int column = 0; column < 4; column++) {
        UNROLL
        for (int first = 0; first < 4; first += TABLES) {
            u32 sum = 0;
            UNROLL
            for (int row = first; row < first + TABLES; row++)
                sum ^= shared_lookup<u32>(row - first, x.w[(column + row) % 4], row);
            key.w[column] ^= rotl32(sum, 8 * first);
        }
    }
    return key;
}
#else
LANE_FN block aes_round(block x, block key)
{
    return aes_round_foldable(x, key);
}
#endif
