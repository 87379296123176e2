// Moves digests in and out of the lanes, around each primitive. The build sets LANE_BYTES and LEVEL_STAGES.
#include "cpu/stages.h"

#include "hash/all.h"

// The size of one lane of each word type.
enum { UNIT_u32 = 4, UNIT_u64 = 8, UNIT_block = 16, UNIT_groestl_word = 16 };

// Block b of the result is the 16 bytes at `from` + stride * items[b * step].
LANE_FN u64 gather_blocks(const uint8_t *from, size_t stride, const uint16_t *items, size_t step)
{
    __m128i blocks[LANE_BYTES / 16];
    UNROLL
    for (size_t b = 0; b < LANE_BYTES / 16; b++)
        blocks[b] = _mm_loadu_si128((const void *)(from + stride * items[b * step]));
#if LANE_BYTES == 16
    return (u64)blocks[0];
#elif LANE_BYTES == 32
    return (u64)_mm256_set_m128i(blocks[1], blocks[0]);
#else
    return (u64)_mm512_inserti64x4(_mm512_castsi256_si512(_mm256_set_m128i(blocks[1], blocks[0])),
                                   _mm256_set_m128i(blocks[3], blocks[2]), 1);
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
            square[i] = gather_blocks(rows + at, stride, items + i, side);
        transpose(square, unit);
        memcpy((u64 *)words + at / unit, square, side * LANE_BYTES);
    }
}

LANE_FN void store_digests(const struct stage_call *call, const uint16_t *items, const void *words,
                           size_t unit)
{
    const size_t side = 16 / unit;
    UNROLL
    for (size_t at = 0; at < DIGEST_BYTES; at += 16) {
        u64 square[4];
        memcpy(square, (const u64 *)words + at / unit, side * LANE_BYTES);
        transpose(square, unit);
        UNROLL
        for (size_t lane = 0; lane < LANE_BYTES / unit; lane++)
            memcpy(call->digests[items[lane]] + at, (const uint8_t *)&square[lane % side] + lane / side * 16,
                   16);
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

#define DEFINE_STAGE(function, bytes, word, nonce_offset, preparation, ...)               \
    static void run_##function##_##bytes(const struct stage_call *call)                   \
    {                                                                                     \
        const size_t unit = UNIT_##word;                                                  \
        word message[((nonce_offset) ? PREPARED_BYTES : DIGEST_BYTES) / UNIT_##word];     \
        if ((nonce_offset) && !call->headers)                                             \
            spread_header(message, unit, call->prepared);                                 \
        for (size_t done = 0; done < call->count; done += LANE_BYTES / unit) {            \
            const uint16_t *items = call->items + done;                                   \
            word digest[DIGEST_BYTES / UNIT_##word] = {0};                                \
            if (!(nonce_offset)) {                                                        \
                load_rows(message, unit, *call->digests, DIGEST_BYTES, bytes, items);     \
            } else if (call->headers) {                                                   \
                load_rows(message, unit, *call->headers, HEADER_MAX_BYTES, bytes, items); \
                preparation(message);                                                     \
            } else {                                                                      \
                set_nonces(message, unit, nonce_offset, call->first, items);              \
            }                                                                             \
            function(digest, message, __VA_ARGS__);                                       \
            store_digests(call, items, digest, unit);                                     \
        }                                                                                 \
    }

// Which kinds of stage this level has vector code for.
#ifdef AES_STAGES_ONLY
#define IF_ARITHMETIC(...)
#else
#define IF_ARITHMETIC(...) __VA_ARGS__
#endif
#define IF_SCRATCH IF_ARITHMETIC
#define IF_LYRA2_4 IF_ARITHMETIC
#define IF_LYRA2_8 IF_ARITHMETIC
#define IF_TIGER(...)
#define IF_STREEBOG(...)
#define IF_MIXED(...)
#ifdef __AES__
#define IF_AES(...) __VA_ARGS__
#else
#define IF_AES(...)
#endif
#define IF_FUGUE IF_AES
#define IF_GROESTL IF_AES
#define IF_GROESTL256 IF_AES
#ifdef __AVX2__
#define IF_WHIRLPOOL IF_ARITHMETIC
#else
#define IF_WHIRLPOOL(...)
#endif
#define IF_WHIRLPOOL_T IF_WHIRLPOOL

#define DEFINE(function, bytes, word, kind, ...) \
    IF_##kind(DEFINE_STAGE(function, bytes, word, __VA_ARGS__, bytes))
#define DEFINE_WITH_SCRATCH(function, bytes, word, kind, ...) \
    IF_##kind(DEFINE_STAGE(function, bytes, word, __VA_ARGS__, bytes, call->scratch))
#define LIST(function, bytes, word, kind, ...) \
    IF_##kind([STAGE_##function##_##bytes] = run_##function##_##bytes, )

STAGES(DEFINE)
SCRATCH_STAGES(DEFINE_WITH_SCRATCH)

stage_function *const LEVEL_STAGES[STAGE_COUNT] = {STAGES(LIST) SCRATCH_STAGES(LIST)};
