#include "work/stratum_job.h"

#include "algo/bytes.h"

// The parameters of mining.notify. A claim root, where there is one, comes in after the parent.
enum { ID, PARENT, COINBASE_START, COINBASE_END, BRANCHES, VERSION, BITS, TIME, CLEAN, REWARD, VOTE_MAX };

bool extranonce_decode(struct extranonce *extranonce, json_t *first, json_t *second_bytes)
{
    double size = number_in(second_bytes);
    struct extranonce decoded = {.first_bytes = json_string_length(first) / 2};
    if (!(size >= 0 && size <= EXTRANONCE_MAX_BYTES) || decoded.first_bytes > EXTRANONCE_MAX_BYTES ||
        !hex_decode(decoded.first, decoded.first_bytes, json_string_value(first)))
        return false;
    decoded.second_bytes = (size_t)size;
    *extranonce = decoded;
    return true;
}

static json_t *field(const struct algorithm *algorithm, json_t *parameters, size_t index)
{
    return json_array_get(parameters, index + (index > PARENT && algorithm->has_claim));
}

static const char *text_field(const struct job *job, json_t *parameters, size_t index)
{
    return json_string_value(field(job->algorithm, parameters, index));
}

bool notify_is_clean(const struct algorithm *algorithm, json_t *parameters)
{
    json_t *clean = field(algorithm, parameters, CLEAN);
    return json_is_true(clean) || json_integer_value(clean) != 0;
}

static bool decode_swapped_hash(uint8_t *hash, json_t *hex)
{
    if (!hex_decode(hash, HASH_BYTES, json_string_value(hex)))
        return false;
    reverse_each_word(hash, HASH_BYTES);
    return true;
}

static bool decode_header(struct job *job, json_t *parameters, struct error *error)
{
    const struct algorithm *algorithm = job->algorithm;
    uint8_t *header = job->header;
    if (!decode_swapped_hash(header + HEADER_PARENT, json_array_get(parameters, PARENT)))
        return failure(error, "the previous hash is not 64 hex digits");
    if (algorithm->has_claim &&
        !decode_swapped_hash(header + HEADER_CLAIM, json_array_get(parameters, PARENT + 1)))
        return failure(error, "the claim root is not 64 hex digits");
    return (hex_decode_reversed(header + HEADER_VERSION, 4, text_field(job, parameters, VERSION)) &&
            hex_decode_reversed(header + bits_offset(algorithm), 4, text_field(job, parameters, BITS)) &&
            hex_decode_reversed(header + time_offset(algorithm), 4, text_field(job, parameters, TIME))) ||
           failure(error, "the version, bits and time are not 8 hex digits each");
}

static bool decode_vote(struct job *job, const struct pool *pool, json_t *parameters, struct error *error)
{
    uint8_t most[2];
    if (!hex_decode_reversed(job->header + vote_offset(job->algorithm) + 2, 2,
                             text_field(job, parameters, REWARD)))
        return failure(error, "the block reward is not 4 hex digits");
    bool has_limit = hex_decode_reversed(most, 2, text_field(job, parameters, VOTE_MAX));
    job_set_vote(job, (unsigned)pool->vote, has_limit ? (unsigned)number_load(most, 2) : VOTE_DEFAULT_MAX);
    return true;
}

// The script of a coinbase's one input starts with the height. It is only shown, so a miss does no harm.
static uint64_t height_in(const struct bytes *coinbase)
{
    enum { SCRIPT = 42, WIDEST = 4 };
    if (coinbase->length <= SCRIPT || coinbase->data[SCRIPT] > WIDEST ||
        coinbase->length <= (size_t)SCRIPT + coinbase->data[SCRIPT])
        return 0;
    return number_load(coinbase->data + SCRIPT + 1, coinbase->data[SCRIPT]);
}

static bool decode_coinbase(struct job *job, const struct extranonce *extranonce, json_t *parameters,
                            struct error *error)
{
    bool is_hex = bytes_add_hex(&job->coinbase, text_field(job, parameters, COINBASE_START));
    job->height = height_in(&job->coinbase);
    bytes_add(&job->coinbase, extranonce->first, extranonce->first_bytes);
    job->extranonce_offset = job->coinbase.length;
    job->extranonce_bytes = extranonce->second_bytes;
    bytes_extend(&job->coinbase, job->extranonce_bytes);
    return (is_hex && bytes_add_hex(&job->coinbase, text_field(job, parameters, COINBASE_END)) &&
            job->coinbase.length > 0) ||
           failure(error, "the coinbase is not hex");
}

static bool decode_branches(struct job *job, json_t *branches, struct error *error)
{
    bool is_good = json_is_array(branches);
    for (size_t i = 0; is_good && i < json_array_size(branches); i++)
        is_good = hex_decode(bytes_extend(&job->branches, HASH_BYTES), HASH_BYTES,
                             json_string_value(json_array_get(branches, i)));
    return is_good || failure(error, "the merkle branches are not a list of 64 hex digits each");
}

struct job *notify_decode(const struct pool *pool, const struct extranonce *extranonce, json_t *parameters,
                          struct error *error)
{
    struct job *job = job_new(pool->algorithm);
    const char *id = text_field(job, parameters, ID);
    bytes_add_text(&job->id, id ? id : "");
    if ((id || failure(error, "its id is not text")) && decode_header(job, parameters, error) &&
        decode_coinbase(job, extranonce, parameters, error) &&
        decode_branches(job, field(job->algorithm, parameters, BRANCHES), error) &&
        (!job->algorithm->has_vote || decode_vote(job, pool, parameters, error)))
        return job;
    job_release(job);
    return nullptr;
}

static json_t *encode_word(const struct share *share, size_t offset)
{
    char hex[9];
    return json_string(share->job->algorithm->words_in_header_order
                           ? hex_encode(hex, share->header + offset, 4)
                           : hex_encode_reversed(hex, share->header + offset, 4));
}

json_t *submit_encode(const struct pool *pool, const struct share *share, uint32_t version_mask)
{
    const struct job *job = share->job;
    const struct algorithm *algorithm = job->algorithm;
    char hex[2 * EXTRANONCE_MAX_BYTES + 1];
    json_t *parameters =
        json_pack("[sssoo]", pool->user, job->id.data, share_extranonce(hex, share),
                  encode_word(share, time_offset(algorithm)), encode_word(share, algorithm->nonce_offset));
    if (algorithm->has_vote)
        json_array_append_new(
            parameters, json_string(hex_encode_reversed(hex, share->header + vote_offset(algorithm), 2)));
    else if (version_mask)
        json_array_append_new(parameters,
                              json_sprintf("%08x", load_le32(share->header + HEADER_VERSION) & version_mask));
    return parameters;
}
