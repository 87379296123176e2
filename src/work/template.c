#include "work/template.h"

#include "algo/target.h"

#include <string.h>

// Litecoin refuses a request without "mweb", and other nodes pass over a rule that they do not know.
json_t *template_request(json_t *long_poll_id)
{
    return json_pack("[{s[ss] s[sss] sO*}]", "rules", "segwit", "mweb", "capabilities", "coinbasevalue",
                     "longpoll", "workid", "longpollid", long_poll_id);
}

// A rule marked with ! changes how a block is built.
static bool check_rules(const struct pool *pool, json_t *rules, struct error *error)
{
    static const char *const KNOWN[] = {"!segwit", "!mweb", "!csv", "!taproot"};
    for (size_t i = 0; i < json_array_size(rules); i++) {
        const char *rule = json_string_value(json_array_get(rules, i));
        bool can_follow = !rule || *rule != '!';
        for (size_t k = 0; !can_follow && k < sizeof KNOWN / sizeof *KNOWN; k++)
            can_follow = strcmp(rule, KNOWN[k]) == 0;
        if (!can_follow)
            return failure(error, "it demands the rule %s, which hashlode does not know",
                           pool_quote(pool, json_array_get(rules, i)).text);
    }
    return true;
}

static bool decode_header(struct job *job, json_t *template, struct error *error)
{
    const struct algorithm *algorithm = job->algorithm;
    const char *parent, *bits, *target = nullptr, *claim = nullptr;
    json_int_t version, time, height;
    json_error_t fault;
    if (json_unpack_ex(template, &fault, 0, "{sI sI sI ss ss s?s s?s}", "version", &version, "curtime", &time,
                       "height", &height, "previousblockhash", &parent, "bits", &bits, "target", &target,
                       "claimtrie", &claim) != 0)
        return failure(error, "%s", fault.text);
    if (height < 0 || height > INT32_MAX)
        return failure(error, "its height is out of range");
    job->height = (uint64_t)height;
    number_store(job->header + HEADER_VERSION, (uint64_t)version, 4);
    number_store(job->header + time_offset(algorithm), (uint64_t)time, 4);
    if (!hex_decode_reversed(job->header + HEADER_PARENT, HASH_BYTES, parent) ||
        !hex_decode_reversed(job->header + bits_offset(algorithm), 4, bits))
        return failure(error, "previousblockhash or bits is not hex of the right length");
    if (algorithm->has_claim && !hex_decode_reversed(job->header + HEADER_CLAIM, HASH_BYTES, claim))
        return failure(error, "it has no claimtrie, which %s needs", algorithm->name);
    target_from_bits(job->target, (uint32_t)number_load(job->header + bits_offset(algorithm), 4));
    if (target && !hex_decode_reversed(job->target, HASH_BYTES, target))
        return failure(error, "its target is not 64 hex digits");
    job->difficulty = target_difficulty(job->target, 1);
    return true;
}

// Both lists of leaves start with a zero in the coinbase's place.
struct leaves {
    struct bytes ids, witness_ids;
};

// Nodes from before segwit give only "hash".
static bool decode_transactions(struct job *job, struct leaves *leaves, json_t *transactions,
                                struct error *error)
{
    if (!json_is_array(transactions))
        return failure(error, "it has no list of transactions");
    job->transaction_count = 1 + json_array_size(transactions);
    for (size_t i = 0; i < json_array_size(transactions); i++) {
        const char *data = nullptr, *id = nullptr, *hash = nullptr;
        if (json_unpack(json_array_get(transactions, i), "{ss s?s s?s}", "data", &data, "txid", &id, "hash",
                        &hash) != 0 ||
            !bytes_add_hex(&job->tail, data) ||
            !hex_decode_reversed(bytes_extend(&leaves->ids, HASH_BYTES), HASH_BYTES, id ? id : hash) ||
            !hex_decode_reversed(bytes_extend(&leaves->witness_ids, HASH_BYTES), HASH_BYTES,
                                 hash ? hash : id))
            return failure(error, "transaction %zu lacks its data or its id, in hex", i + 1);
    }
    return true;
}

// Folds the tree in place, so that its root ends up first, and notes the first leaf's sibling at each level.
static void fold_tree(const struct algorithm *algorithm, struct bytes *leaves, struct bytes *branches)
{
    uint8_t (*nodes)[HASH_BYTES] = (uint8_t (*)[HASH_BYTES])leaves->data;
    for (size_t count = leaves->length / HASH_BYTES; count > 1; count = (count + 1) / 2) {
        if (branches)
            bytes_add(branches, nodes[1], HASH_BYTES);
        for (size_t i = 0; i < count; i += 2)
            merkle_join(algorithm, nodes[i / 2], nodes[i], nodes[i + 1 < count ? i + 1 : i]);
    }
}

// Some nodes offer a commitment before segwit is active, and would refuse the witness that comes with it.
static bool is_segwit_active(json_t *rules)
{
    for (size_t i = 0; i < json_array_size(rules); i++) {
        const char *rule = json_string_value(json_array_get(rules, i));
        if (rule && strcmp(rule + (*rule == '!'), "segwit") == 0)
            return true;
    }
    return !rules;
}

static bool decode_commitment(struct bytes *script, const struct job *job, struct leaves *leaves,
                              json_t *template, struct error *error)
{
    const char *given = text_of(template, "default_witness_commitment");
    if (given && is_segwit_active(json_object_get(template, "rules")))
        return bytes_add_hex(script, given) || failure(error, "default_witness_commitment is not hex");
    if (memcmp(leaves->ids.data, leaves->witness_ids.data, leaves->ids.length) == 0)
        return true; // no transaction has a witness
    uint8_t root_and_witness[2 * HASH_BYTES] = {};
    fold_tree(job->algorithm, &leaves->witness_ids, nullptr);
    memcpy(root_and_witness, leaves->witness_ids.data, HASH_BYTES);
    bytes_add_hex(script, "6a24aa21a9ed");
    must(digest_sha256d(bytes_extend(script, HASH_BYTES), root_and_witness, sizeof root_and_witness));
    return true;
}

static bool decode_extension_block(struct job *job, json_t *template, struct error *error)
{
    const char *mweb = text_of(template, "mweb");
    if (!mweb)
        return true;
    bytes_add_number(&job->tail, 1, 1);
    return bytes_add_hex(&job->tail, mweb) || failure(error, "its mweb is not hex");
}

struct job *template_decode(const struct pool *pool, const struct payout *payout, json_t *template,
                            struct error *error)
{
    struct job *job = job_new(pool->algorithm);
    struct leaves leaves = {};
    struct bytes commitment = {};
    bytes_extend(&leaves.ids, HASH_BYTES);
    bytes_extend(&leaves.witness_ids, HASH_BYTES);
    const char *work_id = text_of(template, "workid");
    bytes_add_text(&job->id, work_id ? work_id : "");
    if (check_rules(pool, json_object_get(template, "rules"), error) && decode_header(job, template, error) &&
        decode_transactions(job, &leaves, json_object_get(template, "transactions"), error) &&
        decode_extension_block(job, template, error) &&
        decode_commitment(&commitment, job, &leaves, template, error) &&
        coinbase_build(job, payout, template, &commitment, error))
        fold_tree(job->algorithm, &leaves.ids, &job->branches);
    else
        job_replace(&job, nullptr);
    bytes_free(&leaves.ids);
    bytes_free(&leaves.witness_ids);
    bytes_free(&commitment);
    return job;
}

// With a witness, a marker follows the version, and one item of 32 zeros comes before the lock time.
static void add_coinbase(struct bytes *block, const struct share *share)
{
    struct bytes coinbase = job_coinbase(share->job, share->roll);
    size_t witness_offset = share->job->witness_offset;
    if (witness_offset > 0) {
        bytes_add(block, coinbase.data, 4);
        bytes_add_hex(block, "0001");
        bytes_add(block, coinbase.data + 4, witness_offset - 4);
        bytes_add_hex(block, "0120");
        bytes_extend(block, HASH_BYTES);
    }
    bytes_add(block, coinbase.data + witness_offset, coinbase.length - witness_offset);
    bytes_free(&coinbase);
}

json_t *template_submission(const struct share *share)
{
    const struct job *job = share->job;
    struct bytes block = {};
    bytes_add(&block, share->header, job->algorithm->header_bytes);
    add_compact_size(&block, job->transaction_count);
    add_coinbase(&block, share);
    bytes_add(&block, job->tail.data, job->tail.length);
    json_t *hex = json_hex(block.data, block.length);
    bytes_free(&block);
    return job->id.length > 0 ? json_pack("[o{ss}]", hex, "workid", job->id.data) : json_pack("[o]", hex);
}
