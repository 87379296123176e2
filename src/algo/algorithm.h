// The table of algorithms. Everything that differs between two coins is a field of a row.
#pragma once

#include "algo/digest.h"
#include "algo/error.h"
#include "algo/stage.h"

enum { ALIASES_MAX = 3 };

// One stage for all nonces, or a choice of two by the first word of the digest so far.
struct step {
    enum stage stage;     // runs if the word has a bit of the mask, or if there is no mask
    enum stage otherwise; // runs on the other nonces
    uint32_t mask;
    // Marks a filter before the last step: from its top bit down, the filter's word is every `stride`th bit
    // of the hash, so it rules most nonces out.
    unsigned stride;
    // What a memory-hard stage, which must come first, needs for each hash: memory, and a GPU's shared
    // memory.
    uint32_t scratch_bytes, staging_bytes;
    uint32_t short_bytes; // the length of the input, for the stage of a short digest
};

struct algorithm {
    const char *name;
    const char *aliases[ALIASES_MAX]; // ends at the first nullptr, if there is one
    size_t header_bytes;
    size_t nonce_offset;
    const struct order *order; // if not nullptr, gives the steps that come before these:
    const struct step *steps;  // ends with STAGE_NONE

    double difficulty_factor;
    digest_function *coinbase_hash;
    digest_function *merkle_hash;
    bool merkle_ignores_branch; // a step hashes the running value with itself, as Gostcoin's node does
    bool words_in_header_order; // submit's ntime and nonce, and getwork's data, are not byte-swapped
    bool has_vote;              // 16-bit vote and reward follow the nonce
    bool has_claim;             // notify's third parameter, swapped as prevhash is, follows the merkle root
    bool bare_getwork;          // getwork's data is the header as it is: neither padded nor byte-swapped

    const char *known_answer; // hex of the hash of the header 00 01 02 ...; nullptr outside the table
};

extern const struct algorithm ALGORITHMS[];
extern const size_t ALGORITHM_COUNT;

// Finds a row by name or alias, in either case. Returns nullptr if there is none.
const struct algorithm *algorithm_find(const char *name);

// Takes what -a takes: a name, an alias, `scrypt:N`, or `chain:` and a comma-separated list of primitives
// with the options `factor=NUMBER` and `coinbase=HASH`. The same text gives the same pointer, which lasts
// as long as the process. Any thread may call it.
const struct algorithm *algorithm_open(const char *text, struct error *error);

// Fills HEADER_MAX_BYTES with a header on which every order rule runs each of its functions once.
void benchmark_header(uint8_t *header);

// Whether the two headers go through the same steps.
bool algorithm_same_order(const struct algorithm *algorithm, const uint8_t *header, const uint8_t *other);

// For each hash in flight; 0 unless the algorithm needs more memory than a stack or a GPU block has.
size_t algorithm_scratch_bytes(const struct algorithm *algorithm);

// The scalar reference. The hash is a little-endian number, as targets are. It fails only when there is no
// memory for the scratch, and then gives the greatest hash.
bool algorithm_hash(const struct algorithm *algorithm, uint8_t hash[HASH_BYTES], const uint8_t *header);
