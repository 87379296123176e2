// Searches one range of nonces to its end.
#pragma once

#include "device/scanner.h"

static const uint64_t NONCE_COUNT = UINT64_C(1) << 32;

struct range {
    uint8_t header[HEADER_MAX_BYTES], target[HASH_BYTES];
    uint64_t first, count; // their sum is at most NONCE_COUNT
    // Takes the solutions in ascending order, until it returns false.
    bool (*found)(void *context, uint32_t nonce, const uint8_t hash[HASH_BYTES]);
    void *context;
};

// A wrong result from the device is a failure.
bool range_scan(struct scanner *scanner, const struct range *range, struct error *error);
