#include "work/transfer.h"

#include "work/source.h"

#include <math.h>
#include <string.h>

enum { CONNECT_SECONDS = 30, KEEPALIVE_SECONDS = 30 };

// libcurl shows the key that a server offered only in its debugging text, as it compares it with a pin.
static int note_offered_pin(CURL *, curl_infotype kind, char *text, size_t length, void *context)
{
    static const char LABEL[] = "public key hash: ";
    struct transfer *transfer = context;
    const char *label = kind == CURLINFO_TEXT ? memmem(text, length, LABEL, strlen(LABEL)) : nullptr;
    if (label) {
        const char *pin = label + strlen(LABEL);
        snprintf(transfer->offered_pin, sizeof transfer->offered_pin, "%.*s", (int)(text + length - pin),
                 pin);
        transfer->offered_pin[strcspn(transfer->offered_pin, "\r\n")] = '\0';
    }
    return 0;
}

// libcurl checks a pin whatever the other settings are, and sends nothing to a server that fails it.
static void trust_only(struct transfer *transfer, const char *pin)
{
    curl_easy_setopt(transfer->handle, CURLOPT_DEBUGFUNCTION, note_offered_pin);
    curl_easy_setopt(transfer->handle, CURLOPT_DEBUGDATA, transfer);
    curl_easy_setopt(transfer->handle, CURLOPT_VERBOSE, 1L);
    if (curl_easy_setopt(transfer->handle, CURLOPT_PINNEDPUBLICKEY, pin) != CURLE_OK)
        return;
    curl_easy_setopt(transfer->handle, CURLOPT_SSL_VERIFYPEER, 0L);
    curl_easy_setopt(transfer->handle, CURLOPT_SSL_VERIFYHOST, 0L);
}

void transfer_start(struct transfer *transfer, CURLM *network, const struct pool *pool, const char *url)
{
    CURL *handle = curl_easy_init();
    must(handle != nullptr);
    *transfer = (struct transfer){.handle = handle, .network = network};
    curl_easy_setopt(handle, CURLOPT_URL, url);
    curl_easy_setopt(handle, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, transfer->detail);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, USER_AGENT);
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT_MS, lround(1e3 * fmin(pool->timeout, CONNECT_SECONDS)));
    curl_easy_setopt(handle, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(handle, CURLOPT_TCP_KEEPIDLE, (long)KEEPALIVE_SECONDS);
    curl_easy_setopt(handle, CURLOPT_TCP_KEEPINTVL, (long)KEEPALIVE_SECONDS);
    curl_easy_setopt(handle, CURLOPT_SSL_ENABLE_ALPN, 0L);
    // Left unset, these two would come from the environment.
    curl_easy_setopt(handle, CURLOPT_PROXY, pool->proxy ? pool->proxy : "");
    curl_easy_setopt(handle, CURLOPT_NOPROXY, "");
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L); // or ending a transfer would wait for a slow DNS server
#endif
    if (pool->certificate_file)
        curl_easy_setopt(handle, CURLOPT_CAINFO, pool->certificate_file);
    if (pool->tls_pin)
        trust_only(transfer, pool->tls_pin);
    must(curl_multi_add_handle(network, handle) == CURLM_OK);
}

void transfer_end(struct transfer *transfer)
{
    if (transfer->handle) {
        curl_multi_remove_handle(transfer->network, transfer->handle);
        curl_easy_cleanup(transfer->handle);
    }
    *transfer = (struct transfer){};
}

// A second handshake, under a pin that no key has, shows the key without trusting it.
static void look_at_key(struct transfer *transfer)
{
    text_copy(transfer->distrust, sizeof transfer->distrust,
              *transfer->detail ? transfer->detail : curl_easy_strerror(transfer->result));
    curl_multi_remove_handle(transfer->network, transfer->handle);
    trust_only(transfer, "sha256//none");
    must(curl_multi_add_handle(transfer->network, transfer->handle) == CURLM_OK);
}

void transfers_run(CURLM *network)
{
    int count;
    curl_multi_perform(network, &count);
    for (const CURLMsg *message; (message = curl_multi_info_read(network, &count));) {
        char *owner;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &owner);
        struct transfer *transfer = (struct transfer *)owner;
        transfer->result = message->data.result;
        if (transfer->result == CURLE_PEER_FAILED_VERIFICATION && !*transfer->distrust)
            look_at_key(transfer);
        else
            transfer->is_done = true;
    }
}

bool transfer_succeeded(const struct transfer *transfer, struct error *error)
{
    if (*transfer->distrust && *transfer->offered_pin)
        return failure(error, "%s; if you know the key to be the pool's, add --tls-pin %s",
                       transfer->distrust, transfer->offered_pin);
    if (*transfer->distrust)
        return failure(error, "%s; --cert or --tls-pin can name what to trust", transfer->distrust);
    if (transfer->result == CURLE_SSL_PINNEDPUBKEYNOTMATCH)
        return failure(error, "its key is not the one of --tls-pin: it offered %s", transfer->offered_pin);
    return transfer->result == CURLE_OK ||
           failure(error, "%s", *transfer->detail ? transfer->detail : curl_easy_strerror(transfer->result));
}
