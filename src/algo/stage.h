// The stages that plans are made of. Each back end expands these lists into its own code.
#pragma once

#include <stdint.h>

// What limits a stage on a GPU: arithmetic, or lookups in one of these tables.
enum table { TABLE_NONE, TABLE_AES, TABLE_GROESTL, TABLE_STREEBOG };

// Stages that hash the digest before them: X(function, word type, input bytes, table).
#define DIGEST_STAGES(X)                          \
    X(blake512, u64, 64, TABLE_NONE)              \
    X(bmw512, u64, 64, TABLE_NONE)                \
    X(groestl512, column, 64, TABLE_GROESTL)      \
    X(skein512, u64, 64, TABLE_NONE)              \
    X(jh512, u32, 64, TABLE_NONE)                 \
    X(keccak512, u64, 64, TABLE_NONE)             \
    X(luffa512, u32, 64, TABLE_NONE)              \
    X(cubehash512, u32, 64, TABLE_NONE)           \
    X(shavite512, block, 64, TABLE_AES)           \
    X(simd512, u32, 64, TABLE_NONE)               \
    X(echo512, block, 64, TABLE_AES)

struct step;
