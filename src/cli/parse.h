// Reads values as people type them, and says what was wrong.
#pragma once

#include "algo/algorithm.h"
#include "algo/error.h"

enum { ITEM_BYTES = 128 };

// Finds the name that is the fewest edits away from a word. Start it as {.word = ...}.
struct nearest {
    const char *word, *name;
    size_t distance;
};
void nearest_consider(struct nearest *nearest, const char *name);

// Returns the start of the text without the white space around it, and shortens `length` to match.
const char *trim(const char *text, size_t *length);

// The length of the mark with which some editors start a file, or 0.
size_t byte_order_mark(const char *text, size_t length);

// Copies out the next item of a comma-separated list. `*list` is nullptr after the last.
bool list_next(const char **list, char item[ITEM_BYTES]);

bool is_chain(const char *name); // whose commas do not make it a list
bool parse_algorithm(const struct algorithm **algorithm, const char *name, struct error *error);

// Takes either case, 0x, and white space around. `what` names the value in the message.
bool parse_hex(uint8_t *bytes, size_t length, const char *text, size_t text_length, const char *what,
               struct error *error);
