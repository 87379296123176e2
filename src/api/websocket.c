#include "api/websocket.h"

enum { SHA1_BYTES = 20, SHA1_BLOCK_BYTES = 64, FINAL_TEXT_FRAME = 0x81, FINAL_CLOSE_FRAME = 0x88 };

static void add_big_endian(struct bytes *bytes, uint64_t number, size_t width)
{
    while (width-- > 0)
        bytes_add_number(bytes, number >> 8 * width, 1);
}

static uint32_t rotate(uint32_t word, unsigned bits)
{
    return word << bits | word >> (32 - bits);
}

static void sha1_compress(uint32_t state[5], const uint8_t *block)
{
    static const uint32_t CONSTANTS[] = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
    uint32_t w[80], a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
    for (size_t t = 0; t < 80; t++) {
        w[t] = t < 16 ? __builtin_bswap32((uint32_t)number_load(block + 4 * t, 4))
                      : rotate(w[t - 3] ^ w[t - 8] ^ w[t - 14] ^ w[t - 16], 1);
        uint32_t mixed = t < 20 ? (b & c) | (~b & d) : t / 20 == 2 ? (b & c) | (b & d) | (c & d) : b ^ c ^ d;
        uint32_t next = rotate(a, 5) + mixed + e + CONSTANTS[t / 20] + w[t];
        e = d, d = c, c = rotate(b, 30), b = a, a = next;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d, state[4] += e;
}

// Replaces the message by its digest. The handshake asks for SHA-1, and nothing secret rests on it.
static void sha1(struct bytes *message)
{
    uint32_t state[] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    uint64_t bits = 8 * message->length;
    bytes_add_number(message, 0x80, 1);
    bytes_extend(message, (0 - message->length - sizeof bits) % SHA1_BLOCK_BYTES);
    add_big_endian(message, bits, sizeof bits);
    for (size_t at = 0; at < message->length; at += SHA1_BLOCK_BYTES)
        sha1_compress(state, message->data + at);
    bytes_drop_front(message, message->length);
    for (size_t i = 0; i < 5; i++)
        add_big_endian(message, state[i], 4);
}

static void add_acceptance(struct bytes *output, const char *key)
{
    static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    struct bytes digest = {};
    bytes_print(&digest, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    sha1(&digest);
    // The last digit takes its zeros from the closing NUL.
    for (size_t bit = 0; bit < 8 * SHA1_BYTES; bit += 6) {
        unsigned pair = (unsigned)digest.data[bit / 8] << 8 | digest.data[bit / 8 + 1];
        bytes_add(output, &BASE64[pair >> (10 - bit % 8) & 63], 1);
    }
    bytes_add_text(output, "=");
    bytes_free(&digest);
}

void websocket_wrap(struct bytes *output, const char *key, bool wants_protocol, const struct bytes *message)
{
    bytes_add_text(output, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                           "Sec-WebSocket-Accept: ");
    add_acceptance(output, key);
    bytes_add_text(output, wants_protocol ? "\r\nSec-WebSocket-Protocol: text\r\n\r\n" : "\r\n\r\n");
    size_t length = message->length;
    bytes_add_number(output, FINAL_TEXT_FRAME, 1);
    bytes_add_number(output, length < 126 ? length : length <= UINT16_MAX ? 126 : 127, 1);
    add_big_endian(output, length, length < 126 ? 0 : length <= UINT16_MAX ? 2 : 8);
    bytes_add(output, message->data, length);
    bytes_add_number(output, FINAL_CLOSE_FRAME, 2);
}
