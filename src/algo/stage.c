#include "algo/stage.h"

#include "hash/all.h"

#define DEFINE_STAGE(function, bytes, word, kind, nonce_offset, preparation)           \
    static void prepare_##function##_##bytes(uint8_t *header)                          \
    {                                                                                  \
        word words[PREPARED_BYTES / sizeof(word)];                                     \
        memcpy(words, header, sizeof words);                                           \
        preparation(words);                                                            \
        memcpy(header, words, sizeof words);                                           \
    }                                                                                  \
    static void run_##function##_##bytes(uint8_t *digest, const uint8_t *input)        \
    {                                                                                  \
        word message[((nonce_offset) ? PREPARED_BYTES : DIGEST_BYTES) / sizeof(word)]; \
        word result[DIGEST_BYTES / sizeof(word)];                                      \
        memcpy(message, input, sizeof message);                                        \
        memset(result, 0, sizeof result);                                              \
        function(result, message, bytes);                                              \
        memcpy(digest, result, sizeof result);                                         \
    }

STAGES(DEFINE_STAGE)

#define DESCRIBE_STAGE(function, bytes, word, kind, nonce_offset, preparation)                          \
    [STAGE_##function##_##bytes] = {#function, KIND_##kind, nonce_offset, prepare_##function##_##bytes, \
                                    run_##function##_##bytes},

const struct stage_info STAGE_INFO[STAGE_COUNT] = {STAGES(DESCRIBE_STAGE)};
