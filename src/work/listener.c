#include "work/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_number(const char *text)
{
    return *text && text[strspn(text, "0123456789")] == '\0';
}

static bool set_address(union endpoint *endpoint, const char *host, unsigned long port)
{
    *endpoint = (union endpoint){.v6 = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port)}};
    if (inet_pton(AF_INET6, host, &endpoint->v6.sin6_addr) == 1)
        return true;
    endpoint->v4.sin_family = AF_INET;
    return inet_pton(AF_INET, !*host || strcmp(host, "localhost") == 0 ? "127.0.0.1" : host,
                     &endpoint->v4.sin_addr) == 1;
}

bool endpoint_parse(union endpoint *endpoint, const char *text, unsigned default_port, struct error *error)
{
    const char *colon = strrchr(text, ':');
    bool has_both = colon && (colon == strchr(text, ':') || colon[-1] == ']');
    const char *port_text = is_number(text) ? text : has_both ? colon + 1 : nullptr;
    int length = is_number(text) ? 0 : (int)(has_both ? (size_t)(colon - text) : strlen(text));
    int brackets = length >= 2 && text[0] == '[' && text[length - 1] == ']';
    char host[2 * INET6_ADDRSTRLEN];
    snprintf(host, sizeof host, "%.*s", length - 2 * brackets, text + brackets);
    unsigned long port = port_text ? strtoul(port_text, nullptr, 10) : default_port;
    return ((!port_text || is_number(port_text)) && port <= UINT16_MAX &&
            set_address(endpoint, host, port)) ||
           failure(error, "'%.64s' must be PORT, IP or IP:PORT, as in 127.0.0.1:%u", text, default_port);
}

unsigned endpoint_port(const union endpoint *endpoint)
{
    return ntohs(endpoint->any.sa_family == AF_INET ? endpoint->v4.sin_port : endpoint->v6.sin6_port);
}

struct endpoint_text endpoint_format(const union endpoint *endpoint)
{
    bool is_v4 = endpoint->any.sa_family == AF_INET;
    char host[INET6_ADDRSTRLEN];
    struct endpoint_text result;
    inet_ntop(endpoint->any.sa_family, is_v4 ? (const void *)&endpoint->v4.sin_addr : &endpoint->v6.sin6_addr,
              host, sizeof host);
    snprintf(result.text, sizeof result.text, is_v4 ? "%s:%hu" : "[%s]:%hu", host,
             (uint16_t)endpoint_port(endpoint));
    return result;
}

struct in6_addr endpoint_address(const union endpoint *endpoint)
{
    if (endpoint->any.sa_family == AF_INET6)
        return endpoint->v6.sin6_addr;
    struct in6_addr mapped = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(mapped.s6_addr + 12, &endpoint->v4.sin_addr, 4);
    return mapped;
}

bool endpoint_is_loopback(const union endpoint *endpoint)
{
    struct in6_addr address = endpoint_address(endpoint);
    return IN6_IS_ADDR_LOOPBACK(&address) || (IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[12] == 127);
}

int listener_open(union endpoint *endpoint, struct error *error)
{
    socklen_t size = sizeof *endpoint;
    int listener = socket(endpoint->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, &endpoint->any, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, &endpoint->any, &size) == 0)
        return listener;
    const char *reason = strerror(errno);
    failure(error, "cannot listen on %s: %s", endpoint_format(endpoint).text, reason);
    if (listener >= 0)
        close(listener);
    return -1;
}
