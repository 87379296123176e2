// Listening sockets, for the demo pool and the APIs.
#pragma once

#include "algo/error.h"

#include <netinet/in.h>

union endpoint {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

// Reads PORT, IP, IP:PORT or [IPv6]:PORT. The address is 127.0.0.1 unless one is given.
bool endpoint_parse(union endpoint *endpoint, const char *text, unsigned default_port, struct error *error);
unsigned endpoint_port(const union endpoint *endpoint);

struct endpoint_text {
    char text[INET6_ADDRSTRLEN + 8];
} endpoint_format(const union endpoint *endpoint);

// IPv4 addresses come out in their IPv6 form, ::ffff:a.b.c.d.
struct in6_addr endpoint_address(const union endpoint *endpoint);
bool endpoint_is_loopback(const union endpoint *endpoint);

// Returns a socket that does not block, or -1. A port of 0 is replaced by the one that the system chose.
int listener_open(union endpoint *endpoint, struct error *error);
