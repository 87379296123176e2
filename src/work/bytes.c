#include "work/bytes.h"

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
    must(memory != nullptr);
    return memory;
}

uint8_t *bytes_extend(struct bytes *bytes, size_t length)
{
    size_t needed = bytes->length + length + 1;
    must(needed > length);
    if (!bytes->data || needed > bytes->capacity) {
        bytes->capacity = needed > 2 * bytes->capacity ? needed : 2 * bytes->capacity;
        uint8_t *larger = realloc(bytes->data, bytes->capacity);
        must(larger != nullptr);
        bytes->data = larger;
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
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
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
    struct bytes copy = {};
    bytes_add(&copy, bytes->data, bytes->length);
    return copy;
}

void bytes_free(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){};
}

// Hex goes through vectors, eight bytes at a time: one by one, it takes longer than the cheaper hashes do.
enum { GROUP = 8 };
typedef uint8_t byte_group __attribute__((vector_size(GROUP)));
typedef uint8_t digit_group __attribute__((vector_size(2 * GROUP)));
typedef uint16_t pair_group __attribute__((vector_size(2 * GROUP)));
typedef uint64_t word_group __attribute__((vector_size(2 * GROUP)));

// Returns a mask of the characters that are no digits.
static inline digit_group decode_group(uint8_t *bytes, size_t length, const char *hex)
{
    digit_group digits = (digit_group){} + '0';
    memcpy(&digits, hex, 2 * length);
    const digit_group is_letter = (digit_group)((digits | ('a' - 'A')) - 'a' < 6);
    const pair_group values = (pair_group)((digits & 15) + (is_letter & 9));
    const byte_group decoded = __builtin_convertvector(values << 4 | values >> 8, byte_group);
    memcpy(bytes, &decoded, length);
    return (digit_group)(digits - '0' > 9) & ~is_letter;
}

bool hex_decode_start(uint8_t *bytes, size_t length, const char *hex)
{
    digit_group wrong = {};
    for (; length >= GROUP; length -= GROUP, bytes += GROUP, hex += 2 * GROUP)
        wrong |= decode_group(bytes, GROUP, hex);
    if (length > 0)
        wrong |= decode_group(bytes, length, hex);
    return (((word_group)wrong)[0] | ((word_group)wrong)[1]) == 0;
}

bool hex_decode(uint8_t *bytes, size_t length, const char *hex)
{
    return hex && strspn(hex, "0123456789abcdefABCDEF") == 2 * length && !hex[2 * length] &&
           hex_decode_start(bytes, length, hex);
}

static inline void encode_group(char *hex, const uint8_t *bytes, size_t length)
{
    uint64_t word = 0;
    memcpy(&word, bytes, length);
    const digit_group group = (digit_group)(word_group){word};
    const digit_group values = __builtin_shufflevector(group >> 4, group & 15, 0, 16, 1, 17, 2, 18, 3, 19, 4,
                                                       20, 5, 21, 6, 22, 7, 23);
    const digit_group digits = values + '0' + ((digit_group)(values > 9) & ('a' - '0' - 10));
    memcpy(hex, &digits, 2 * length);
}

char *hex_encode(char *hex, const uint8_t *bytes, size_t length)
{
    size_t done = 0;
    for (; done + GROUP <= length; done += GROUP)
        encode_group(hex + 2 * done, bytes + done, GROUP);
    if (done < length)
        encode_group(hex + 2 * done, bytes + done, length - done);
    hex[2 * length] = '\0';
    return hex;
}

void reverse_bytes(uint8_t *bytes, size_t length)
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
    reverse_bytes(bytes, length);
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
        reverse_bytes(bytes + i, 4);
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
