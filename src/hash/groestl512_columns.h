// Groestl-512 by table lookups, a column to a word. Include groestl512.h, not this.
#pragma once

typedef u64 groestl_word;

#ifdef __CUDACC__
LANE_FN void load_groestl_tables()
{
    fill_shared_tables<u64>([](u32 table, u32 row, u32) { return rotl64(GROESTL_TABLE[row], 8 * table); });
}

enum { GROESTL_TABLES = TABLES };
#else
enum { GROESTL_TABLES = 1 };
#endif

// What a row of a column adds to a new column, short of the rotation that it shares with other rows.
// A `known` column is looked up in a way that the compiler evaluates.
LANE_FN u64 groestl_lookup(u64 column, int row, bool known)
{
    const int table = row % GROESTL_TABLES;
#ifdef __CUDACC__
    if (!known)
        return rotl64(shared_lookup<u64>(table, row < 4 ? low_half(column) : high_half(column), row % 4),
                      row / 4 * 32);
#endif
    (void)known;
    return rotl64(GROESTL_TABLE[column >> 8 * row & 255], 8 * table + row / 4 * 32);
}

// The table has the half of each constant that varies, and zeros after the last round.
LANE_FN u64 groestl_constant(bool q, uint32_t round, int column)
{
    const u32 half = GROESTL512_CONSTANTS[q][round][column];
    return q ? join_halves(~0U, half) : half;
}

LANE_FN void groestl_add_constants(u64 s[16], bool q, uint32_t round)
{
    UNROLL
    for (int i = 0; i < 16; i++)
        s[i] ^= groestl_constant(q, round, i);
}

// A column after SubBytes, ShiftBytes and MixBytes, plus `total`. Columns from `known_from` on are constants.
LANE_FN u64 groestl_column(const u64 s[16], bool q, int column, size_t known_from, u64 total)
{
    u64 t[8], sums[4] = {0};
    UNROLL
    for (int row = 0; row < 8; row++) {
        const size_t from = (size_t)(column + GROESTL_SHIFTS[q][row]) % 16;
        t[row] = groestl_lookup(s[from], row, from >= known_from);
        sums[row % 4 / GROESTL_TABLES] ^= t[row];
    }
    // Said this way, nvcc spaces the lookups out, which leaves more cycles to the kernel beside this one.
    if (GROESTL_TABLES == 4 && known_from == 16)
        return parity64(parity64(parity64(t[0], t[1], t[2]), t[3], t[4]), t[5], t[6]) ^ t[7] ^ total;
    UNROLL
    for (int k = 0; k < 4 / GROESTL_TABLES; k++)
        total ^= rotl64(sums[k], 8 * GROESTL_TABLES * k);
    return total;
}

// A round ends with the next one's constants, where they join its other XORs for free.
LANE_FN void groestl_round(u64 s[16], bool q, uint32_t round, size_t known_from)
{
    u64 mixed[16];
    UNROLL
    for (int i = 0; i < 16; i++)
        mixed[i] = groestl_column(s, q, i, known_from, groestl_constant(q, round + 1, i));
    copy64(s, mixed, 16);
}

LANE_FN void groestl_rounds(u64 s[16], bool q, uint32_t first, uint32_t end)
{
    ROLLED
    for (uint32_t round = first; round < end; round++)
        groestl_round(s, q, round, 16);
}

// The first round stands apart to fold the padding. Q's result is left with its low halves complemented.
LANE_FN void groestl_permute(u64 s[16], bool q, size_t known_from)
{
    groestl_add_constants(s, q, 0);
    groestl_round(s, q, 0, known_from);
    groestl_rounds(s, q, 1, 14);
}

HASH_FN void groestl512(u64 *digest, const u64 *message, size_t length)
{
    const size_t blocks = block_count(length, 9, 128), known_from = blocks == 1 ? (length + 7) / 8 : 16;
    u64 h[16] = {0}, p[16] = {0}, q[16];
    h[15] = (uint64_t)2 << 48;
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        UNROLL
        for (size_t i = 0; i < 16; i++) {
            q[i] = padded64(message, length, 16 * number + i, 0x80);
            if (number == blocks - 1 && i == 15)
                q[i] = blocks < 256 ? (uint64_t)blocks << 56 : bswap64(blocks);
            p[i] = q[i] ^ h[i];
        }
        groestl_permute(q, true, known_from);
        groestl_permute(p, false, known_from);
        UNROLL
        for (int i = 0; i < 16; i++)
            p[i] = h[i] ^= p[i] ^ q[i] ^ 0xffffffff;
    }
    // The last round stands apart, since the digest is only half of it.
    groestl_add_constants(p, false, 0);
    groestl_rounds(p, false, 0, 13);
    groestl_round(p, false, 13, 16);
    UNROLL
    for (int i = 0; i < 8; i++)
        digest[i] = h[8 + i] ^ p[8 + i];
}
