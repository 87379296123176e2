// Groestl-512 on AES instructions, a row of 16 bytes to a block. Include groestl512.h, not this.
#pragma once

typedef block groestl_word;

// Eight blocks of two columns each become the eight rows.
LANE_FN void groestl_to_rows(block s[8])
{
    UNROLL
    for (int i = 0; i < 8; i++)
        s[i] = shuffle_bytes(s[i], 0x0b030a0209010800, 0x0f070e060d050c04);
    transpose(s, 2);
}

// The shuffle undoes the ShiftRows of the AES instruction and does ShiftBytes instead.
LANE_FN block groestl_substitute(block row, int shift, block key)
{
    const uint64_t step = 0x0101010101010101 * (uint64_t)shift, nibbles = 0x0f0f0f0f0f0f0f0f;
    const block moved =
        shuffle_bytes(row, (AES_UNSHIFT[0] + step) & nibbles, (AES_UNSHIFT[1] + step) & nibbles);
    return aes_instruction(moved, key, true);
}

// The matrix, factored so that each row takes two doublings. Their errors come to the product of the matrix
// and TWICE_ERROR in every byte, so the caller adds that first.
LANE_FN void groestl_mix_bytes(block a[8])
{
    block pairs[8], fives[8];
    UNROLL
    for (int i = 0; i < 8; i++)
        pairs[i] = a[i] ^ a[(i + 1) % 8];
    UNROLL
    for (int i = 0; i < 8; i++)
        fives[i] = pairs[i] ^ pairs[(i + 2) % 8] ^ a[(i + 6) % 8];
    // In steps of three, each row shares two terms with the one before it, which spares registers.
    UNROLL
    for (int k = 0, i = 0; k < 8; k++, i = (i + 3) % 8)
        a[i] =
            twice_with_error(twice_with_error(pairs[(i + 3) % 8] ^ pairs[(i + 6) % 8]) ^ fives[(i + 7) % 8]) ^
            fives[(i + 4) % 8];
}

// Q complements every byte in every round. Adding 0x55 before MixBytes does that for the round after.
LANE_FN void groestl_permute(block s[8], bool q)
{
    const block columns = splat_block(0x7060504030201000, 0xf0e0d0c0b0a09080);
    const block key = splat64(0x0101010101010101U * (TWICE_ERROR ^ (q ? 0x55 : 0))),
                complement = splat64(q ? UINT64_MAX : 0);
    UNROLL
    for (int row = 0; row < 8; row++)
        s[row] ^= complement;
    ROLLED
    for (uint64_t round = 0; round < 14; round++) {
        s[q ? 7 : 0] ^= columns ^ 0x0101010101010101 * round;
        UNROLL
        for (int row = 0; row < 8; row++)
            s[row] = groestl_substitute(s[row], GROESTL_SHIFTS[q][row], key);
        groestl_mix_bytes(s);
    }
    UNROLL
    for (int row = 0; row < 8; row++)
        s[row] ^= complement;
}

HASH_FN void groestl512(block *digest, const block *message, size_t length)
{
    const size_t blocks = block_count(length, 9, 128);
    block h[8] = {[6] = number_at(2, 15)}, p[8] = {}, q[8];
    UNROLL_BLOCKS
    for (size_t number = 0; number < blocks; number++) {
        UNROLL
        for (size_t i = 0; i < 8; i++)
            q[i] = padded_block(message, length, 8 * number + i);
        if (number == blocks - 1)
            q[7] ^= splat_block(0, __builtin_bswap64(blocks));
        groestl_to_rows(q);
        UNROLL
        for (int i = 0; i < 8; i++)
            p[i] = q[i] ^ h[i];
        groestl_permute(q, true);
        groestl_permute(p, false);
        UNROLL
        for (int i = 0; i < 8; i++)
            p[i] = h[i] ^= p[i] ^ q[i];
    }
    groestl_permute(p, false);
    UNROLL
    for (int i = 0; i < 8; i++)
        p[i] ^= h[i];
    transpose(p, 2);
    UNROLL
    for (int i = 0; i < 4; i++)
        digest[i] = shuffle_bytes(p[4 + i], 0x0e0c0a0806040200, 0x0f0d0b0907050301);
}
