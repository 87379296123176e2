// The kernels of one stage. The build defines STAGE as its line of STAGES, and TABLES as the number of 32 KiB
// tables that a block may keep in shared memory.
#include "algo/stage.h"
#include "cuda/arguments.h"
#include "hash/all.h"

// What the function takes after its message.
#ifdef KIND_IS_SCRATCH
#define LAST_ARGUMENTS INPUT_BYTES, warp_scratch(scratch, scratch_bytes)
#else
#define LAST_ARGUMENTS input_length(INPUT_BYTES, short_bytes)
#endif

// A stage's kernels share one copy of its function where a copy each would only lengthen the build.
#ifdef KIND_IS_MIXED
#define STAGE_FN SHARED_FN
#else
#define STAGE_FN LANE_FN
#endif

#define DESCRIBE(function, bytes, word_type, kind, nonce_offset, preparation)                     \
    typedef word_type word;                                                                       \
    constexpr const char *NAME = #function;                                                       \
    constexpr stage_kind KIND = KIND_##kind;                                                      \
    constexpr size_t INPUT_BYTES = bytes, NONCE_OFFSET = nonce_offset;                            \
    STAGE_FN void run(word *digest, const word *message, u32 short_bytes, device_address scratch, \
                      u32 scratch_bytes)                                                          \
    {                                                                                             \
        function(digest, message, LAST_ARGUMENTS);                                                \
    }                                                                                             \
    LANE_FN void prepare(word *header)                                                            \
    {                                                                                             \
        preparation(header);                                                                      \
    }
#define EXPAND(...) DESCRIBE(__VA_ARGS__)
EXPAND(STAGE)

constexpr bool HAS_TABLES = KIND != KIND_ARITHMETIC;

constexpr bool is_named(const char *name)
{
    return __builtin_strcmp(NAME, name) == 0;
}

// Beside a table kernel, long code gets its instructions fast enough only if two warps share each fetch.
constexpr bool IS_BLAKE512 = is_named("blake512") || is_named("blake512_resume"), IS_JH = is_named("jh512");
constexpr int BLOCK_THREADS = IS_BLAKE512 || IS_JH      ? 2 * ARITHMETIC_BLOCK_THREADS
                              : KIND == KIND_ARITHMETIC ? ARITHMETIC_BLOCK_THREADS
                              : KIND == KIND_GROESTL    ? GROESTL_BLOCK_THREADS_MAX
                                                        : TABLE_BLOCK_THREADS_MAX;

// Left alone, these take so many registers that only one of their blocks fits beside a table kernel.
constexpr int LEAST_BLOCKS =
    (IS_BLAKE512 && INPUT_BYTES != SHORT_BYTES) || (is_named("simd512") && !NONCE_OFFSET) ? 3 : 0;

template <size_t BYTES> union bytes_as {
    word words[BYTES / sizeof(word)];
    u32 narrow[BYTES / 4];
    uint4 quads[BYTES / 16];
};
typedef bytes_as<NONCE_OFFSET ? PREPARED_BYTES : DIGEST_BYTES> stage_input;
typedef bytes_as<DIGEST_BYTES> stage_output;

LANE_FN void load_tables()
{
    if (KIND == KIND_AES)
        load_aes_tables();
    if (KIND == KIND_STREEBOG)
        load_streebog_tables();
    if (KIND == KIND_FUGUE)
        load_fugue_tables();
    if (KIND == KIND_TIGER)
        load_tiger_tables();
    if (KIND == KIND_GROESTL || KIND == KIND_GROESTL256 || KIND == KIND_MIXED)
        load_circulant_tables(GROESTL_TABLE);
    if (KIND == KIND_WHIRLPOOL || KIND == KIND_WHIRLPOOL_T)
        load_circulant_tables(WHIRLPOOL_TABLES[KIND == KIND_WHIRLPOOL_T]);
}

LANE_FN uint4 &digest_quad(const kernel_arguments &arguments, u32 item, int plane)
{
    return ((uint4 *)arguments.digests)[plane * arguments.plane_items + item];
}

LANE_FN void load_input(stage_input &input, const kernel_arguments &arguments, u32 item, bool searching)
{
    if (NONCE_OFFSET && searching) {
        UNROLL
        for (size_t i = 0; i < sizeof input / 4; i++)
            input.narrow[i] = 4 * i == NONCE_OFFSET ? arguments.first_nonce + item : arguments.header[i];
        return;
    }
    if (NONCE_OFFSET) {
        copy32(input.narrow, (const u32 *)arguments.headers + item * (INPUT_BYTES / 4), INPUT_BYTES / 4);
        prepare(input.words);
    }
    UNROLL
    for (int i = 0; !NONCE_OFFSET && i < INPUT_BYTES / 16; i++)
        input.quads[i] = digest_quad(arguments, item, i);
}

LANE_FN u32 warp_lane()
{
    return threadIdx.x % 32;
}

LANE_FN u32 from_first_lane(u32 x)
{
    return __shfl_sync(~0U, x, 0);
}

LANE_FN void append(const item_list &list, u32 item, bool belongs)
{
    const u32 members = __ballot_sync(~0U, belongs);
    if (!members)
        return;
    const u32 first = from_first_lane(warp_lane() == 0 ? atomicAdd((u32 *)list.count, __popc(members)) : 0);
    const int place = first + __popc(members & ~(~0U << warp_lane()));
    if (belongs)
        ((u32 *)list.items)[list.direction * place] = item;
}

LANE_FN void pass_on(const stage_output &output, const kernel_arguments &arguments, u32 item, bool real)
{
    const bool is_read = !NONCE_OFFSET || arguments.digests;
    UNROLL
    for (int plane = 0; real && is_read && plane < DIGEST_BYTES / 16; plane++)
        digest_quad(arguments, item, plane) = output.quads[plane];
    UNROLL
    for (int side = 0; side < 2; side++)
        if (arguments.outputs[side].items)
            append(arguments.outputs[side], item, real && !(output.narrow[0] & arguments.mask) == side);
}

template <role ROLE> LANE_FN void hash_item(const kernel_arguments &arguments, u32 item, bool real)
{
    stage_input input = {};
    stage_output output = {};
    load_input(input, arguments, item, ROLE != UNRELATED_HEADERS);
    // JH's last rounds are in a loop, where the compiler cannot leave out what is not read.
    if (ROLE == LAST_STEP && IS_JH)
        output.narrow[HASH_BYTES / 4 - 1] =
            jh512_top_word(input.narrow, input_length(INPUT_BYTES, arguments.short_bytes));
    else
        run(output.words, input.words, arguments.short_bytes, arguments.scratch, arguments.scratch_bytes);
    if (ROLE == LAST_STEP)
        append(arguments.outputs[0], item,
               real && output.narrow[HASH_BYTES / 4 - 1] <= arguments.target_word);
    else
        pass_on(output, arguments, item, real);
}

// A warp stays together: at the end, its spare threads hash its first item again, for nothing.
template <role ROLE> LANE_FN void hash_warp(const kernel_arguments &arguments, u32 start, u32 count)
{
    const item_list &list = arguments.input;
    const bool real = start + warp_lane() < count;
    const int index = real ? start + warp_lane() : start;
    hash_item<ROLE>(arguments, list.items ? ((const u32 *)list.items)[list.direction * index] : index, real);
}

// Gives the first lane the number of the next 32 items. With atomicAdd, nvcc would wait for it at once.
LANE_FN u32 claim(const kernel_arguments &arguments)
{
    return warp_lane() == 0 ? atomicInc((u32 *)arguments.taken, INT32_MAX) : 0;
}

// A table kernel has one block on each multiprocessor, and these run at different speeds, beside whatever
// else is there. So its warps claim items as they go, one turn ahead so as not to wait for the answer.
template <role ROLE> LANE_FN void hash_claimed_items(const kernel_arguments &arguments, u32 count)
{
    load_tables();
    ROLLED
    for (u32 start = 32 * from_first_lane(claim(arguments)); start < count;) {
        const u32 next = claim(arguments);
        hash_warp<ROLE>(arguments, start, count);
        start = 32 * from_first_lane(next);
        // These long loops leave instruction cache for another kernel only if their warps keep in step.
        // A warp that has ended holds no barrier up.
        if ((KIND == KIND_AES || KIND == KIND_GROESTL) && blockDim.x < BLOCK_THREADS)
            __syncthreads();
    }
}

template <role ROLE> LANE_FN void hash_items(const kernel_arguments &arguments)
{
    const u32 count = arguments.input.items ? *(const u32 *)arguments.input.count : arguments.count;
    const u32 start = from_first_lane(blockIdx.x * BLOCK_THREADS + threadIdx.x);
    if (HAS_TABLES && count > 0)
        hash_claimed_items<ROLE>(arguments, count);
    if (!HAS_TABLES && start < count)
        hash_warp<ROLE>(arguments, start, count);
}

#define KERNEL(name)                                       \
    extern "C" __global__ __launch_bounds__(BLOCK_THREADS, \
                                            LEAST_BLOCKS) void name(const kernel_arguments arguments)

KERNEL(any_step)
{
    hash_items<ANY_STEP>(arguments);
}

KERNEL(last_step)
{
    hash_items<LAST_STEP>(arguments);
}

KERNEL(unrelated_headers)
{
    if (NONCE_OFFSET)
        hash_items<UNRELATED_HEADERS>(arguments);
}
