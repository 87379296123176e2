// The URLs of pools, nodes and proxies.
#pragma once

#include "algo/error.h"

#include <stddef.h>

enum { URL_BYTES = 512, HOST_BYTES = 256 };

struct address {
    bool is_stratum, is_tls;
    char host[HOST_BYTES]; // an IPv6 address is in brackets
    unsigned port;
    char url[URL_BYTES]; // without the login, so it is fit for the log
};

// Drops the URL's login.
bool address_parse(struct address *address, const char *url, struct error *error);

// Finds the "user:password" of a URL, or returns nullptr. Users do not escape these, so it ends at the last
// @.
const char *url_find_login(const char *url, size_t *length);

// Quotes nothing of the URL, which may hold a password.
bool proxy_check(const char *url, struct error *error);
