#include "work/job.h"

#include "algo/bytes.h"
#include "algo/target.h"
#include "hashlode.h"

#include <stdlib.h>
#include <string.h>

struct job *job_new(const struct algorithm *algorithm)
{
    struct job *job = allocate(sizeof *job);
    job->references = 1;
    job->algorithm = algorithm;
    bytes_add_text(&job->id, "");
    return job;
}

struct job *job_copy(const struct job *job)
{
    // Other threads may be changing the count of references, so the copy starts after it.
    size_t start = offsetof(struct job, algorithm);
    struct job *copy = allocate(sizeof *copy);
    memcpy((char *)copy + start, (const char *)job + start, sizeof *job - start);
    copy->references = 1;
    copy->id = bytes_copy(&job->id);
    copy->coinbase = bytes_copy(&job->coinbase);
    copy->branches = bytes_copy(&job->branches);
    copy->tail = bytes_copy(&job->tail);
    return copy;
}

struct job *job_retain(struct job *job)
{
    if (job)
        job->references++;
    return job;
}

void job_release(struct job *job)
{
    if (!job || --job->references > 0)
        return;
    bytes_free(&job->id);
    bytes_free(&job->coinbase);
    bytes_free(&job->branches);
    bytes_free(&job->tail);
    free(job);
}

void job_replace(struct job **slot, struct job *job)
{
    job_release(*slot);
    *slot = job;
}

uint64_t job_roll_count(const struct job *job)
{
    size_t bits = 8 * job->extranonce_bytes + (size_t)__builtin_popcount(job->version_mask);
    return UINT64_C(1) << (bits < 32 ? bits : 32);
}

struct bytes job_coinbase(const struct job *job, uint64_t roll)
{
    struct bytes coinbase = bytes_copy(&job->coinbase);
    number_store(coinbase.data + job->extranonce_offset, roll, job->extranonce_bytes);
    return coinbase;
}

// Spreads what the extranonce had no room for over the bits of the mask.
static uint32_t rolled_version_bits(const struct job *job, uint64_t roll)
{
    uint64_t rest = job->extranonce_bytes < 4 ? roll >> 8 * job->extranonce_bytes : 0;
    uint32_t bits = 0;
    for (uint32_t mask = job->version_mask; mask; mask &= mask - 1, rest >>= 1)
        bits |= rest & 1 ? mask & -mask : 0;
    return bits;
}

void merkle_join(const struct algorithm *algorithm, uint8_t *parent, const uint8_t *left,
                 const uint8_t *right)
{
    uint8_t pair[2 * HASH_BYTES];
    memcpy(pair, left, HASH_BYTES);
    memcpy(pair + HASH_BYTES, algorithm->merkle_ignores_branch ? left : right, HASH_BYTES);
    must(algorithm->merkle_hash(parent, pair, sizeof pair));
}

void job_header(const struct job *job, uint64_t roll, uint8_t header[HEADER_MAX_BYTES])
{
    memcpy(header, job->header, HEADER_MAX_BYTES);
    uint64_t version = number_load(header + HEADER_VERSION, 4) ^ rolled_version_bits(job, roll);
    number_store(header + HEADER_VERSION, version, 4);
    if (job->coinbase.length == 0)
        return;

    uint8_t *root = header + HEADER_ROOT;
    struct bytes coinbase = job_coinbase(job, roll);
    must(job->algorithm->coinbase_hash(root, coinbase.data, coinbase.length));
    bytes_free(&coinbase);
    for (size_t at = 0; at < job->branches.length; at += HASH_BYTES)
        merkle_join(job->algorithm, root, root, job->branches.data + at);
}

void job_set_vote(struct job *job, unsigned vote, unsigned most)
{
    number_store(job->header + vote_offset(job->algorithm), vote < most ? vote : most, 2);
}

static void block_target(const struct job *job, uint8_t target[HASH_BYTES])
{
    target_from_bits(target, load_le32(job->header + bits_offset(job->algorithm)));
}

double job_network_difficulty(const struct job *job)
{
    uint8_t target[HASH_BYTES];
    block_target(job, target);
    return target_difficulty(target, 1);
}

bool job_has_same_parent(const struct job *job, const struct job *other)
{
    return other && memcmp(job->header + HEADER_PARENT, other->header + HEADER_PARENT, HASH_BYTES) == 0;
}

bool share_is_block(const struct share *share)
{
    uint8_t target[HASH_BYTES];
    block_target(share->job, target);
    return hashlode_meets_target(share->hash, target);
}

char *share_extranonce(char hex[2 * EXTRANONCE_MAX_BYTES + 1], const struct share *share)
{
    uint8_t extranonce[EXTRANONCE_MAX_BYTES];
    number_store(extranonce, share->roll, share->job->extranonce_bytes);
    return hex_encode(hex, extranonce, share->job->extranonce_bytes);
}

struct share *share_new(struct job *job, uint64_t roll, const uint8_t *header, uint32_t nonce)
{
    struct share *share = allocate(sizeof *share);
    share->job = job_retain(job);
    share->roll = roll;
    memcpy(share->header, header, job->algorithm->header_bytes);
    number_store(share->header + job->algorithm->nonce_offset, nonce, 4);
    return share;
}

void share_free(struct share *share)
{
    job_release(share->job);
    free(share);
}

void share_queue_add(struct share_queue *queue, struct share *share)
{
    share->next = nullptr;
    *(queue->last ? &queue->last->next : &queue->first) = share;
    queue->last = share;
    queue->count++;
}

struct share *share_queue_take(struct share_queue *queue, struct share *previous)
{
    struct share **link = previous ? &previous->next : &queue->first;
    struct share *share = *link;
    if (!share)
        return nullptr;
    *link = share->next;
    if (!share->next)
        queue->last = previous;
    queue->count--;
    return share;
}
