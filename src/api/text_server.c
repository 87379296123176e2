#include "api/text_server.h"

#include "api/text_commands.h"
#include "api/websocket.h"
#include "work/system.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

constexpr int CLIENTS_MAX = 64;
constexpr int REQUEST_MAX_BYTES = 8192;
constexpr int IDLE_SECONDS = 5;
constexpr int POLL_MILLISECONDS = 50;

// A request need not end in a newline, so a pause ends it too.
constexpr double PAUSE_SECONDS = 0.2;

struct text_server {
    int listener;
    struct access access;
    struct exchange *exchange;
    pthread_t thread;
    atomic_bool is_stopping;
    size_t client_count;
    struct client {
        int socket;
        enum permission permission;
        double connected_at, heard_at;
        struct bytes request;
    } clients[CLIENTS_MAX]; // oldest first
};

static bool is_http(const char *request)
{
    return strncmp(request, "GET /", 5) == 0;
}

static bool is_whole(const struct bytes *request)
{
    const char *text = (const char *)request->data;
    if (is_http(text))
        return strstr(text, "\r\n\r\n") != nullptr;
    return strchr(text, '\n') || strlen(text) < request->length || text_command_exists(text);
}

// The caller frees it. nullptr if there is no such header.
static char *header_value(const char *request, const char *line_start)
{
    const char *value = strcasestr(request, line_start);
    if (!value)
        return nullptr;
    value += strlen(line_start);
    value += strspn(value, " \t");
    return text_format("%.*s", (int)strcspn(value, " \t\r\n"), value);
}

// Any web page can make a browser send these, so they can only ever read.
static void answer_http(const struct text_server *server, const char *request, struct bytes *output)
{
    char *command = text_format("%.*s", (int)strcspn(request + 5, " \r\n"), request + 5);
    char *key = header_value(request, "\nSec-WebSocket-Key:");
    struct bytes reply = {};
    for (char *slash; (slash = strchr(command, '/'));)
        *slash = '|';
    if (text_command_run(server->exchange, command, MAY_READ, &reply)) {
        if (key)
            websocket_wrap(output, key, strcasestr(request, "\nSec-WebSocket-Protocol:") != nullptr, &reply);
        else if (strcasestr(request, "\nHost:")) // a real HTTP client would refuse ccminer's bare reply
            bytes_print(output,
                        "HTTP/1.0 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\n"
                        "X-Content-Type-Options: nosniff\r\nContent-Length: %zu\r\n\r\n%s",
                        reply.length, (const char *)reply.data);
        else
            bytes_add(output, reply.data, reply.length + 1);
    }
    bytes_free(&reply);
    free(key);
    free(command);
}

// A reply is far smaller than a socket's buffer, so it is sent in one go.
static void answer(const struct text_server *server, const struct client *client)
{
    char *request = (char *)client->request.data;
    struct bytes output = {};
    if (is_http(request)) {
        answer_http(server, request, &output);
    } else {
        request[strcspn(request, "\r\n")] = '\0';
        // A page can choose its HTTP method, and "quit|" is a valid one. The path that follows gives it away.
        enum permission permission = strstr(request, " /") ? MAY_READ : client->permission;
        if (text_command_run(server->exchange, request, permission, &output))
            bytes_extend(&output, 1); // the closing NUL
    }
    if (output.length > 0)
        send(client->socket, output.data, output.length, MSG_NOSIGNAL);
    bytes_free(&output);
}

// Returns false once the connection has served its purpose.
static bool attend(const struct text_server *server, struct client *client, bool is_readable, double now)
{
    char data[REQUEST_MAX_BYTES];
    ssize_t length = is_readable ? recv(client->socket, data, sizeof data, 0) : -1;
    if (is_readable && length < 0 && errno != EAGAIN)
        return false;
    if (length > 0) {
        bytes_add(&client->request, data, (size_t)length);
        client->heard_at = now;
    }
    if (client->request.length > REQUEST_MAX_BYTES)
        return false;
    if (client->request.length > 0 &&
        (length == 0 || is_whole(&client->request) || now - client->heard_at > PAUSE_SECONDS)) {
        answer(server, client);
        return false;
    }
    return length != 0 && now - client->connected_at < IDLE_SECONDS;
}

static void drop(struct text_server *server, size_t index)
{
    struct client *client = &server->clients[index];
    close(client->socket);
    bytes_free(&client->request);
    memmove(client, client + 1, (--server->client_count - index) * sizeof *client);
}

// The oldest client makes room, so that idle ones cannot lock a monitor out.
static void admit(struct text_server *server, double now)
{
    union endpoint peer = {};
    int socket =
        accept4(server->listener, &peer.any, &(socklen_t){sizeof peer}, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        system_sleep(0.01); // without a free descriptor the listener stays readable
        return;
    }
    enum permission permission = access_check(&server->access, &peer);
    if (permission == MAY_NOT_CONNECT) {
        close(socket);
        return;
    }
    if (server->client_count == CLIENTS_MAX)
        drop(server, 0);
    server->clients[server->client_count++] =
        (struct client){.socket = socket, .permission = permission, .connected_at = now};
}

static void *serve(void *context)
{
    struct text_server *server = context;
    while (!server->is_stopping) {
        struct pollfd sockets[CLIENTS_MAX + 1];
        size_t count = server->client_count;
        for (size_t i = 0; i <= count; i++)
            sockets[i] = (struct pollfd){.fd = i < count ? server->clients[i].socket : server->listener,
                                         .events = POLLIN};
        poll(sockets, count + 1, POLL_MILLISECONDS);
        double now = monotonic_seconds();
        for (size_t i = count; i-- > 0;) {
            if (!attend(server, &server->clients[i], sockets[i].revents != 0, now))
                drop(server, i);
        }
        if (sockets[count].revents)
            admit(server, now);
    }
    while (server->client_count > 0)
        drop(server, 0);
    return nullptr;
}

struct text_server *text_server_start(union endpoint *endpoint, const struct access *access,
                                      struct exchange *exchange, struct error *error)
{
    int listener = listener_open(endpoint, error);
    if (listener < 0)
        return nullptr;
    struct text_server *server = allocate(sizeof *server);
    server->listener = listener;
    server->access = *access;
    server->exchange = exchange;
    must(pthread_create(&server->thread, nullptr, serve, server) == 0);
    return server;
}

void text_server_stop(struct text_server *server)
{
    if (!server)
        return;
    server->is_stopping = true;
    pthread_join(server->thread, nullptr);
    close(server->listener);
    free(server);
}
