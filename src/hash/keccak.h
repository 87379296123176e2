// Keccak, with the padding of the SHA-3 submission, and SHA3-256.
#pragma once

#include "hash/lane.h"

CONSTANTS int KECCAK_TURNS[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                  25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

// The rotations that a GPU does best to take off its ALU.
enum { KECCAK_LANES_ASIDE = 1 << 1 | 1 << 5 | 1 << 6 | 1 << 7 | 1 << 19 };

LANE_FN void keccak_round(u64 a[25], int round)
{
    u64 parity[5], turned[5], b[25];
    UNROLL
    for (int x = 0; x < 5; x++) {
        parity[x] = parity64(parity64(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
        turned[x] = rotl64_aside(parity[x], 1);
    }
    UNROLL
    for (int i = 0; i < 25; i++) {
        const int x = i % 5, y = i / 5;
        const u64 mixed = parity64(parity[(x + 4) % 5], turned[(x + 1) % 5], a[i]);
        b[y + 5 * ((2 * x + 3 * y) % 5)] = KECCAK_LANES_ASIDE >> i & 1 ? rotl64_aside(mixed, KECCAK_TURNS[i])
                                                                       : rotl64(mixed, KECCAK_TURNS[i]);
    }
    UNROLL
    for (int i = 0; i < 25; i++)
        a[i] = b[i] ^ (~b[i - i % 5 + (i + 1) % 5] & b[i - i % 5 + (i + 2) % 5]);
    a[0] ^= KECCAK_CONSTANTS[round];
}

// The first round stands apart to fold the zeros of the state, and the last to skip what is not read.
LANE_FN void keccak_permute(u64 a[25])
{
    keccak_round(a, 0);
    TWICE_ON_GPU
    for (int round = 1; round < 23; round++)
        keccak_round(a, round);
    keccak_round(a, 23);
}

// The midstate of Keccak-512 is so large that its first nine words replace the block that they came from.
LANE_FN size_t keccak_midstate_word(size_t i)
{
    return i < 9 ? i : MIDSTATE_OFFSET / 8 + i - 9;
}

// Starts from the midstate of a prepared header if `resume` is set.
LANE_FN void keccak(u64 *digest, size_t words, const u64 *message, size_t length, uint64_t marker,
                    bool resume)
{
    const size_t rate = 25 - 2 * words, blocks = block_count(length, 1, sizeof(uint64_t) * rate);
    u64 a[25];
    UNROLL
    for (size_t i = 0; i < 25; i++)
        a[i] = resume ? message[keccak_midstate_word(i)] : splat64(0);
    UNROLL_BLOCKS
    for (size_t number = resume; number < blocks; number++) {
        UNROLL
        for (size_t i = 0; i < rate; i++)
            a[i] ^= padded64(message, length, rate * number + i, marker);
        if (number == blocks - 1)
            a[rate - 1] ^= (uint64_t)1 << 63;
        keccak_permute(a);
    }
    copy64(digest, a, words);
}

HASH_FN void keccak512(u64 *digest, const u64 *message, size_t length)
{
    keccak(digest, 8, message, length, 0x01, false);
}

HASH_FN void keccak512_prepare(u64 *header)
{
    u64 a[25] = {};
    copy64(a, header, 9);
    keccak_permute(a);
    UNROLL
    for (size_t i = 0; i < 25; i++)
        header[keccak_midstate_word(i)] = a[i];
}

HASH_FN void keccak512_resume(u64 *digest, const u64 *header, size_t length)
{
    keccak(digest, 8, header, length, 0x01, true);
}

HASH_FN void keccak256(u64 *digest, const u64 *message, size_t length)
{
    keccak(digest, 4, message, length, 0x01, false);
}

HASH_FN void sha3_256(u64 *digest, const u64 *message, size_t length)
{
    keccak(digest, 4, message, length, 0x06, false);
}
