#include "cli/options.h"

#include "cli/parse.h"
#include "work/text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

const struct option_row *option_find(const char *name)
{
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (OPTIONS[i].name && strcasecmp(OPTIONS[i].name, name) == 0)
            return &OPTIONS[i];
    }
    return nullptr;
}

const char *option_nearest(const char *name)
{
    struct nearest nearest = {.word = name};
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (OPTIONS[i].name)
            nearest_consider(&nearest, OPTIONS[i].name);
    }
    return nearest.name;
}

static bool read_flag(bool *flag, const char *text, struct error *error)
{
    static const char *const WORDS[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (strcasecmp(text, WORDS[i]) == 0) {
            *flag = i % 2;
            return true;
        }
    }
    return failure(error, "'%.64s' must be true or false", text);
}

static bool read_number(double *number, const struct option_row *option, const char *text,
                        struct error *error)
{
    bool is_whole = option->kind == KIND_WHOLE;
    if (text_to_number(number, text) && *number >= option->least && *number <= option->most &&
        (!is_whole || *number == floor(*number)))
        return true;
    return failure(error, "'%.64s' must be a %snumber from %.10g to %.10g", text, is_whole ? "whole " : "",
                   option->least, option->most);
}

static bool store(void *holder, const struct option_row *option, const char *text, struct error *error)
{
    void *field = (char *)holder + option->offset;
    switch (option->kind) {
    case KIND_FLAG:
        return read_flag(field, text, error);
    case KIND_WHOLE:
    case KIND_REAL:
        return read_number(field, option, text, error);
    case KIND_ALGORITHM:
        return parse_algorithm((const struct algorithm **)field, text, error);
    default:
        // Generated configs and scripts leave an unused value empty.
        *(const char **)field = *text || option->kind == KIND_PASSWORD ? text : nullptr;
        return true;
    }
}

static bool store_in_scope(struct settings *settings, const struct option_row *option, const char *text,
                           bool is_for_one_pool, struct error *error)
{
    if (option->scope == SCOPE_PROGRAM)
        return store(settings, option, text, error);
    struct pool *latest = settings_latest_pool(settings);
    if (option->scope == SCOPE_LATEST_POOL || is_for_one_pool)
        return store(latest, option, text, error);
    bool stored = store(&settings->shared, option, text, error);
    for (struct pool *pool = settings->pools; stored && pool <= latest; pool++)
        stored = store(pool, option, text, error);
    return stored;
}

bool option_apply(struct settings *settings, const struct option_row *option, const char *text,
                  bool is_for_one_pool, struct error *error)
{
    size_t length = text ? strlen(text) : 0;
    if (text && option->kind != KIND_PASSWORD && option->kind != KIND_LOGIN)
        text = trim(text, &length);
    const char *value = settings_keep(settings, text ? text : "true", text ? length : strlen("true"));
    bool is_on = true;
    switch (option->kind) {
    case KIND_IGNORED:
        if (!option->value && !read_flag(&is_on, value, error))
            return false;
        if (is_on)
            settings_warn(settings, "--%s has no effect: %s", option->name, option->help);
        return true;
    case KIND_CONFIG:
        return failure(error, "one config file cannot name another: repeat -c instead");
    case KIND_URL:
        return settings_add_pool(settings, value, error);
    case KIND_LOGIN:
        settings_set_login(settings, value, length);
        return strchr(value, ':') || failure(error, "it must have the form USER:PASSWORD");
    default:
        return store_in_scope(settings, option, value, is_for_one_pool, error);
    }
}
