// The links of short chains. The build turns this into PTX, and joined.c puts the bodies of a chain's links
// in the middle of the kernel `last_step`. The header and digests pass in the registers word0 to word63.
#define IS_JOINED
#include "cuda/arguments.h"
#include "hash/all.h"

union words {
    u32 narrow[PREPARED_BYTES / 4];
    u64 wide[PREPARED_BYTES / 8];

    template <typename Word> __device__ operator Word *()
    {
        return (Word *)this;
    }
};

// In a link, this only keeps the PTX valid until it is joined.
LANE_FN void declare_registers()
{
    asm volatile(".reg .b32 word<64>, short_bytes;");
}

template <int BYTES> LANE_FN void take(u32 *to)
{
    asm volatile("mov.b32 %0, word%1;" : "=r"(to[BYTES / 4 - 1]) : "n"(BYTES / 4 - 1));
    if (BYTES > 4)
        take<(BYTES > 4 ? BYTES - 4 : 4)>(to);
}

template <int BYTES> LANE_FN void give(const u32 *from)
{
    asm volatile("mov.b32 word%1, %0;" : : "r"(from[BYTES / 4 - 1]), "n"(BYTES / 4 - 1));
    if (BYTES > 4)
        give<(BYTES > 4 ? BYTES - 4 : 4)>(from);
}

LANE_FN u32 short_bytes()
{
    u32 bytes;
    asm volatile("mov.b32 %0, short_bytes;" : "=r"(bytes));
    return bytes;
}

extern "C" __global__ void last_step(const kernel_arguments arguments)
{
    enum { NONCE_WORD = 76 / 4 };
    const u32 item = blockIdx.x * blockDim.x + threadIdx.x;
    words header, hash;
    copy32(header, arguments.header, PREPARED_BYTES / 4);
    header.narrow[NONCE_WORD] = arguments.first_nonce + item;
    declare_registers();
    give<PREPARED_BYTES>(header);
    asm volatile("// the links");
    take<HASH_BYTES>(hash);
    const item_list &candidates = arguments.outputs[0];
    if (hash.narrow[HASH_BYTES / 4 - 1] <= arguments.target_word && item < arguments.count)
        ((u32 *)candidates.items)[atomicAdd((u32 *)candidates.count, 1)] = item;
}

#define LINK(function, bytes)                                         \
    extern "C" __global__ void function##_##bytes()                   \
    {                                                                 \
        words input, digest = {};                                     \
        declare_registers();                                          \
        take<(bytes > DIGEST_BYTES ? PREPARED_BYTES : bytes)>(input); \
        function(digest, input, input_length(bytes, short_bytes()));  \
        give<DIGEST_BYTES>(digest);                                   \
    }
#define FIRST_LINK(function) LINK(function, 80)
#define LINKS(function, ...) FIRST_LINK(function##__VA_ARGS__) LINK(function, 32) LINK(function, 64)

// Those without tables that take under 0.25 ns on an H100. Dearer ones hide a trip through memory.
// clang-format off
LINKS(blake256, _resume) LINKS(blake256_8, _resume) LINKS(blake2b) LINKS(blake2s, _resume)
LINKS(blake512, _resume) LINKS(bmw256, _resume) LINKS(bmw512) LINKS(haval256_5) LINKS(keccak256)
LINKS(keccak512, _resume) LINKS(ripemd160) LINKS(sha256, _resume) LINKS(sha3_256) LINKS(sha512)
LINKS(sha512_256, _resume) LINKS(shabal512) LINKS(skein256) LINKS(skein512, _resume) LINKS(sm3)
