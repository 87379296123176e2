// getblocktemplate: from a node's template to a job, and from its solution to a block.
#pragma once

#include "work/coinbase.h"

// The parameters of the call. `long_poll_id` may be nullptr.
json_t *template_request(json_t *long_poll_id);

// The job's id is the template's workid. Returns nullptr if the template cannot be mined.
struct job *template_decode(const struct pool *pool, const struct payout *payout, json_t *template,
                            struct error *error);

// The parameters of submitblock.
json_t *template_submission(const struct share *share);
