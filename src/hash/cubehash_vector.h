// CubeHash's rounds in an order that suits 16 vector registers. Include cubehash.h, not this.
#pragma once

// Half a round for the words i and i ^ swap of the first 16, and their partners in the second 16. Those stay
// where they are, and `moved` says which is which.
LANE_FN void cubehash_pair(u32 x[32], int i, int swap, int moved, int turn)
{
    const u32 first = x[i], second = x[i ^ swap];
    UNROLL
    for (int k = 0; k < 2; k++, i ^= swap) {
        const u32 other = k ? first : second, sum = (k ? second : first) + x[16 + (i ^ moved)];
        x[i] = rotl32(other, turn) ^ sum;
        x[16 + (i ^ moved)] = sum;
    }
}

// In one round the even words do not meet the odd ones, so taking them apart halves the registers in use.
// The swaps cancel after two rounds.
LANE_FN void cubehash_rounds(u32 x[32], int rounds)
{
    ROLLED
    for (int round = 0; round < rounds; round += 2) {
        UNROLL
        for (int part = 0; part < 4; part++) {
            const int odd = (part + 1) / 2 % 2, moved = part / 2 * 3;
            UNROLL
            for (int i = 0; i < 8; i += 2)
                cubehash_pair(x, i + odd, 8, moved, 7);
            UNROLL
            for (int i = 0; i < 4; i++)
                cubehash_pair(x, i % 2 * 2 + i / 2 * 8 + odd, 4, moved ^ 2, 11);
        }
    }
}
