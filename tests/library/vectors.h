// Reads the tab-separated files of tests/data.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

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
