// The input is a config file.
#include "cli/config.h"
#include "target.h"
#include "work/bytes.h"

#include <string.h>

// Returns the pools that the file describes, or nothing if it is refused.
static struct bytes read_pools(const struct bytes *file)
{
    static struct settings settings;
    struct error error = {};
    struct bytes story = {};
    bytes_extend(&story, 0);
    settings_init(&settings);
    bool is_good = config_read(&settings, (const char *)file->data, file->length, "file", &error);
    for (size_t i = 0; i < settings.pool_count; i++)
        settings.pools[i].certificate_file = nullptr; // which would be opened
    is_good = is_good && settings_complete_pools(&settings, &error);
    require(is_good || *error.text, "a refusal has a reason");
    for (const struct pool *pool = settings.pools; is_good && pool < settings.pools + settings.pool_count;
         pool++) {
        require(pool->timeout > 0 && pool_difficulty_factor(pool) > 0, "a pool's numbers are usable");
        require(!strchr(pool->address.url, '@'), "the URL for the log has no login");
        bytes_print(&story, "%s %s %s\n", pool->address.url, pool->algorithm->name,
                    pool->user ? pool->user : "");
    }
    settings_free(&settings);
    return story;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes plain = {}, windows = {};
    bytes_add_text(&plain, " ");
    bytes_add(&plain, data, size);
    bytes_add_text(&windows, "\xef\xbb\xbf");
    for (size_t i = 0; i < size; i++)
        bytes_add(&windows, data[i] == '\n' ? (const uint8_t *)"\r\n" : data + i, data[i] == '\n' ? 2 : 1);
    struct bytes one = read_pools(&plain), other = read_pools(&windows);
    require(strcmp((char *)one.data, (char *)other.data) == 0, "saving on Windows changes nothing");
    bytes_free(&plain);
    bytes_free(&windows);
    bytes_free(&one);
    bytes_free(&other);
    return 0;
}
