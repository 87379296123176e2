// Builds the transaction that pays for a block.
#pragma once

#include "work/job.h"
#include "work/pool.h"

enum { SOLO_TAG_BYTES = 8 };

// Who is paid. Scripts come from the node alone.
struct payout {
    const char *address;
    json_t *scripts;             // by address, in hex
    uint8_t tag[SOLO_TAG_BYTES]; // random, so that two miners with one address do different work
};

// Returns, as a new JSON string, an address to be paid whose script is not known yet; or nullptr.
json_t *coinbase_unknown_address(const struct payout *payout, json_t *template);

// Fills in the coinbase of a job that has its height. `commitment` is the witness output's script, or empty.
bool coinbase_build(struct job *job, const struct payout *payout, json_t *template,
                    const struct bytes *commitment, struct error *error);

void add_compact_size(struct bytes *bytes, uint64_t size);
