// Streebog's LPS on a GPU, where shared memory limits it. Include streebog.h, not this.
#pragma once

// Sixteen copies of all eight tables would not fit. So STREEBOG_SHARE of them take turns along each row of
// shared memory, and neighbouring threads go through the words of the input in different orders.
enum { STREEBOG_SHARE = 8 / TABLES };

// Cards with room for four tables have room for a fifth: the S-box's value, and 16 times it in the high half.
enum { STREEBOG_HAS_BOX = TABLES == 4 };
__shared__ u32 streebog_box[STREEBOG_HAS_BOX ? 256 * 32 : 1];

LANE_FN void load_streebog_tables()
{
    for (u32 i = threadIdx.x; STREEBOG_HAS_BOX && i < 256 * 32; i += blockDim.x)
        streebog_box[i] = STREEBOG_BOX[i / 32];
    fill_shared_tables<u64>([](u32 table, u32 row, u32 slot) {
        return STREEBOG_TABLES[table * STREEBOG_SHARE + slot % STREEBOG_SHARE][row];
    });
}

// Moves word j to place j ^ (thread % STREEBOG_SHARE).
LANE_FN void streebog_stagger(u64 x[8])
{
    UNROLL
    for (int bit = 1; bit < STREEBOG_SHARE; bit *= 2) {
        UNROLL
        for (int j = 0; j < 8; j++) {
            const u64 first = x[j & ~bit], second = x[j | bit];
            if (j & bit) {
                x[j ^ bit] = threadIdx.x & bit ? second : first;
                x[j] = threadIdx.x & bit ? first : second;
            }
        }
    }
}

LANE_FN u64 streebog_lookup(const u64 x[8], int j, int byte)
{
    return shared_lookup<u64>(j / STREEBOG_SHARE, byte < 4 ? low_half(x[j]) : high_half(x[j]), byte % 4,
                              threadIdx.x ^ j % STREEBOG_SHARE);
}

// Sets the multiples to each byte's S-box value, and to 16 times that.
LANE_FN void streebog_substitute(u32 multiples[2], u32 word)
{
    u32 values[4];
    UNROLL
    for (int byte = 0; byte < 4; byte++)
        values[byte] = *(const u32 *)((const char *)streebog_box + table_offset<u32>(word, byte));
    const u32 low = shift_add32(values[1], 8, values[0]), high = shift_add32(values[3], 8, values[2]);
    multiples[0] = __byte_perm(low, high, 0x5410);
    multiples[1] = __byte_perm(low, high, 0x7632);
}

// The sum of those multiples of words j and j + 1 that one bit of each nibble of their factors calls for.
// There are few such sums, and the compiler computes each once.
LANE_FN u32 streebog_terms(const u32 multiples[8][2], int j, int place)
{
    u32 terms[4] = {};
    int count = 0;
    UNROLL
    for (int i = 0; i < 4; i++)
        if (STREEBOG_MATRIX[j + i / 2] >> (place + 4 * (i % 2)) & 1)
            terms[count++] = multiples[j + i / 2][i % 2];
    const u32 sum = count < 2 ? terms[0] : parity32(terms[0], terms[1], terms[2]);
    return count < 4 ? sum : parity32(sum, terms[3], 0);
}

// The first four words of LPS, with half the loads. L is a matrix over GF(2^8), which the idle ALU applies by
// Horner's rule, to a byte of each of the four at once.
LANE_FN void streebog_compute_half(u64 out[4], const u64 x[8])
{
    u32 multiples[8][2], rows[8];
    UNROLL
    for (int j = 0; j < 8; j++)
        streebog_substitute(multiples[j], low_half(x[j]));
    UNROLL
    for (int row = 0; row < 8; row++) {
        UNROLL
        for (int bit = 3; bit >= 0; bit--) {
            u32 sum = 0;
            UNROLL
            for (int j = 0; j < 8; j += 2)
                sum ^= streebog_terms(multiples, j, 8 * row + bit);
            rows[row] = bit == 3 ? sum : twice_bytes_plus(rows[row], 0x1d, sum);
        }
    }
    UNROLL
    for (int i = 0; i < 4; i++) {
        u32 halves[2];
        UNROLL
        for (int half = 0; half < 2; half++) {
            const u32 *four = rows + 4 * half, pair = i < 2 ? 0x5140 : 0x7362;
            halves[half] = __byte_perm(__byte_perm(four[0], four[1], pair),
                                       __byte_perm(four[2], four[3], pair), i % 2 ? 0x7632 : 0x5410);
        }
        out[i] = join_halves(halves[0], halves[1]);
    }
}
