// HEFTY1's sponge step with few ALU instructions: parities come from the population counter, and choices are
// predicates. Include hefty1.h, not this.
#pragma once

LANE_FN u32 hefty1_diffuse(u32 word, u32 source, u32 rate, u32 turns)
{
    const u32 ones = __popc(source), low_is_clear = ~__popc(source & 0x55555555) & 1;
    u32 turn, mixed;
    // Modulo 4, this selector is 3 less the XOR of the bit pairs.
    asm("prmt.b32.rc8 %0, %1, 0, %2;" : "=r"(turn) : "r"(turns), "r"(shift_add32(ones, 1, -low_is_clear)));
    const u32 turned = rotr32_by(rate, turn);
    asm("{ .reg .pred low, same; setp.eq.u32 low, %3, 0; setp.eq.u32 same, %4, 0;"
        "lop3.b32 %0, %1, %2, 0, 0x30; @low mad.lo.u32 %0, %2, %5, %6; @same xor.b32 %0, %1, %2; }"
        : "=&r"(mixed)
        : "r"(word), "r"(turned), "r"(low_is_clear), "r"(ones & 1), "r"(-OPAQUE_ONE), "r"(add32(word, ~0U)));
    return mixed;
}

LANE_FN u32 hefty1_top_byte(u32 x)
{
    return __dp4a(x, 0x01000000U, 0U);
}

LANE_FN u32 hefty1_disturb(u32 x, u32 control)
{
    const u32 low = shift_add32(control, 31, 0), high = control & 2;
    const u32 above = __dp4a(control, 0x100U, 1U), below = __dp4a(control, 0x100U, 31U);
    return x ^ choose32(x, __funnelshift_l(low, low, above), __funnelshift_l(high, high, below));
}
