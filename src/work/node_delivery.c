// Returns solutions to a node, one at a time, and does not let go of a block until the node has answered.
#include "work/getwork.h"
#include "work/log.h"
#include "work/node.h"
#include "work/template.h"

#include <math.h>
#include <string.h>

enum { RETRY_SECONDS_MAX = 8 };

static const char *method_of(const struct node *node)
{
    return node->payout.address ? "submitblock" : "getwork";
}

static json_t *submission_of(const struct node *node, const struct share *share)
{
    return node->payout.address ? template_submission(share) : getwork_submission(share);
}

// A getwork pool hands out easier targets, whose shares are not worth the same care.
static bool is_precious(const struct node *node, const struct share *share)
{
    return node->payout.address || share_is_block(share);
}

static void log_block(const struct node *node, const struct share *share, const char *why)
{
    json_t *submission = submission_of(node, share);
    log_line(LOG_FAULT, "%s: a block was not delivered (%s). To send it by hand: %s %s",
             pool_label(node->base.pool), why, method_of(node),
             json_string_value(json_array_get(submission, 0)));
    json_decref(submission);
}

static void settle_first(struct node *node, enum verdict verdict, const char *reason)
{
    source_settle(&node->base, share_queue_take(&node->base.unsettled, nullptr), verdict, reason);
    node->failed_deliveries = 0;
    node->deliver_at = 0;
}

static void take_acceptance(struct node *node, const struct share *share)
{
    struct source *source = &node->base;
    if (is_precious(node, share)) {
        source->oldest_wanted = share->job->epoch + 1;
        if (share->job->epoch == source->epoch)
            node_start_next_block(node);
    }
    settle_first(node, SHARE_ACCEPTED, "");
}

static void take_answer(struct node *node, const struct share *share, json_t *result)
{
    const char *word = json_is_string(result) ? json_string_value(result) : "";
    // The node has the block already if an earlier try reached it and only the answer was lost.
    bool was_delivered = strcmp(word, "duplicate") == 0;
    if (json_is_true(result) || (json_is_null(result) && node->payout.address) || was_delivered)
        take_acceptance(node, share);
    else if (strstr(word, "inconclusive"))
        settle_first(node, SHARE_STALE, "inconclusive: another block came first");
    else
        settle_first(node, SHARE_REJECTED,
                     pool_quote(node->base.pool, json_is_false(result) ? nullptr : result).text);
}

static void take_failure(struct node *node, const struct share *share, const struct rpc_reply *reply,
                         double now)
{
    bool is_final = reply->is_from_node && reply->code != RPC_WARMING_UP;
    if (is_precious(node, share) && node->failed_deliveries == 0)
        log_block(node, share, reply->error.text);
    if (is_final)
        settle_first(node, SHARE_REJECTED, reply->error.text);
    else if (!is_precious(node, share))
        settle_first(node, SHARE_UNANSWERED, reply->error.text);
    else
        node->deliver_at = now + fmin(ldexp(0.25, (int)node->failed_deliveries++), RETRY_SECONDS_MAX);
}

// A block whose parent has another child by now is still sent, since it may win; but not against our own.
static const char *why_stale(const struct node *node, const struct share *share)
{
    const struct source *source = &node->base;
    if (share->job->epoch < source->oldest_wanted)
        return "a block of that height was already accepted";
    if (share->job->epoch < source->epoch && !is_precious(node, share) && !source->pool->submit_stale)
        return "there was a new block";
    return nullptr;
}

void node_deliver(struct node *node, double now)
{
    struct source *source = &node->base;
    struct rpc_reply reply;
    if (rpc_finish(&node->delivery, &reply)) {
        if (reply.result)
            take_answer(node, source->unsettled.first, reply.result);
        else
            take_failure(node, source->unsettled.first, &reply, now);
        json_decref(reply.result);
    }
    while (source->unsettled.first && !rpc_is_under_way(&node->delivery) && now >= node->deliver_at) {
        const char *stale = why_stale(node, source->unsettled.first);
        if (stale)
            settle_first(node, SHARE_STALE, stale);
        else
            node_call(node, &node->delivery, method_of(node), submission_of(node, source->unsettled.first));
    }
}

void node_abandon_deliveries(struct node *node)
{
    uint64_t logged_epoch = 0; // one block for each height is enough
    rpc_cancel(&node->delivery);
    for (const struct share *share; (share = node->base.unsettled.first);) {
        const char *stale = why_stale(node, share);
        if (!stale && is_precious(node, share) && share->job->epoch != logged_epoch) {
            log_block(node, share, "hashlode is stopping");
            logged_epoch = share->job->epoch;
        }
        settle_first(node, stale ? SHARE_STALE : SHARE_UNANSWERED,
                     stale ? stale : "hashlode stopped before the answer");
    }
}
