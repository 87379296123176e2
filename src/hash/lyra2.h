// Lyra2 as the coins use it: BLAKE2b's round as the sponge, a square matrix, and 32 bytes as both password
// and salt. The upper half of the input passes through, as x21s needs.
#pragma once

#include "hash/blake2b.h"

struct lyra2 {
    uint32_t side;         // rows and columns
    uint32_t passes;       // the time cost
    bool skips_parameters; // Lyra2RE absorbs zeros in their place
    bool version3;         // picks rows through a second word of the state
};

#ifdef LANE_BYTES
// Lanes differ in the row that they pick, so every row is visited under a mask.
LANE_FN u64 lyra2_where(u64 picked, uint32_t row, u64 x)
{
    return (u64)(picked == row) & x;
}

LANE_FN u64 lyra2_pick(const u64 *words, u64 picked, uint32_t count, uint32_t stride)
{
    u64 x = splat64(0);
    UNROLL
    for (uint32_t i = 0; i < count; i++)
        x |= lyra2_where(picked, i, words[i * stride]);
    return x;
}

LANE_FN void lyra2_add_to_picked(u64 *words, u64 picked, uint32_t count, uint32_t stride, u64 x)
{
    UNROLL
    for (uint32_t i = 0; i < count; i++)
        words[i * stride] ^= lyra2_where(picked, i, x);
}

LANE_FN u64 lyra2_state_word(const u64 state[16], u64 index)
{
    return lyra2_pick(state, index & 15, 16, 1);
}
#else
LANE_FN u64 lyra2_pick(const u64 *words, u64 picked, uint32_t count, uint32_t stride)
{
    (void)count;
    return words[(uint32_t)picked * stride];
}

LANE_FN void lyra2_add_to_picked(u64 *words, u64 picked, uint32_t count, uint32_t stride, u64 x)
{
    (void)count;
    words[(uint32_t)picked * stride] ^= x;
}

// An index would move the state out of registers.
LANE_FN u64 lyra2_state_word(const u64 state[16], u64 index)
{
    u32 word = 0;
    UNROLL
    for (u32 i = 0; i < 16; i++)
        word = low_half(index) % 16 == i ? low_half(state[i]) : word;
    return word;
}
#endif

LANE_FN void lyra2_permute(u64 state[16])
{
    ROLLED
    for (int round = 0; round < 12; round++)
        blake2b_round(state, NULL, 0);
}

LANE_FN void lyra2_absorb_input(u64 state[16], const u64 *message, struct lyra2 shape)
{
    const uint64_t parameters[8] = {32,         32,         32,   shape.passes,
                                    shape.side, shape.side, 0x80, (uint64_t)1 << 56};
    UNROLL
    for (int i = 0; i < 8; i++) {
        state[i] = message[i % 4];
        state[8 + i] = splat64(SHA512_IV[i]);
    }
    lyra2_permute(state);
    UNROLL
    for (int i = 0; i < 8; i++)
        state[i] ^= shape.skips_parameters ? 0 : parameters[i];
    lyra2_permute(state);
}

// Fills a row from its last column down, from the row before it and, if it `revisits`, one that it also
// updates.
LANE_FN void lyra2_fill_row(u64 state[16], u64 *row, u64 *revisited, uint32_t side, bool revisits)
{
    ROLLED
    for (uint32_t column = 0; column < side; column++) {
        u64 before[LYRA2_CELL], other[LYRA2_CELL];
        copy64(before, row - (side - column) * LYRA2_CELL, LYRA2_CELL);
        copy64(other, revisited + column * LYRA2_CELL, revisits ? LYRA2_CELL : 0);
        UNROLL
        for (int i = 0; i < LYRA2_CELL; i++)
            state[i] ^= revisits ? add64(before[i], other[i]) : before[i];
        blake2b_round(state, NULL, 0);
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            row[(side - 1 - column) * LYRA2_CELL + i] = before[i] ^ state[i];
        if (!revisits)
            continue;
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            revisited[column * LYRA2_CELL + i] = other[i] ^ state[(i + LYRA2_CELL - 1) % LYRA2_CELL];
    }
}

LANE_FN void lyra2_set_up(u64 state[16], u64 *matrix, uint32_t side)
{
    const uint32_t row_words = side * LYRA2_CELL;
    ROLLED
    for (uint32_t column = side; column-- > 0;) {
        copy64(matrix + column * LYRA2_CELL, state, LYRA2_CELL);
        blake2b_round(state, NULL, 0);
    }
    lyra2_fill_row(state, matrix + row_words, matrix, side, false);
    // The specification's windows and steps come to these rows, for up to eight.
    ROLLED
    for (uint32_t row = 2; row < side; row++)
        lyra2_fill_row(state, matrix + row * row_words,
                       matrix + (uint32_t)hex_digit(0x010321, 8 + (int)row) * row_words, side, true);
}

LANE_FN void lyra2_visit(u64 state[16], u64 *matrix, uint32_t side, uint32_t previous, uint32_t row,
                         u64 picked)
{
    const uint32_t row_words = side * LYRA2_CELL;
    ROLLED
    for (u64 *cell = matrix; cell < matrix + row_words; cell += LYRA2_CELL) {
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            state[i] ^= add64(cell[previous * row_words + i], lyra2_pick(cell + i, picked, side, row_words));
        blake2b_round(state, NULL, 0);
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            cell[row * row_words + i] ^= state[i];
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            lyra2_add_to_picked(cell + i, picked, side, row_words, state[(i + LYRA2_CELL - 1) % LYRA2_CELL]);
    }
}

// Returns the row that was picked last.
LANE_FN u64 lyra2_wander(u64 state[16], u64 *matrix, struct lyra2 shape)
{
    const uint32_t side = shape.side;
    u64 picked = splat64(0), instance = splat64(0);
    ROLLED
    for (uint32_t visit = 0, previous = side - 1, row = 0; visit < shape.passes * side; visit++) {
        instance = lyra2_state_word(state, instance);
        picked = (shape.version3 ? lyra2_state_word(state, instance) : state[0]) & (side - 1);
        lyra2_visit(state, matrix, side, previous, row, picked);
        previous = row;
        row = (row + (visit / side % 2 ? side : side / 2) - 1) % side;
    }
    return picked;
}

LANE_FN void lyra2_hash(u64 *digest, const u64 *message, struct lyra2 shape)
{
#if defined(__CUDACC__) && TABLES > 1 // the image for cards whose shared memory holds a warp's matrices
    u64 *matrix = (u64 *)((uint4 *)shared_tables + threadIdx.x * (LYRA2_SHARED_BYTES(shape.side) / 16));
#else
    u64 matrix[8 * 8 * LYRA2_CELL];
#endif
    u64 state[16];
    lyra2_absorb_input(state, message, shape);
    lyra2_set_up(state, matrix, shape.side);
    const u64 picked = lyra2_wander(state, matrix, shape);
    UNROLL
    for (int i = 0; i < LYRA2_CELL; i++)
        state[i] ^= lyra2_pick(matrix + i, picked, shape.side, shape.side * LYRA2_CELL);
    lyra2_permute(state);
    copy64(digest, state, 4);
    copy64(digest + 4, message + 4, 4);
}

#define DEFINE_LYRA2(name, ...)                                       \
    LANE_FN void name(u64 *digest, const u64 *message, size_t length) \
    {                                                                 \
        const struct lyra2 shape = {__VA_ARGS__};                     \
        (void)length;                                                 \
        lyra2_hash(digest, message, shape);                           \
    }

DEFINE_LYRA2(lyra2re, 8, 1, true, false)
DEFINE_LYRA2(lyra2v2, 4, 1, false, false)
DEFINE_LYRA2(lyra2v3, 4, 1, false, true)
DEFINE_LYRA2(lyra2z, 8, 8, false, false)
