// Reads the one-line files of /proc and /sys, for the library and the program alike.
#pragma once

#include <stdio.h>
#include <string.h>

// Leaves the line's end out. Returns false, and leaves `line` alone, if the file does not open.
static inline bool read_first_line(char *line, size_t size, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    if (!fgets(line, (int)size, file))
        *line = '\0';
    fclose(file);
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): strcspn stops at the zero that fgets wrote
    line[strcspn(line, "\r\n")] = '\0';
    return true;
}
