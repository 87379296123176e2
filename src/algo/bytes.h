// Numbers in headers and hashes are little-endian, as are the processors that hashlode runs on.
#pragma once

#include <stdint.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "hashlode needs a little-endian processor");

static inline uint32_t load_le32(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void store_le32(uint8_t *bytes, uint32_t word)
{
    memcpy(bytes, &word, sizeof word);
}
