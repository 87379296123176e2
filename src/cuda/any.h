// STAGE_ANY on a GPU. It compiles the portable form of each primitive, with its loops rolled and its tables
// in global memory, so that one small image serves every length. Include it before any other header of
// src/hash.
#pragma once

#undef __CUDACC__
#define LANE_PORTABLE_GPU
#include "algo/primitive.h"
#include "cuda/arguments.h"
#include "hash/all.h"

// The message is zero beyond its length, as every digest is.
template <typename Word>
LANE_FN void run_on_copy(void (*hash)(Word *, const Word *, size_t), u32 *digest, const u32 *message,
                         size_t length)
{
    Word input[DIGEST_BYTES / sizeof(Word)], output[DIGEST_BYTES / sizeof(Word)] = {};
    memcpy(input, message, sizeof input);
    hash(output, input, length);
    memcpy(digest, output, sizeof output);
}

#define RUN_IF_CHOSEN(function, digest_bytes) \
    case PRIMITIVE_##function:                \
        return run_on_copy(function, digest, message, length);

SHARED_FN void any_primitive(u32 *digest, const u32 *message, size_t, u32 primitive, size_t length)
{
    switch (primitive) {
        PRIMITIVES(RUN_IF_CHOSEN)
    }
}
