// One JSON-RPC call to a node.
#pragma once

#include "work/source.h"
#include "work/transfer.h"

enum { RPC_REPLY_MAX_BYTES = 64 << 20, RPC_METHOD_NOT_FOUND = -32601, RPC_WARMING_UP = -28 };

// It must not move while it is under way. All zero is no call.
struct rpc_call {
    struct transfer transfer;
    const struct pool *pool;
    const char *method;
    struct curl_slist *headers;
    char *request;
    struct bytes body; // of the reply
    int cookie_errno;
    double began_at;
};

struct rpc_reply {
    json_t *result;    // the caller's; nullptr if the call failed
    bool is_from_node; // the failure is the node's own answer
    long long code;    // of that answer
    struct error error;
};

// Takes over the parameters. A timeout of 0 is none.
void rpc_start(struct rpc_call *call, const struct source *source, const char *method, json_t *parameters,
               double timeout);

static inline bool rpc_is_under_way(const struct rpc_call *call)
{
    return call->transfer.handle != nullptr;
}

// Returns true, once, when the call has come to an end.
bool rpc_finish(struct rpc_call *call, struct rpc_reply *reply);
void rpc_cancel(struct rpc_call *call);
