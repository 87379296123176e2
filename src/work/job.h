// A job is a family of headers and a target, whichever protocol it came by. A share is a solution of one.
#pragma once

#include "algo/algorithm.h"
#include "work/bytes.h"

#include <stdatomic.h>

// Where the fields of a header start. Only a longer header has a claim root.
enum { HEADER_VERSION = 0, HEADER_PARENT = 4, HEADER_ROOT = 36, HEADER_CLAIM = 68 };
constexpr int EXTRANONCE_MAX_BYTES = 100;
constexpr int VOTE_DEFAULT_MAX = 1024;

static inline size_t time_offset(const struct algorithm *algorithm)
{
    return algorithm->nonce_offset - 8;
}

static inline size_t bits_offset(const struct algorithm *algorithm)
{
    return algorithm->nonce_offset - 4;
}

// A vote and a reward, of two bytes each.
static inline size_t vote_offset(const struct algorithm *algorithm)
{
    return algorithm->nonce_offset + 4;
}

// It does not change once it has been handed out, so threads share it without a lock.
struct job {
    atomic_uint references;
    const struct algorithm *algorithm;
    struct source *source; // where its shares go
    uint64_t epoch;        // a source voids its jobs by moving on to a later epoch
    struct bytes id;       // text
    uint64_t height;       // 0 if it is not known

    uint8_t header[HEADER_MAX_BYTES];
    uint8_t target[HASH_BYTES];
    double difficulty; // as its source counts it

    struct bytes coinbase; // empty if the header came with its merkle root
    size_t extranonce_offset, extranonce_bytes;
    struct bytes branches;
    uint32_t version_mask; // the bits that may be rolled

    // What a solved header needs to become a block.
    size_t witness_offset; // where the coinbase's witness belongs; 0 if it has none
    uint64_t transaction_count;
    struct bytes tail; // the other transactions; or, for getwork, what followed the header
};

enum verdict {
    SHARE_ACCEPTED,
    SHARE_REJECTED,
    SHARE_STALE, // it came too late to be worth sending, or is a block that lost the race
    SHARE_UNANSWERED,
    VERDICT_COUNT
};
enum { REASON_BYTES = 160 };

struct share {
    struct share *next;
    struct job *job;
    uint64_t roll;
    uint8_t header[HEADER_MAX_BYTES]; // with the nonce
    uint8_t hash[HASH_BYTES];
    size_t device;
    long long request; // the id that it was sent under
    double sent_at;
    enum verdict verdict;
    char reason[REASON_BYTES]; // empty if it was accepted
};

// First in, first out. All zero is the empty queue.
struct share_queue {
    struct share *first, *last;
    size_t count;
};

struct job *job_new(const struct algorithm *algorithm);
struct job *job_copy(const struct job *job);
struct job *job_retain(struct job *job); // these three take nullptr
void job_release(struct job *job);
void job_replace(struct job **slot, struct job *job); // takes over the reference to `job`

// A job's headers are numbered by a roll, which counts through the extranonce and then the version bits.
// The count stops at 2^32, which is more than any rig can use.
uint64_t job_roll_count(const struct job *job);
struct bytes job_coinbase(const struct job *job, uint64_t roll);
void job_header(const struct job *job, uint64_t roll, uint8_t header[HEADER_MAX_BYTES]);

// Writes the vote, lowered to `most` if need be, since a node refuses a block that asks for more.
void job_set_vote(struct job *job, unsigned vote, unsigned most);

double job_network_difficulty(const struct job *job);
bool job_has_same_parent(const struct job *job, const struct job *other); // false if `other` is nullptr

// `parent` may be either child.
void merkle_join(const struct algorithm *algorithm, uint8_t *parent, const uint8_t *left,
                 const uint8_t *right);

struct share *share_new(struct job *job, uint64_t roll, const uint8_t *header, uint32_t nonce);
bool share_is_block(const struct share *share);
char *share_extranonce(char hex[2 * EXTRANONCE_MAX_BYTES + 1], const struct share *share);
void share_free(struct share *share);
void share_queue_add(struct share_queue *queue, struct share *share);
// Removes the share that follows `previous`, or the first if that is nullptr. Returns nullptr if there is
// none.
struct share *share_queue_take(struct share_queue *queue, struct share *previous);
