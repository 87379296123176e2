// getwork, by which an old node hands out one finished header at a time.
#pragma once

#include "work/job.h"
#include "work/pool.h"

// Returns nullptr if the work cannot be mined.
struct job *getwork_decode(const struct pool *pool, json_t *work, struct error *error);

// The parameters of the call that returns a solution.
json_t *getwork_submission(const struct share *share);
