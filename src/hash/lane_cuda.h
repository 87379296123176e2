// The lane operations that a GPU has instructions for, and its lookup tables. Include lane.h, not this.
//
// Logic, rotations and plain additions all queue for the ALU pipe, which limits most stages. The multiplier
// pipe runs beside it, so whatever can be said as a multiplication is nearly free.
#pragma once

// Not const: the compiler must not see that multiplying by it does nothing.
static __constant__ u32 OPAQUE_ONE = 1;

// x << n, plus y. The assembly keeps the compiler from shifting first and multiplying by one after.
LANE_FN u32 shift_add32(u32 x, int n, u32 y)
{
#ifdef IS_JOINED // there, the factor would push OPAQUE_ONE out of its uniform register, and is not needed
    return x * (1U << n) + y;
#else
    u32 factor;
    asm("shl.b32 %0, %1, %2;" : "=r"(factor) : "r"(OPAQUE_ONE), "r"(n));
    return x * factor + y;
#endif
}

LANE_FN u64 join_halves(u32 low, u32 high)
{
    u64 x;
    asm("mov.b64 %0, {%1, %2};" : "=l"(x) : "r"(low), "r"(high));
    return x;
}

LANE_FN u32 funnel_left(u32 low, u32 high, int n)
{
    u32 x;
    asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(x) : "r"(low), "r"(high), "r"(n));
    return x;
}

LANE_FN u64 rotl64(u64 x, int n)
{
    const u32 low = n & 32 ? high_half(x) : low_half(x), high = n & 32 ? low_half(x) : high_half(x);
    return n & 31 ? join_halves(funnel_left(high, low, n & 31), funnel_left(low, high, n & 31))
                  : join_halves(low, high);
}

LANE_FN u32 rotr32_by(u32 x, u32 n)
{
    return __funnelshift_r(x, x, n);
}

LANE_FN u32 bswap32(u32 x)
{
    return __byte_perm(x, 0, 0x0123);
}

// Without the ALU: each half is a dot product with 256 and 1.
LANE_FN u32 swap_byte_pairs(u32 x)
{
    return shift_add32(__dp2a_hi(0x00010100U, x, 0U), 16, __dp2a_lo(0x00010100U, x, 0U));
}

LANE_FN u32 dot4(u32 bytes, uint32_t factors, u32 sum)
{
    asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(bytes), "r"(factors));
    return sum;
}

#define TERNARY_LOGIC(a, b, c, table) ternary_logic<(table)>(a, b, c)

template <int TABLE> LANE_FN u32 ternary_logic(u32 a, u32 b, u32 c)
{
    u32 x;
    asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(x) : "r"(a), "r"(b), "r"(c), "n"(TABLE));
    return x;
}

// A funnel shift by 1 to 16 bits that leaves the ALU alone. It takes three instructions, so it pays for only
// some of a stage's rotations. An integer below 2^24, read as a float, is
// shifted right by a multiplication that rounds to zero.
LANE_FN u32 funnel_aside(u32 low, u32 high, int n)
{
    const int taken = n <= 8 ? 8 : 16;
    const u32 top = n <= 8 ? __dp4a(low, 0x01000000U, 0U) : __dp2a_lo(low, 0x0100U, 0U);
    const u32 wrapped =
        n == taken ? top : __float_as_uint(__fmul_rz(__uint_as_float(top), 1.0F / (1 << (taken - n))));
    return shift_add32(high, n, wrapped);
}

LANE_FN u32 rotl32_aside(u32 x, int n)
{
    return funnel_aside(x, x, n);
}

LANE_FN u64 rotl64_aside(u64 x, int n)
{
    const u64 y = rotl64(x, n & 32);
    if (n % 32 == 0 || n % 32 > 16)
        return rotl64(x, n);
    return join_halves(funnel_aside(high_half(y), low_half(y), n % 32),
                       funnel_aside(low_half(y), high_half(y), n % 32));
}

// An XOR that the compiler does again, where it would hold an earlier result in registers.
LANE_FN u64 xor_afresh(u64 x, uint64_t constant)
{
    return join_halves(ternary_logic<0xc3>(low_half(x), ~low_half(constant), 0),
                       ternary_logic<0xc3>(high_half(x), ~high_half(constant), 0));
}

LANE_FN u64 parity64(u64 a, u64 b, u64 c)
{
    return join_halves(ternary_logic<0x96>(low_half(a), low_half(b), low_half(c)),
                       ternary_logic<0x96>(high_half(a), high_half(b), high_half(c)));
}

// The assembler moves no instruction across this event, which does nothing unless a profiler counts it.
LANE_FN void keep_order()
{
    asm volatile("pmevent 0;" ::: "memory");
}

// An addition on the multiplier pipe.
LANE_FN u32 add32(u32 a, u32 b)
{
    return a * OPAQUE_ONE + b;
}

// Doubles each byte in the field with this polynomial, and adds y.
LANE_FN u32 twice_bytes_plus(u32 x, u32 polynomial, u32 y)
{
    enum { A_AND_B_XOR_C = (0xf0 & 0xcc) ^ 0xaa };
    u32 signs;
    asm("prmt.b32 %0, %1, 0, 0xba98;" : "=r"(signs) : "r"(x));
    const u32 shifted = ternary_logic<A_AND_B_XOR_C>(add32(x, x), 0xfefefefe, y);
    return ternary_logic<A_AND_B_XOR_C>(signs, polynomial * 0x01010101, shifted);
}

// The high half, at least, goes to the multiplier pipe.
LANE_FN u64 add64(u64 a, u64 b)
{
    u32 low, high;
    asm("add.cc.u32 %0, %2, %3; madc.lo.u32 %1, %4, %5, %6;"
        : "=&r"(low), "=r"(high)
        : "r"(low_half(a)), "r"(low_half(b)), "r"(high_half(a)), "r"(OPAQUE_ONE), "r"(high_half(b)));
    return join_halves(low, high);
}

// Shared memory holds TABLES tables of 256 rows of 128 bytes. A row spans all 32 banks, and each thread keeps
// to its own slot of it, so lookups never conflict. One DP4A picks the byte, scales it and adds the slot.
enum { TABLE_ROW_BYTES = 128, TABLE_BYTES = 256 * TABLE_ROW_BYTES };
extern __shared__ __align__(16) char shared_tables[];

template <typename Entry> LANE_FN u32 table_offset(u32 word, int byte, u32 slot = threadIdx.x)
{
    return __dp4a(word, (u32)TABLE_ROW_BYTES << 8 * byte, slot * (u32)sizeof(Entry) % TABLE_ROW_BYTES);
}

template <typename Entry> LANE_FN Entry shared_entry(int table, u32 offset)
{
    return *(const Entry *)(shared_tables + table * TABLE_BYTES + offset);
}

template <typename Entry> LANE_FN Entry shared_lookup(int table, u32 word, int byte, u32 slot = threadIdx.x)
{
    return shared_entry<Entry>(table, table_offset<Entry>(word, byte, slot));
}

// Fills the tables with entry(table, row, slot).
template <typename Entry, typename Function> LANE_FN void fill_shared_tables(Function entry)
{
    const u32 slots = TABLE_ROW_BYTES / sizeof(Entry);
    ROLLED
    for (u32 row = threadIdx.x; row < 256; row += blockDim.x) {
#pragma unroll 4
        for (u32 i = 0; i < slots; i++) {
            const u32 slot = (row + i) % slots; // so that neighbouring threads write to different banks
            UNROLL
            for (u32 table = 0; table < TABLES; table++)
                ((Entry *)shared_tables)[(256 * table + row) * slots + slot] = entry(table, row, slot);
        }
    }
    __syncthreads();
}
