#include "cli/config.h"

#include "cli/options.h"
#include "cli/parse.h"
#include "work/bytes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WARNINGS_MAX = 100 }; // some other program's file must not bury the log

// One object of the file: the outer one, or an entry of "pools".
struct section {
    struct settings *settings;
    const char *place; // for messages
    bool is_pool;
};

// In a pool's entry, "algo" means --pool-algo, and so on.
static const struct option_row *find_key(const struct section *section, const char *key)
{
    char prefixed[ITEM_BYTES];
    snprintf(prefixed, sizeof prefixed, "pool-%s", key);
    const struct option_row *option = section->is_pool ? option_find(prefixed) : nullptr;
    return option ? option : option_find(key);
}

static bool apply_value(const struct section *section, const struct option_row *option, json_t *value,
                        struct error *error)
{
    if (json_is_null(value))
        return true;
    if (json_is_array(value) || json_is_object(value))
        return failure(error, "it must be one value; write a list as text, as in \"0,1\"");
    if (json_is_boolean(value) && option->value && option->kind != KIND_FLAG && option->kind != KIND_IGNORED)
        return failure(error, "it takes %s, not true or false", option->value);
    if (section->is_pool && option->scope == SCOPE_PROGRAM && option->kind != KIND_IGNORED)
        return failure(error, "it cannot differ between pools: move it out of \"pools\"");
    char *written =
        json_is_string(value) ? nullptr : json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    bool applied = option_apply(section->settings, option, written ? written : json_string_value(value),
                                section->is_pool, error);
    free(written);
    return applied;
}

static bool is_pool_list(const struct section *section, const char *key)
{
    return !section->is_pool && strcasecmp(key, "pools") == 0;
}

static bool read_key(const struct section *section, const char *key, json_t *value, struct error *error)
{
    const struct option_row *option = find_key(section, key);
    struct error cause;
    if (option)
        return apply_value(section, option, value, &cause) ||
               failure(error, "%s: \"%s\": %s", section->place, key, cause.text);
    bool is_comment = key[0] == '_';
    if (!is_comment && !is_pool_list(section, key) &&
        json_array_size(section->settings->warnings) < WARNINGS_MAX)
        settings_warn(section->settings, "%s: unknown key \"%.64s\" is ignored; the nearest is \"%s\"",
                      section->place, key, strcasecmp(key, "pool") == 0 ? "pools" : option_nearest(key));
    return true;
}

// The URL goes first, wherever it stands, since it starts the pool that the other keys belong to.
static bool read_section(const struct section *section, json_t *object, struct error *error)
{
    size_t pools_before = section->settings->pool_count;
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        if (strcasecmp(key, "url") == 0 && !read_key(section, key, value, error))
            return false;
    }
    if (section->is_pool && section->settings->pool_count == pools_before)
        return failure(error, "%s must be an object with a \"url\"", section->place);
    json_object_foreach(object, key, value)
    {
        if (strcasecmp(key, "url") != 0 && !read_key(section, key, value, error))
            return false;
    }
    return true;
}

static bool read_pools(const struct section *outer, json_t *pools, struct error *error)
{
    if (!json_is_array(pools))
        return failure(error, "%s: \"pools\" must be a list, as in [{\"url\": ...}]", outer->place);
    bool is_good = true;
    for (size_t i = 0; is_good && i < json_array_size(pools); i++) {
        char *place = text_format("%s: pool %zu", outer->place, i + 1);
        is_good =
            read_section(&(struct section){outer->settings, place, true}, json_array_get(pools, i), error);
        free(place);
    }
    return is_good;
}

static bool read_root(const struct section *section, json_t *root, struct error *error)
{
    const char *key;
    json_t *value;
    if (!json_is_object(root))
        return failure(error, "%s must hold one JSON object, as in {\"algo\": \"x11\"}", section->place);
    if (!read_section(section, root, error))
        return false;
    json_object_foreach(root, key, value)
    {
        if (is_pool_list(section, key) && !read_pools(section, value, error))
            return false;
    }
    return true;
}

bool config_read(struct settings *settings, const char *text, size_t length, const char *path,
                 struct error *error)
{
    if (length > CONFIG_MAX_BYTES)
        return failure(error, "%s is larger than 1 MiB, the limit for a config file", path);
    size_t mark = byte_order_mark(text, length);
    json_error_t fault;
    json_t *root = json_loadb(text + mark, length - mark, 0, &fault);
    if (!root) {
        char *quotation = strstr(fault.text, " near '"); // which may be a password
        if (quotation)
            *quotation = '\0';
        return failure(error, "%s:%d:%d: %s; the file must be JSON, saved as UTF-8", path, fault.line,
                       fault.column, fault.text);
    }
    bool is_good = read_root(&(struct section){settings, path, false}, root, error);
    json_decref(root);
    return is_good;
}

bool config_read_file(struct settings *settings, const char *path, struct error *error)
{
    char *text = allocate(CONFIG_MAX_BYTES + 1);
    FILE *file = fopen(path, "rb");
    size_t length = file ? fread(text, 1, CONFIG_MAX_BYTES + 1, file) : 0;
    bool is_good = file && !ferror(file)
                       ? config_read(settings, text, length, path, error)
                       : failure(error, "cannot read the config file %s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    free(text);
    return is_good;
}
