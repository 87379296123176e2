// Stages made of several primitives, or of one with something around it.
#pragma once

#include "hash/haval.h"
#include "hash/keccak.h"
#include "hash/ripemd160.h"
#include "hash/sha256.h"
#include "hash/sha512.h"
#include "hash/skein512.h"

// LBRY's last part: RIPEMD-160 of each half of a digest, then SHA-256 of the two.
LANE_FN void lbry_fold(u32 *digest, const u32 *message, size_t length)
{
    u32 folded[10];
    ripemd160(folded, message, length / 2);
    ripemd160(folded + 5, message + length / 8, length / 2);
    sha256(digest, folded, 40);
}

// In x21s, a short digest replaces only the start of the one before it.
LANE_FN void haval_over(u32 *digest, const u32 *message, size_t length)
{
    copy32(digest, message, 16);
    haval256_5(digest, message, length);
}

// Short chains that run in registers. src/algo/fusion.c lists the steps that each stands for.
#define DEFINE_PAIR(name, word, first, first_bytes, second)               \
    LANE_FN void name(word digest[], const word message[], size_t length) \
    {                                                                     \
        word between[DIGEST_BYTES / 4];                                   \
        first(between, message, length);                                  \
        second(digest, between, first_bytes);                             \
    }

DEFINE_PAIR(sha256d, u32, sha256_resume, 32, sha256)
DEFINE_PAIR(sha256t, u32, sha256d, 32, sha256)
DEFINE_PAIR(sha512256d, u64, sha512_256_resume, 32, sha512_256)
DEFINE_PAIR(sha3d, u64, sha3_256, 32, sha3_256)
DEFINE_PAIR(sha3t, u64, sha3d, 32, sha3_256)
DEFINE_PAIR(skein2, u64, skein512_resume, 64, skein512)

#ifndef LANE_BYTES
#include "hash/tiger.h"

LANE_FN void tiger_over(u64 *digest, const u64 *message, size_t length)
{
    copy64(digest, message, 8);
    tiger(digest, message, length);
}

LANE_FN void sha256_of_wide(u64 *digest, const u64 *message, size_t length)
{
    u32 narrow[16], result[8];
    UNROLL
    for (size_t i = 0; i < 16; i++)
        narrow[i] = i % 2 ? high_half(message[i / 2]) : low_half(message[i / 2]);
    sha256(result, narrow, length);
    UNROLL
    for (size_t i = 0; i < 4; i++)
        digest[i] = join_halves(result[2 * i], result[2 * i + 1]);
}

DEFINE_PAIR(skein_sha256, u64, skein512_resume, 64, sha256_of_wide)
#endif
