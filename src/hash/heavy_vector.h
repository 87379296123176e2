// Heavycoin's whole hash in vectors. Include heavy.h, not this.
//
// A vector has half as many lanes of 64 bits as of 32, and half as many blocks again, so the functions with
// wider words run on each half of the lanes in turn.
#pragma once

// Joins each two neighbouring words of `unit` bytes into one, for half of the lanes.
LANE_FN void heavy_widen(u64 *wide, const u64 *narrow, size_t unit, size_t half)
{
    UNROLL
    for (size_t i = 0; i < 64 / unit; i++)
        wide[i] = zip(narrow[2 * i], narrow[2 * i + 1], unit, half);
}

// Sets parts[k][half] to word 3 of the digests of BLAKE, Groestl and Keccak.
LANE_FN void heavy_wide_parts(u64 parts[3][2], u64 wide[2][16], size_t length)
{
    u64 digest[8];
    block blocks[8], groestl[4][4];
    ROLLED
    for (size_t half = 0; half < 2; half++) {
        blake512(digest, wide[half], length);
        parts[0][half] = digest[3];
    }
    ROLLED
    for (size_t quarter = 0; quarter < 4; quarter++) {
        heavy_widen(blocks, wide[quarter / 2], 8, quarter % 2);
        groestl512(groestl[quarter], blocks, length);
    }
    ROLLED
    for (size_t half = 0; half < 2; half++) {
        parts[1][half] = zip(groestl[2 * half][1], groestl[2 * half + 1][1], 8, true);
        keccak512(digest, wide[half], length);
        parts[2][half] = digest[3];
    }
}

HEFTY1_FN void heavy_of_header(u32 *hash, const u32 *header, bool has_vote)
{
    u32 extended[32], sha[8], parts[4][2];
    u64 words[32], wide[2][16], wide_parts[3][2];
    heavy_begin(extended, sha, header, has_vote);
    UNROLL
    for (size_t i = 0; i < 32; i++)
        words[i] = (u64)extended[i];
    heavy_widen(wide[0], words, 4, 0);
    heavy_widen(wide[1], words, 4, 1);
    heavy_wide_parts(wide_parts, wide, (has_vote ? 84 : 80) + 32);
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        const u64 even = zip(wide_parts[k][0], wide_parts[k][1], 4, false),
                  odd = zip(wide_parts[k][0], wide_parts[k][1], 4, true);
        parts[k][0] = (u32)zip(even, odd, 4, false);
        parts[k][1] = (u32)zip(even, odd, 4, true);
    }
    copy32(parts[3], sha + 6, 2);
    heavy_interleave(hash, parts);
}

LANE_FN void heavy(u32 *hash, const u32 *header, size_t length)
{
    heavy_of_header(hash, header, length == 84);
}
