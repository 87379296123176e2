// SHA-256 on the processor's own instructions, which take one hash to a pair of vectors. They have a long
// latency, so several hashes take turns.
#include "cpu/stages.h"

#include "hash/lane.h"

enum { STREAMS = 4 };

struct stream {
    u32 state[2], words[4];
};

#ifdef __aarch64__
LANE_FN void to_instruction_order(u32[2])
{
}

LANE_FN void to_digest_order(u32[2])
{
}

LANE_FN void four_rounds(u32 state[2], u32 input)
{
    const u32 first = state[0];
    state[0] = vsha256hq_u32(first, state[1], input);
    state[1] = vsha256h2q_u32(state[1], first, input);
}

LANE_FN u32 next_words(u32 a, u32 b, u32 c, u32 d)
{
    return vsha256su1q_u32(vsha256su0q_u32(a, b), c, d);
}
#else
// The variables f, e, b, a, and then h, g, d, c.
LANE_FN void to_instruction_order(u32 state[2])
{
    const u32 low = state[0], high = state[1];
    state[0] = __builtin_shufflevector(low, high, 5, 4, 1, 0);
    state[1] = __builtin_shufflevector(low, high, 7, 6, 3, 2);
}

LANE_FN void to_digest_order(u32 state[2])
{
    const u32 low = state[0], high = state[1];
    state[0] = __builtin_shufflevector(low, high, 3, 2, 7, 6);
    state[1] = __builtin_shufflevector(low, high, 1, 0, 5, 4);
}

LANE_FN void four_rounds(u32 state[2], u32 input)
{
    state[1] = (u32)_mm_sha256rnds2_epu32((native)state[1], (native)state[0], (native)input);
    state[0] =
        (u32)_mm_sha256rnds2_epu32((native)state[0], (native)state[1], _mm_shuffle_epi32((native)input, 14));
}

LANE_FN u32 next_words(u32 a, u32 b, u32 c, u32 d)
{
    const u32 sum =
        (u32)_mm_sha256msg1_epu32((native)a, (native)b) + (u32)_mm_alignr_epi8((native)d, (native)c, 4);
    return (u32)_mm_sha256msg2_epu32((native)sum, (native)d);
}
#endif

LANE_FN u32 load_vector(const void *bytes)
{
    u32 x;
    memcpy(&x, bytes, sizeof x);
    return x;
}

LANE_FN void start(struct stream *stream, const void *state)
{
    memcpy(stream->state, state, sizeof stream->state);
    to_instruction_order(stream->state);
}

// Pads a last block that has `filled` vectors of a message of `length` bytes.
LANE_FN void pad(struct stream *stream, size_t filled, uint32_t length)
{
    UNROLL
    for (size_t i = filled; i < 4; i++)
        stream->words[i] = (u32){i == filled ? 0x80000000 : 0, 0, 0, i == 3 ? 8 * length : 0};
}

// The same for a short digest, whose second vector is filled up with zeros.
LANE_FN void pad_short(struct stream *stream, uint32_t length)
{
    stream->words[1] |= (u32)((u32){16, 20, 24, 28} == length) & 0x80000000;
    stream->words[2] = (u32){length == SHORT_BYTES ? 0x80000000 : 0};
    stream->words[3] = (u32){0, 0, 0, 8 * length};
}

LANE_FN void load_words(struct stream *stream, const uint8_t *bytes, size_t vectors)
{
    UNROLL
    for (size_t i = 0; i < vectors; i++)
        stream->words[i] = bswap32(load_vector(bytes + 16 * i));
}

LANE_FN void compress(struct stream streams[STREAMS])
{
    u32 states[STREAMS][2];
    UNROLL
    for (size_t i = 0; i < STREAMS; i++)
        copy32(states[i], streams[i].state, 2);
    UNROLL
    for (size_t step = 0; step < 16 * STREAMS; step++) {
        const size_t group = step / STREAMS;
        u32 *w = streams[step % STREAMS].words;
        four_rounds(states[step % STREAMS], w[group % 4] + load_vector(SHA256_K + 4 * group));
        w[group % 4] = next_words(w[group % 4], w[(group + 1) % 4], w[(group + 2) % 4], w[(group + 3) % 4]);
    }
    UNROLL
    for (size_t i = 0; i < 2 * STREAMS; i++)
        streams[i / 2].state[i % 2] += states[i / 2][i % 2];
}

// The header's nonce is its last word.
LANE_FN void resume(struct stream *stream, const struct stream *prepared, uint32_t length, uint32_t nonce)
{
    *stream = *prepared;
    stream->words[(length - 65) / 16][3] = __builtin_bswap32(nonce);
}

LANE_FN struct stream load_prepared(const uint8_t *prepared, uint32_t length)
{
    struct stream stream;
    start(&stream, prepared + MIDSTATE_OFFSET);
    load_words(&stream, prepared + 64, (length - 64) / 16);
    pad(&stream, (length - 64) / 16, length);
    return stream;
}

// Leaves each stream with the last block of its item.
LANE_FN void reach_last_block(struct stream streams[STREAMS], const uint8_t *rows, size_t stride,
                              const uint16_t *items, uint32_t length)
{
    UNROLL
    for (size_t i = 0; i < STREAMS; i++) {
        start(&streams[i], SHA256_IV);
        load_words(&streams[i], rows + stride * items[i], length < 64 ? length / 16 : 4);
    }
    if (length >= 64)
        compress(streams);
    UNROLL
    for (size_t i = 0; i < STREAMS; i++) {
        load_words(&streams[i], rows + stride * items[i] + 64, length < 64 ? 0 : length % 64 / 16);
        pad(&streams[i], length % 64 / 16, length);
    }
}

LANE_FN void run_stage(const struct stage_call *call, uint32_t length)
{
    const bool is_first = length > DIGEST_BYTES;
    const struct stream prepared = is_first ? load_prepared(call->prepared, length) : (struct stream){};
    for (const uint16_t *items = call->items; items < call->items + call->count; items += STREAMS) {
        struct stream streams[STREAMS];
        if (!is_first) {
            reach_last_block(streams, *call->digests, DIGEST_BYTES, items, length);
            UNROLL
            for (size_t i = 0; length == SHORT_BYTES && i < STREAMS; i++)
                pad_short(&streams[i], call->short_bytes);
        } else if (call->headers) {
            reach_last_block(streams, call->headers, length, items, length);
        } else {
            UNROLL
            for (size_t i = 0; i < STREAMS; i++)
                resume(&streams[i], &prepared, length, call->first + items[i]);
        }
        compress(streams);
        UNROLL
        for (size_t i = 0; i < STREAMS; i++) {
            to_digest_order(streams[i].state);
            const u32 digest[2] = {bswap32(streams[i].state[0]), bswap32(streams[i].state[1])};
            uint8_t *output = memcpy(call->outputs + call->output_bytes * items[i], digest, HASH_BYTES);
            if (call->output_bytes == DIGEST_BYTES)
                memset(output + HASH_BYTES, 0, DIGEST_BYTES - HASH_BYTES);
        }
    }
}

LANE_FN void search(struct search_call *call, int further_hashes)
{
    const struct stream prepared = load_prepared(call->prepared, 80);
    for (uint32_t done = 0; done < call->count; done += STREAMS) {
        struct stream streams[STREAMS];
        UNROLL
        for (uint32_t i = 0; i < STREAMS; i++)
            resume(&streams[i], &prepared, 80, call->first + done + i);
        compress(streams);
        UNROLL
        for (int times = 0; times < further_hashes; times++) {
            UNROLL
            for (size_t i = 0; i < STREAMS; i++) {
                to_digest_order(streams[i].state);
                copy32(streams[i].words, streams[i].state, 2);
                pad(&streams[i], 2, 32);
                start(&streams[i], SHA256_IV);
            }
            compress(streams);
        }
        UNROLL
        for (uint32_t i = 0; i < STREAMS; i++) {
            to_digest_order(streams[i].state);
            search_consider(call, done + i, __builtin_bswap32(streams[i].state[1][3]));
        }
    }
}

#define DEFINE_STAGE(bytes)                                \
    static void run_##bytes(const struct stage_call *call) \
    {                                                      \
        run_stage(call, bytes);                            \
    }
DEFINE_STAGE(32)
DEFINE_STAGE(64)
DEFINE_STAGE(80)
DEFINE_STAGE(112)

static void search_double(struct search_call *call)
{
    search(call, 1);
}

static void search_triple(struct search_call *call)
{
    search(call, 2);
}

const struct level_code LEVEL_CODE = {
    .stages = {[STAGE_sha256_32] = run_32,
               [STAGE_sha256_64] = run_64,
               [STAGE_sha256_resume_80] = run_80,
               [STAGE_sha256_resume_112] = run_112},
    .searches = {[STAGE_sha256_resume_80] = {nullptr, search_double, search_triple}},
};
