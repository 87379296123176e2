// How Stratum writes a job and a share.
#pragma once

#include "work/job.h"
#include "work/pool.h"

struct extranonce {
    uint8_t first[EXTRANONCE_MAX_BYTES]; // the pool's part
    size_t first_bytes, second_bytes;
};

// Leaves `extranonce` as it was if the two values are not a pool's part and the size of ours.
bool extranonce_decode(struct extranonce *extranonce, json_t *first, json_t *second_bytes);

bool notify_is_clean(const struct algorithm *algorithm, json_t *parameters);

// Makes a job that still lacks its target, or returns nullptr.
struct job *notify_decode(const struct pool *pool, const struct extranonce *extranonce, json_t *parameters,
                          struct error *error);

// The parameters of mining.submit. `version_mask` is the one in force, or 0.
json_t *submit_encode(const struct pool *pool, const struct share *share, uint32_t version_mask);
