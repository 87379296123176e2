// Every primitive that the lanes of this translation unit can run.
#pragma once

#include "hash/blake512.h"
#include "hash/bmw512.h"
#include "hash/cubehash.h"
#include "hash/heavy.h"
#include "hash/jh512.h"
#include "hash/keccak.h"
#include "hash/luffa512.h"
#include "hash/scrypt.h"
#include "hash/sha256.h"
#include "hash/simd512.h"
#include "hash/skein512.h"

#if !defined(LANE_BYTES) || defined(__AES__)
#include "hash/echo512.h"
#include "hash/groestl512.h"
#include "hash/shavite512.h"
#endif

#ifndef LANE_BYTES
#include "hash/streebog.h"
#endif

// The preparation of a stage that has no midstate.
LANE_FN void as_it_is(const void *header)
{
    (void)header;
}
