#include "cli/parse.h"

#include "library/library.h"
#include "work/bytes.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Levenshtein's distance, blind to case, and with a swap of neighbours as one edit.
static size_t edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 32 };
    size_t rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST), edits[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                             edits[i - 1][j - 1] + (strncasecmp(a + i - 1, b + j - 1, 1) != 0));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

void nearest_consider(struct nearest *nearest, const char *name)
{
    // A name that the word abbreviates is as good as one a single edit away.
    bool abbreviates = strncasecmp(nearest->word, name, strlen(nearest->word)) == 0;
    size_t distance = abbreviates ? 1 : edit_distance(nearest->word, name);
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}

const char *trim(const char *text, size_t *length)
{
    while (*length > 0 && isspace((unsigned char)text[*length - 1]))
        --*length;
    for (; *length > 0 && isspace((unsigned char)*text); text++)
        --*length;
    return text;
}

size_t byte_order_mark(const char *text, size_t length)
{
    return length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

bool list_next(const char **list, char item[ITEM_BYTES])
{
    if (!*list)
        return false;
    size_t end = strcspn(*list, ","), length = end;
    const char *start = trim(*list, &length);
    snprintf(item, ITEM_BYTES, "%.*s", (int)length, start);
    *list = (*list)[end] ? *list + end + 1 : nullptr;
    return true;
}

bool is_chain(const char *name)
{
    return strncasecmp(name, "chain:", strlen("chain:")) == 0;
}

bool parse_algorithm(const struct algorithm **algorithm, const char *name, struct error *error)
{
    static const char UNKNOWN[] = "unknown algorithm";
    if (!name || !*name)
        return failure(error, "no algorithm was given: add -a NAME, with a name from 'hashlode algorithms'");
    if (!is_chain(name) && (strchr(name, ',') || strcasecmp(name, "all") == 0))
        return failure(error, "only --benchmark and selftest take several algorithms: give -a one name");
    const hashlode_algorithm *found;
    hashlode_algorithm_find(&found, name);
    *algorithm = row_of(found);
    if (found || strncmp(hashlode_last_error(), UNKNOWN, strlen(UNKNOWN)) != 0)
        return found || failure(error, "%s", hashlode_last_error()); // it explains what it has heard of
    struct nearest nearest = {.word = name};
    const struct algorithm *row;
    for (size_t index = 0; (row = row_of(hashlode_algorithm_at(index))); index++) {
        nearest_consider(&nearest, row->name);
        for (size_t i = 0; i < ALIASES_MAX && row->aliases[i]; i++)
            nearest_consider(&nearest, row->aliases[i]);
    }
    return failure(error,
                   "unknown algorithm '%.64s': the nearest is '%s', and 'hashlode algorithms' lists all",
                   name, nearest.name);
}

bool parse_hex(uint8_t *bytes, size_t length, const char *text, size_t text_length, const char *what,
               struct error *error)
{
    const char *digits = trim(text, &text_length);
    if (text_length >= 2 && digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x') {
        digits += 2;
        text_length -= 2;
    }
    if (text_length == 2 * length && hex_decode_start(bytes, length, digits))
        return true;
    for (size_t i = 0; i < text_length; i++) {
        if (!isxdigit((unsigned char)digits[i]))
            return failure(error, "%s is not hex: character %zu is not one of 0-9 and a-f", what,
                           (size_t)(digits - text) + i + 1);
    }
    return failure(error, "%s has %zu hex digits, but must have %zu (%zu bytes)", what, text_length,
                   2 * length, length);
}
