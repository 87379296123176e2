// Stages made of several primitives, or of one with something around it.
#pragma once

#include "hash/haval.h"
#include "hash/ripemd160.h"
#include "hash/sha256.h"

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

#ifndef LANE_BYTES
#include "hash/tiger.h"

LANE_FN void tiger_over(u64 *digest, const u64 *message, size_t length)
{
    copy64(digest, message, 8);
    tiger(digest, message, length);
}
#endif
