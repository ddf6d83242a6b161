/* Bit counts, and reductions over vectors that hold four bytes to a lane.
   td_dot, td_distance and td_bit_count add their exact total to the lanes of `sum`; which lane gets what varies. */
#ifndef TD_SIMD_BYTES_H
#define TD_SIMD_BYTES_H

#include "simd_lanes.h"

#if defined(TD_X86) && defined(__SSSE3__)
#define TD_SSSE3
#endif

/* The prefix of the dot products that add to a sum. CPUs without AVX-512 have them in the older encoding. */
#if defined(TD_AVX) && defined(__AVX512VNNI__) && defined(__AVX512VL__)
#define TD_VNNI ""
#elif defined(TD_AVX2) && defined(__AVXVNNI__)
#define TD_VNNI "%{vex%} "
#endif
#define TD_VNNI_DOT(op, sum, a, b) \
    TD_ASM(vi32, "=" TD_REGISTER, TD_VNNI op " %3, %2, %0", "0"(sum), TD_REGISTER(a), TD_SOURCE(b))

TD_INLINE vu32 td_even_u8(vu32 v) { return v & 0x00FF00FF; }
TD_INLINE vu32 td_odd_u8(vu32 v) { return (vu32)((vu16)v >> 8); }
TD_INLINE vu32 td_even_i8(vu32 v) { return (vu32)((vi16)((vu16)v << 8) >> 8); }
TD_INLINE vu32 td_odd_i8(vu32 v) { return (vu32)((vi16)v >> 8); }

TD_INLINE vi32 td_dot_i16(vu32 a, vu32 b) {
#if defined(TD_X86)
    return TD_X86_2(vi32, "pmaddwd", a, b);
#elif defined(TD_NEON)
    return TD_NEON_ACCUMULATE(vi32, "smlal2", "4s", "8h", TD_NEON_2(vi32, "smull", "4s", "4h", a, b), a, b);
#else
    return ((vi32)(a << 16) >> 16) * ((vi32)(b << 16) >> 16) + ((vi32)a >> 16) * ((vi32)b >> 16);
#endif
}

#define TD_DOT_BY_HALVES(A, B) \
    (sum + (td_dot_i16(td_even_##A(a), td_even_##B(b)) + td_dot_i16(td_odd_##A(a), td_odd_##B(b))))
/* Flipping an operand's top bits makes it the other kind, and moves it by 128. */
#define TD_TOP_BITS td_splat_vu32(0x80808080)

#ifdef TD_VNNI
TD_INLINE vi32 td_dot_u8_i8(vi32 sum, vu32 a, vu32 b) { return TD_VNNI_DOT("vpdpbusd", sum, a, b); }
TD_INLINE vi32 td_dot_i8_i8(vi32 sum, vu32 a, vu32 b) {
    return td_dot_u8_i8(sum - td_dot_u8_i8((vi32){0}, TD_TOP_BITS, a), b ^ TD_TOP_BITS, a);
}
TD_INLINE vi32 td_dot_u8_u8(vi32 sum, vu32 a, vu32 b) {
    return td_dot_u8_i8(sum - td_dot_u8_i8((vi32){0}, a, TD_TOP_BITS), a, b ^ TD_TOP_BITS);
}
#elif defined(TD_NEON) && defined(__ARM_FEATURE_DOTPROD)
TD_INLINE vi32 td_dot_i8_i8(vi32 sum, vu32 a, vu32 b) { return TD_NEON_ACCUMULATE(vi32, "sdot", "4s", "16b", sum, a, b); }
TD_INLINE vi32 td_dot_u8_u8(vi32 sum, vu32 a, vu32 b) { return TD_NEON_ACCUMULATE(vi32, "udot", "4s", "16b", sum, a, b); }
TD_INLINE vi32 td_dot_u8_i8(vi32 sum, vu32 a, vu32 b) {
    return td_dot_i8_i8(sum - td_dot_i8_i8((vi32){0}, TD_TOP_BITS, b), a ^ TD_TOP_BITS, b);
}
#else
TD_INLINE vi32 td_dot_u8_u8(vi32 sum, vu32 a, vu32 b) { return TD_DOT_BY_HALVES(u8, u8); }
TD_INLINE vi32 td_dot_u8_i8(vi32 sum, vu32 a, vu32 b) { return TD_DOT_BY_HALVES(u8, i8); }
TD_INLINE vi32 td_dot_i8_i8(vi32 sum, vu32 a, vu32 b) {
#ifdef TD_SSSE3
    /* With a's top bits apart, pmaddubsw cannot saturate. A pair may sum to 32768, so it is held negated. */
    vi16 top = TD_X86_2(vi16, "pmaddubsw", a & TD_TOP_BITS, b);
    vi16 rest = TD_X86_2(vi16, "pmaddubsw", a & ~TD_TOP_BITS, b);
    return sum + td_dot_i16((vu32)(top - rest), td_splat_vu32(0xFFFFFFFF));
#else
    return TD_DOT_BY_HALVES(i8, i8);
#endif
}
#endif

/* The sum of each lane's four unsigned bytes. */
TD_INLINE vu32 td_sum_bytes(vu32 v) {
#if defined(TD_SSSE3)
    return (vu32)td_dot_i16(TD_X86_2(vu32, "pmaddubsw", v, td_splat_vu32(0x01010101)), td_splat_vu32(0x00010001));
#elif defined(TD_NEON)
    return TD_NEON_1(vu32, "uaddlp", "4s", "8h", TD_NEON_1(vu32, "uaddlp", "8h", "16b", v));
#else
    vu32 pairs = td_even_u8(v) + td_odd_u8(v);
    return (pairs & 0xFFFF) + (pairs >> 16);
#endif
}

TD_BULKY vi32 td_distances(vu32 a, vu32 b) {
#if defined(TD_X86)
    return TD_X86_2(vi32, "psadbw", a, b);
#elif defined(TD_NEON)
    return (vi32)td_sum_bytes(TD_NEON_2(vu32, "uabd", "16b", "16b", a, b));
#else
    vu8 x = (vu8)a, y = (vu8)b, less = (vu8)(x < y);
    return (vi32)td_sum_bytes((vu32)(((x - y) ^ less) - less));
#endif
}

TD_INLINE vi32 td_distance_u8_u8(vi32 sum, vu32 a, vu32 b) { return sum + td_distances(a, b); }
TD_INLINE vi32 td_distance_i8_i8(vi32 sum, vu32 a, vu32 b) { return sum + td_distances(a ^ TD_TOP_BITS, b ^ TD_TOP_BITS); }

#if defined(TD_AVX512) && defined(__AVX512VPOPCNTDQ__)
TD_INLINE vu32 td_popcount_vu32(vu32 v) { return TD_X86_1(vu32, "popcntd", v); }
TD_INLINE vu64 td_popcount_vu64(vu64 v) { return TD_X86_1(vu64, "popcntq", v); }
#else
/* The bit counts of the nibbles 0 to 15, in every 16-byte block. */
#define TD_NIBBLE_COUNTS(l) ((l) % 2 ? 0x0403030203020201 : 0x0302020102010100)

TD_INLINE vu32 td_popcount_bytes(vu32 v) {
#if defined(TD_SSSE3)
    vu32 counts = (vu32)(vu64){TD_EACH_LANE_64(TD_NIBBLE_COUNTS)};
    return td_permute_bytes(counts, v & 0x0F0F0F0F) + td_permute_bytes(counts, v >> 4 & 0x0F0F0F0F);
#elif defined(TD_NEON)
    return TD_NEON_1(vu32, "cnt", "16b", "16b", v);
#else
    v -= v >> 1 & 0x55555555;
    v = (v & 0x33333333) + (v >> 2 & 0x33333333);
    return (v + (v >> 4)) & 0x0F0F0F0F;
#endif
}

TD_INLINE vu32 td_popcount_vu32(vu32 v) { return td_sum_bytes(td_popcount_bytes(v)); }

TD_INLINE vu64 td_popcount_vu64(vu64 v) {
#ifdef TD_X86
    return (vu64)td_distances(td_popcount_bytes((vu32)v), (vu32){0});
#else
    vu64 halves = (vu64)td_popcount_vu32((vu32)v);
    return (halves & 0xFFFFFFFF) + (halves >> 32);
#endif
}
#endif

TD_INLINE vi32 td_popcount_vi32(vi32 v) { return (vi32)td_popcount_vu32((vu32)v); }
TD_INLINE vi64 td_popcount_vi64(vi64 v) { return (vi64)td_popcount_vu64((vu64)v); }

TD_INLINE vi32 td_bit_count(vi32 sum, vu32 v) {
#if defined(TD_SSSE3) && !(defined(TD_AVX512) && defined(__AVX512VPOPCNTDQ__))
    /* The distance from 4 - high to 4 + low is the sum of the two nibbles' counts. */
    vu32 counts = (vu32)(vu64){TD_EACH_LANE_64(TD_NIBBLE_COUNTS)};
    return sum + td_distances(td_permute_bytes(0x04040404 + counts, v & 0x0F0F0F0F),
                              td_permute_bytes(0x04040404 - counts, v >> 4 & 0x0F0F0F0F));
#elif defined(TD_X86)
    return sum + (vi32)td_popcount_vu64((vu64)v);
#else
    return sum + (vi32)td_popcount_vu32(v);
#endif
}

#endif
