#include "work/pool.h"

#include "work/bytes.h"
#include "work/log.h"

#include <ctype.h>
#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A shorter password, such as the customary "x", turns up inside innocent words.
enum { DISTINCTIVE_PASSWORD_LENGTH = 4 };

static const struct scheme {
    const char *prefix;
    bool is_stratum, is_tls;
} SCHEMES[] = {
    {"stratum+tcp://", true, false}, {"stratum://", true, false},    {"tcp://", true, false},
    {"stratum+ssl://", true, true},  {"stratum+tls://", true, true}, {"stratum+tcps://", true, true},
    {"stratums://", true, true},     {"ssl://", true, true},         {"tls://", true, true},
    {"http://", false, false},       {"https://", false, true},
};

static const struct scheme *find_scheme(const char *url)
{
    for (size_t i = 0; i < sizeof SCHEMES / sizeof *SCHEMES; i++) {
        if (strncasecmp(url, SCHEMES[i].prefix, strlen(SCHEMES[i].prefix)) == 0)
            return &SCHEMES[i];
    }
    return NULL;
}

const char *url_find_login(const char *url, size_t *length)
{
    const char *end = strrchr(url, '@'), *colon = strchr(url, ':');
    if (!end)
        return NULL;
    const char *start = colon && colon < end && strncmp(colon, "://", 3) == 0 ? colon + 3 : url;
    *length = (size_t)(end - start);
    return start;
}

static bool parse_host_and_port(struct address *address, const char *rest)
{
    char *as_http = text_format("http://%s", rest), *host = NULL, *port = NULL;
    CURLU *parts = curl_url();
    bool parsed = *rest != '/' && curl_url_set(parts, CURLUPART_URL, as_http, 0) == CURLUE_OK &&
                  curl_url_get(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
                  snprintf(address->host, HOST_BYTES, "%s", host) < HOST_BYTES;
    if (parsed && curl_url_get(parts, CURLUPART_PORT, &port, 0) == CURLUE_OK)
        address->port = (unsigned)strtoul(port, NULL, 10);
    curl_free(host);
    curl_free(port);
    curl_url_cleanup(parts);
    free(as_http);
    return parsed;
}

bool address_parse(struct address *address, const char *url, struct error *error)
{
    size_t length;
    const char *login = url_find_login(url, &length), *separator = strstr(url, "://");
    bool has_scheme = separator && (!login || separator < login);
    const char *rest = login ? login + length + 1 : has_scheme ? separator + 3 : url;
    const struct scheme *scheme = find_scheme(has_scheme ? url : "http://");
    if (!scheme)
        return failure(
            error, "the URL starts with '%.*s://': use stratum+tcp://, stratum+ssl://, http:// or https://",
            (int)strcspn(url, ":"), url);
    *address = (struct address){.is_stratum = scheme->is_stratum, .is_tls = scheme->is_tls};
    if (snprintf(address->url, URL_BYTES, "%s%s", scheme->prefix, rest) >= URL_BYTES)
        return failure(error, "the URL is longer than %d characters", URL_BYTES - 1);
    if (!parse_host_and_port(address, rest) || (address->is_stratum && address->port == 0))
        return failure(error, "the URL '%.200s' needs a host and a port from 1 to 65535, as in %sHOST:PORT",
                       address->url, has_scheme ? scheme->prefix : "stratum+tcp://");
    return true;
}

const char *pool_label(const struct pool *pool)
{
    return pool->name ? pool->name : pool->address.url;
}

double pool_difficulty_factor(const struct pool *pool)
{
    return pool->algorithm->difficulty_factor * pool->difficulty_divisor / pool->difficulty_multiplier;
}

static void hide_in_string(json_t *string, const char *password)
{
    const char *text = json_string_value(string), *rest = text, *found;
    size_t length = strlen(password);
    struct bytes hidden = {0};
    for (; length > 0 && (found = strstr(rest, password)); rest = found + length) {
        bool is_inside_word =
            (found > text && isalnum((uint8_t)found[-1])) || isalnum((uint8_t)found[length]);
        bytes_add(&hidden, rest, (size_t)(found - rest));
        bytes_add_text(&hidden, is_inside_word && length < DISTINCTIVE_PASSWORD_LENGTH ? password : "***");
    }
    bytes_add_text(&hidden, rest);
    json_string_set_nocheck(string, (char *)hidden.data);
    bytes_free(&hidden);
}

// jansson limits the depth of what it parses, and so of this recursion.
static void hide_in_value(json_t *value, const char *password)
{
    const char *key;
    size_t index;
    json_t *member;
    if (json_is_string(value))
        hide_in_string(value, password);
    json_array_foreach(value, index, member) hide_in_value(member, password);
    json_object_foreach(value, key, member) hide_in_value(member, password);
}

// Pools quote a refused login, so the password can be anywhere in what they send.
static char *text_without_password(const struct pool *pool, json_t *value)
{
    json_t *copy = json_deep_copy(value);
    hide_in_value(copy, pool->password ? pool->password : "");
    char *text = json_is_string(copy) ? strdup(json_string_value(copy))
                                      : json_dumps(copy, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(copy);
    return text;
}

struct quote pool_quote(const struct pool *pool, json_t *said)
{
    json_t *inner = json_is_array(said) ? json_array_get(said, 1) : json_object_get(said, "message");
    char *text = !said || json_is_null(said)
                     ? NULL
                     : text_without_password(pool, json_is_string(inner) ? inner : said);
    struct quote quote;
    text_copy(quote.text, sizeof quote.text, text && *text ? text : "no reason given");
    text_make_printable(quote.text);
    free(text);
    return quote;
}

void pool_dump(const struct pool *pool, const char *direction, json_t *message)
{
    if (!pool->dump_protocol)
        return;
    char *text = text_without_password(pool, message);
    log_line(LOG_NOTICE, "%s %s", direction, text ? text : "");
    free(text);
}
