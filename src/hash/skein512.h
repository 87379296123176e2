// Skein-512 with digests of 512 and 256 bits, version 1.3.
#pragma once

#include "hash/lane.h"

CONSTANTS uint64_t SKEIN512_IV[8] = {
    0x4903adff749c51ce, 0x0d95de399746df03, 0x8fd1934127c79bce, 0x9a255629ff352cb1,
    0x5db62599df6ca7b0, 0xeabe394ca9d5c3f4, 0x991112c71a75b523, 0xae18a40b660fcc33,
};
CONSTANTS uint64_t SKEIN512_256_IV[8] = {
    0xccd044a12fdb3e13, 0xe83590301a79a9eb, 0x55aea0614f816e6f, 0x2a2767a4ae9b94db,
    0xec06025e74dd7683, 0xe7a436cdc4746251, 0xc36fbaf9393ad185, 0x3eedba1833edfc13,
};
CONSTANTS int THREEFISH_TURNS[8][4] = {{46, 36, 19, 37}, {33, 27, 14, 42}, {17, 49, 36, 39}, {44, 9, 54, 56},
                                       {39, 30, 34, 24}, {13, 50, 10, 17}, {25, 29, 39, 43}, {8, 35, 56, 22}};
// Where the word permutation has taken each word, in the four rounds between two subkeys.
CONSTANTS int THREEFISH_WORDS[4][8] = {
    {0, 1, 2, 3, 4, 5, 6, 7}, {2, 1, 4, 7, 6, 5, 0, 3}, {4, 1, 6, 3, 0, 5, 2, 7}, {6, 1, 0, 7, 2, 5, 4, 3}};

enum { SKEIN_MESSAGE = 48, SKEIN_OUTPUT = 63, SKEIN_FIRST = 64, SKEIN_FINAL = 128 };

// Of a round's four. More would starve a table kernel, whose addresses take the same pipe of a GPU.
enum { THREEFISH_TURNS_ASIDE = 2 };

// Subkey `done` + `number`, from a key that has been rotated by `done` words.
LANE_FN void threefish_add_subkey(u64 x[8], const u64 key[9], const uint64_t tweak[3], unsigned number,
                                  unsigned done)
{
    UNROLL
    for (unsigned i = 0; i < 8; i++) {
        const u64 word = key[(number + i) % 9];
        x[i] =
            i < 5 ? add64(x[i], word) : x[i] + word + (i == 7 ? number + done : tweak[(number + i - 5) % 3]);
    }
}

LANE_FN void threefish_round(u64 x[8], unsigned round)
{
    UNROLL
    for (int i = 0; i < 4; i++) {
        const int a = THREEFISH_WORDS[round % 4][2 * i], b = THREEFISH_WORDS[round % 4][2 * i + 1];
        x[a] = add64(x[b], x[a]);
        const int turn = THREEFISH_TURNS[round % 8][i];
        x[b] = (i < THREEFISH_TURNS_ASIDE ? rotl64_aside(x[b], turn) : rotl64(x[b], turn)) ^ x[a];
    }
}

// A third of the rounds, which is as much as a GPU's instruction cache holds beside another kernel.
LANE_FN void threefish_six_subkeys(u64 x[8], u64 key[9], const uint64_t tweak[3], unsigned done)
{
    u64 rotated[9];
    UNROLL
    for (unsigned round = 0; round < 24; round++) {
        threefish_round(x, round);
        if (round % 4 == 3)
            threefish_add_subkey(x, key, tweak, round / 4 + 1, done);
    }
    UNROLL
    for (int i = 0; i < 9; i++)
        rotated[i] = key[(i + 6) % 9];
    copy64(key, rotated, 9);
}

HASH_FN void skein512_ubi(u64 h[8], const u64 m[8], uint64_t position, uint64_t flags)
{
    const uint64_t tweak[3] = {position, flags << 56, position ^ flags << 56};
    u64 key[9], x[8];
    key[8] = splat64(0x1bd11bdaa9fc1a22);
    UNROLL
    for (int i = 0; i < 8; i++) {
        key[i] = h[i];
        key[8] ^= h[i];
        x[i] = m[i];
    }
    threefish_add_subkey(x, key, tweak, 0, 0);
    ROLLED_ON_GPU
    for (unsigned done = 0; done < 18; done += 6)
        threefish_six_subkeys(x, key, tweak, done);
    UNROLL
    for (int i = 0; i < 8; i++)
        h[i] = x[i] ^ m[i];
}

// Goes on from the state after `done` blocks, which is in `digest`.
LANE_FN void skein512_finish(u64 *digest, const u64 *message, size_t length, size_t done)
{
    const size_t blocks = block_count(length, length == 0, 64);
    u64 m[8];
    UNROLL_BLOCKS
    for (size_t number = done; number < blocks - 1; number++)
        skein512_ubi(digest, message + 8 * number, 64 * (number + 1),
                     SKEIN_MESSAGE | (number == 0 ? SKEIN_FIRST : 0));
    load_padded64(m, 8, message, length, blocks - 1, 0);
    // The last block and the output share one copy of the rounds, for the sake of a GPU's instruction cache.
#ifdef __CUDACC__
    ROLLED
#else
    UNROLL_BLOCKS
#endif
    for (int output = 0; output < 2; output++) {
        skein512_ubi(digest, m, output ? 8 : length,
                     output ? SKEIN_OUTPUT | SKEIN_FIRST | SKEIN_FINAL
                            : SKEIN_MESSAGE | (blocks == 1 ? SKEIN_FIRST : 0) | SKEIN_FINAL);
        UNROLL
        for (int i = 0; i < 8; i++)
            m[i] = splat64(0);
    }
}

LANE_FN void skein512(u64 *digest, const u64 *message, size_t length)
{
    splat_words64(digest, SKEIN512_IV, 8);
    skein512_finish(digest, message, length, 0);
}

LANE_FN void skein512_prepare(u64 *header)
{
    splat_words64(header + MIDSTATE_OFFSET / 8, SKEIN512_IV, 8);
    skein512_ubi(header + MIDSTATE_OFFSET / 8, header, 64, SKEIN_MESSAGE | SKEIN_FIRST);
}

LANE_FN void skein512_resume(u64 *digest, const u64 *header, size_t length)
{
    copy64(digest, header + MIDSTATE_OFFSET / 8, 8);
    skein512_finish(digest, header, length, 1);
}

LANE_FN void skein256(u64 *digest, const u64 *message, size_t length)
{
    u64 h[8];
    splat_words64(h, SKEIN512_256_IV, 8);
    skein512_finish(h, message, length, 0);
    copy64(digest, h, 4);
}
