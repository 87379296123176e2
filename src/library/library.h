// What the two halves of the public interface share. A hashlode_algorithm is a row under another name.
#pragma once

#include "algo/algorithm.h"
#include "hashlode.h"

extern _Thread_local struct error last_error;

static inline const struct algorithm *row_of(const hashlode_algorithm *algorithm)
{
    return (const struct algorithm *)algorithm;
}

static inline bool header_fits(const struct algorithm *algorithm, size_t header_bytes)
{
    return header_bytes == algorithm->header_bytes ||
           failure(&last_error, "a header of %s has %zu bytes, not %zu", algorithm->name,
                   algorithm->header_bytes, header_bytes);
}
