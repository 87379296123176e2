#include "cli/settings.h"

#include "cli/parse.h"
#include "cpu/threads.h"
#include "work/system.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "algo/first_line.h"

void settings_init(struct settings *settings)
{
    *settings = (struct settings){
        .shared = {.difficulty_divisor = 1, .difficulty_multiplier = 1, .scan_time = 2},
        .cpu_priority = CPU_PRIORITY_DEFAULT,
        .retries = -1,
        .failback_time = 30,
        .watchdog_time = 30,
        .rate_interval = 30,
        .table_interval = 120,
        .count = -1,
        .texts = json_array(),
        .warnings = json_array(),
    };
    settings->pools[0] = settings->shared;
}

void settings_free(struct settings *settings)
{
    json_decref(settings->texts);
    json_decref(settings->warnings);
}

const char *settings_keep(struct settings *settings, const char *text, size_t length)
{
    json_t *copy = json_stringn_nocheck(text, length);
    must(json_array_append_new(settings->texts, copy) == 0);
    return json_string_value(copy);
}

void settings_warn(struct settings *settings, const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    json_array_append_new(settings->warnings, json_string_nocheck(line));
}

struct pool *settings_latest_pool(struct settings *settings)
{
    return &settings->pools[settings->pool_count > 0 ? settings->pool_count - 1 : 0];
}

void settings_set_login(struct settings *settings, const char *login, size_t length)
{
    struct pool *pool = settings_latest_pool(settings);
    const char *colon = memchr(login, ':', length);
    size_t user_length = colon ? (size_t)(colon - login) : length;
    pool->user = settings_keep(settings, login, user_length);
    if (colon)
        pool->password = settings_keep(settings, colon + 1, length - user_length - 1);
}

// A login carries over from the last pool of the same kind only, so a node's password never reaches a pool.
// A password stays with its user, unless it came before every URL.
static void inherit_login(const struct settings *settings, struct pool *pool)
{
    const struct pool *last = nullptr;
    for (const struct pool *earlier = settings->pools; earlier < pool; earlier++)
        last = earlier->address.is_stratum == pool->address.is_stratum ? earlier : last;
    if (last && !pool->user)
        pool->user = last->user;
    if (last && !pool->password && last->user && strcmp(last->user, pool->user) == 0)
        pool->password = last->password;
    if (!pool->password && pool->address.is_stratum == settings->pools->address.is_stratum)
        pool->password = settings->early_password;
}

bool settings_add_pool(struct settings *settings, const char *url, struct error *error)
{
    if (settings->pool_count == POOLS_MAX)
        return failure(error, "there are more than %d pools", POOLS_MAX);
    struct pool *pool = &settings->pools[settings->pool_count++];
    if (pool != settings->pools)
        *pool = settings->shared;
    else
        settings->early_password = pool->password;

    size_t length;
    const char *login = url_find_login(url, &length);
    bool parsed = address_parse(&pool->address, url, error);
    if (login)
        settings_set_login(settings, login, length);
    return parsed;
}

static bool check_tls(const struct pool *pool, struct error *error)
{
    static const char PIN_PREFIX[] = "sha256//";
    enum { PIN_LENGTH = sizeof PIN_PREFIX - 1 + 44 };
    const char *pin = pool->tls_pin;
    if (pin && !pool->address.is_tls)
        return failure(error, "--tls-pin needs a TLS URL, such as stratum+ssl://, but %s is not encrypted",
                       pool->address.url);
    if (pin && (strncmp(pin, PIN_PREFIX, strlen(PIN_PREFIX)) != 0 || strcspn(pin, ";") != PIN_LENGTH))
        return failure(error, "--tls-pin must be sha256// and 44 characters of base64");
    char line[2];
    return !pool->certificate_file || read_first_line(line, sizeof line, pool->certificate_file) ||
           failure(error, "cannot read --cert %s: %s", pool->certificate_file, strerror(errno));
}

static bool complete_pool(const struct settings *settings, struct pool *pool, struct error *error)
{
    if (!pool->algorithm && !parse_algorithm(&pool->algorithm, settings->algorithms, error))
        return false;
    if (pool->timeout == 0)
        pool->timeout = settings->pool_count > 1 ? 60 : 300;
    if (pool->address.is_stratum && !(pool->user && *pool->user))
        return failure(error, "%s needs a user name or wallet address: add -u USER", pool->address.url);
    if (!is_utf8(pool->user) || !is_utf8(pool->password) || !is_utf8(pool->coinbase_address))
        return failure(error, "the login or address for %s is not UTF-8 text", pool->address.url);
    if (!pool->address.is_stratum && pool->no_template && pool->coinbase_address)
        return failure(error,
                       "--no-gbt means getwork, which cannot pay to --coinbase-addr: drop one of them");
    if (!pool->address.is_stratum && pool->coinbase_address && pool->algorithm->has_vote)
        return failure(error, "a %s node sets the reward itself, by getwork: leave out --coinbase-addr",
                       pool->algorithm->name);
    return (!pool->proxy || proxy_check(pool->proxy, error)) && check_tls(pool, error);
}

bool settings_complete_pools(struct settings *settings, struct error *error)
{
    if (settings->pool_count == 0)
        return failure(error, "there is no pool to mine at: add -o URL, or try --demo or --benchmark");
    size_t enabled = 0;
    for (size_t i = 0; i < settings->pool_count; i++)
        inherit_login(settings, &settings->pools[i]);
    for (size_t i = 0; i < settings->pool_count; i++) {
        if (!settings->pools[i].disabled)
            settings->pools[enabled++] = settings->pools[i];
    }
    settings->pool_count = enabled;
    for (size_t i = 0; i < enabled; i++) {
        if (!complete_pool(settings, &settings->pools[i], error))
            return false;
    }
    return enabled > 0 || failure(error, "every pool is disabled: enable one");
}
