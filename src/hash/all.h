// Every primitive that the lanes of this translation unit can run.
#pragma once

#include "hash/blake256.h"
#include "hash/blake2b.h"
#include "hash/blake2s.h"
#include "hash/blake512.h"
#include "hash/bmw256.h"
#include "hash/bmw512.h"
#include "hash/compounds.h"
#include "hash/cubehash.h"
#include "hash/hamsi512.h"
#include "hash/haval.h"
#include "hash/heavy.h"
#include "hash/jh512.h"
#include "hash/keccak.h"
#include "hash/luffa512.h"
#include "hash/neoscrypt.h"
#include "hash/ripemd160.h"
#include "hash/scrypt.h"
#include "hash/sha256.h"
#include "hash/sha512.h"
#include "hash/shabal512.h"
#include "hash/simd512.h"
#include "hash/skein512.h"
#include "hash/sm3.h"

#if !defined(LANE_BYTES) || defined(LANE_HAS_AES)
#include "hash/echo512.h"
#include "hash/fugue.h"
#include "hash/groestl256.h"
#include "hash/groestl512.h"
#include "hash/shavite512.h"
#include "hash/whirlpool.h"
#endif

#if !defined(LANE_BYTES) || LANE_BYTES == 32
#include "hash/lyra2.h"
#endif

#if !defined(LANE_BYTES) || LANE_BYTES >= 32
#include "hash/streebog.h"
#endif

#ifndef LANE_BYTES
#include "hash/tiger.h"
#endif

// The preparation of a stage that has no midstate.
LANE_FN void as_it_is(const void *header)
{
    (void)header;
}
