#include "api/http_server.h"

#include "api/documents.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CONNECTIONS_MAX = 128, HEADER_MAX = 16384, BODY_MAX_BYTES = 1024, IDLE_SECONDS = 10 };

static const char JSON[] = "application/json", TEXT[] = "text/plain; charset=utf-8";

static const unsigned char DASHBOARD[] = {
#embed "dashboard.html"
};

struct http_server {
    struct MHD_Daemon *daemon;
    const char *token;
    struct exchange *exchange;
};

struct reply {
    unsigned code;
    const char *type;
    struct bytes body;
};

static void say(struct reply *reply, unsigned code, const char *line)
{
    reply->code = code;
    reply->type = TEXT;
    bytes_print(&reply->body, "%s\n", line);
}

static void write_dashboard(struct bytes *document, const struct status *)
{
    bytes_add(document, DASHBOARD, sizeof DASHBOARD);
}

// Returns false if there is no such page.
static bool show(struct reply *reply, const char *path, const struct status *status)
{
    static const struct page {
        const char *path, *type;
        document_writer *write;
    } PAGES[] = {
        {"/", "text/html; charset=utf-8", write_dashboard},
        {"/api/v1/summary", JSON, write_summary},
        {"/api/v1/history", JSON, write_history},
        {"/metrics", "text/plain; version=0.0.4; charset=utf-8", write_metrics},
    };
    for (const struct page *page = PAGES; page < PAGES + sizeof PAGES / sizeof *PAGES; page++) {
        if (strcmp(path, page->path) == 0) {
            *reply = (struct reply){.code = MHD_HTTP_OK, .type = page->type};
            page->write(&reply->body, status);
            return true;
        }
    }
    if (strcmp(path, "/health") != 0)
        return false;
    const char *trouble = status_trouble(status);
    say(reply, trouble ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK, trouble ? trouble : "ok");
    return true;
}

// The time that it takes says nothing about how much of a guess was right.
static bool has_token(struct MHD_Connection *connection, const char *token)
{
    static const char SCHEME[] = "Bearer ";
    const char *offer =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!offer || strncasecmp(offer, SCHEME, strlen(SCHEME)) != 0)
        return false;
    offer += strlen(SCHEME);
    size_t length = strlen(token), difference = strlen(offer) ^ length;
    for (size_t i = 0; offer[i]; i++)
        difference |= (unsigned char)(offer[i] ^ token[i % length]);
    return difference == 0;
}

// Returns false if there is no such action.
static bool act(struct reply *reply, const struct http_server *server, struct MHD_Connection *connection,
                const char *path, bool is_post)
{
    struct exchange *exchange = server->exchange;
    bool is_pause = strcmp(path, "/api/v1/pause") == 0, is_switch = strcmp(path, "/api/v1/switch-pool") == 0;
    if (!is_pause && !is_switch && strcmp(path, "/api/v1/resume") != 0)
        return false;
    const char *choice = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "pool");
    if (!is_post) {
        say(reply, MHD_HTTP_METHOD_NOT_ALLOWED, "use POST");
    } else if (!server->token) {
        say(reply, MHD_HTTP_FORBIDDEN, "control is off: start hashlode with --http-token");
    } else if (!has_token(connection, server->token)) {
        say(reply, MHD_HTTP_UNAUTHORIZED, "send the token, as in Authorization: Bearer TOKEN");
    } else if (is_switch && !(choice && orders_choose_pool(&exchange->orders, &exchange->status, choice))) {
        say(reply, MHD_HTTP_BAD_REQUEST, "add ?pool=N, with a pool's place in the summary, counted from 0");
    } else {
        exchange->orders.is_paused = is_switch ? exchange->orders.is_paused : is_pause;
        say(reply, MHD_HTTP_OK, "ok");
    }
    return true;
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, struct reply *reply)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(reply->body.length, reply->body.data, MHD_RESPMEM_MUST_FREE);
    must(response != nullptr);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, reply->type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
                            "connect-src 'self'; img-src data:");
    if (reply->code == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    enum MHD_Result result = MHD_queue_response(connection, reply->code, response);
    MHD_destroy_response(response);
    return result;
}

static bool has_large_body(struct MHD_Connection *connection)
{
    const char *length =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return (length && strtoull(length, nullptr, 10) > BODY_MAX_BYTES) ||
           MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_TRANSFER_ENCODING);
}

// Called once for the headers, once for each piece of a body, and once more for the reply.
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, [[maybe_unused]] const char *version,
                              [[maybe_unused]] const char *body, size_t *body_length, void **has_begun)
{
    struct http_server *server = context;
    struct reply reply = {};
    if (!*has_begun && has_large_body(connection)) {
        say(&reply, 413, "no request here needs a body");
        return send_reply(connection, &reply);
    }
    if (!*has_begun || *body_length > 0) {
        *has_begun = server;
        *body_length = 0;
        return MHD_YES;
    }
    bool is_read = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    pthread_mutex_lock(&server->exchange->lock);
    if (!act(&reply, server, connection, path, strcmp(method, "POST") == 0) &&
        !(is_read && show(&reply, path, &server->exchange->status)))
        say(&reply, MHD_HTTP_NOT_FOUND, "GET /, /api/v1/summary, /api/v1/history, /metrics or /health");
    pthread_mutex_unlock(&server->exchange->lock);
    return send_reply(connection, &reply);
}

struct http_server *http_server_start(union endpoint *endpoint, const char *token, struct exchange *exchange,
                                      struct error *error)
{
    int listener = listener_open(endpoint, error);
    if (listener < 0)
        return nullptr;
    struct http_server *server = allocate(sizeof *server);
    *server = (struct http_server){.token = token, .exchange = exchange};
    server->daemon =
        MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr, nullptr, handle, server,
                         MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
                         (unsigned)CONNECTIONS_MAX, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_MAX,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (server->daemon)
        return server;
    failure(error, "libmicrohttpd did not start");
    free(server);
    return nullptr;
}

void http_server_stop(struct http_server *server)
{
    if (server)
        MHD_stop_daemon(server->daemon);
    free(server);
}
