// One Stratum V1 conversation, without a socket: bytes and the time go in; bytes, jobs and verdicts come out.
#pragma once

#include "work/source.h"
#include "work/stratum_job.h"

enum { STRATUM_LINE_MAX_BYTES = 4 << 20, VERSION_MASK_WANTED = 0x1fffe000 };

// The ids of requests. Each share has its own, from the last one up.
constexpr int REQUEST_SUBSCRIBE = 1;
constexpr int REQUEST_AUTHORIZE = 2;
constexpr int REQUEST_EXTRANONCE = 3;
constexpr int REQUEST_CONFIGURE = 4;
constexpr int REQUEST_SUGGEST = 5;
constexpr int REQUEST_FIRST_SHARE = 10;

// Jobs, verdicts and faults go to the source. All zero, apart from the source, is one that has not begun.
struct stratum {
    struct source *source;
    struct stratum_habits { // what one connection teaches the next
        bool raises_at_once;
        bool hangs_up_on_extranonce;
    } habits;
    const struct address *address;
    struct bytes input, output;

    bool is_subscribed, is_authorized, awaits_extranonce_answer;
    double began_at, heard_at, progress_at, answered_at;
    long long next_request;
    uint64_t first_epoch;
    unsigned complaints;

    json_t *early_notify;  // which came before the subscription
    struct job *early_job; // which waits for the authorization
    struct extranonce extranonce;
    uint8_t target[HASH_BYTES]; // for the next job
    double difficulty;
    bool has_difficulty, rolls_version;
    uint32_t version_mask;

    bool is_redirected;
    struct address redirect;
    double redirect_pause;
};

// `address` is where the connection leads, and must last until the end.
void stratum_begin(struct stratum *stratum, const struct address *address, double now);
void stratum_end(struct stratum *stratum);

void stratum_receive(struct stratum *stratum, const char *data, size_t length, double now);
void stratum_check_time(struct stratum *stratum, double now);
void stratum_note_hang_up(struct stratum *stratum, double now);

// Takes over the share. It may be called at any time, also between conversations.
void stratum_submit(struct stratum *stratum, struct share *share, double now);

// For stratum_calls.c, which handles what the pool calls. The first takes over the message.
void stratum_send(struct stratum *stratum, json_t *message);
void stratum_complain(struct stratum *stratum, const char *what, const char *why);
void stratum_handle_call(struct stratum *stratum, json_t *message);
void stratum_take_job(struct stratum *stratum, json_t *parameters);
void stratum_apply_raise(struct stratum *stratum);
void stratum_set_version_mask(struct stratum *stratum, json_t *mask);
