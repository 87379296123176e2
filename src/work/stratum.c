// The miner's side of the conversation: logging in, sending shares, reading the answers and keeping time.
#include "work/stratum.h"

#include "algo/bytes.h"
#include "algo/target.h"
#include "hashlode.h"
#include "work/log.h"

#include <float.h>
#include <math.h>
#include <string.h>

constexpr int ANSWER_SECONDS = 30;
constexpr int HANG_UP_SECONDS = 2;
constexpr int TIMEOUTS_WITHOUT_PROGRESS = 4;
constexpr int COMPLAINTS_MAX = 5;

void stratum_send(struct stratum *stratum, json_t *message)
{
    pool_dump(stratum->source->pool, ">", message);
    bytes_add_json(&stratum->output, message, DBL_DIG);
    if (stratum->output.length > 2 * (size_t)STRATUM_LINE_MAX_BYTES)
        source_fail(stratum->source, SOURCE_LOST, "it does not read what it is sent");
}

static void request(struct stratum *stratum, long long id, const char *method, json_t *parameters)
{
    stratum_send(stratum, json_pack("{sI ss so}", "id", id, "method", method, "params", parameters));
}

// A pool that talks nonsense must not fill the disk with it.
void stratum_complain(struct stratum *stratum, const char *what, const char *why)
{
    log_line(stratum->complaints++ < COMPLAINTS_MAX ? LOG_FAULT : LOG_DEBUG, "%s: ignoring %s: %s",
             pool_label(stratum->source->pool), what, why);
}

void stratum_begin(struct stratum *stratum, const struct address *address, double now)
{
    const struct pool *pool = stratum->source->pool;
    stratum->address = address;
    stratum->began_at = stratum->heard_at = stratum->progress_at = now;
    stratum->next_request = REQUEST_FIRST_SHARE;
    stratum->first_epoch = stratum->source->epoch;
    stratum->difficulty = 1;
    target_from_difficulty(stratum->target, 1, pool_difficulty_factor(pool));
    if (pool->version_rolling && !pool->algorithm->has_vote)
        request(stratum, REQUEST_CONFIGURE, "mining.configure",
                json_pack("[[s]{so si}]", "version-rolling", "version-rolling.mask",
                          json_sprintf("%08x", VERSION_MASK_WANTED), "version-rolling.min-bit-count", 2));
    request(stratum, REQUEST_SUBSCRIBE, "mining.subscribe", json_pack("[s]", USER_AGENT));
}

void stratum_end(struct stratum *stratum)
{
    struct source *source = stratum->source;
    for (struct share *share; (share = share_queue_take(&source->unsettled, nullptr));)
        source_settle(source, share, SHARE_UNANSWERED, "the connection ended before the answer");
    job_replace(&source->job, nullptr);
    source->oldest_wanted = ++source->epoch;
    json_decref(stratum->early_notify);
    job_release(stratum->early_job);
    bytes_free(&stratum->input);
    bytes_free(&stratum->output);
    *stratum = (struct stratum){.source = source, .habits = stratum->habits};
}

static bool says_yes(json_t *answer)
{
    json_t *result = json_object_get(answer, "result"), *error = json_object_get(answer, "error");
    bool has_error = error && !json_is_null(error) && !json_is_false(error);
    return json_is_true(result) || (json_is_object(result) && !has_error);
}

static struct quote reason_of(const struct stratum *stratum, json_t *answer)
{
    json_t *reason = json_object_get(answer, "reject-reason");
    return pool_quote(stratum->source->pool,
                      json_is_string(reason) ? reason : json_object_get(answer, "error"));
}

static void take_subscription(struct stratum *stratum, json_t *answer)
{
    const struct pool *pool = stratum->source->pool;
    json_t *result = json_object_get(answer, "result");
    if (!json_is_array(result)) {
        source_fail(stratum->source, SOURCE_LOST, "it refused the subscription: %s",
                    reason_of(stratum, answer).text);
    } else if (!extranonce_decode(&stratum->extranonce, json_array_get(result, 1),
                                  json_array_get(result, 2))) {
        source_fail(stratum->source, SOURCE_LOST,
                    "its subscription lacks an extranonce in hex and a size, of at most %d bytes each",
                    EXTRANONCE_MAX_BYTES);
    } else {
        stratum->is_subscribed = true;
        request(stratum, REQUEST_AUTHORIZE, "mining.authorize",
                json_pack("[ss]", pool->user, pool->password ? pool->password : ""));
        if (stratum->early_notify)
            stratum_take_job(stratum, stratum->early_notify);
    }
}

static void take_authorization(struct stratum *stratum, json_t *answer, double now)
{
    struct source *source = stratum->source;
    if (!says_yes(answer)) {
        source_fail(source, SOURCE_LOST, "it refused the login of %.128s (check -u and -p): %s",
                    source->pool->user, reason_of(stratum, answer).text);
        return;
    }
    stratum->is_authorized = true;
    stratum->answered_at = now;
    stratum->awaits_extranonce_answer =
        !source->pool->no_extranonce && !stratum->habits.hangs_up_on_extranonce;
    // It may have been chance, so the next connection asks again.
    stratum->habits.hangs_up_on_extranonce = false;
    if (stratum->awaits_extranonce_answer)
        request(stratum, REQUEST_EXTRANONCE, "mining.extranonce.subscribe", json_array());
    if (source->pool->suggested_difficulty > 0) {
        double wish = source->pool->suggested_difficulty; // some pools read only an integer
        request(stratum, REQUEST_SUGGEST, "mining.suggest_difficulty",
                wish == floor(wish) ? json_pack("[I]", (json_int_t)wish) : json_pack("[f]", wish));
    }
    if (stratum->early_job)
        source_offer(source, job_copy(stratum->early_job));
    job_replace(&stratum->early_job, nullptr);
}

static void take_configuration(struct stratum *stratum, json_t *answer)
{
    json_t *result = json_object_get(answer, "result");
    stratum->rolls_version =
        stratum->source->pool->version_rolling && json_is_true(json_object_get(result, "version-rolling"));
    stratum_set_version_mask(stratum, json_object_get(result, "version-rolling.mask"));
}

static void take_verdict(struct stratum *stratum, json_t *answer, double id, double now)
{
    struct source *source = stratum->source;
    struct share *previous = nullptr, *share = source->unsettled.first;
    for (; share && (double)share->request != id; share = share->next)
        previous = share;
    if (!share)
        return;
    share_queue_take(&source->unsettled, previous);
    stratum->answered_at = now;
    source->latency = now - share->sent_at;
    if (says_yes(answer)) {
        stratum->progress_at = now;
        source_settle(source, share, SHARE_ACCEPTED, "");
        return;
    }
    struct quote reason = reason_of(stratum, answer);
    if (!hashlode_meets_target(share->hash, stratum->target) && reason_is_low_difficulty(reason.text)) {
        stratum->habits.raises_at_once = true;
        stratum_apply_raise(stratum);
    }
    source_settle(source, share, SHARE_REJECTED, reason.text);
}

static void handle_answer(struct stratum *stratum, json_t *answer, double now)
{
    double id = number_in(json_object_get(answer, "id"));
    if (id == REQUEST_SUBSCRIBE && !stratum->is_subscribed) {
        stratum->source->latency = now - stratum->began_at;
        take_subscription(stratum, answer);
    } else if (id == REQUEST_AUTHORIZE && stratum->is_subscribed && !stratum->is_authorized) {
        take_authorization(stratum, answer, now);
    } else if (id == REQUEST_EXTRANONCE) {
        stratum->awaits_extranonce_answer = false;
    } else if (id == REQUEST_CONFIGURE) {
        take_configuration(stratum, answer);
    } else {
        take_verdict(stratum, answer, id, now);
    }
}

static void handle_line(struct stratum *stratum, const char *line, size_t length, double now)
{
    if (strspn(line, " \t\r") == length)
        return;
    json_t *message = json_loadb(line, length, 0, nullptr);
    if (json_is_object(message)) {
        stratum->heard_at = now;
        pool_dump(stratum->source->pool, "<", message);
        if (json_is_string(json_object_get(message, "method")))
            stratum_handle_call(stratum, message);
        else
            handle_answer(stratum, message, now);
    } else if (strncmp(line, "HTTP/", 5) == 0 && !stratum->is_subscribed) {
        source_fail(stratum->source, SOURCE_LOST, "it speaks HTTP: for a node, use an http:// URL");
    } else {
        stratum_complain(stratum, "a line", "it is not a JSON object");
    }
    json_decref(message);
}

void stratum_receive(struct stratum *stratum, const char *data, size_t length, double now)
{
    struct bytes *line = &stratum->input;
    while (length > 0 && stratum->source->fault == SOURCE_SOUND) {
        const char *end = memchr(data, '\n', length);
        size_t piece = end ? (size_t)(end - data) : length;
        if (line->length + piece > STRATUM_LINE_MAX_BYTES) {
            source_fail(stratum->source, SOURCE_LOST, "it sent a line longer than 4 MiB, the limit");
            return;
        }
        bytes_add(line, data, piece);
        if (!end)
            return;
        handle_line(stratum, (const char *)line->data, line->length, now);
        bytes_drop_front(line, line->length);
        data += piece + 1;
        length -= piece + 1;
    }
}

static void expire_shares(struct stratum *stratum, double now, double patience)
{
    struct source *source = stratum->source;
    while (source->unsettled.first && now - source->unsettled.first->sent_at > patience) {
        struct share *share = share_queue_take(&source->unsettled, nullptr);
        if (stratum->answered_at <= share->sent_at)
            source_fail(source, SOURCE_USELESS, "it answered no share for %g s", patience);
        source_settle(source, share, SHARE_UNANSWERED, "no answer in time");
    }
}

void stratum_check_time(struct stratum *stratum, double now)
{
    struct source *source = stratum->source;
    double timeout = source->pool->timeout, patience = fmin(timeout, ANSWER_SECONDS);
    if (!stratum->is_authorized && now - stratum->began_at > patience)
        source_fail(source, SOURCE_LOST, "it did not answer the login within %g s", patience);
    if (now - stratum->heard_at > timeout)
        source_fail(source, SOURCE_LOST, "it was silent for %g s", timeout);
    if (!source->job && now - stratum->began_at > timeout)
        source_fail(source, SOURCE_LOST, "it gave no usable job within %g s", timeout);
    if (now - stratum->progress_at > TIMEOUTS_WITHOUT_PROGRESS * timeout)
        source_fail(source, SOURCE_USELESS, "it gave no job and took no share for %g s",
                    TIMEOUTS_WITHOUT_PROGRESS * timeout);
    expire_shares(stratum, now, patience);
}

void stratum_note_hang_up(struct stratum *stratum, double now)
{
    stratum->habits.hangs_up_on_extranonce |=
        stratum->awaits_extranonce_answer && now - stratum->began_at < HANG_UP_SECONDS;
    bool may_want_tls = !stratum->is_subscribed && !stratum->address->is_tls;
    source_fail(stratum->source, SOURCE_LOST, "it closed the connection%s",
                may_want_tls ? " before the login; if that port has TLS, use stratum+ssl://" : "");
}

static const char *why_stale(const struct stratum *stratum, const struct share *share)
{
    const struct job *job = share->job;
    uint32_t rolled = load_le32(share->header + HEADER_VERSION) ^ load_le32(job->header + HEADER_VERSION);
    if (!stratum->is_authorized || job->epoch < stratum->first_epoch)
        return "its connection had ended";
    if (job->epoch < stratum->source->oldest_wanted)
        return "the pool had voided its job";
    if (rolled & ~stratum->version_mask)
        return "the version mask had changed";
    if (stratum->habits.raises_at_once && !hashlode_meets_target(share->hash, stratum->target) &&
        !share_is_block(share))
        return "the difficulty had risen";
    return nullptr;
}

void stratum_submit(struct stratum *stratum, struct share *share, double now)
{
    const char *stale = why_stale(stratum, share);
    if (stale) {
        source_settle(stratum->source, share, SHARE_STALE, stale);
        return;
    }
    share->request = stratum->next_request++;
    share->sent_at = now;
    share_queue_add(&stratum->source->unsettled, share);
    request(stratum, share->request, "mining.submit",
            submit_encode(stratum->source->pool, share, stratum->version_mask));
}
