// As much of RFC 6455 as ccminer's API has: the handshake, one text message, and the end.
#pragma once

#include "work/bytes.h"

// `key` is the value of the client's Sec-WebSocket-Key.
void websocket_wrap(struct bytes *output, const char *key, bool wants_protocol, const struct bytes *message);
