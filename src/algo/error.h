// The library never prints: a call that fails returns false or nullptr and leaves one line for the user.
#pragma once

struct error {
    char text[1024];
};

// Always returns false, so that a caller can write `return failure(error, ...)`.
bool failure(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Adds a space and a word to the line, for a list of choices.
void error_add_choice(struct error *error, const char *choice);
