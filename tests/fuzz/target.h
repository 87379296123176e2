// A target feeds one input to a parser, and aborts if a property does not hold.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds, const char *property)
{
    if (!holds) {
        fprintf(stderr, "this does not hold: %s\n", property);
        abort();
    }
}
