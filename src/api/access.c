#include "api/access.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ADDRESS_BITS = 128, V4_BITS = 32 };

// ccminer lets an IPv4 network leave out its last zeros, as in 192.168.0/24.
static bool parse_network(struct access_rule *rule, const char *text, size_t length)
{
    bool is_v6 = memchr(text, ':', length) != nullptr;
    char address[2 * INET6_ADDRSTRLEN];
    for (int zeros = 0; zeros < (is_v6 ? 1 : 4); zeros++) {
        snprintf(address, sizeof address, "%s%.*s%.*s", is_v6 ? "" : "::ffff:", (int)length, text, 2 * zeros,
                 ".0.0.0");
        if ((is_v6 || strchr(address, '.')) && inet_pton(AF_INET6, address, &rule->network) == 1) {
            rule->bits = is_v6 ? ADDRESS_BITS : V4_BITS;
            return true;
        }
    }
    return false;
}

static bool parse_rule(struct access_rule *rule, const char *text)
{
    size_t length = strcspn(text, "/");
    if (!parse_network(rule, text, length))
        return false;
    char *end = nullptr;
    unsigned long bits = text[length] ? strtoul(text + length + 1, &end, 10) : rule->bits;
    if (bits > rule->bits || (end && (*end || end == text + length + 1)))
        return false;
    rule->bits = bits == 0 ? 0 : ADDRESS_BITS - rule->bits + (unsigned)bits;
    return true;
}

bool access_add_rule(struct access *access, const char *rule, struct error *error)
{
    if (access->count == ACCESS_RULES_MAX)
        return failure(error, "there are more than %d addresses", ACCESS_RULES_MAX);
    bool has_group = isalpha((unsigned char)rule[0]) && rule[1] == ':';
    struct access_rule *added = &access->rules[access->count];
    added->is_read_only = has_group && toupper((unsigned char)rule[0]) != 'W';
    if (!parse_rule(added, has_group ? rule + 2 : rule))
        return failure(error, "'%.64s' must be an address or a network, as in 192.168.0.0/24", rule);
    access->count++;
    return true;
}

static bool fits(const struct access_rule *rule, const struct in6_addr *address)
{
    for (unsigned bit = 0; bit < rule->bits; bit++) {
        if ((rule->network.s6_addr[bit / 8] ^ address->s6_addr[bit / 8]) & 0x80 >> bit % 8)
            return false;
    }
    return true;
}

enum permission access_check(const struct access *access, const union endpoint *peer)
{
    struct in6_addr address = endpoint_address(peer);
    enum permission most = access->allows_control ? MAY_CONTROL : MAY_READ;
    for (const struct access_rule *rule = access->rules; rule < access->rules + access->count; rule++) {
        if (fits(rule, &address))
            return rule->is_read_only ? MAY_READ : most;
    }
    return endpoint_is_loopback(peer) ? most : MAY_NOT_CONNECT;
}
