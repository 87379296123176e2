#include "vectors.h"

#include <stdlib.h>
#include <string.h>

void vectors_open(struct vectors *vectors, const char *name)
{
    snprintf(vectors->line, sizeof vectors->line, "%s/%s", DATA_DIRECTORY, name);
    vectors->file = fopen(vectors->line, "r");
    assert_non_null(vectors->file);
    assert_true(vectors_next(vectors));
}

bool vectors_next(struct vectors *vectors)
{
    char *rest = fgets(vectors->line, sizeof vectors->line, vectors->file);
    if (!rest) {
        fclose(vectors->file);
        return false;
    }
    for (size_t i = 0; i < 8; i++)
        vectors->fields[i] = strsep(&rest, "\t\n");
    return true;
}

size_t from_hex(void *bytes, size_t room, const char *hex)
{
    const size_t length = strlen(hex) / 2;
    assert_in_range(length, 0, room);
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    return length;
}
