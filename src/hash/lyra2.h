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

// With TABLES above 1, a GPU has the matrices in shared memory.
#if defined(LANE_BYTES) || (defined(KIND_IS_LYRA2_8) && TABLES > 1)
#define LYRA2_BY_ROWS
#include "hash/lyra2_rows.h"
#else
enum { LYRA2_HASHES = 1, LYRA2_ROW = 4, LYRA2_STRIDE = 1 };

#ifdef __CUDACC__
LANE_FN u64 *lyra2_shared_matrix()
{
    return (u64 *)((uint4 *)shared_tables + threadIdx.x * (LYRA2_SHARED_BYTES / 16));
}
#endif

LANE_FN void lyra2_round(u64 *state)
{
    blake2b_round(state, nullptr, 0);
}

// Word i of the state's first twelve, rotated by one.
LANE_FN u64 lyra2_rotated(const u64 *state, uint32_t i)
{
    return state[(i + 11) % 12];
}

// An index would move the state out of registers.
LANE_FN uint32_t lyra2_state_word(const u64 *state, uint32_t index)
{
    u32 word = 0;
    UNROLL
    for (u32 i = 0; i < 16; i++)
        word = index % 16 == i ? low_half(state[i]) : word;
    return word;
}
#endif

// A cell of the matrix matches three rows of the state. Its word i belongs to hash i % LYRA2_HASHES.
enum { LYRA2_CELL = 3 * LYRA2_ROW };

LANE_FN u64 *lyra2_cell(u64 *matrix, uint32_t side, uint32_t row, uint32_t column)
{
    return matrix + (row * side + column) * (LYRA2_CELL * LYRA2_STRIDE);
}

// A GPU has the registers to keep a word that it has read; a CPU reads it again.
LANE_FN u64 lyra2_again(const u64 *place, u64 kept)
{
#ifdef __CUDACC__
    (void)place;
    return kept;
#else
    (void)kept;
    return *(const volatile u64 *)place;
#endif
}

LANE_FN void lyra2_permute(u64 state[16])
{
    ROLLED
    for (int round = 0; round < 12; round++)
        blake2b_round(state, nullptr, 0);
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

// Fills a row from its last column down, from the row before it and, after row 1, one that it also updates.
LANE_FN void lyra2_fill_row(u64 *state, u64 *matrix, uint32_t side, uint32_t row, bool revisits)
{
    // The specification's windows and steps come to these rows, for up to eight.
    const uint32_t revisited = (uint32_t)hex_digit(0x010321, 8 + (int)row);
    ROLLED
    for (uint32_t column = 0; column < side; column++) {
        const u64 *before = lyra2_cell(matrix, side, row - 1, column);
        u64 *other = lyra2_cell(matrix, side, revisited, column),
            *cell = lyra2_cell(matrix, side, row, side - 1 - column);
        u64 kept[2][LYRA2_CELL];
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++) {
            kept[0][i] = before[i * LYRA2_STRIDE];
            kept[1][i] = other[i * LYRA2_STRIDE];
            state[i] ^= revisits ? add64(kept[0][i], kept[1][i]) : kept[0][i];
        }
        lyra2_round(state);
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            cell[i * LYRA2_STRIDE] = lyra2_again(before + i * LYRA2_STRIDE, kept[0][i]) ^ state[i];
        if (!revisits)
            continue;
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            other[i * LYRA2_STRIDE] =
                lyra2_again(other + i * LYRA2_STRIDE, kept[1][i]) ^ lyra2_rotated(state, i);
    }
}

LANE_FN void lyra2_set_up(u64 *state, u64 *matrix, uint32_t side)
{
    ROLLED
    for (uint32_t column = side; column-- > 0;) {
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            lyra2_cell(matrix, side, 0, column)[i * LYRA2_STRIDE] = state[i];
        lyra2_round(state);
    }
    lyra2_fill_row(state, matrix, side, 1, false);
    ROLLED
    for (uint32_t row = 2; row < side; row++)
        lyra2_fill_row(state, matrix, side, row, true);
}

// The row may be the picked one, so that is read again after the row is written.
LANE_FN void lyra2_visit(u64 *state, uint32_t side, const u64 *previous, u64 *row,
                         u64 *const picked[LYRA2_HASHES])
{
    ROLLED
    for (size_t cell = 0; cell < side * LYRA2_CELL * LYRA2_STRIDE; cell += LYRA2_CELL * LYRA2_STRIDE) {
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            state[i] ^=
                add64(previous[cell + i * LYRA2_STRIDE], picked[i % LYRA2_HASHES][cell + i * LYRA2_STRIDE]);
        lyra2_round(state);
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            row[cell + i * LYRA2_STRIDE] ^= state[i];
        UNROLL
        for (uint32_t i = 0; i < LYRA2_CELL; i++)
            picked[i % LYRA2_HASHES][cell + i * LYRA2_STRIDE] ^= lyra2_rotated(state, i);
    }
}

LANE_FN void lyra2_wander(u64 *state, u64 *matrix, struct lyra2 shape)
{
    const uint32_t side = shape.side;
    uint32_t instance[LYRA2_HASHES] = {};
    u64 *picked[LYRA2_HASHES] = {};
    ROLLED
    for (uint32_t visit = 0, previous = side - 1, row = 0; visit < shape.passes * side; visit++) {
        UNROLL
        for (int hash = 0; hash < LYRA2_HASHES; hash++) {
            instance[hash] = shape.version3 ? lyra2_state_word(state + hash, instance[hash]) : 0;
            picked[hash] = lyra2_cell(matrix, side, lyra2_state_word(state + hash, instance[hash]) % side, 0);
        }
        lyra2_visit(state, side, lyra2_cell(matrix, side, previous, 0), lyra2_cell(matrix, side, row, 0),
                    picked);
        previous = row;
        row = (row + (visit / side % 2 ? side : side / 2) - 1) % side;
    }
    UNROLL
    for (uint32_t i = 0; i < LYRA2_CELL; i++)
        state[i] ^= picked[i % LYRA2_HASHES][i * LYRA2_STRIDE];
}

LANE_FN void lyra2_use_matrix(u64 *state, struct lyra2 shape)
{
#if defined(__CUDACC__) && TABLES > 1
    u64 *matrix = lyra2_shared_matrix();
#else
    u64 matrix[8 * 8 * LYRA2_CELL];
#endif
    lyra2_set_up(state, matrix, shape.side);
    lyra2_wander(state, matrix, shape);
}

#ifdef LYRA2_BY_ROWS
// Four lanes' hashes take turns, and move up after each.
LANE_FN void lyra2_use_matrix_in_turns(u64 state[16], struct lyra2 shape)
{
    UNROLL
    for (int i = 0; i < 16; i += 4)
        quad_transpose(state + i);
    ROLLED
    for (int done = 0; done < 4; done += LYRA2_HASHES) {
        u64 rows[4 * LYRA2_ROW];
        UNROLL
        for (int i = 0; i < 4 * LYRA2_ROW; i++)
            rows[i] = state[i / LYRA2_ROW * 4 + i % LYRA2_ROW];
        lyra2_use_matrix(rows, shape);
        UNROLL
        for (int i = 0; i < 16; i++)
            state[i] = i % 4 + LYRA2_ROW < 4 ? state[i + LYRA2_ROW] : rows[i / 4 * LYRA2_ROW + i % LYRA2_ROW];
    }
    UNROLL
    for (int i = 0; i < 16; i += 4)
        quad_transpose(state + i);
}
#endif

LANE_FN void lyra2_hash(u64 *digest, const u64 *message, struct lyra2 shape)
{
    u64 state[16];
    lyra2_absorb_input(state, message, shape);
#ifdef LYRA2_BY_ROWS
    lyra2_use_matrix_in_turns(state, shape);
#else
    lyra2_use_matrix(state, shape);
#endif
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
