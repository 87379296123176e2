// Moves digests in and out of the lanes, around each primitive. The build sets LANE_BYTES and LEVEL_CODE.
#include "cpu/stages.h"

#include "hash/all.h"

// The size of one lane of each word type.
enum { UNIT_u32 = 4, UNIT_u64 = 8, UNIT_block = 16, UNIT_groestl_word = 16 };

// Words of any type are moved as these. GCC would split a memcpy in halves, and the next load then stalls.
typedef u64 any_word __attribute__((may_alias));

// Block b of the result is up to 16 of the `bytes` at `from` + stride * items[b * step], and then zeros.
LANE_FN u64 gather_blocks(const uint8_t *from, size_t stride, size_t bytes, const uint16_t *items,
                          size_t step)
{
    typedef uint64_t one __attribute__((vector_size(16)));
    one blocks[LANE_BYTES / 16] = {};
    UNROLL
    for (size_t b = 0; b < LANE_BYTES / 16; b++)
        memcpy(&blocks[b], from + stride * items[b * step], bytes < 16 ? bytes : 16);
#if LANE_BYTES == 16
    return blocks[0];
#elif LANE_BYTES == 32
    return (u64)_mm256_set_m128i((__m128i)blocks[1], (__m128i)blocks[0]);
#else
    return (u64)_mm512_inserti64x4(
        _mm512_castsi256_si512(_mm256_set_m128i((__m128i)blocks[1], (__m128i)blocks[0])),
        _mm256_set_m128i((__m128i)blocks[3], (__m128i)blocks[2]), 1);
#endif
}

LANE_FN void load_rows(void *words, size_t unit, const uint8_t *rows, size_t stride, size_t bytes,
                       const uint16_t *items)
{
    const size_t side = 16 / unit;
    UNROLL
    for (size_t at = 0; at < bytes; at += 16) {
        u64 square[4];
        UNROLL
        for (size_t i = 0; i < side; i++)
            square[i] = gather_blocks(rows + at, stride, bytes - at, items + i, side);
        transpose(square, unit);
        UNROLL
        for (size_t i = 0; i < side; i++)
            ((any_word *)words)[at / unit + i] = square[i];
    }
}

LANE_FN void store_digests(const struct stage_call *call, const uint16_t *items, const void *words,
                           size_t unit)
{
    const size_t side = 16 / unit, bytes = call->output_bytes;
    uint8_t *rows[LANES32]; // found once, as any store might change `items`
    UNROLL
    for (size_t lane = 0; lane < LANE_BYTES / unit; lane++)
        rows[lane] = call->outputs + bytes * items[lane];
    UNROLL
    for (size_t at = 0; at < DIGEST_BYTES; at += 16) {
        if (at == HASH_BYTES && bytes == HASH_BYTES)
            break;
        u64 square[4];
        UNROLL
        for (size_t i = 0; i < side; i++)
            square[i] = ((const any_word *)words)[at / unit + i];
        transpose(square, unit);
        UNROLL
        for (size_t lane = 0; lane < LANE_BYTES / unit; lane++)
            memcpy(rows[lane] + at, (const uint8_t *)&square[lane % side] + lane / side * 16, 16);
    }
}

// Puts the header of a search in every lane.
LANE_FN void spread_header(void *words, size_t unit, const uint8_t *prepared)
{
    ROLLED
    for (size_t at = 0; at < PREPARED_BYTES; at += unit) {
        UNROLL
        for (size_t lane = 0; lane < LANE_BYTES; lane += unit)
            memcpy((uint8_t *)words + at / unit * LANE_BYTES + lane, prepared + at, unit);
    }
}

LANE_FN void set_nonces(void *words, size_t unit, size_t offset, uint32_t first, const uint16_t *items)
{
    u32 word;
    memcpy(&word, (u32 *)words + offset / unit, sizeof word);
    UNROLL
    for (size_t lane = 0; lane < LANE_BYTES / unit; lane++)
        word[(lane * unit + offset % unit) / 4] = first + items[lane];
    memcpy((u32 *)words + offset / unit, &word, sizeof word);
}

#define SEARCH_FN LANE_FN __attribute__((unused)) // the narrow levels have no searches

// Spread word by word, the header is seen not to change, and work on it alone leaves the loop over nonces.
SEARCH_FN u64 spread_word(const uint8_t *prepared, size_t index, size_t unit)
{
    const uint8_t *word = prepared + unit * index;
    return splat64(load_le32(word) | (uint64_t)load_le32(word + unit - 4) << 32);
}

// Sets the last 32 bits of each lane to first + step * lane.
SEARCH_FN u32 count_in_lanes(u32 x, uint32_t first, uint32_t step, uint32_t unit)
{
    UNROLL
    for (uint32_t lane = 0; lane < LANE_BYTES / unit; lane++)
        x[(lane + 1) * unit / 4 - 1] = first + step * lane;
    return x;
}

// Each lane's last 32 bits are its hash's top word.
SEARCH_FN void sift(struct search_call *call, uint32_t done, u32 words, uint32_t unit)
{
    uint32_t stored[LANES32];
    memcpy(stored, &words, sizeof stored);
    ROLLED
    for (uint32_t lane = 0; lane * unit < LANE_BYTES; lane++)
        search_consider(call, done + lane, stored[(lane + 1) * unit / 4 - 1]);
}

#define DEFINE_STAGE(name, function, bytes, word, nonce_offset, preparation, ...)     \
    static void name(const struct stage_call *call)                                   \
    {                                                                                 \
        const size_t unit = UNIT_##word;                                              \
        word message[((nonce_offset) ? PREPARED_BYTES : DIGEST_BYTES) / UNIT_##word]; \
        if ((nonce_offset) && !call->headers)                                         \
            spread_header(message, unit, call->prepared);                             \
        for (size_t done = 0; done < call->count; done += LANE_BYTES / unit) {        \
            const uint16_t *items = call->items + done;                               \
            word digest[DIGEST_BYTES / UNIT_##word] = {};                             \
            if (!(nonce_offset)) {                                                    \
                load_rows(message, unit, *call->digests, DIGEST_BYTES, bytes, items); \
            } else if (call->headers) {                                               \
                load_rows(message, unit, call->headers, bytes, bytes, items);         \
                preparation(message);                                                 \
            } else {                                                                  \
                set_nonces(message, unit, nonce_offset, call->first, items);          \
            }                                                                         \
            function(digest, message, __VA_ARGS__);                                   \
            store_digests(call, items, digest, unit);                                 \
        }                                                                             \
    }

#define DEFINE_SEARCH(function, word, repeats, form)                               \
    static void search_##function(struct search_call *call)                        \
    {                                                                              \
        enum { UNIT = UNIT_##word, LANES = LANE_BYTES / UNIT, NONCE = 76 / UNIT }; \
        word message[PREPARED_BYTES / UNIT], digest[DIGEST_BYTES / UNIT];          \
        UNROLL                                                                     \
        for (size_t i = 0; i < PREPARED_BYTES / UNIT; i++)                         \
            message[i] = (word)spread_word(call->prepared, i, UNIT);               \
        u32 nonces = count_in_lanes((u32)message[NONCE], call->first, 1, UNIT);    \
        for (uint32_t done = 0; done < call->count; done += LANES) {               \
            message[NONCE] = (word)nonces;                                         \
            form(digest, message, 80);                                             \
            sift(call, done, (u32)digest[HASH_BYTES / UNIT - 1], UNIT);            \
            nonces += count_in_lanes(splat32(0), LANES, 0, UNIT);                  \
        }                                                                          \
    }
#define LIST_SEARCH(function, word, repeats, form) [STAGE_##function##_80][repeats] = search_##function,

#define DEFINE_TWICE(function, word, digest_bytes)                                     \
    SEARCH_FN void function##_twice(word digest[], const word header[], size_t length) \
    {                                                                                  \
        word between[DIGEST_BYTES / 4];                                                \
        function##_resume(between, header, length);                                    \
        function(digest, between, digest_bytes);                                       \
    }
DEFINE_TWICE(sha256, u32, 32)
DEFINE_TWICE(sha512_256, u64, 32)
DEFINE_TWICE(skein512, u64, 64)

// These are so cheap that the words which are not compared, and the trip through memory, would show.
// X(first stage, word, repeats, function to call)
#if LANE_BYTES >= 32 && !defined(AES_STAGES_ONLY)
// clang-format off
#define SEARCHES(X) \
    X(blake256_resume, u32, 0, blake256_resume) X(blake256_8_resume, u32, 0, blake256_8_resume) \
    X(blake2s_resume, u32, 0, blake2s_resume) X(bmw512, u64, 0, bmw512_in_line) \
    X(sha256_resume, u32, 1, sha256_twice) X(sha512_256_resume, u64, 1, sha512_256_twice) \
    X(skein512_resume, u64, 1, skein512_twice)
// clang-format on
#else
#define SEARCHES(X)
#endif

// Which kinds of stage this level has vector code for.
#ifdef AES_STAGES_ONLY
#define IF_ARITHMETIC(...)
#else
#define IF_ARITHMETIC(...) __VA_ARGS__
#endif
#define IF_SCRATCH IF_ARITHMETIC
#if LANE_BYTES == 32
#define IF_LYRA2_4 IF_ARITHMETIC
#else
#define IF_LYRA2_4(...)
#endif
#define IF_LYRA2_8 IF_LYRA2_4
#define IF_TIGER(...)
#ifdef LANE_HAS_AES
#define IF_AES(...) __VA_ARGS__
#else
#define IF_AES(...)
#endif
#define IF_FUGUE IF_AES
#define IF_GROESTL IF_AES
#define IF_GROESTL256 IF_AES
#if LANE_BYTES >= 32
#define IF_WHIRLPOOL IF_ARITHMETIC
#define IF_MIXED IF_AES
#else
#define IF_WHIRLPOOL(...)
#define IF_MIXED(...)
#endif
#define IF_WHIRLPOOL_T IF_WHIRLPOOL
#define IF_STREEBOG IF_WHIRLPOOL

#define DEFINE(function, bytes, word, kind, ...)                                         \
    IF_##kind(DEFINE_STAGE(run_##function##_##bytes, function, bytes, word, __VA_ARGS__, \
                           input_length(bytes, call->short_bytes)))
#define DEFINE_WITH_SCRATCH(function, bytes, word, kind, ...) \
    IF_##kind(                                                \
        DEFINE_STAGE(run_##function##_##bytes, function, bytes, word, __VA_ARGS__, bytes, call->scratch))
#define LIST(function, bytes, word, kind, ...) \
    IF_##kind([STAGE_##function##_##bytes] = run_##function##_##bytes, )

STAGES(DEFINE)
SCRATCH_STAGES(DEFINE_WITH_SCRATCH)
SEARCHES(DEFINE_SEARCH)

const struct level_code LEVEL_CODE = {.stages = {STAGES(LIST) SCRATCH_STAGES(LIST)},
                                      .searches = {[STAGE_NONE] = {}, SEARCHES(LIST_SEARCH)}};
