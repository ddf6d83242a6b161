/* Building vectors, comparing and choosing lanes, and moving them about.
   A mask is a vi32 or a vi64 whose lanes are all ones or zero. */
#ifndef TD_SIMD_LANES_H
#define TD_SIMD_LANES_H

#include "simd_types.h"

#define TD_LANE_NUMBER(l) l
#define TD_LANE_IS_X(l) x

TD_INLINE vi32 td_iota_vi32(void) { return (vi32){TD_EACH_LANE_32(TD_LANE_NUMBER)}; }
TD_INLINE vi64 td_iota_vi64(void) { return (vi64){TD_EACH_LANE_64(TD_LANE_NUMBER)}; }

/* GCC makes three instructions of the bitwise form, but folds nothing else when the mask is a constant. */
TD_INLINE vi32 td_blend(vi32 mask, vi32 a, vi32 b) {
#if defined(TD_AVX2) && !defined(__clang__)
    if (!__builtin_constant_p(mask) && !__builtin_constant_p(a) && !__builtin_constant_p(b))
        return TD_ASM(vi32, "=x", "vblendvps %3, %2, %1, %0", "x"(b), "xm"(a), "x"(mask));
#endif
    return (a & mask) | (b & ~mask);
}

/* In lanes of its own width, GCC keeps a comparison in a mask register. To make a vector of it, it would use an
   instruction that waits for whatever was last in its destination, and so chain each step of a loop to the last. */
#ifdef TD_AVX512
#define TD_SELECT(N, mask, a, b) (((vi##N)a & mask) | ((vi##N)b & ~mask))
#else
#define TD_SELECT(N, mask, a, b) td_blend((vi32)mask, (vi32)a, (vi32)b)
#endif

#define TD_DEFINE_COMPARISON(name, operator, T, N) \
    TD_BULKY vi##N td_##name##_v##T(v##T a, v##T b) { return (vi##N)(a operator b); }

/* td_shuffle takes lane `from[l]` of `a` followed by `b`, and is meant for a constant `from`.
   Clang turns the unrolled loop into a shuffle. */
#ifdef __clang__
#define TD_SHUFFLE(T, a, b, from)                                                   \
    __extension__({                                                                 \
        __typeof__(a) td_shuffled = a;                                              \
        TD_UNROLL for (int l = 0; l < TD_LANES(T); l++)                             \
            td_shuffled[l] = (from[l] & TD_LANES(T) ? b : a)[from[l] & (TD_LANES(T) - 1)]; \
        td_shuffled;                                                                \
    })
#else
#define TD_SHUFFLE(T, a, b, from) __builtin_shuffle(a, b, from)
#endif

/* Assigning to v[l] would go through memory, and stall the load after it. */
#ifdef TD_AVX512
#define TD_BROADCAST_32 "vpbroadcastd"
#define TD_BROADCAST_64 "vpbroadcastq"
#define TD_WITH_LANE(T, N) \
    TD_ASM(v##T, "=v", TD_BROADCAST_##N " %2, %0%{%3%}", "0"(v), TD_SOURCE(x), "Yk"((u16)(1 << l)))
#else
#define TD_WITH_LANE(T, N) td_select_v##T((vi##N)(td_iota_vi##N() == l), td_splat_v##T(x), v)
#endif

#define TD_DEFINE_LANES(T, N)                                                                            \
    TD_INLINE v##T td_splat_v##T(T x) { return (v##T){TD_EACH_LANE_##N(TD_LANE_IS_X)}; }                 \
    TD_INLINE T td_lane_v##T(v##T v, int l) { return v[l]; }                                             \
    TD_INLINE v##T td_select_v##T(vi##N mask, v##T a, v##T b) {                                          \
        return (v##T)TD_SELECT(N, mask, a, b);                                                           \
    }                                                                                                    \
    TD_DEFINE_COMPARISON(lt, <, T, N)                                                                    \
    TD_DEFINE_COMPARISON(le, <=, T, N)                                                                   \
    TD_DEFINE_COMPARISON(gt, >, T, N)                                                                    \
    TD_DEFINE_COMPARISON(ge, >=, T, N)                                                                   \
    TD_DEFINE_COMPARISON(eq, ==, T, N)                                                                   \
    TD_DEFINE_COMPARISON(ne, !=, T, N)                                                                   \
    TD_INLINE v##T td_with_lane_v##T(v##T v, int l, T x) { return TD_WITH_LANE(T, N); }                  \
    TD_INLINE v##T td_shuffle_v##T(v##T a, v##T b, vi##N from) { return TD_SHUFFLE(T, a, b, from); }     \
    TD_INLINE v##T td_permute_v##T(v##T a, vi##N from) { return td_shuffle_v##T(a, a, from); }           \
    TD_INLINE v##T td_upper_v##T(v##T v) { return td_permute_v##T(v, td_iota_vi##N() ^ (TD_LANES(T) / 2)); }
TD_EACH_TYPE(TD_DEFINE_LANES)

/* Byte k of the result is byte `from[k]` (under 16) of the same 16-byte block. */
TD_INLINE vu32 td_permute_bytes(vu32 v, vu32 from) {
#if defined(TD_X86) && defined(__SSSE3__)
    return TD_X86_2(vu32, "pshufb", v, from);
#elif defined(TD_NEON)
    return TD_ASM(vu32, "=w", "tbl %0.16b, {%1.16b}, %2.16b", "w"(v), "w"(from));
#else
    vu8 bytes = (vu8)v, at = (vu8)(from + (vu32)(td_iota_vi32() >> 2) * 0x10101010);
    return (vu32)TD_SHUFFLE(u8, bytes, bytes, at);
#endif
}

TD_BULKY int td_any_vi32(vi32 mask) {
#if defined(TD_AVX512)
    return TD_ASM(u16, "=k", "vpmovd2m %1, %0", "v"(mask)) != 0;
#elif defined(TD_X86)
    return TD_ASM(int, "=r", TD_X86_NAME("movmskps") " %1, %0", "x"(mask)) != 0;
#elif defined(TD_NEON)
    return ((vu64)TD_NEON_2(vu32, "umaxp", "4s", "4s", mask, mask))[0] != 0;
#else
    i32 any = 0;
    for (int l = 0; l < TD_LANES(i32); l++) any |= mask[l];
    return any != 0;
#endif
}

TD_INLINE int td_any_vi64(vi64 mask) { return td_any_vi32((vi32)mask); }

/* The first lane that is set in `mask`, which one must be. It is for reporting a fault. */
#define TD_DEFINE_FIRST(T, N)                                  \
    TD_OUTLINE T td_first_v##T(v##T v, vi##N mask) {           \
        int l = 0;                                             \
        while (l < TD_LANES(T) - 1 && !mask[l]) l++;           \
        return v[l];                                           \
    }
TD_EACH_INTEGER(TD_DEFINE_FIRST)
TD_DEFINE_FIRST(u8, 8)

#endif
