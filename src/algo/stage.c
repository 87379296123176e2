// The scalar code of every primitive and stage. It is one file so that they share each function's one copy.
#include "algo/stage.h"

#include "hash/all.h"

#define DEFINE_PRIMITIVE(function, bytes, ...)                                                              \
    static_assert((bytes) == 20 || (bytes) == 24 || (bytes) % 32 == 0, "input_length() lacks this length"); \
    static void hash_##function(void *digest, const void *message, size_t length)                           \
    {                                                                                                       \
        function(digest, message, length);                                                                  \
    }
#define DESCRIBE_PRIMITIVE(function, digest_bytes, ...) {#function, digest_bytes, hash_##function},

PRIMITIVES(DEFINE_PRIMITIVE)

const struct primitive_info PRIMITIVE_INFO[PRIMITIVE_COUNT] = {PRIMITIVES(DESCRIBE_PRIMITIVE)};

void primitive_hash(enum primitive primitive, uint8_t *digest, const uint8_t *message, size_t length)
{
    union {
        u32 narrow[DIGEST_BYTES / 4];
        u64 wide[DIGEST_BYTES / 8];
    } input = {}, output = {};
    memcpy(&input, message, length);
    PRIMITIVE_INFO[primitive].hash(&output, &input, length);
    memcpy(digest, &output, DIGEST_BYTES);
}

void heavy_of_any_length(void *hash, void *message, size_t length)
{
    u32 digest[8];
    hefty1(digest, message, length);
    memcpy((uint8_t *)message + length, digest, sizeof digest);
    heavy_combine(hash, message, message, length + sizeof digest);
}

#define DEFINE_STAGE(function, bytes, word, nonce_offset, preparation, ...)                           \
    static void prepare_##function##_##bytes(uint8_t *header)                                         \
    {                                                                                                 \
        word words[PREPARED_BYTES / sizeof(word)];                                                    \
        memcpy(words, header, sizeof words);                                                          \
        preparation(words);                                                                           \
        memcpy(header, words, sizeof words);                                                          \
    }                                                                                                 \
    static void run_##function##_##bytes(uint8_t *digest, const uint8_t *input, uint32_t short_bytes, \
                                         struct scratch scratch)                                      \
    {                                                                                                 \
        (void)short_bytes, (void)scratch;                                                             \
        word message[((nonce_offset) ? PREPARED_BYTES : DIGEST_BYTES) / sizeof(word)];                \
        word result[DIGEST_BYTES / sizeof(word)];                                                     \
        memcpy(message, input, sizeof message);                                                       \
        memset(result, 0, sizeof result);                                                             \
        function(result, message, __VA_ARGS__);                                                       \
        memcpy(digest, result, sizeof result);                                                        \
    }
#define DEFINE(function, bytes, word, kind, ...) \
    DEFINE_STAGE(function, bytes, word, __VA_ARGS__, input_length(bytes, short_bytes))
#define DEFINE_WITH_SCRATCH(function, bytes, word, kind, ...) \
    DEFINE_STAGE(function, bytes, word, __VA_ARGS__, bytes, scratch)
#define DESCRIBE(function, bytes, word, kind, nonce_offset, preparation) \
    [STAGE_##function##_##bytes] = {#function,                           \
                                    KIND_##kind,                         \
                                    nonce_offset,                        \
                                    bytes,                               \
                                    prepare_##function##_##bytes,        \
                                    run_##function##_##bytes},

STAGES(DEFINE)
SCRATCH_STAGES(DEFINE_WITH_SCRATCH)

const struct stage_info STAGE_INFO[STAGE_COUNT] = {[STAGE_JOINED] = {.name = "joined"},
                                                   STAGES(DESCRIBE) SCRATCH_STAGES(DESCRIBE)};

enum stage stage_find(const char *primitive, size_t input_bytes)
{
    const size_t length = strlen(primitive);
    for (enum stage stage = STAGE_NONE + 1; stage < STAGE_COUNT; stage++) {
        const char *name = STAGE_INFO[stage].name;
        if (STAGE_INFO[stage].input_bytes == (input_bytes < SHORT_BYTES ? SHORT_BYTES : input_bytes) &&
            strncmp(name, primitive, length) == 0 && (!name[length] || strcmp(name + length, "_resume") == 0))
            return stage;
    }
    return STAGE_NONE;
}

bool stage_repeats(enum stage first, enum stage next)
{
    const char *name = STAGE_INFO[next].name;
    for (const struct primitive_info *each = PRIMITIVE_INFO; each < PRIMITIVE_INFO + PRIMITIVE_COUNT; each++)
        if (strcmp(each->name, name) == 0)
            return stage_find(name, each->digest_bytes) == next &&
                   stage_find(name, STAGE_INFO[first].input_bytes) == first;
    return false;
}
