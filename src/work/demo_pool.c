#include "work/demo_pool.h"

#include "algo/target.h"
#include "library/library.h"
#include "work/job.h"
#include "work/listener.h"
#include "work/system.h"

#include <float.h>
#include <math.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

constexpr int JOBS_KEPT = 64;
constexpr int SHARES_KEPT = 1024;
constexpr int BRANCH_COUNT = 3;
constexpr int LINE_MAX_BYTES = 4096;
constexpr int BLOCK_SECONDS = 5;

// The coinbase is: a start with the height in it, the pool's extranonce, the miner's, and an end.
enum { HEIGHT_AT = 43, FIRST_AT = 46, SECOND_AT = 50, END_AT = 54, COINBASE_BYTES = 100 };

// Shares start too hard for any device and get easier, since too easy would flood the pool at once.
constexpr double FIRST_SHARE_WORK = 0x1p32;
constexpr double LEAST_SHARE_WORK = 16;
constexpr double SHARES_PER_SECOND = 2;
constexpr double SEARCH_SECONDS = 0.15;

struct demo_pool {
    const struct algorithm *algorithm;
    int listener, client;
    pthread_t thread;
    atomic_bool is_stopping;

    struct bytes input;
    bool is_authorized;
    struct demo_job {
        uint8_t header[HEADER_MAX_BYTES], coinbase[COINBASE_BYTES], branches[BRANCH_COUNT][HASH_BYTES];
        uint8_t target[HASH_BYTES];
    } jobs[JOBS_KEPT], block; // the jobs of a block differ in target and branches
    size_t job_count, share_count, height;
    uint8_t recent_hashes[SHARES_KEPT][HASH_BYTES];
    double block_at;
    double share_work, work_since, work_done; // in hashes
};

static void send_message(const struct demo_pool *pool, json_t *message)
{
    struct bytes line = {};
    bytes_add_json(&line, message, DBL_DECIMAL_DIG); // so that both sides get the same target
    send(pool->client, line.data, line.length, MSG_NOSIGNAL);
    bytes_free(&line);
}

static json_t *swapped_hex(const uint8_t *bytes, size_t length)
{
    uint8_t copy[HASH_BYTES];
    reverse_each_word(memcpy(copy, bytes, length), length);
    return json_hex(copy, length);
}

static json_t *describe_job(const struct demo_pool *pool, const struct demo_job *job, bool is_clean)
{
    const struct algorithm *algorithm = pool->algorithm;
    json_t *branches = json_array();
    for (size_t i = 0; i < BRANCH_COUNT; i++)
        json_array_append_new(branches, json_hex(job->branches[i], HASH_BYTES));
    json_t *parameters = json_pack(
        "[oooooooob]", json_sprintf("%zu", pool->job_count),
        swapped_hex(job->header + HEADER_PARENT, HASH_BYTES), json_hex(job->coinbase, FIRST_AT),
        json_hex(job->coinbase + END_AT, COINBASE_BYTES - END_AT), branches,
        swapped_hex(job->header + HEADER_VERSION, 4), swapped_hex(job->header + bits_offset(algorithm), 4),
        swapped_hex(job->header + time_offset(algorithm), 4), is_clean);
    if (algorithm->has_claim)
        json_array_insert_new(parameters, 2, swapped_hex(job->header + HEADER_CLAIM, HASH_BYTES));
    if (algorithm->has_vote)
        json_array_append_new(
            parameters,
            json_sprintf("%04x", (unsigned)number_load(job->header + vote_offset(algorithm) + 2, 2)));
    return parameters;
}

static void send_job(struct demo_pool *pool, bool is_clean)
{
    struct demo_job *job = &pool->jobs[pool->job_count % JOBS_KEPT];
    double factor = pool->algorithm->difficulty_factor, difficulty = pool->share_work * 0x1p-32 * factor;
    *job = pool->block;
    system_random(job->branches, sizeof job->branches);
    target_from_difficulty(job->target, difficulty, factor);
    send_message(pool,
                 json_pack("{sn ss s[f]}", "id", "method", "mining.set_difficulty", "params", difficulty));
    send_message(pool, json_pack("{sn ss so}", "id", "method", "mining.notify", "params",
                                 describe_job(pool, job, is_clean)));
    pool->job_count++;
}

static void start_block(struct demo_pool *pool)
{
    struct demo_job *block = &pool->block;
    benchmark_header(block->header); // so that the two rates can be compared, whatever orders the stages
    system_random(block->header + HEADER_ROOT - 8, 8); // the end of the parent's hash, which orders nothing
    number_store(block->header + bits_offset(pool->algorithm), 0x1a00ffff, 4);
    block->coinbase[HEIGHT_AT - 1] = FIRST_AT - HEIGHT_AT;
    number_store(block->coinbase + HEIGHT_AT, ++pool->height, FIRST_AT - HEIGHT_AT);
    pool->block_at = monotonic_seconds();
    send_job(pool, true);
}

static void adapt_difficulty(struct demo_pool *pool, double now)
{
    double seconds = now - pool->work_since, shares = pool->work_done / pool->share_work, change = 1;
    if (pool->share_count == 0)
        change = seconds > SEARCH_SECONDS ? 1.0 / 8 : 1;
    else if (shares >= 8 || seconds > 2)
        change = (shares + 0.5) / (seconds * SHARES_PER_SECOND);
    double work = fmax(pool->share_work * exp2(trunc(log2(change))), LEAST_SHARE_WORK);
    if (work == pool->share_work)
        return;
    pool->share_work = work;
    pool->work_since = now;
    pool->work_done = 0;
    send_job(pool, false);
}

static bool decode_word(const struct demo_pool *pool, uint8_t *word, const char *hex)
{
    return pool->algorithm->words_in_header_order ? hex_decode(word, 4, hex)
                                                  : hex_decode_reversed(word, 4, hex);
}

// Completes a copy of the job with what the miner chose.
static bool rebuild(const struct demo_pool *pool, struct demo_job *job, json_t *parameters)
{
    const struct algorithm *algorithm = pool->algorithm;
    const char *user, *id, *extranonce, *time, *nonce,
        *vote = json_string_value(json_array_get(parameters, 5));
    if (json_unpack(parameters, "[sssss*]", &user, &id, &extranonce, &time, &nonce) != 0)
        return false;
    size_t number = strtoul(id, nullptr, 10);
    if (number >= pool->job_count || pool->job_count - number > JOBS_KEPT)
        return false;
    *job = pool->jobs[number % JOBS_KEPT];
    if (!hex_decode(job->coinbase + SECOND_AT, END_AT - SECOND_AT, extranonce) ||
        !decode_word(pool, job->header + time_offset(algorithm), time) ||
        !decode_word(pool, job->header + algorithm->nonce_offset, nonce) ||
        (algorithm->has_vote && !hex_decode_reversed(job->header + vote_offset(algorithm), 2, vote)))
        return false;
    uint8_t *root = job->header + HEADER_ROOT;
    must(algorithm->coinbase_hash(root, job->coinbase, COINBASE_BYTES));
    for (size_t i = 0; i < BRANCH_COUNT; i++)
        merkle_join(algorithm, root, root, job->branches[i]);
    return true;
}

// Returns nullptr for a good share.
static const char *fault_of_share(struct demo_pool *pool, json_t *parameters)
{
    struct demo_job job;
    uint8_t hash[HASH_BYTES];
    if (!rebuild(pool, &job, parameters))
        return "malformed share, or unknown job";
    must(hashlode_hash(handle_of(pool->algorithm), hash, job.header, pool->algorithm->header_bytes) ==
         HASHLODE_OK);
    if (!hashlode_meets_target(hash, job.target))
        return "low difficulty share";
    if (memmem(pool->recent_hashes, sizeof pool->recent_hashes, hash, HASH_BYTES))
        return "duplicate share";
    memcpy(pool->recent_hashes[pool->share_count++ % SHARES_KEPT], hash, HASH_BYTES);
    pool->work_done += target_work(job.target);
    return nullptr;
}

static void answer(struct demo_pool *pool, json_t *request)
{
    const char *method, *fault = nullptr;
    json_t *id, *parameters, *result = json_true();
    if (json_unpack(request, "{so ss so}", "id", &id, "method", &method, "params", &parameters) != 0)
        return;
    if (strcmp(method, "mining.subscribe") == 0)
        result = json_pack("[[]oi]", json_hex(pool->block.coinbase + FIRST_AT, SECOND_AT - FIRST_AT),
                           END_AT - SECOND_AT);
    else if (strcmp(method, "mining.submit") == 0)
        fault = fault_of_share(pool, parameters);
    else if (strcmp(method, "mining.authorize") != 0)
        fault = "not supported";
    send_message(pool,
                 json_pack("{sO so ss?}", "id", id, "result", fault ? json_false() : result, "error", fault));
    if (strcmp(method, "mining.authorize") == 0) {
        pool->is_authorized = true;
        pool->work_since = monotonic_seconds();
        start_block(pool);
    }
}

// Returns false when the client has gone.
static bool read_requests(struct demo_pool *pool)
{
    char data[LINE_MAX_BYTES];
    ssize_t length = recv(pool->client, data, sizeof data, 0);
    if (length <= 0 || pool->input.length > LINE_MAX_BYTES)
        return false;
    bytes_add(&pool->input, data, (size_t)length);
    for (uint8_t *end; (end = memchr(pool->input.data, '\n', pool->input.length));) {
        size_t line_length = (size_t)(end - pool->input.data) + 1;
        json_t *request = json_loadb((char *)pool->input.data, line_length, 0, nullptr);
        answer(pool, request);
        json_decref(request);
        bytes_drop_front(&pool->input, line_length);
    }
    return true;
}

static bool await_input(int socket)
{
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 50) > 0;
}

static void serve_client(struct demo_pool *pool)
{
    setsockopt(pool->client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    while (!pool->is_stopping && (!await_input(pool->client) || read_requests(pool))) {
        double now = monotonic_seconds();
        if (pool->is_authorized)
            adapt_difficulty(pool, now);
        if (pool->is_authorized && now - pool->block_at > BLOCK_SECONDS)
            start_block(pool);
    }
    close(pool->client);
    bytes_free(&pool->input);
    pool->is_authorized = false;
}

static void *serve(void *context)
{
    struct demo_pool *pool = context;
    while (!pool->is_stopping) {
        if (!await_input(pool->listener))
            continue;
        pool->client = accept4(pool->listener, nullptr, nullptr, SOCK_CLOEXEC);
        if (pool->client >= 0)
            serve_client(pool);
    }
    return nullptr;
}

struct demo_pool *demo_pool_start(const struct algorithm *algorithm, struct address *address,
                                  struct error *error)
{
    union endpoint endpoint;
    int listener = endpoint_parse(&endpoint, "0", 0, error) ? listener_open(&endpoint, error) : -1;
    if (listener < 0)
        return nullptr;
    char *url = text_format("stratum+tcp://%s", endpoint_format(&endpoint).text);
    must(address_parse(address, url, error));
    free(url);
    struct demo_pool *pool = allocate(sizeof *pool);
    pool->algorithm = algorithm;
    pool->listener = listener;
    pool->share_work = FIRST_SHARE_WORK;
    system_random(pool->block.coinbase, COINBASE_BYTES);
    must(pthread_create(&pool->thread, nullptr, serve, pool) == 0);
    return pool;
}

void demo_pool_stop(struct demo_pool *pool)
{
    pool->is_stopping = true;
    pthread_join(pool->thread, nullptr);
    close(pool->listener);
    free(pool);
}
