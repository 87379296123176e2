// What the user said about one pool or node.
#pragma once

#include "algo/algorithm.h"
#include "work/address.h"
#include "work/json.h"

enum { POOLS_MAX = 32 };

// Texts are nullptr and numbers zero where the user gave none, unless a comment names a default.
struct pool {
    struct address address;
    const struct algorithm *algorithm;
    const char *name, *user, *password;
    bool disabled;
    double time_limit, shares_limit;          // after which the next pool has its turn
    double max_difficulty, resume_difficulty; // of the network

    const char *proxy, *certificate_file, *tls_pin;
    double timeout; // always set
    bool dump_protocol;

    double difficulty_divisor, difficulty_multiplier; // 1 by default
    double suggested_difficulty, vote;
    bool no_extranonce, version_rolling, allow_redirect, submit_stale;

    const char *coinbase_address, *cookie_file;
    double scan_time; // always set
    bool no_template, no_long_poll;
};

const char *pool_label(const struct pool *pool); // its name, or else its URL

// The difficulty factor that is in force: the algorithm's, changed by -f and -m.
double pool_difficulty_factor(const struct pool *pool);

// Makes one short line, without the password, of a pool's message or error in any of its usual shapes.
struct quote {
    char text[320];
} pool_quote(const struct pool *pool, json_t *said);

// With --protocol-dump, logs a message without the password.
void pool_dump(const struct pool *pool, const char *direction, json_t *message);
