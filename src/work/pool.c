#include "work/pool.h"

#include "work/log.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// A shorter password, such as the customary "x", turns up inside innocent words.
enum { DISTINCTIVE_PASSWORD_LENGTH = 4 };

const char *pool_label(const struct pool *pool)
{
    return pool->name ? pool->name : pool->address.url;
}

double pool_difficulty_factor(const struct pool *pool)
{
    return pool->algorithm->difficulty_factor * pool->difficulty_divisor / pool->difficulty_multiplier;
}

static void hide_in_string(json_t *string, const char *password)
{
    const char *text = json_string_value(string), *rest = text, *found;
    size_t length = strlen(password);
    struct bytes hidden = {};
    for (; length > 0 && (found = strstr(rest, password)); rest = found + length) {
        bool is_inside_word =
            (found > text && isalnum((uint8_t)found[-1])) || isalnum((uint8_t)found[length]);
        bytes_add(&hidden, rest, (size_t)(found - rest));
        bytes_add_text(&hidden, is_inside_word && length < DISTINCTIVE_PASSWORD_LENGTH ? password : "***");
    }
    bytes_add_text(&hidden, rest);
    json_string_set_nocheck(string, (char *)hidden.data);
    bytes_free(&hidden);
}

// jansson limits the depth of what it parses, and so of this recursion.
static void hide_in_value(json_t *value, const char *password)
{
    const char *key;
    size_t index;
    json_t *member;
    if (json_is_string(value))
        hide_in_string(value, password);
    json_array_foreach(value, index, member) hide_in_value(member, password);
    json_object_foreach(value, key, member) hide_in_value(member, password);
}

// Pools quote a refused login, so the password can be anywhere in what they send.
static char *text_without_password(const struct pool *pool, json_t *value)
{
    json_t *copy = json_deep_copy(value);
    hide_in_value(copy, pool->password ? pool->password : "");
    char *text = json_is_string(copy) ? strdup(json_string_value(copy))
                                      : json_dumps(copy, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(copy);
    return text;
}

struct quote pool_quote(const struct pool *pool, json_t *said)
{
    json_t *inner = json_is_array(said) ? json_array_get(said, 1) : json_object_get(said, "message");
    char *text = !said || json_is_null(said)
                     ? nullptr
                     : text_without_password(pool, json_is_string(inner) ? inner : said);
    struct quote quote;
    text_copy(quote.text, sizeof quote.text, text && *text ? text : "no reason given");
    text_make_printable(quote.text);
    free(text);
    return quote;
}

void pool_dump(const struct pool *pool, const char *direction, json_t *message)
{
    if (!pool->dump_protocol)
        return;
    char *text = text_without_password(pool, message);
    log_line(LOG_NOTICE, "%s %s", direction, text ? text : "");
    free(text);
}
