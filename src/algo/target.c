#include "algo/target.h"

#include <math.h>
#include <string.h>

constexpr double DIFFICULTY_ONE = 0xffffp208;

void target_from_difficulty(uint8_t target[HASH_BYTES], double difficulty, double factor)
{
    double rest = DIFFICULTY_ONE * factor / difficulty;
    if (!(rest < 0x1p256)) {
        memset(target, 0xff, HASH_BYTES);
        return;
    }
    for (int i = HASH_BYTES - 1; i >= 0; i--) {
        target[i] = (uint8_t)ldexp(rest, -8 * i);
        rest -= ldexp(target[i], 8 * i);
    }
}

double target_difficulty(const uint8_t target[HASH_BYTES], double factor)
{
    double value = 0;
    for (int i = HASH_BYTES - 1; i >= 0; i--)
        value = value * 256 + target[i];
    return DIFFICULTY_ONE * factor / fmax(value, 1);
}

void target_from_bits(uint8_t target[HASH_BYTES], uint32_t bits)
{
    memset(target, 0, HASH_BYTES);
    for (uint32_t digit = 0, place = (bits >> 24) - 3; digit < 3; digit++, place++) {
        if (place < HASH_BYTES)
            target[place] = (uint8_t)((bits & 0x7fffff) >> 8 * digit);
    }
}

double target_work(const uint8_t target[HASH_BYTES])
{
    return target_difficulty(target, 1) * (0x1p256 / DIFFICULTY_ONE);
}

bool hash_meets_target(const uint8_t hash[HASH_BYTES], const uint8_t target[HASH_BYTES])
{
    size_t i = HASH_BYTES - 1;
    while (i > 0 && hash[i] == target[i])
        i--;
    return hash[i] <= target[i];
}
