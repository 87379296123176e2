// Lyra2's sponge with four lanes to a hash, so that a word is a row of its 4 by 4 state and all of a word
// picks the same part of the matrix. Include lyra2.h, not this.
#pragma once

#ifdef __CUDACC__
// Shared memory holds the large matrices of few hashes, and this keeps four threads busy on each.
enum { LYRA2_HASHES = 1, LYRA2_STRIDE = 32 };

LANE_FN u64 *lyra2_shared_matrix()
{
    return (u64 *)(shared_tables + threadIdx.x / 32 * 32 * LYRA2_SHARED_BYTES) + threadIdx.x % 32;
}

// Lane i gets lane i + n.
LANE_FN u64 quad_turn(u64 x, int n)
{
    return __shfl_sync(~0U, x, threadIdx.x + n, 4);
}

LANE_FN u64 quad_replace_first(u64 x, u64 first)
{
    return threadIdx.x % 4 ? x : first;
}

LANE_FN uint32_t quad_word(u64 x, uint32_t lane)
{
    return __shfl_sync(~0U, low_half(x), lane, 4);
}

LANE_FN void quad_transpose(u64 x[4])
{
    UNROLL
    for (int bit = 1; bit < 4; bit *= 2) {
        UNROLL
        for (int i = 0; i < 4; i++) {
            if (i & bit)
                continue;
            const bool upper = threadIdx.x & bit;
            const u64 got = __shfl_xor_sync(~0U, upper ? x[i] : x[i | bit], bit);
            x[i] = upper ? got : x[i];
            x[i | bit] = upper ? x[i | bit] : got;
        }
    }
}
#else
// A round is one long chain of dependent instructions, so several hashes run side by side.
enum { LYRA2_HASHES = 4, LYRA2_STRIDE = 1 };

LANE_FN u64 quad_turn(u64 x, int n)
{
    return (u64){x[n % 4], x[(n + 1) % 4], x[(n + 2) % 4], x[(n + 3) % 4]};
}

LANE_FN u64 quad_replace_first(u64 x, u64 first)
{
    return (u64)_mm256_blend_epi32((native)x, (native)first, 3);
}

LANE_FN uint32_t quad_word(u64 x, uint32_t lane)
{
    return (uint32_t)x[lane];
}

LANE_FN void quad_transpose(u64 x[4])
{
    transpose_lanes(x, 8);
}
#endif

enum { LYRA2_ROW = LYRA2_HASHES };

// The second row is ready last, so the other three are turned to meet it.
LANE_FN void lyra2_round(u64 *state)
{
    UNROLL
    for (int step = 0; step < 2 * LYRA2_HASHES; step++) {
        u64 *a = state + step % LYRA2_HASHES, *b = a + LYRA2_ROW, *c = b + LYRA2_ROW, *d = c + LYRA2_ROW;
        blake2b_mix(a, b, c, d, nullptr, false);
        blake2b_mix(a, b, c, d, nullptr, true);
        *a = quad_turn(*a, step < LYRA2_HASHES ? 3 : 1);
        *d = quad_turn(*d, 2);
        *c = quad_turn(*c, step < LYRA2_HASHES ? 1 : 3);
    }
}

LANE_FN u64 lyra2_rotated(const u64 *state, uint32_t i)
{
    return quad_replace_first(quad_turn(state[i], 3),
                              quad_turn(state[(i + 2 * LYRA2_ROW) % (3 * LYRA2_ROW)], 3));
}

LANE_FN uint32_t lyra2_state_word(const u64 *state, uint32_t index)
{
    const u64 upper = index & 4 ? state[LYRA2_ROW] : state[0],
              lower = index & 4 ? state[3 * LYRA2_ROW] : state[2 * LYRA2_ROW];
    return quad_word(index & 8 ? lower : upper, index % 4);
}
