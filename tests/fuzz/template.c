// The input is a node's work, which is read both as a template and as getwork.
#include "work/template.h"
#include "target.h"
#include "work/getwork.h"

#include <string.h>

static uint64_t take_number(const uint8_t **at, size_t width)
{
    *at += width;
    return number_load(*at - width, width);
}

static uint64_t take_size(const uint8_t **at)
{
    uint64_t first = take_number(at, 1);
    return first < 0xfd ? first : take_number(at, first == 0xfd ? 2 : 4);
}

static void check_coinbase(const struct job *job, json_t *template)
{
    const uint8_t *at = job->coinbase.data + 41;
    uint64_t script_bytes = take_size(&at), paid = 0;
    require(script_bytes >= 2 && script_bytes <= 100, "the coinbase's script has 2 to 100 bytes");
    at += script_bytes + 4;
    for (uint64_t outputs = take_size(&at); outputs > 0; outputs--) {
        paid += take_number(&at, 8);
        uint64_t length = take_size(&at);
        at += length;
    }
    require(paid == (uint64_t)json_integer_value(json_object_get(template, "coinbasevalue")),
            "the outputs add up to coinbasevalue");
}

// Takes over the job. Returns the length of the submission.
static size_t submit(struct job *job, json_t *(*encode)(const struct share *))
{
    uint8_t header[HEADER_MAX_BYTES];
    job_header(job, 0, header);
    struct share *share = share_new(job, 0, header, 7);
    json_t *parameters = encode(share);
    size_t length = json_string_length(json_array_get(parameters, 0));
    json_decref(parameters);
    share_free(share);
    job_release(job);
    return length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct pool pool = {.algorithm = algorithm_find("sha256d")},
                      heavy = {.algorithm = algorithm_find("heavy")};
    struct payout payout = {.address = "ours", .scripts = json_pack("{ss ss}", "ours", "51", "theirs", "52")};
    struct error error = {};
    json_t *work = json_loadb((const char *)data, size, 0, nullptr);
    json_decref(coinbase_unknown_address(&payout, work));
    struct job *job = template_decode(&pool, &payout, work, &error);
    require(job || *error.text, "a refusal has a reason");
    if (job) {
        check_coinbase(job, work);
        size_t least = 2 * (80 + job->coinbase.length + job->tail.length);
        require(submit(job, template_submission) > least, "a block holds all its parts");
    }
    job = getwork_decode(size % 2 ? &pool : &heavy, work, &error);
    require(!job || submit(job, getwork_submission) == json_string_length(json_object_get(work, "data")),
            "getwork's data returns at its own length");
    json_decref(work);
    json_decref(payout.scripts);
    return 0;
}
