#include "work/getwork.h"

#include "algo/target.h"

#include <string.h>

static void swap_words_if_due(const struct algorithm *algorithm, struct bytes *data)
{
    if (!algorithm->words_in_header_order && !algorithm->bare_getwork)
        reverse_each_word(data->data, data->length);
}

// Heavycoin's node sends the limit in two little-endian bytes, with whatever follows them in its memory.
static unsigned vote_limit(json_t *work)
{
    struct bytes limit = {};
    bool is_given = bytes_add_hex(&limit, text_of(work, "maxvote")) && limit.length >= 2;
    unsigned most = is_given ? (unsigned)number_load(limit.data, 2) : VOTE_DEFAULT_MAX;
    bytes_free(&limit);
    return most;
}

struct job *getwork_decode(const struct pool *pool, json_t *work, struct error *error)
{
    const struct algorithm *algorithm = pool->algorithm;
    struct job *job = job_new(algorithm);
    if (!bytes_add_hex(&job->tail, text_of(work, "data")) || job->tail.length < algorithm->header_bytes ||
        job->tail.length % 4 != 0 || !hex_decode(job->target, HASH_BYTES, text_of(work, "target"))) {
        failure(error, "it lacks a header of %zu bytes or a target, in hex", algorithm->header_bytes);
        job_release(job);
        return nullptr;
    }
    swap_words_if_due(algorithm, &job->tail);
    memcpy(job->header, job->tail.data, algorithm->header_bytes);
    bytes_drop_front(&job->tail, algorithm->header_bytes);
    if (algorithm->has_vote)
        job_set_vote(job, (unsigned)pool->vote, vote_limit(work));
    job->difficulty = target_difficulty(job->target, 1);
    return job;
}

json_t *getwork_submission(const struct share *share)
{
    const struct job *job = share->job;
    struct bytes data = {};
    bytes_add(&data, share->header, job->algorithm->header_bytes);
    bytes_add(&data, job->tail.data, job->tail.length);
    swap_words_if_due(job->algorithm, &data);
    json_t *parameters = json_pack("[o]", json_hex(data.data, data.length));
    bytes_free(&data);
    return parameters;
}
