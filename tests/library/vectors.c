#include "vectors.h"

#include <stdarg.h>
#include <stdlib.h>

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

void vectors_open(struct vectors *vectors, const char *name)
{
    snprintf(vectors->line, sizeof vectors->line, "%s/%s", DATA_DIRECTORY, name);
    vectors->file = fopen(vectors->line, "r");
    require(vectors->file && vectors_next(vectors), "cannot read %s", name);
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
    require(length <= room, "%s is too long", hex);
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, nullptr, 16);
    return length;
}

void answers_read(struct answers *answers, const struct algorithm *algorithm, const char *name, size_t column)
{
    const size_t bytes = algorithm->header_bytes;
    struct vectors rows;
    for (vectors_open(&rows, name); vectors_next(&rows);) {
        if (strcmp(rows.fields[0], algorithm->name) != 0)
            continue;
        require(answers->count < ANSWERS_MAX &&
                    from_hex(answers->headers + answers->count * bytes, bytes, rows.fields[column]) == bytes,
                "%s has too many rows for %s, or a short one", name, algorithm->name);
        from_hex(answers->hashes[answers->count++], HASH_BYTES, rows.fields[column + 1]);
    }
}
