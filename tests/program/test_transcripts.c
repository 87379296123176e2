// Replays a real pool's side of recorded conversations, and rebuilds the shares that it accepted.
#include "algo/bytes.h"
#include "algo/target.h"
#include "testing.h"
#include "work/stratum.h"

#include <stdlib.h>
#include <string.h>

struct replay {
    struct source source;
    struct stratum stratum;
    json_t *shares; // as the pool saw them
    size_t rebuilt;
};

static void assert_same_json(json_t *ours, json_t *recorded)
{
    char *our_text = json_dumps(ours, JSON_COMPACT), *recorded_text = json_dumps(recorded, JSON_COMPACT);
    assert_non_null(our_text);
    assert_string_equal(our_text, recorded_text);
    free(our_text);
    free(recorded_text);
}

static void rebuild_share(struct replay *replay, json_t *recorded)
{
    struct job *job = replay->source.job;
    const char *header_hex, *hash_hex;
    uint8_t extranonce[4], nonce[4], header[HEADER_MAX_BYTES];
    char hex[2 * HEADER_MAX_BYTES + 1];
    assert_non_null(job);
    assert_false(json_unpack(json_array_get(replay->shares, replay->rebuilt++), "{ss ss}", "header",
                             &header_hex, "pow_hash", &hash_hex));
    assert_true(hex_decode(extranonce, 4, json_string_value(json_array_get(recorded, 2))));
    assert_true(hex_decode_reversed(nonce, 4, json_string_value(json_array_get(recorded, 4))));

    job_header(job, load_le32(extranonce), header);
    struct share *share = share_new(job, load_le32(extranonce), header, load_le32(nonce));
    assert_true(algorithm_hash(job->algorithm, share->hash, share->header));
    assert_string_equal(hex_encode(hex, share->header, job->algorithm->header_bytes), header_hex);
    assert_string_equal(hex_encode_reversed(hex, share->hash, HASH_BYTES), hash_hex);
    assert_true(hash_meets_target(share->hash, job->target));

    struct bytes *output = &replay->stratum.output;
    bytes_drop_front(output, output->length);
    stratum_submit(&replay->stratum, share, 0);
    json_t *sent = json_loads((const char *)output->data, 0, nullptr);
    assert_same_json(json_object_get(sent, "params"), recorded);
    json_decref(sent);
}

static void replay_line(struct replay *replay, json_t *line)
{
    json_t *message = json_object_get(line, "message");
    const char *method = json_string_value(json_object_get(message, "method"));
    if (strcmp(json_string_value(json_object_get(line, "from")), "pool") == 0) {
        char *text = json_dumps(message, JSON_COMPACT);
        stratum_receive(&replay->stratum, text, strlen(text), 0);
        stratum_receive(&replay->stratum, "\n", 1, 0);
        free(text);
    } else if (strcmp(method, "mining.submit") == 0) {
        rebuild_share(replay, json_object_get(message, "params"));
    }
}

static void replay_transcript(const char *name, const struct algorithm *algorithm, json_t *expected)
{
    const struct pool pool = {
        .algorithm = algorithm, .user = "worker.1", .difficulty_divisor = 1, .difficulty_multiplier = 1};
    struct replay replay = {.source.pool = &pool, .shares = json_object_get(expected, "shares")};
    assert_true(algorithm->difficulty_factor ==
                json_number_value(json_object_get(expected, "difficulty_multiplier")));
    replay.stratum.source = &replay.source;
    stratum_begin(&replay.stratum, &pool.address, 0);
    char *path = text_format(DATA_DIRECTORY "/transcripts/%s.jsonl", name);
    FILE *file = fopen(path, "r");
    if (!file) {
        fail_msg("cannot read %s", path);
        return;
    }
    for (json_t *line; (line = json_loadf(file, JSON_DISABLE_EOF_CHECK, nullptr)); json_decref(line))
        replay_line(&replay, line);
    assert_int_equal(replay.rebuilt, json_array_size(replay.shares));
    stratum_end(&replay.stratum);
    for (struct share *share; (share = share_queue_take(&replay.source.settled, nullptr));)
        share_free(share);
    fclose(file);
    free(path);
}

static void recorded_shares_are_rebuilt(void **)
{
    json_t *all = json_load_file(DATA_DIRECTORY "/transcripts/expected.json", 0, nullptr), *expected;
    const char *name;
    size_t replayed = 0;
    json_object_foreach(all, name, expected)
    {
        const struct algorithm *algorithm =
            algorithm_find(strcmp(name, "quark-vardiff") == 0 ? "quark" : name);
        print_message("%s%s\n", name, algorithm ? "" : ": skipped, as it is not in the table");
        if (algorithm)
            replay_transcript(name, algorithm, expected);
        replayed += algorithm != nullptr;
    }
    assert_true(replayed >= 5);
    json_decref(all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(recorded_shares_are_rebuilt)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
