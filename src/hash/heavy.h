// Heavycoin's hash: 64 bits each of SHA-256, Keccak, Groestl and BLAKE, interleaved. All four hash the
// message followed by its HEFTY1 digest.
#pragma once

#include "hash/hefty1.h"

// The HEFTY1 midstate lies behind SHA-256's.
enum { HEAVY_MIDSTATE_WORD = MIDSTATE_OFFSET / 4 + 8 };

HEFTY1_FN void heavy_prepare(u32 *header)
{
    sha256_prepare(header);
    hefty1_start(header + HEAVY_MIDSTATE_WORD);
    hefty1_compress(header + HEAVY_MIDSTATE_WORD, header, 64, 0);
}

LANE_FN void hefty1_resume(u32 *digest, const u32 *header, size_t length)
{
    hefty1_finish(digest, header + HEAVY_MIDSTATE_WORD, header, length, 1);
}

// Writes a prepared header, whose length is a multiple of 4, and its HEFTY1 digest after it.
LANE_FN void heavy_extend(u32 extended[32], const u32 *header, size_t length)
{
    UNROLL
    for (size_t i = 0; i < 32; i++)
        extended[i] = padded32(header, length, i, 0);
    hefty1_resume(extended + length / 4, header, length);
}

// Also gives SHA-256 of that. Both lengths of header take the same number of blocks.
HEFTY1_FN void heavy_begin(u32 extended[32], u32 sha[8], const u32 *header, bool has_vote)
{
    const size_t length = has_vote ? 84 : 80;
    heavy_extend(extended, header, length);
    sha256_finish(sha, header + MIDSTATE_OFFSET / 4, extended, length + 32, 1);
}

// Gives one word: the bits of SHA-256 that become every fourth bit of the hash, from its top bit down.
LANE_FN void heavy_filter(u32 *digest, const u32 *header, size_t length)
{
    u32 extended[32], sha[8];
    heavy_begin(extended, sha, header, length == 84);
    digest[0] = sha[7];
}

// The rest mixes word sizes. The narrow vectors leave it to scalar code, which keeps the build short.
#if !defined(LANE_BYTES) || LANE_BYTES >= 32
#include "hash/blake512.h"
#include "hash/groestl512.h"
#include "hash/keccak.h"

// Moves each bit of a byte to four times its place.
LANE_FN u32 heavy_spread(u32 byte)
{
    byte = (byte | byte << 12) & 0x000f000f;
    byte = (byte | byte << 6) & 0x03030303;
    return (byte | byte << 3) & 0x11111111;
}

// Takes words 6 and 7 of the digests of BLAKE, Groestl, Keccak and SHA-256.
LANE_FN void heavy_interleave(u32 *hash, u32 parts[4][2])
{
    UNROLL
    for (int i = 0; i < 8; i++) {
        hash[i] = splat32(0);
        UNROLL
        for (int k = 0; k < 4; k++)
            hash[i] |= heavy_spread(parts[k][i / 4] >> 8 * (i % 4) & 255) << k;
    }
}

#ifdef LANE_BYTES
#include "hash/heavy_vector.h"
#else
// Takes the extended message as words of both sizes.
LANE_FN void heavy_combine(u32 *hash, const u32 *narrow, const u64 *wide, size_t length)
{
    u32 sha[8], parts[4][2];
    u64 digests[3][8];
    blake512(digests[0], wide, length);
    groestl512(digests[1], wide, length);
    keccak512(digests[2], wide, length);
    sha256(sha, narrow, length);
    UNROLL
    for (int k = 0; k < 3; k++) {
        parts[k][0] = low_half(digests[k][3]);
        parts[k][1] = high_half(digests[k][3]);
    }
    copy32(parts[3], sha + 6, 2);
    heavy_interleave(hash, parts);
}

LANE_FN void heavy(u32 *hash, const u32 *header, size_t length)
{
    u32 narrow[32];
    u64 wide[16];
    heavy_extend(narrow, header, length);
    UNROLL
    for (size_t i = 0; i < 16; i++)
        wide[i] = join_halves(narrow[2 * i], narrow[2 * i + 1]);
    heavy_combine(hash, narrow, wide, length + 32);
}
#endif
#endif
