// Reads the tab-separated files of tests/data.
#pragma once

#include <stdio.h>
#include <string.h>

#include "algo/algorithm.h"

enum { ANSWERS_MAX = 64 };

[[noreturn, gnu::format(printf, 1, 2)]] void give_up(const char *format, ...);

// Ends the program with the message, unless `ok`. The analyzer would not look into a variadic function.
#define require(ok, ...) ((ok) ? (void)0 : give_up(__VA_ARGS__))

struct vectors {
    FILE *file;
    char line[2048];
    const char *fields[8];
};

// Skips the line of column names.
void vectors_open(struct vectors *vectors, const char *name);

// Closes the file at its end.
bool vectors_next(struct vectors *vectors);

// Returns the number of bytes.
size_t from_hex(void *bytes, size_t room, const char *hex);

struct answers {
    size_t count;
    uint8_t headers[ANSWERS_MAX * HEADER_MAX_BYTES];
    uint8_t hashes[ANSWERS_MAX][HASH_BYTES];
};

// Adds the algorithm's rows of a file whose hashes follow the column of headers.
void answers_read(struct answers *answers, const struct algorithm *algorithm, const char *name,
                  size_t column);
