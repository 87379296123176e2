// Growing byte strings, hex and byte order. Running out of memory ends the program.
#pragma once

#include "work/text.h"

#include <stdint.h>

// All zero is the empty string. Once anything was added, a NUL follows the data, so text is a C string.
struct bytes {
    uint8_t *data;
    size_t length, capacity;
};

void must(bool had_memory);
void *allocate(size_t size); // zeroed

// Lengthens the string, and returns the new part, zeroed.
uint8_t *bytes_extend(struct bytes *bytes, size_t length);
void bytes_add(struct bytes *bytes, const void *data, size_t length);
void bytes_add_text(struct bytes *bytes, const char *text);
void bytes_print(struct bytes *bytes, const char *format, ...) __attribute__((format(printf, 2, 3)));
void bytes_add_number(struct bytes *bytes, uint64_t number, size_t width); // little-endian
bool bytes_add_hex(struct bytes *bytes, const char *hex);                  // false for nullptr
void bytes_drop_front(struct bytes *bytes, size_t length);
struct bytes bytes_copy(const struct bytes *bytes);
void bytes_free(struct bytes *bytes);

// Fails unless `hex` is exactly 2 * length digits. It may be nullptr.
bool hex_decode(uint8_t *bytes, size_t length, const char *hex);
// Reads the first 2 * length characters, which must be there. On failure the bytes are left spoilt.
bool hex_decode_start(uint8_t *bytes, size_t length, const char *hex);
// Writes 2 * length digits and a NUL, and returns `hex`.
char *hex_encode(char *hex, const uint8_t *bytes, size_t length);
// Decodes a number that is written most significant byte first, into little-endian.
bool hex_decode_reversed(uint8_t *bytes, size_t length, const char *hex);
char *hex_encode_reversed(char *hex, const uint8_t *bytes, size_t length);

void reverse_bytes(uint8_t *bytes, size_t length);
void reverse_each_word(uint8_t *bytes, size_t length);
uint64_t number_load(const uint8_t *bytes, size_t width); // little-endian
void number_store(uint8_t *bytes, uint64_t number, size_t width);
