// Between JSON values and text, numbers or bytes.
#pragma once

#include "work/bytes.h"

#include <jansson.h>

bool is_utf8(const char *text); // as JSON demands; nullptr is

// Never nullptr: text that is not UTF-8 loses what is not ASCII.
json_t *json_text(const char *text);
json_t *json_hex(const uint8_t *bytes, size_t length);

const char *text_of(json_t *object, const char *key); // nullptr unless it is text, and not empty
double number_in(json_t *value);                      // also in quotes; NAN for anything else

// Adds one line, with that many digits in a real number. It takes over the value.
void bytes_add_json(struct bytes *bytes, json_t *value, size_t digits);
