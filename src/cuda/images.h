// The kernels that the build embedded.
#pragma once

#include "algo/stage.h"

struct kernel_image {
    enum stage stage;
    unsigned tables; // how many 32 KiB tables a block keeps in shared memory
    const unsigned char *fatbin;
};

// The stage's image with the most tables, up to `most_tables`, or nullptr.
const struct kernel_image *kernel_image_find(enum stage stage, unsigned most_tables);

// What the build made of links.cu.
extern const char LINKS_PTX[] __attribute__((visibility("hidden")));
