// The command that mines: from the settings to a session, with its APIs and the demo pool around it.
#include "api/http_server.h"
#include "api/text_server.h"
#include "cli/parse.h"
#include "cli/restart.h"
#include "cli/selection.h"
#include "work/demo_pool.h"
#include "work/system.h"

#include <stdlib.h>

enum { API_PORT = 4068, HTTP_PORT = 4069 };

struct operation {
    struct session_plan plan;
    struct carryover carryover;
    struct exchange exchange;
    union endpoint api_endpoint, http_endpoint;
    struct access access;
    struct demo_pool *demo_pool;
};

static bool read_api_settings(struct operation *operation, const struct settings *settings,
                              struct error *error)
{
    struct error cause;
    char rule[ITEM_BYTES];
    if (!endpoint_parse(&operation->api_endpoint, settings->api_bind ? settings->api_bind : "", API_PORT,
                        &cause))
        return failure(error, "--api-bind: %.200s", cause.text);
    if (settings->http_bind &&
        !endpoint_parse(&operation->http_endpoint, settings->http_bind, HTTP_PORT, &cause))
        return failure(error, "--http-bind: %.200s", cause.text);
    operation->access.allows_control = settings->api_remote;
    for (const char *list = settings->api_allow; list_next(&list, rule);) {
        if (*rule && !access_add_rule(&operation->access, rule, &cause))
            return failure(error, "--api-allow: %.200s", cause.text);
    }
    if (!endpoint_is_loopback(&operation->api_endpoint) && operation->access.count == 0)
        log_line(LOG_NOTICE, "The API answers this machine only: name other hosts with --api-allow");
    return true;
}

static bool use_demo_pool(struct operation *operation, struct settings *settings, struct error *error)
{
    struct pool *pool = settings->pools;
    if (settings->pool_count > 0)
        return failure(error, "--demo mines at the built-in pool: leave out -o, or --demo");
    *pool = settings->shared;
    if (!parse_algorithm(&pool->algorithm, settings->algorithms, error))
        return false;
    operation->demo_pool = demo_pool_start(pool->algorithm, &pool->address, error);
    pool->name = "the demo pool";
    pool->user = "demo";
    pool->proxy = nullptr;
    settings->pool_count = 1;
    return operation->demo_pool != nullptr;
}

static bool make_plan(struct session_plan *plan, struct settings *settings, struct error *error)
{
    if (settings->resume_celsius > 0 && settings->resume_celsius >= settings->max_celsius)
        return failure(error, "--resume-temp needs a --max-temp above it");
    if (!settings_complete_pools(settings, error))
        return false;
    // With no other pool to take a turn, a pool's limit ends the run.
    const struct pool *only = settings->pool_count == 1 ? settings->pools : &settings->shared;
    *plan = (struct session_plan){
        .pools = settings->pools,
        .pool_count = settings->pool_count,
        .pool_defaults = &settings->shared,
        .failover = {settings->retries, settings->retry_pause, settings->failback_time},
        .watchdog = {settings->watchdog_time, settings->max_celsius, settings->resume_celsius},
        .time_limit = settings->time_limit > 0 ? settings->time_limit : only->time_limit,
        .shares_limit = settings->shares_limit > 0 ? settings->shares_limit : only->shares_limit,
        .rate_interval = settings->rate_interval,
        .table_interval = settings->table_interval,
    };
    return true;
}

static void log_pools(const struct session_plan *plan, enum log_level level)
{
    for (size_t i = 0; i < plan->pool_count; i++) {
        const struct pool *pool = &plan->pools[i];
        const char *how = pool->address.is_stratum ? "as "
                          : pool->coinbase_address ? "by getblocktemplate, paying "
                                                   : "by getwork";
        const char *who = pool->address.is_stratum ? pool->user
                          : pool->coinbase_address ? pool->coinbase_address
                                                   : "";
        log_line(level, "Pool %zu: %s at %s %s%s%s", i, pool->algorithm->name, pool->address.url, how, who,
                 pool->proxy ? ", through a proxy" : "");
    }
}

// A port that is taken is no reason not to mine.
static void announce(const char *what, const void *server, const union endpoint *endpoint,
                     const struct error *error)
{
    if (server)
        log_line(LOG_INFO, "%s on %s", what, endpoint_format(endpoint).text);
    else
        log_line(LOG_FAULT, "Mining without the %s: %s", what, error->text);
}

static enum exit_code judge(enum session_end end, const struct operation *operation, struct error *error)
{
    static const enum exit_code CODES[] = {[END_STOPPED] = EXIT_OK,
                                           [END_POOLS_LOST] = EXIT_POOL,
                                           [END_MISCONFIGURED] = EXIT_USAGE,
                                           [END_NO_DEVICE] = EXIT_DEVICE_FAULT,
                                           [END_RESTART] = EXIT_DEVICE_FAULT};
    const uint64_t *shares = operation->exchange.status.tally.shares;
    if (end != END_STOPPED || !operation->demo_pool)
        return CODES[end];
    if (shares[SHARE_REJECTED] > 0)
        failure(error, "the demo pool refused %ju shares: the log says why",
                (uintmax_t)shares[SHARE_REJECTED]);
    else if (operation->carryover.accepted == 0 && !system_stop_requested() &&
             !operation->exchange.orders.must_quit)
        failure(error, "the demo pool accepted no share: give it a longer --time-limit");
    else
        return EXIT_OK;
    return EXIT_POOL;
}

static enum exit_code operate(struct operation *operation, const struct settings *settings,
                              struct error *error)
{
    struct text_server *api = nullptr;
    struct http_server *http = nullptr;
    system_catch_signals();
    pthread_mutex_init(&operation->exchange.lock, nullptr);
    restart_recall(&operation->carryover, &operation->plan.rig);
    struct session *session = session_open(&operation->plan, &operation->carryover, &operation->exchange);
    if (endpoint_port(&operation->api_endpoint) != 0) {
        api = text_server_start(&operation->api_endpoint, &operation->access, &operation->exchange, error);
        announce("API", api, &operation->api_endpoint, error);
    }
    if (settings->http_bind) {
        http =
            http_server_start(&operation->http_endpoint, settings->http_token, &operation->exchange, error);
        announce("HTTP server", http, &operation->http_endpoint, error);
    }
    enum session_end end = session_run(session, error);
    text_server_stop(api);
    http_server_stop(http);
    enum exit_code code = judge(end, operation, error);
    system_bound_exit((int)code);
    if (end == END_RESTART && !system_stop_requested())
        restart_process(&operation->carryover, &operation->plan.rig, settings->arguments, error);
    if (!session_close(session))
        exit_at_once(code, error);
    return code;
}

static enum exit_code prepare_and_operate(struct operation *operation, struct settings *settings,
                                          struct error *error)
{
    struct selected_rig selected;
    if ((settings->demo && !use_demo_pool(operation, settings, error)) ||
        !make_plan(&operation->plan, settings, error) || !read_api_settings(operation, settings, error))
        return EXIT_USAGE;
    enum exit_code code = select_rig(&selected, settings, "auto", error);
    if (code != EXIT_OK)
        return code;
    operation->plan.rig = selected.rig;
    enum log_level level = settings->dry_run ? LOG_NOTICE : LOG_INFO;
    log_line(level, "hashlode %s", HASHLODE_VERSION);
    log_rig(&selected, level);
    log_pools(&operation->plan, level);
    if (!settings->dry_run)
        return operate(operation, settings, error);
    log_line(level, "The settings are sound. Nothing was connected to.");
    return EXIT_OK;
}

enum exit_code command_mine(struct settings *settings, struct error *error)
{
    struct operation *operation = allocate(sizeof *operation);
    enum exit_code code = prepare_and_operate(operation, settings, error);
    if (operation->demo_pool)
        demo_pool_stop(operation->demo_pool);
    free(operation);
    return code;
}
