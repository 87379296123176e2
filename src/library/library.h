// What lies between the public interface and the rest. A hashlode_algorithm is a row under another name.
#pragma once

#include "algo/backend.h"
#include "hashlode.h"

constexpr uint64_t NONCE_COUNT = UINT64_C(1) << 32;

extern thread_local struct error last_error;

static inline const struct algorithm *row_of(const hashlode_algorithm *algorithm)
{
    return (const struct algorithm *)algorithm;
}

static inline const hashlode_algorithm *handle_of(const struct algorithm *row)
{
    return (const hashlode_algorithm *)row;
}

// As hashlode_hasher_open, for a device that the caller has found and tuned.
hashlode_status hasher_open_on(hashlode_hasher **hasher, const hashlode_algorithm *algorithm,
                               const struct device *device, const struct tuning *tuning);

static inline bool header_fits(const struct algorithm *algorithm, size_t header_bytes)
{
    return header_bytes == algorithm->header_bytes ||
           failure(&last_error, "a header of %s has %zu bytes, not %zu", algorithm->name,
                   algorithm->header_bytes, header_bytes);
}
