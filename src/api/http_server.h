// The dashboard, the JSON API, the metrics and the health check, on libmicrohttpd's thread.
#pragma once

#include "miner/status.h"
#include "work/listener.h"

struct http_server;

// Without a token, which may be nullptr, nothing can be controlled. The token and the exchange must outlive
// the server. Returns nullptr if it cannot listen.
struct http_server *http_server_start(union endpoint *endpoint, const char *token, struct exchange *exchange,
                                      struct error *error);
void http_server_stop(struct http_server *server); // takes nullptr
