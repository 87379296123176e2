// The public functions that need no device.
#include "algo/target.h"
#include "cpu/single.h"
#include "library/library.h"

#include <string.h>

thread_local struct error last_error;

const char *hashlode_last_error(void)
{
    return last_error.text;
}

const char *hashlode_version(void)
{
    return HASHLODE_VERSION;
}

const hashlode_algorithm *hashlode_algorithm_at(size_t index)
{
    return index < ALGORITHM_COUNT ? handle_of(&ALGORITHMS[index]) : nullptr;
}

hashlode_status hashlode_algorithm_find(const hashlode_algorithm **algorithm, const char *name)
{
    *algorithm = handle_of(algorithm_open(name, &last_error));
    return *algorithm ? HASHLODE_OK : HASHLODE_UNKNOWN_ALGORITHM;
}

const char *hashlode_algorithm_name(const hashlode_algorithm *algorithm)
{
    return row_of(algorithm)->name;
}

size_t hashlode_algorithm_header_bytes(const hashlode_algorithm *algorithm)
{
    return row_of(algorithm)->header_bytes;
}

size_t hashlode_algorithm_nonce_offset(const hashlode_algorithm *algorithm)
{
    return row_of(algorithm)->nonce_offset;
}

hashlode_status hashlode_hash(const hashlode_algorithm *algorithm, uint8_t hash[HASHLODE_HASH_BYTES],
                              const uint8_t *header, size_t header_bytes)
{
    if (!header_fits(row_of(algorithm), header_bytes)) {
        memset(hash, 0xff, HASH_BYTES);
        return HASHLODE_BAD_ARGUMENT;
    }
    if (cpu_hash_single(row_of(algorithm), hash, header))
        return HASHLODE_OK;
    failure(&last_error, "out of memory");
    return HASHLODE_OUT_OF_MEMORY;
}

bool hashlode_meets_target(const uint8_t hash[HASHLODE_HASH_BYTES], const uint8_t target[HASHLODE_HASH_BYTES])
{
    return hash_meets_target(hash, target);
}

bool hashlode_meets_difficulty(const hashlode_algorithm *algorithm, const uint8_t hash[HASHLODE_HASH_BYTES],
                               double difficulty)
{
    uint8_t target[HASH_BYTES];
    if (!(difficulty > 0))
        return false;
    target_from_difficulty(target, difficulty, row_of(algorithm)->difficulty_factor);
    return hash_meets_target(hash, target);
}

double hashlode_difficulty(const hashlode_algorithm *algorithm, const uint8_t hash[HASHLODE_HASH_BYTES])
{
    return target_difficulty(hash, row_of(algorithm)->difficulty_factor);
}
