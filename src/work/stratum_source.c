// Carries a Stratum conversation over a libcurl connection, and follows the pool's redirects.
#include "work/log.h"
#include "work/stratum.h"
#include "work/transfer.h"

#include <math.h>
#include <stdlib.h>

// A flood from one pool is read in turns, so that shares and signals get theirs.
enum { READ_BYTES = 16384, READS_AT_ONCE = 16 };
constexpr int REDIRECTS_MAX = 5;
constexpr int REDIRECT_WINDOW_SECONDS = 60;

struct stratum_source {
    struct source base;
    struct stratum stratum;
    struct transfer transfer;
    enum { LINK_CLOSED, LINK_WAITING, LINK_CONNECTING, LINK_CONNECTED } state;
    struct address address; // the configured one, or that of a redirect
    double connect_at;
    double redirects_since;
    unsigned redirects;
};

static void open_source(struct source *source)
{
    struct stratum_source *link = (struct stratum_source *)source;
    link->address = source->pool->address;
    link->state = LINK_WAITING;
    link->connect_at = 0;
}

static void close_source(struct source *source)
{
    struct stratum_source *link = (struct stratum_source *)source;
    stratum_end(&link->stratum);
    transfer_end(&link->transfer);
    link->state = LINK_CLOSED;
}

static void start_connecting(struct stratum_source *link)
{
    const struct address *address = &link->address;
    char *url = text_format("%s://%s:%u", address->is_tls ? "https" : "http", address->host, address->port);
    transfer_start(&link->transfer, link->base.network, link->base.pool, url);
    free(url);
    curl_easy_setopt(link->transfer.handle, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(link->transfer.handle, CURLOPT_HTTPPROXYTUNNEL, 1L);
    link->state = LINK_CONNECTING;
}

static void finish_connecting(struct stratum_source *link, double now)
{
    struct error error;
    if (!transfer_succeeded(&link->transfer, &error)) {
        source_fail(&link->base, SOURCE_LOST, "%s", error.text);
        return;
    }
    link->state = LINK_CONNECTED;
    stratum_begin(&link->stratum, &link->address, now);
}

// Returns true if there may be more: TLS can hold data back that polling the socket would not show.
static bool receive(struct stratum_source *link, double now)
{
    char data[READ_BYTES];
    for (int i = 0; i < READS_AT_ONCE && link->base.fault == SOURCE_SOUND && !link->stratum.is_redirected;
         i++) {
        size_t length = 0;
        if (curl_easy_recv(link->transfer.handle, data, sizeof data, &length) == CURLE_AGAIN)
            return false;
        if (length == 0)
            stratum_note_hang_up(&link->stratum, now);
        stratum_receive(&link->stratum, data, length, now);
    }
    return true;
}

static void transmit(struct stratum_source *link, double now)
{
    struct bytes *output = &link->stratum.output;
    CURLcode result = CURLE_OK;
    while (output->length > 0 && result == CURLE_OK) {
        size_t sent = 0;
        result = curl_easy_send(link->transfer.handle, output->data, output->length, &sent);
        bytes_drop_front(output, result == CURLE_OK ? sent : 0);
    }
    if (result != CURLE_OK && result != CURLE_AGAIN)
        stratum_note_hang_up(&link->stratum, now);
}

static void follow_redirect(struct stratum_source *link, double now)
{
    if (now - link->redirects_since > REDIRECT_WINDOW_SECONDS) {
        link->redirects_since = now;
        link->redirects = 0;
    }
    if (link->redirects++ >= REDIRECTS_MAX) {
        source_fail(&link->base, SOURCE_USELESS, "it redirected more than %d times in a minute",
                    REDIRECTS_MAX);
        return;
    }
    link->address = link->stratum.redirect;
    link->connect_at = now + fmax(link->stratum.redirect_pause, link->redirects > 1 ? 1 : 0);
    log_line(LOG_NOTICE, "%s: redirected to %s", pool_label(link->base.pool), link->address.url);
    close_source(&link->base);
    link->state = LINK_WAITING;
}

static struct wait converse(struct stratum_source *link, double now)
{
    struct wait wait = {.is_urgent = receive(link, now)};
    if (link->stratum.is_redirected) {
        follow_redirect(link, now);
        return wait;
    }
    if (link->base.fault == SOURCE_SOUND)
        transmit(link, now);
    stratum_check_time(&link->stratum, now);
    curl_easy_getinfo(link->transfer.handle, CURLINFO_ACTIVESOCKET, &wait.socket.fd);
    wait.socket.events =
        link->stratum.output.length > 0 ? CURL_WAIT_POLLIN | CURL_WAIT_POLLOUT : CURL_WAIT_POLLIN;
    return wait;
}

static struct wait service(struct source *source, double now)
{
    struct stratum_source *link = (struct stratum_source *)source;
    if (link->state == LINK_WAITING && now >= link->connect_at)
        start_connecting(link);
    if (link->state == LINK_CONNECTING && link->transfer.is_done)
        finish_connecting(link, now);
    return link->state == LINK_CONNECTED ? converse(link, now) : (struct wait){};
}

static void submit(struct source *source, struct share *share, double now)
{
    stratum_submit(&((struct stratum_source *)source)->stratum, share, now);
}

struct source *stratum_source_new(const struct pool *pool, CURLM *network)
{
    static const struct protocol STRATUM = {open_source, close_source, service,
                                            submit,      nullptr,      close_source};
    struct stratum_source *link = allocate(sizeof *link);
    link->base = (struct source){.protocol = &STRATUM, .pool = pool, .network = network};
    link->stratum.source = &link->base;
    return &link->base;
}
