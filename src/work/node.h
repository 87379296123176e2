// The state of solo mining, shared by node.c, which fetches work, and node_delivery.c, which returns it.
#pragma once

#include "work/coinbase.h"
#include "work/rpc.h"

struct node {
    struct source base;
    bool is_open;
    struct payout payout; // without an address, the node is asked by getwork

    struct rpc_call fetch, long_poll, lookup;
    bool is_fetch_due;
    double long_poll_at;
    json_t *long_poll_id;
    json_t *waiting_template; // until the node has given the script of an address
    json_t *address;          // that one

    struct rpc_call delivery; // of the first unsettled share
    double deliver_at;
    unsigned failed_deliveries;
};

// Starts a call that the node should answer at once. It takes over the parameters.
void node_call(struct node *node, struct rpc_call *call, const char *method, json_t *parameters);

void node_deliver(struct node *node, double now);
void node_abandon_deliveries(struct node *node);

// Drops the job, which a block of its own has outdated, and asks for the next.
void node_start_next_block(struct node *node);
