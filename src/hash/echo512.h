// ECHO-512, without salt.
#pragma once

#include "hash/aes.h"

LANE_FN void echo_mix_column(block out[4], block a, block b, block c, block d)
{
    const block ab = xor2(a, b), bc = xor2(b, c), cd = xor2(c, d);
    out[0] = twice_plus(ab, xor2(b, cd));
    out[1] = twice_plus(bc, xor3(ab, b, cd));
    out[2] = twice_plus(cd, xor2(ab, d));
    out[3] = xor3(xor3(out[0], out[1], out[2]), ab, cd);
}

// Of the sixteen blocks of a first round, those that are constants for every short digest.
enum { ECHO_KNOWN_IF_SHORT = 0x78ff };

LANE_FN block echo_fold(block x, uint64_t key)
{
    return aes_round_foldable(aes_round_foldable(x, splat_block(key, 0)), splat_block(0, 0));
}

// A GPU would sooner choose among the results for each counter that a short digest has than look one up.
LANE_FN block echo_fold_short(block x, uint64_t counter, unsigned i)
{
#ifdef __CUDACC__
    const block folded[3] = {echo_fold(x, 160 + i), echo_fold(x, 192 + i), echo_fold(x, 256 + i)};
    UNROLL
    for (int k = 0; k < 4; k++)
        x.w[k] = counter == 160 ? folded[0].w[k] : counter == 192 ? folded[1].w[k] : folded[2].w[k];
    return x;
#else
    return echo_fold(x, counter + i);
#endif
}

// Bit i of `known` says that block i is likely to be a constant.
LANE_FN void echo_round(block w[16], uint64_t counter, unsigned known)
{
    const block zero = splat_block(0, 0);
    block s[16];
    UNROLL
    for (unsigned i = 0; i < 16; i++) {
        const block key = splat_block(counter + i, 0);
        if (known >> i & 1)
            s[i] = known == ECHO_KNOWN_IF_SHORT ? echo_fold_short(w[i], counter, i)
                                                : echo_fold(w[i], counter + i);
        else
            s[i] = aes_round(aes_round(w[i], key), zero);
    }
    UNROLL
    for (int i = 0; i < 16; i += 4)
        echo_mix_column(w + i, s[i], s[(i + 5) % 16], s[(i + 10) % 16], s[(i + 15) % 16]);
}

// The first round stands apart to fold its constants, and the last to skip what is not read.
LANE_FN void echo512_compress(block v[8], const block m[8], uint64_t counter, unsigned known)
{
    block w[16];
    UNROLL
    for (int i = 0; i < 8; i++) {
        w[i] = v[i];
        w[8 + i] = m[i];
    }
    echo_round(w, counter, known);
    ROLLED
    for (uint32_t done = 16; done < 144; done += 16)
        echo_round(w, counter + done, 0);
    echo_round(w, counter + 144, 0);
    UNROLL
    for (int i = 0; i < 8; i++)
        v[i] = xor2(xor2(v[i], m[i]), xor2(w[i], w[8 + i]));
}

// For a message that fits one block.
LANE_FN unsigned echo_known_blocks(size_t length)
{
    return length <= SHORT_BYTES ? ECHO_KNOWN_IF_SHORT : 0xffU | 0xff00U << (length + 15) / 16 % 16;
}

HASH_FN void echo512(block *digest, const block *message, size_t length)
{
    const size_t blocks = block_count(length, 19, 128);
    block v[8], m[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        v[i] = splat_block(512, 0);
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        UNROLL
        for (size_t i = 0; i < 8; i++)
            m[i] = padded_block(message, length, 8 * number + i);
        if (number == blocks - 1) {
            m[6] = xor2(m[6], number_at(512, 14));
            m[7] = splat_block(8 * length, 0);
        }
        echo512_compress(v, m, bits_counted(length, number, 128),
                         LENGTH_IS_CONSTANT && blocks == 1 ? echo_known_blocks(length) : 0);
    }
    UNROLL
    for (int i = 0; i < 4; i++)
        digest[i] = v[i];
}
