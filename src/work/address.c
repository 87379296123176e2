#include "work/address.h"

#include "work/text.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    return nullptr;
}

const char *url_find_login(const char *url, size_t *length)
{
    const char *end = strrchr(url, '@'), *colon = strchr(url, ':');
    if (!end)
        return nullptr;
    const char *start = colon && colon < end && strncmp(colon, "://", 3) == 0 ? colon + 3 : url;
    *length = (size_t)(end - start);
    return start;
}

static bool parse_host_and_port(struct address *address, const char *rest)
{
    char *as_http = text_format("http://%s", rest), *host = nullptr, *port = nullptr;
    CURLU *parts = curl_url();
    bool parsed = *rest != '/' && curl_url_set(parts, CURLUPART_URL, as_http, 0) == CURLUE_OK &&
                  curl_url_get(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
                  snprintf(address->host, HOST_BYTES, "%s", host) < HOST_BYTES;
    if (parsed && curl_url_get(parts, CURLUPART_PORT, &port, 0) == CURLUE_OK)
        address->port = (unsigned)strtoul(port, nullptr, 10);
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

// libcurl would quote a proxy that it cannot read, password and all, at every try.
bool proxy_check(const char *url, struct error *error)
{
    static const char *const PROXIES[] = {"http", "https", "socks4", "socks4a", "socks5", "socks5h"};
    CURLU *parts = curl_url();
    char *scheme = nullptr;
    bool is_known = false;
    if (curl_url_set(parts, CURLUPART_URL, url, CURLU_NON_SUPPORT_SCHEME | CURLU_GUESS_SCHEME) == CURLUE_OK &&
        curl_url_get(parts, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK) {
        for (size_t i = 0; i < sizeof PROXIES / sizeof *PROXIES; i++)
            is_known |= strcmp(scheme, PROXIES[i]) == 0;
    }
    curl_free(scheme);
    curl_url_cleanup(parts);
    return is_known ||
           failure(error, "--proxy must be SCHEME://[USER:PASS@]HOST:PORT, with http, https, socks4, "
                          "socks4a, socks5 or socks5h, and with %%40 for an @ in the login");
}
