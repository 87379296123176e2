#include "work/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void must(bool had_memory)
{
    if (!had_memory) {
        fputs("hashlode: out of memory\n", stderr);
        abort();
    }
}

void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    must(memory != NULL);
    return memory;
}

char *text_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    must(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    return text;
}

void text_copy(char *copy, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    memcpy(copy, text, length);
    copy[length] = '\0';
}

uint8_t *bytes_extend(struct bytes *bytes, size_t length)
{
    size_t needed = bytes->length + length + 1;
    must(needed > length);
    if (!bytes->data || needed > bytes->capacity) {
        bytes->capacity = needed > 2 * bytes->capacity ? needed : 2 * bytes->capacity;
        bytes->data = realloc(bytes->data, bytes->capacity);
        must(bytes->data != NULL);
    }
    uint8_t *added = memset(bytes->data + bytes->length, 0, length + 1);
    bytes->length += length;
    return added;
}

void bytes_add(struct bytes *bytes, const void *data, size_t length)
{
    uint8_t *added = bytes_extend(bytes, length);
    if (length > 0)
        memcpy(added, data, length);
}

void bytes_add_text(struct bytes *bytes, const char *text)
{
    bytes_add(bytes, text, strlen(text));
}

void bytes_print(struct bytes *bytes, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    must(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    bytes_add_text(bytes, text);
    free(text);
}

void bytes_add_number(struct bytes *bytes, uint64_t number, size_t width)
{
    number_store(bytes_extend(bytes, width), number, width);
}

bool bytes_add_hex(struct bytes *bytes, const char *hex)
{
    size_t length = hex ? strlen(hex) / 2 : 0;
    return hex_decode(bytes_extend(bytes, length), length, hex);
}

void bytes_drop_front(struct bytes *bytes, size_t length)
{
    if (length == 0)
        return;
    bytes->length -= length;
    memmove(bytes->data, bytes->data + length, bytes->length + 1);
}

struct bytes bytes_copy(const struct bytes *bytes)
{
    struct bytes copy = {0};
    bytes_add(&copy, bytes->data, bytes->length);
    return copy;
}

void bytes_free(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}

// Without a branch, as the digits of a hash are a coin toss between figures and letters.
static int digit_value(char digit)
{
    return (digit & 15) + 9 * (digit >> 6);
}

bool hex_decode(uint8_t *bytes, size_t length, const char *hex)
{
    if (!hex || strspn(hex, "0123456789abcdefABCDEF") != 2 * length || hex[2 * length])
        return false;
    for (size_t i = 0; i < length; i++)
        bytes[i] = (uint8_t)(digit_value(hex[2 * i]) << 4 | digit_value(hex[2 * i + 1]));
    return true;
}

char *hex_encode(char *hex, const uint8_t *bytes, size_t length)
{
    static const char DIGITS[] = "0123456789abcdef";
    for (size_t i = 0; i < length; i++) {
        hex[2 * i] = DIGITS[bytes[i] >> 4];
        hex[2 * i + 1] = DIGITS[bytes[i] & 15];
    }
    hex[2 * length] = '\0';
    return hex;
}

char *bytes_as_hex(const struct bytes *bytes)
{
    return hex_encode(allocate(2 * bytes->length + 1), bytes->data, bytes->length);
}

static void reverse(uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length / 2; i++) {
        uint8_t front = bytes[i];
        bytes[i] = bytes[length - 1 - i];
        bytes[length - 1 - i] = front;
    }
}

bool hex_decode_reversed(uint8_t *bytes, size_t length, const char *hex)
{
    if (!hex_decode(bytes, length, hex))
        return false;
    reverse(bytes, length);
    return true;
}

char *hex_encode_reversed(char *hex, const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hex_encode(hex + 2 * i, bytes + length - 1 - i, 1);
    return hex;
}

void reverse_each_word(uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i + 4 <= length; i += 4)
        reverse(bytes + i, 4);
}

uint64_t number_load(const uint8_t *bytes, size_t width)
{
    uint64_t number = 0;
    while (width-- > 0)
        number = number << 8 | bytes[width];
    return number;
}

void number_store(uint8_t *bytes, uint64_t number, size_t width)
{
    for (size_t i = 0; i < width; i++, number >>= 8)
        bytes[i] = (uint8_t)number;
}
