// Targets are little-endian 256-bit numbers. At difficulty 1 the target is 0xffff * 2^208 * factor.
#pragma once

#include "algo/digest.h"

// `difficulty` must be positive. A target too large for 256 bits becomes the largest there is.
void target_from_difficulty(uint8_t target[HASH_BYTES], double difficulty, double factor);

// The difficulty of a target, or the highest difficulty that a hash meets.
double target_difficulty(const uint8_t target[HASH_BYTES], double factor);

// Expands a header's compact form: one byte of length, and three of digits.
void target_from_bits(uint8_t target[HASH_BYTES], uint32_t bits);

// How many hashes it takes, on average, to meet a target.
double target_work(const uint8_t target[HASH_BYTES]);

bool hash_meets_target(const uint8_t hash[HASH_BYTES], const uint8_t target[HASH_BYTES]);
