#include "work/rpc.h"

#include "work/system.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "algo/first_line.h"

static size_t take_piece(char *data, size_t size, size_t count, void *context)
{
    struct bytes *body = context;
    if (body->length + size * count > RPC_REPLY_MAX_BYTES)
        return 0;
    bytes_add(body, data, size * count);
    return size * count;
}

// The cookie is read for every call, since a node writes a new one each time it starts.
static void log_in(struct rpc_call *call)
{
    const struct pool *pool = call->pool;
    char cookie[512];
    if (pool->cookie_file && read_first_line(cookie, sizeof cookie, pool->cookie_file)) {
        curl_easy_setopt(call->transfer.handle, CURLOPT_USERPWD, cookie);
    } else if (pool->cookie_file) {
        call->cookie_errno = errno;
    } else if (pool->user) {
        curl_easy_setopt(call->transfer.handle, CURLOPT_USERNAME, pool->user);
        curl_easy_setopt(call->transfer.handle, CURLOPT_PASSWORD, pool->password ? pool->password : "");
    }
}

void rpc_start(struct rpc_call *call, const struct source *source, const char *method, json_t *parameters,
               double timeout)
{
    *call = (struct rpc_call){.pool = source->pool, .method = method, .began_at = monotonic_seconds()};
    transfer_start(&call->transfer, source->network, source->pool, source->pool->address.url);
    json_t *request = json_pack("{si ss so}", "id", 1, "method", method, "params", parameters);
    call->request = json_dumps(request, JSON_COMPACT);
    // Without the empty Expect, libcurl holds a large block back for a go-ahead that old nodes never give.
    call->headers =
        curl_slist_append(curl_slist_append(nullptr, "Content-Type: application/json"), "Expect:");
    must(call->request && call->headers);
    pool_dump(source->pool, ">", request);

    CURL *handle = call->transfer.handle;
    curl_easy_setopt(handle, CURLOPT_POSTFIELDS, call->request); // it refuses to copy over 8 MB of text
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, call->headers);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_piece);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, &call->body);
    curl_easy_setopt(handle, CURLOPT_MAXFILESIZE, (long)RPC_REPLY_MAX_BYTES);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, lround(1e3 * timeout));
    log_in(call);
    json_decref(request);
}

static bool has_arrived(const struct rpc_call *call, long status, struct error *error)
{
    CURLcode result = call->transfer.result;
    if (result == CURLE_FILESIZE_EXCEEDED || result == CURLE_WRITE_ERROR)
        return failure(error, "its reply to %s is larger than 64 MiB, the limit", call->method);
    if (result == CURLE_UNSUPPORTED_PROTOCOL || result == CURLE_WEIRD_SERVER_REPLY)
        return failure(error, "it does not speak HTTP: for a pool, use a stratum+tcp:// URL");
    if (result == CURLE_GOT_NOTHING)
        return failure(error, "it hung up without a reply; if it is a pool, use a stratum+tcp:// URL");
    if (!transfer_succeeded(&call->transfer, error))
        return false;
    if (status == 401 && call->cookie_errno)
        return failure(error, "cannot read --cookie %s: %s", call->pool->cookie_file,
                       strerror(call->cookie_errno));
    if (status == 401 || status == 403)
        return failure(error, "it refused the login (HTTP %ld): check -u and -p, or --cookie", status);
    return true;
}

// Nodes send their own errors with HTTP status 404 or 500, so the body decides.
static void read_body(const struct rpc_call *call, long status, struct rpc_reply *reply)
{
    json_t *answer = json_loadb((const char *)call->body.data, call->body.length, 0, nullptr);
    json_t *error = json_object_get(answer, "error"), *result = json_object_get(answer, "result");
    if (answer)
        pool_dump(call->pool, "<", answer);
    if (error && !json_is_null(error)) {
        reply->is_from_node = true;
        reply->code = json_integer_value(json_object_get(error, "code"));
        failure(&reply->error, "%s failed: %s", call->method, pool_quote(call->pool, error).text);
    } else if (result) {
        reply->result = json_incref(result);
    } else {
        json_t *text = call->body.data ? json_string((const char *)call->body.data) : nullptr;
        failure(&reply->error, "its reply to %s is not JSON-RPC (HTTP %ld): %s", call->method, status,
                pool_quote(call->pool, text).text);
        json_decref(text);
    }
    json_decref(answer);
}

bool rpc_finish(struct rpc_call *call, struct rpc_reply *reply)
{
    if (!call->transfer.is_done)
        return false;
    long status = 0;
    curl_easy_getinfo(call->transfer.handle, CURLINFO_RESPONSE_CODE, &status);
    *reply = (struct rpc_reply){};
    if (has_arrived(call, status, &reply->error))
        read_body(call, status, reply);
    rpc_cancel(call);
    return true;
}

void rpc_cancel(struct rpc_call *call)
{
    transfer_end(&call->transfer);
    curl_slist_free_all(call->headers);
    free(call->request);
    call->headers = nullptr;
    call->request = nullptr;
    bytes_free(&call->body);
}
