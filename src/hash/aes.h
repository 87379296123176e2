// A 16-byte block in each lane, and the AES round that ECHO and SHAvite are built on.
#pragma once

#include "hash/lane.h"

#ifdef LANE_BYTES
#include "hash/aes_vector.h"
#else
#include "hash/aes_table.h"
#endif

LANE_FN block xor3(block a, block b, block c)
{
    return xor2(xor2(a, b), c);
}

// A block that is zero but for a number, which may start before the block or end after it.
LANE_FN block number_at(uint64_t number, ptrdiff_t byte)
{
    uint64_t halves[2];
    UNROLL
    for (int i = 0; i < 2; i++) {
        const ptrdiff_t shift = 8 * byte - 64 * (ptrdiff_t)i;
        halves[i] = shift <= -64 || shift >= 64 ? 0 : shift < 0 ? number >> -shift : number << shift;
    }
    return splat_block(halves[0], halves[1]);
}

// Block `index` of a message that goes on with the byte 0x80 and then zeros.
LANE_FN block padded_block(const block *message, size_t length, size_t index)
{
    if (length < 16 * index)
        return splat_block(0, 0);
    const block marker = number_at(0x80, (ptrdiff_t)length - 16 * (ptrdiff_t)index);
    return 16 * index < length ? xor2(message[index], marker) : marker;
}
