// What the host passes to a kernel. A nonce is an item, numbered from the start of its batch.
#pragma once

#include <stdint.h>

#include "hash/sizes.h"

typedef uint64_t device_address;

// Each stage has a kernel for each role, named as in kernels.c.
enum role {
    ANY_STEP,
    LAST_STEP,         // of a search: it computes only the word that is compared with the target
    UNRELATED_HEADERS, // the first step, with a header for each item
    ROLE_COUNT,
};

// The two sides of a branch share an array, and fill it from opposite ends.
struct item_list {
    device_address items; // 0 for no list
    device_address count;
    int32_t direction;
};

struct kernel_arguments {
    uint32_t header[PREPARED_BYTES / 4];
    device_address headers; // if not 0, one for each item, end to end, in place of `header`
    uint32_t first_nonce;

    uint32_t count;         // the items to hash,
    struct item_list input; // unless this lists them
    device_address taken;   // counts the turns that the warps of a table kernel have claimed

    // Each 16 bytes of a digest lie in a plane of their own, so a warp reads and writes unbroken runs.
    device_address digests; // 0 if no step reads them
    uint32_t plane_items;

    // An item goes to output 0 if its digest has a bit of the mask, and otherwise to output 1. In a search's
    // last step, it goes to output 0 if it meets the target.
    uint32_t mask, target_word;
    struct item_list outputs[2];

    device_address scratch;              // `scratch_bytes` for each thread of the grid
    uint32_t scratch_bytes, short_bytes; // as in the step
};
