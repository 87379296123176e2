// Keeps a node's latest work at hand, by polling and long polling.
#include "work/node.h"

#include "work/getwork.h"
#include "work/system.h"
#include "work/template.h"

#include <math.h>
#include <string.h>

// A long poll cannot tell a quiet chain from a dead node, so ordinary calls go on beside it.
enum { REFRESH_SECONDS = 30 };
enum { ANSWER_SECONDS = 30, SCRIPTS_MAX = 4096 };
constexpr double SOONEST_REPEAT_SECONDS = 0.1;

void node_call(struct node *node, struct rpc_call *call, const char *method, json_t *parameters)
{
    rpc_start(call, &node->base, method, parameters, fmin(node->base.pool->timeout, ANSWER_SECONDS));
}

// Whatever was asked for before now would bring older work.
static void forget_older_work(struct node *node)
{
    rpc_cancel(&node->fetch);
    rpc_cancel(&node->lookup);
    json_decref(node->waiting_template);
    json_decref(node->address);
    node->waiting_template = node->address = nullptr;
}

void node_start_next_block(struct node *node)
{
    forget_older_work(node);
    job_replace(&node->base.job, nullptr);
    node->is_fetch_due = true;
}

static void open_source(struct source *source)
{
    struct node *node = (struct node *)source;
    node->is_open = true;
    node->is_fetch_due = true;
}

static void close_source(struct source *source)
{
    struct node *node = (struct node *)source;
    node->is_open = false;
    node_start_next_block(node);
    json_decref(node->long_poll_id);
    node->long_poll_id = nullptr;
    // An abandoned long poll would hold one of the node's few threads until the next block, so it is left to
    // run out. Otherwise a few failures would leave the node with no thread for submitblock.
}

static void offer(struct node *node, struct job *job, const struct error *error)
{
    struct source *source = &node->base;
    if (!job) {
        source_fail(source, SOURCE_LOST, "its work is unusable: %s", error->text);
        return;
    }
    source->epoch += !job_has_same_parent(job, source->job);
    source_offer(source, job);
}

// Takes over the template.
static void take_template(struct node *node, json_t *template)
{
    struct error error;
    forget_older_work(node);
    node->address = coinbase_unknown_address(&node->payout, template);
    if (node->address) {
        node->waiting_template = template;
        node_call(node, &node->lookup, "validateaddress", json_pack("[O]", node->address));
        return;
    }
    offer(node, template_decode(node->base.pool, &node->payout, template, &error), &error);
    json_t *id = node->base.pool->no_long_poll ? nullptr : json_object_get(template, "longpollid");
    if (!json_equal(id, node->long_poll_id))
        node->long_poll_at = 0;
    json_decref(node->long_poll_id);
    node->long_poll_id = json_is_string(id) ? json_incref(id) : nullptr;
    json_decref(template);
    if (json_object_size(node->payout.scripts) > SCRIPTS_MAX) // masternodes take turns without end
        json_object_clear(node->payout.scripts);
}

static void refuse_address(struct node *node, bool is_invalid)
{
    bool is_users = strcmp(json_string_value(node->address), node->payout.address) == 0;
    source_fail(&node->base, is_users ? SOURCE_MISCONFIGURED : SOURCE_LOST, "the node %s %s %s: %s",
                is_invalid ? "does not accept" : "gives no script for",
                is_users ? "--coinbase-addr" : "the payee", pool_quote(node->base.pool, node->address).text,
                is_invalid ? "it must be an address of this coin and network"
                           : "use an ordinary address, or leave --coinbase-addr out to mine by getwork");
}

// Some nodes give the script only in getaddressinfo.
static void take_script(struct node *node, const struct rpc_reply *reply)
{
    json_t *script = json_object_get(reply->result, "scriptPubKey");
    bool was_last_resort = strcmp(node->lookup.method, "getaddressinfo") == 0;
    bool is_invalid = json_is_false(json_object_get(reply->result, "isvalid"));
    if (!reply->result && !(was_last_resort && reply->is_from_node)) {
        source_fail(&node->base, SOURCE_LOST, "%s", reply->error.text);
    } else if (json_string_length(script) > 0 && !is_invalid) {
        json_object_set(node->payout.scripts, json_string_value(node->address), script);
        take_template(node, json_incref(node->waiting_template));
    } else if (is_invalid || was_last_resort) {
        refuse_address(node, is_invalid);
    } else {
        node_call(node, &node->lookup, "getaddressinfo", json_pack("[O]", node->address));
    }
}

static void take_work(struct node *node, const struct rpc_reply *reply)
{
    struct error error;
    if (!reply->result && reply->code == RPC_METHOD_NOT_FOUND && !node->payout.address)
        source_fail(&node->base, SOURCE_MISCONFIGURED,
                    "the node has no getwork: add --coinbase-addr ADDRESS to mine by getblocktemplate");
    else if (!reply->result)
        source_fail(&node->base, SOURCE_LOST, "%s", reply->error.text);
    else if (node->payout.address)
        take_template(node, json_incref(reply->result));
    else
        offer(node, getwork_decode(node->base.pool, reply->result, &error), &error);
}

static void take_replies(struct node *node, double now)
{
    struct rpc_reply reply;
    if (rpc_finish(&node->fetch, &reply)) {
        node->base.latency = now - node->fetch.began_at;
        take_work(node, &reply);
        json_decref(reply.result);
    }
    if (rpc_finish(&node->lookup, &reply)) {
        take_script(node, &reply);
        json_decref(reply.result);
    }
    if (rpc_finish(&node->long_poll, &reply)) {
        node->long_poll_at = now + node->base.pool->scan_time; // unless the reply has a new id
        if (reply.result && node->is_open)
            take_work(node, &reply);
        else // an ordinary call will tell whether the node is gone
            node->is_fetch_due = true;
        json_decref(reply.result);
    }
}

static void ask(struct node *node, double now)
{
    const struct pool *pool = node->base.pool;
    if (node->waiting_template)
        return;
    if (node->long_poll_id && !rpc_is_under_way(&node->long_poll) && now >= node->long_poll_at)
        rpc_start(&node->long_poll, &node->base, "getblocktemplate", template_request(node->long_poll_id), 0);
    if (rpc_is_under_way(&node->fetch))
        return;
    double interval =
        rpc_is_under_way(&node->long_poll) ? fmin(REFRESH_SECONDS, pool->timeout) : pool->scan_time;
    if (node->is_fetch_due || now - node->fetch.began_at >= interval) {
        node->is_fetch_due = false;
        if (node->payout.address)
            node_call(node, &node->fetch, "getblocktemplate", template_request(nullptr));
        else
            node_call(node, &node->fetch, "getwork", json_array());
    }
}

static struct wait service(struct source *source, double now)
{
    struct node *node = (struct node *)source;
    node_deliver(node, now); // a block goes out before anything else is done
    take_replies(node, now);
    if (node->is_open && source->fault == SOURCE_SOUND)
        ask(node, now);
    return (struct wait){};
}

static void submit(struct source *source, struct share *share, double)
{
    share_queue_add(&source->unsettled, share);
}

static void ask_for_work(struct source *source)
{
    struct node *node = (struct node *)source;
    node->is_fetch_due |= !rpc_is_under_way(&node->fetch) &&
                          monotonic_seconds() - node->fetch.began_at > SOONEST_REPEAT_SECONDS;
}

static void finish(struct source *source)
{
    struct node *node = (struct node *)source;
    close_source(source);
    rpc_cancel(&node->long_poll);
    node_abandon_deliveries(node);
    json_decref(node->payout.scripts);
}

struct source *node_source_new(const struct pool *pool, CURLM *network)
{
    static const struct protocol NODE = {open_source, close_source, service, submit, ask_for_work, finish};
    struct node *node = allocate(sizeof *node);
    node->base = (struct source){.protocol = &NODE, .pool = pool, .network = network};
    node->payout = (struct payout){.address = pool->coinbase_address, .scripts = json_object()};
    system_random(node->payout.tag, sizeof node->payout.tag);
    return &node->base;
}
