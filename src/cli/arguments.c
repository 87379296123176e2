#include "cli/arguments.h"

#include "cli/config.h"
#include "cli/options.h"
#include "cli/parse.h"
#include "work/bytes.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

// What getopt_long returns, besides letters. An option's code is FIRST_CODE plus its row.
enum { WORD = 1, VALUE_MISSING = ':', UNKNOWN = '?', FIRST_CODE = 256 };

static void describe_options(struct option *names, struct bytes *letters)
{
    bytes_add_text(letters, "-:"); // return words in their place, and print nothing
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const struct option_row *option = &OPTIONS[i];
        if (option->name)
            *names++ = (struct option){option->name, option->value != nullptr, nullptr, FIRST_CODE + (int)i};
        if (option->letter)
            bytes_add(letters, (char[]){option->letter, ':'}, option->value ? 2 : 1);
    }
}

static const struct option_row *option_of(int code)
{
    for (size_t i = 0; code != 0 && i < OPTION_COUNT; i++) {
        if (code == OPTIONS[i].letter || code == FIRST_CODE + (int)i)
            return &OPTIONS[i];
    }
    return nullptr;
}

// Quotes no value, since it may be a password.
static bool refuse_option(int code, const char *argument, struct error *error)
{
    const struct option_row *option = option_of(optopt);
    if (option)
        return failure(error, code == VALUE_MISSING ? "--%s needs a value" : "--%s takes no value",
                       option->name);
    if (optopt)
        return failure(error, "unknown option -%c: --help lists the options", optopt);
    char name[ITEM_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument + 2, "= "), argument + 2);
    return failure(error, "unknown option --%s: the nearest is --%s", name, option_nearest(name));
}

static bool take_word(struct settings *settings, const char *word, struct error *error)
{
    const struct pool *pool = settings_latest_pool(settings);
    if (!settings->command && !pool->user && !pool->password && !strpbrk(word, ":@")) {
        settings->command = word;
        return true;
    }
    // It may be a URL with a login, or the second half of a password.
    return failure(error,
                   "argument %d belongs to no option: put -o before a URL, and quote values with spaces",
                   optind - 1);
}

static bool take_option(struct settings *settings, const struct option_row *option, struct error *error)
{
    struct error cause;
    if (option->kind == KIND_CONFIG)
        return config_read_file(settings, optarg, error);
    return option_apply(settings, option, option->value ? optarg : nullptr, false, &cause) ||
           failure(error, "--%s: %s", option->name, cause.text);
}

bool arguments_read(struct settings *settings, int count, char **arguments, struct error *error)
{
    struct option *names = allocate((OPTION_COUNT + 1) * sizeof *names);
    struct bytes letters = {};
    describe_options(names, &letters);
    bool is_good = true;
    optind = 0;
    for (int code;
         is_good && (code = getopt_long(count, arguments, (char *)letters.data, names, nullptr)) != -1;) {
        if (code == WORD)
            is_good = take_word(settings, optarg, error);
        else if (code == UNKNOWN || code == VALUE_MISSING)
            is_good = refuse_option(code, arguments[optind - 1], error);
        else
            is_good = take_option(settings, option_of(code), error);
    }
    while (is_good && optind < count) // after "--"
        is_good = take_word(settings, arguments[optind++], error);
    bytes_free(&letters);
    free(names);
    return is_good;
}
