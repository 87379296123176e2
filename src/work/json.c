#include "work/json.h"

#include <math.h>
#include <stdlib.h>

bool is_utf8(const char *text)
{
    json_t *string = json_string(text ? text : "");
    bool is_valid = string != nullptr;
    json_decref(string);
    return is_valid;
}

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    char *ascii = text_format("%s", text);
    for (char *at = ascii; *at; at++)
        *at = (char)(*at & 0x80 ? '?' : *at);
    string = json_string(ascii);
    free(ascii);
    return string;
}

json_t *json_hex(const uint8_t *bytes, size_t length)
{
    char *hex = hex_encode(allocate(2 * length + 1), bytes, length);
    json_t *string = json_string_nocheck(hex);
    free(hex);
    return string;
}

const char *text_of(json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text && *text ? text : nullptr;
}

double number_in(json_t *value)
{
    double number = json_number_value(value);
    bool is_quoted = json_is_string(value) && text_to_number(&number, json_string_value(value));
    return is_quoted || json_is_number(value) ? number : NAN;
}

void bytes_add_json(struct bytes *bytes, json_t *value, size_t digits)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(digits));
    must(text != nullptr);
    bytes_print(bytes, "%s\n", text);
    free(text);
    json_decref(value);
}
