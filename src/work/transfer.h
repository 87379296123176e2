// One libcurl transfer in the program's event loop, with a pool's proxy and TLS settings.
#pragma once

#include "work/pool.h"

#include <curl/curl.h>

// It must not move while it has a handle. All zero is no transfer.
struct transfer {
    CURL *handle;
    CURLM *network;
    bool is_done;
    CURLcode result;
    char detail[CURL_ERROR_SIZE];
    char distrust[CURL_ERROR_SIZE]; // why the certificate was refused
    char offered_pin[64];
};

// The caller may set more options on the handle until it next calls transfers_run.
void transfer_start(struct transfer *transfer, CURLM *network, const struct pool *pool, const char *url);
void transfer_end(struct transfer *transfer);

// For one that is done.
bool transfer_succeeded(const struct transfer *transfer, struct error *error);

// Moves every transfer on, without blocking, and marks those that are done.
void transfers_run(CURLM *network);
