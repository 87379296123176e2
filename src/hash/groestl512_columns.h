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

LANE_FN void groestl_add_constants(u64 s[16], bool q, uint32_t round)
{
    UNROLL
    for (uint32_t i = 0; i < 16; i++)
        s[i] ^= q ? join_halves(~0U, ~(i << 28) + round * 0xff000000) : (i << 4) + round;
}

// SubBytes, ShiftBytes and MixBytes. Columns from `known_from` on are constants.
LANE_FN void groestl_mix(u64 s[16], bool q, size_t known_from)
{
    u64 mixed[16];
    UNROLL
    for (int i = 0; i < 16; i++) {
        u64 sums[4] = {0};
        UNROLL
        for (int row = 0; row < 8; row++) {
            const size_t from = (size_t)(i + GROESTL_SHIFTS[q][row]) % 16;
            sums[row % 4 / GROESTL_TABLES] ^= groestl_lookup(s[from], row, from >= known_from);
        }
        mixed[i] = sums[0];
        UNROLL
        for (int k = 1; k < 4 / GROESTL_TABLES; k++)
            mixed[i] ^= rotl64(sums[k], 8 * GROESTL_TABLES * k);
    }
    UNROLL
    for (int i = 0; i < 16; i++)
        s[i] = mixed[i];
}

// Rounds `first` up to `end`. Each adds the next one's constants, where they join its other XORs for free.
LANE_FN void groestl_rounds(u64 s[16], bool q, uint32_t first, uint32_t end)
{
    ROLLED
    for (uint32_t round = first; round < end; round++) {
        groestl_mix(s, q, 16);
        groestl_add_constants(s, q, round + 1);
    }
}

// The first round stands apart to fold the padding.
LANE_FN void groestl_permute(u64 s[16], bool q, size_t known_from)
{
    groestl_add_constants(s, q, 0);
    groestl_mix(s, q, known_from);
    groestl_add_constants(s, q, 1);
    groestl_rounds(s, q, 1, 14);
    groestl_add_constants(s, q, 14);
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
            p[i] = h[i] ^= p[i] ^ q[i];
    }
    // The last round stands apart, since the digest is only half of it.
    groestl_add_constants(p, false, 0);
    groestl_rounds(p, false, 0, 13);
    groestl_mix(p, false, 16);
    UNROLL
    for (int i = 0; i < 8; i++)
        digest[i] = h[8 + i] ^ p[8 + i];
}
