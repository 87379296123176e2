// Serves ccminer's API from a thread of its own: one request for each connection.
#pragma once

#include "api/access.h"
#include "miner/status.h"

struct text_server;

// Returns nullptr if it cannot listen. The exchange must outlive it.
struct text_server *text_server_start(union endpoint *endpoint, const struct access *access,
                                      struct exchange *exchange, struct error *error);
void text_server_stop(struct text_server *server); // takes nullptr
