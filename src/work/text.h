// C strings, which mostly come from outside.
#pragma once

#include <stdarg.h>
#include <stddef.h>

// The caller frees the result.
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *text_format_list(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

// Copies as much as fits, in whole UTF-8 characters, so that what was valid in JSON stays so.
void text_copy(char *copy, size_t size, const char *text);

// Replaces control characters, so that text from outside can neither start a line nor drive a terminal.
char *text_make_printable(char *text);

bool text_to_number(double *number, const char *text); // finite; decimal, or hex after 0x
