#include "algo/algorithm.h"
#include "algo/bytes.h"

enum { DIGITS_OFFSET = 4, TIME_OFFSET = 68 };

void benchmark_header(uint8_t *header)
{
    for (size_t i = 0; i < HEADER_MAX_BYTES; i++)
        header[i] = (uint8_t)i;
    // x16r's digits are 0 to f, and x16rt's for this time are all different.
    store_le32(header + DIGITS_OFFSET, 0x89abcdef);
    store_le32(header + DIGITS_OFFSET + 4, 0x01234567);
    store_le32(header + TIME_OFFSET, 1823250048);
}
