// What the scanner shares with its self-tests.
#pragma once

#include "device/scanner.h"

struct scanner {
    const struct algorithm *algorithm;
    const struct backend *backend;
    struct engine *engine;
    struct solution *solutions;
    size_t solution_room;
};

// Takes a few milliseconds of the processor.
bool scanner_short_selftest(struct scanner *scanner, struct error *error);
