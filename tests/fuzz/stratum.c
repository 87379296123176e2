// The input is what a pool sends. A share is found after each line that leaves a job.
#include "work/stratum.h"
#include "target.h"

#include <string.h>

static void find_share(struct stratum *stratum, uint32_t nonce, struct bytes *story)
{
    struct job *job = stratum->source->job;
    uint8_t header[HEADER_MAX_BYTES];
    uint64_t roll = nonce % job_roll_count(job);
    job_header(job, roll, header);
    bytes_add(story, header, sizeof header);
    bytes_add(story, job->target, HASH_BYTES);
    stratum_submit(stratum, share_new(job, roll, header, nonce), 0);
}

static void check_output(const struct bytes *output)
{
    for (const char *line = (const char *)output->data, *end; (end = strchr(line, '\n')); line = end + 1) {
        json_t *message = json_loadb(line, (size_t)(end - line), 0, nullptr);
        require(json_object_get(message, "id") != nullptr, "each line sent is a message with an id");
        json_decref(message);
    }
}

// Returns all that came of the conversation.
static struct bytes converse(const struct pool *pool, const char *data, size_t size, size_t piece_max)
{
    struct source source = {.pool = pool};
    struct stratum stratum = {.source = &source};
    struct bytes story = {};
    uint32_t found = 0;
    stratum_begin(&stratum, &pool->address, 0);
    for (size_t at = 0, piece; at < size; at += piece) {
        for (piece = 1; piece < piece_max && at + piece < size && data[at + piece - 1] != '\n';)
            piece++;
        stratum_receive(&stratum, data + at, piece, 0);
        if (source.job && data[at + piece - 1] == '\n')
            find_share(&stratum, found++, &story);
    }
    check_output(&stratum.output);
    require(!stratum.is_redirected ||
                (stratum.redirect.is_tls && strcasecmp(stratum.redirect.host, "localhost") == 0),
            "a redirect keeps the host and TLS");
    bytes_add(&story, stratum.output.data, stratum.output.length);
    stratum_check_time(&stratum, 100);
    stratum_end(&stratum);
    require(source.settled.count == found, "every share gets one verdict");
    for (struct share *share; (share = share_queue_take(&source.settled, nullptr)); share_free(share)) {
        require(!strpbrk(share->reason, "\n\033") && !strstr(share->reason, pool->password),
                "a reason holds neither controls nor the password");
        bytes_print(&story, "%d %s", share->verdict, share->reason);
    }
    return story;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pool pool = {.algorithm = algorithm_find(size % 4 ? "sha256d" : "heavy"),
                        .user = "user",
                        .password = "hunter22",
                        .difficulty_divisor = 1,
                        .difficulty_multiplier = 1,
                        .timeout = 60,
                        .version_rolling = true,
                        .dump_protocol = true};
    require(address_parse(&pool.address, "stratum+ssl://localhost:1", &(struct error){}), "the URL is good");
    struct bytes whole = converse(&pool, (const char *)data, size, SIZE_MAX);
    struct bytes split = converse(&pool, (const char *)data, size, 1 + size % 61);
    require(whole.length == split.length && memcmp(whole.data, split.data, whole.length) == 0,
            "it does not matter how lines are split");
    bytes_free(&whole);
    bytes_free(&split);
    return 0;
}
