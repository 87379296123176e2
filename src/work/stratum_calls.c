// The pool's side of the conversation: the methods that it calls.
#include "algo/target.h"
#include "hashlode.h"
#include "work/log.h"
#include "work/stratum.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { REDIRECT_PAUSE_MAX = 30 };

// Returns the result for the pool, or nullptr if the method has none.
typedef json_t *call_handler(struct stratum *stratum, json_t *parameters);

static void adopt(struct stratum *stratum, struct job *job)
{
    if (stratum->is_authorized)
        source_offer(stratum->source, job);
    else
        job_replace(&stratum->early_job, job);
}

static const struct job *latest_job(const struct stratum *stratum)
{
    return stratum->is_authorized ? stratum->source->job : stratum->early_job;
}

static void set_job_target(const struct stratum *stratum, struct job *job)
{
    memcpy(job->target, stratum->target, HASH_BYTES);
    job->difficulty = stratum->difficulty;
}

void stratum_take_job(struct stratum *stratum, json_t *parameters)
{
    struct source *source = stratum->source;
    struct error error;
    struct job *job = notify_decode(source->pool, &stratum->extranonce, parameters, &error);
    bool is_clean = notify_is_clean(source->pool->algorithm, parameters);
    if (!job && is_clean) { // the job in hand is void, and a new connection is the quickest way to another
        source_fail(source, SOURCE_LOST, "its job is unusable for %s: %s", source->pool->algorithm->name,
                    error.text);
    } else if (!job) {
        stratum_complain(stratum, "a job", error.text);
    } else {
        source->epoch += is_clean;
        if (!source->pool->submit_stale)
            source->oldest_wanted = source->epoch;
        stratum->progress_at = stratum->heard_at;
        set_job_target(stratum, job);
        job->version_mask = stratum->version_mask;
        adopt(stratum, job);
    }
}

static json_t *notify(struct stratum *stratum, json_t *parameters)
{
    if (stratum->is_subscribed) {
        stratum_take_job(stratum, parameters);
    } else { // it cannot be built without the extranonce
        json_decref(stratum->early_notify);
        stratum->early_notify = json_incref(parameters);
    }
    return nullptr;
}

void stratum_apply_raise(struct stratum *stratum)
{
    const struct job *job = latest_job(stratum);
    if (!job || hashlode_meets_target(job->target, stratum->target))
        return;
    struct job *harder = job_copy(job);
    set_job_target(stratum, harder);
    adopt(stratum, harder);
}

// A job that came before any difficulty has only the default, at which a fast rig would flood the pool.
static void note_difficulty(struct stratum *stratum, double difficulty)
{
    stratum->difficulty = difficulty;
    if (stratum->habits.raises_at_once || !stratum->has_difficulty)
        stratum_apply_raise(stratum);
    stratum->has_difficulty = true;
}

static json_t *set_difficulty(struct stratum *stratum, json_t *parameters)
{
    double difficulty = number_in(json_array_get(parameters, 0));
    if (difficulty > 0) {
        target_from_difficulty(stratum->target, difficulty, pool_difficulty_factor(stratum->source->pool));
        note_difficulty(stratum, difficulty);
    } else {
        stratum_complain(stratum, "a difficulty", "it is not a positive number");
    }
    return nullptr;
}

static json_t *set_target(struct stratum *stratum, json_t *parameters)
{
    uint8_t target[HASH_BYTES];
    if (hex_decode_reversed(target, HASH_BYTES, json_string_value(json_array_get(parameters, 0)))) {
        memcpy(stratum->target, target, HASH_BYTES);
        note_difficulty(stratum, target_difficulty(target, pool_difficulty_factor(stratum->source->pool)));
    } else {
        stratum_complain(stratum, "a target", "it is not 64 hex digits");
    }
    return nullptr;
}

static json_t *set_extranonce(struct stratum *stratum, json_t *parameters)
{
    if (!extranonce_decode(&stratum->extranonce, json_array_get(parameters, 0),
                           json_array_get(parameters, 1)))
        source_fail(stratum->source, SOURCE_LOST,
                    "its new extranonce is not hex and a size, of at most %d bytes each",
                    EXTRANONCE_MAX_BYTES);
    return nullptr;
}

void stratum_set_version_mask(struct stratum *stratum, json_t *mask)
{
    const char *hex = json_string_value(mask);
    if (!stratum->rolls_version || !hex)
        return;
    stratum->version_mask = (uint32_t)strtoul(hex, nullptr, 16) & VERSION_MASK_WANTED;
    // The job in hand only loses bits: with new ones its rolls would be numbered anew, and come twice.
    const struct job *job = latest_job(stratum);
    if (job && (job->version_mask & ~stratum->version_mask)) {
        struct job *narrower = job_copy(job);
        narrower->version_mask &= stratum->version_mask;
        adopt(stratum, narrower);
    }
}

static json_t *set_version_mask(struct stratum *stratum, json_t *parameters)
{
    stratum_set_version_mask(stratum, json_array_get(parameters, 0));
    return nullptr;
}

static bool read_redirect(struct address *to, const struct address *from, json_t *parameters)
{
    const char *host = json_string_value(json_array_get(parameters, 0));
    double port = number_in(json_array_get(parameters, 1));
    host = host && *host ? host : from->host;
    if (strpbrk(host, "/@?#") || port < 0 || port > UINT16_MAX)
        return false;
    bool needs_brackets = strchr(host, ':') && *host != '[';
    char *url = text_format(needs_brackets ? "stratum+%s://[%s]:%u" : "stratum+%s://%s:%u",
                            from->is_tls ? "ssl" : "tcp", host, port >= 1 ? (unsigned)port : from->port);
    bool is_good = address_parse(to, url, &(struct error){});
    free(url);
    return is_good;
}

static json_t *reconnect(struct stratum *stratum, json_t *parameters)
{
    const struct pool *pool = stratum->source->pool;
    struct address to;
    if (!read_redirect(&to, stratum->address, parameters)) {
        stratum_complain(stratum, "a redirect", "it names no valid host and port");
    } else if (!pool->allow_redirect && strcasecmp(to.host, pool->address.host) != 0) {
        char *what = text_format("a redirect to %s", to.url);
        stratum_complain(stratum, what, "that is another host, which needs --allow-redirect");
        free(what);
    } else {
        stratum->is_redirected = true;
        stratum->redirect = to;
        stratum->redirect_pause = fmin(fmax(number_in(json_array_get(parameters, 2)), 0), REDIRECT_PAUSE_MAX);
    }
    return nullptr;
}

static json_t *show_message(struct stratum *stratum, json_t *parameters)
{
    const struct pool *pool = stratum->source->pool;
    log_line(LOG_NOTICE, "%s says: %s", pool_label(pool),
             pool_quote(pool, json_array_get(parameters, 0)).text);
    return nullptr;
}

static json_t *ping(struct stratum *, json_t *)
{
    return json_string("pong");
}

static json_t *get_version(struct stratum *, json_t *)
{
    return json_string(USER_AGENT);
}

static json_t *get_algorithm(struct stratum *stratum, json_t *)
{
    return json_string(stratum->source->pool->algorithm->name);
}

static call_handler *find_handler(const char *method)
{
    static const struct {
        const char *method;
        call_handler *handle;
    } CALLS[] = {
        {"mining.notify", notify},
        {"mining.set_difficulty", set_difficulty},
        {"mining.set_target", set_target},
        {"mining.set_extranonce", set_extranonce},
        {"mining.set_version_mask", set_version_mask},
        {"mining.ping", ping},
        {"client.reconnect", reconnect},
        {"client.show_message", show_message},
        {"client.get_version", get_version},
        {"client.get_algo", get_algorithm},
    };
    for (size_t i = 0; i < sizeof CALLS / sizeof *CALLS; i++) {
        if (strcasecmp(method, CALLS[i].method) == 0)
            return CALLS[i].handle;
    }
    return nullptr;
}

void stratum_handle_call(struct stratum *stratum, json_t *message)
{
    call_handler *handle = find_handler(json_string_value(json_object_get(message, "method")));
    json_t *result = handle ? handle(stratum, json_object_get(message, "params")) : nullptr;
    json_t *id = json_object_get(message, "id");
    bool wants_answer = id && !json_is_null(id);
    if (wants_answer && result)
        stratum_send(stratum, json_pack("{sO sO sn}", "id", id, "result", result, "error"));
    else if (wants_answer && !handle)
        stratum_send(stratum,
                     json_pack("{sO sn s[isn]}", "id", id, "result", "error", -32601, "unknown method"));
    json_decref(result);
}
