// Who may use ccminer's API, by --api-allow and --api-remote.
#pragma once

#include "work/listener.h"

enum { ACCESS_RULES_MAX = 64 };

enum permission { MAY_NOT_CONNECT, MAY_READ, MAY_CONTROL };

struct access {
    bool allows_control;
    size_t count;
    struct access_rule {
        struct in6_addr network;
        unsigned bits;
        bool is_read_only;
    } rules[ACCESS_RULES_MAX];
};

// Takes [GROUP:]IP[/BITS], where the group W, or none, may control. As in ccminer, 0/0 is everyone.
bool access_add_rule(struct access *access, const char *rule, struct error *error);

// The first rule that fits decides. Loopback needs none.
enum permission access_check(const struct access *access, const union endpoint *peer);
