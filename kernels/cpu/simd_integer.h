/* Integer operations, as NumPy defines them. None traps. */
#ifndef TD_SIMD_INTEGER_H
#define TD_SIMD_INTEGER_H

#include "simd_convert.h"

#define TD_IS_SIGNED(T) ((T)-1 < (T)1)

#define TD_DEFINE_SCALAR_INTEGER(T, N)                                                     \
    TD_INLINE T td_min_##T(T a, T b) { return a < b ? a : b; }                             \
    TD_INLINE T td_max_##T(T a, T b) { return a > b ? a : b; }                             \
    TD_INLINE T td_relu_##T(T x) { return td_max_##T(x, 0); }                              \
    TD_INLINE T td_abs_##T(T x) { return x > 0 || !TD_IS_SIGNED(T) ? x : -x; }             \
    TD_INLINE T td_sign_##T(T x) { return x > 0 ? 1 : -(T)(x != 0); }                      \
    TD_INLINE T td_popcount_##T(T x) { return __builtin_popcountll((u##N)x); }             \
    TD_INLINE T td_shl_##T(T x, T count) { return (u##N)count < N ? (u##N)x << count : 0; } \
    TD_INLINE T td_shr_##T(T x, T count) { return (u##N)count < N ? x >> count : x >> (N - 1) >> 1; } \
    TD_INLINE int td_divides_safely_##T(T b) { return b != 0 && !(TD_IS_SIGNED(T) && b == (T)-1); } \
    /* Whether C's division, which truncates, landed above the floor. */                   \
    TD_INLINE T td_rounded_up_##T(T a, T b) { return TD_IS_SIGNED(T) & (a % b != 0) & ((i##N)(a % b ^ b) < 0); } \
    TD_INLINE T td_floordiv_##T(T a, T b) {                                                \
        return td_divides_safely_##T(b) ? a / b - td_rounded_up_##T(a, b) : a * b;         \
    }                                                                                      \
    TD_INLINE T td_mod_##T(T a, T b) {                                                     \
        return td_divides_safely_##T(b) ? a % b + (b & -td_rounded_up_##T(a, b)) : 0;      \
    }                                                                                      \
    TD_INLINE T td_pow_##T(T base, T exponent) {                                           \
        T power = 1;                                                                       \
        for (; exponent > 0; exponent >>= 1, base *= base) power *= exponent & 1 ? base : 1; \
        return power;                                                                      \
    }
TD_EACH_INTEGER(TD_DEFINE_SCALAR_INTEGER)

/* min and max: one instruction where there is one. */
#define TD_PICK_BY_MASK(T, comparison) td_select_v##T(td_##comparison##_v##T(a, b), a, b)
#if defined(TD_X86) && defined(__SSE4_1__)
#define TD_PICK_32(T, comparison, x86, neon) TD_X86_2(v##T, x86 "d", a, b)
#elif defined(TD_NEON)
#define TD_PICK_32(T, comparison, x86, neon) TD_NEON_2(v##T, neon, "4s", "4s", a, b)
#else
#define TD_PICK_32(T, comparison, x86, neon) TD_PICK_BY_MASK(T, comparison)
#endif
#ifdef TD_AVX512
#define TD_PICK_64(T, comparison, x86, neon) TD_X86_2(v##T, x86 "q", a, b)
#else
#define TD_PICK_64(T, comparison, x86, neon) TD_PICK_BY_MASK(T, comparison)
#endif

#define TD_DEFINE_MIN_MAX(T, N, sign)                                                                    \
    TD_INLINE v##T td_min_v##T(v##T a, v##T b) { return TD_PICK_##N(T, lt, "pmin" sign, sign "min"); }   \
    TD_INLINE v##T td_max_v##T(v##T a, v##T b) { return TD_PICK_##N(T, gt, "pmax" sign, sign "max"); }
TD_DEFINE_MIN_MAX(i32, 32, "s")
TD_DEFINE_MIN_MAX(u32, 32, "u")
TD_DEFINE_MIN_MAX(i64, 64, "s")
TD_DEFINE_MIN_MAX(u64, 64, "u")

/* No instruction divides vectors of integers, but the floor of a float64 quotient is exact for operands under 2**51.
   Adding 1.5 * 2**52 moves such a whole number into the low bits of a float. A zero divisor gives 0. */
TD_INLINE vi64 td_whole_quotient(vf64 a, vf64 b) {
    vf64 origin = td_splat_vf64(0x1.8p52);
    return ((vi64)(td_floor_vf64(a / b) + origin) - (vi64)origin) & td_ne_vf64(b, (vf64){0});
}

/* The compiler turns a constant divisor into a shift or a multiplication instead. */
#define TD_TRY_DIVIDING_FLOATS_i64                                                                  \
    if (!__builtin_constant_p(b[0]) &&                                                              \
        !TD_RARELY(td_any_vi64((vi64)((vu64)((a + ((i64)1 << 50)) | (b + ((i64)1 << 50))) >> 51 != 0)))) \
        return td_whole_quotient(td_vf64_from_vi64(a), td_vf64_from_vi64(b))
#define TD_TRY_DIVIDING_FLOATS_i32                                                                  \
    if (!__builtin_constant_p(b[0])) {                                                              \
        vi64 low = td_whole_quotient(td_vf64_from_vi32(a), td_vf64_from_vi32(b));                   \
        vi64 high = td_whole_quotient(td_vf64_from_vi32(td_upper_vi32(a)), td_vf64_from_vi32(td_upper_vi32(b))); \
        return td_shuffle_vi32((vi32)low, (vi32)high, td_iota_vi32() * 2);                          \
    }
#define TD_TRY_DIVIDING_FLOATS_u32
#define TD_TRY_DIVIDING_FLOATS_u64

/* Divisors and shift counts pass through plain operators only, so that constant ones fold. */
#define TD_DEFINE_VECTOR_INTEGER(T, N)                                                                   \
    TD_INLINE v##T td_relu_v##T(v##T x) { return td_max_v##T(x, (v##T){0}); }                            \
    TD_INLINE v##T td_abs_v##T(v##T x) { return TD_IS_SIGNED(T) ? td_max_v##T(x, -x) : x; }              \
    TD_INLINE v##T td_sign_v##T(v##T x) {                                                                \
        return (v##T)(td_lt_v##T(x, (v##T){0}) - td_gt_v##T(x, (v##T){0}));                              \
    }                                                                                                    \
    TD_BULKY v##T td_shl_v##T(v##T x, v##T count) {                                                      \
        return (v##T)((vu##N)x << (vu##N)(count & (N - 1))) & (v##T)((count & -N) == 0);                 \
    }                                                                                                    \
    TD_BULKY v##T td_shr_v##T(v##T x, v##T count) {                                                      \
        v##T outside = (v##T)((count & -N) != 0), shifted = x >> ((count | outside) & (N - 1));          \
        return TD_IS_SIGNED(T) ? shifted : shifted & ~outside;                                           \
    }                                                                                                    \
    TD_BULKY v##T td_floordiv_v##T(v##T a, v##T b) {                                                     \
        TD_TRY_DIVIDING_FLOATS_##T;                                                                      \
        v##T unsafe = (v##T)(TD_IS_SIGNED(T) ? (b == 0) | (b == (T)-1) : b == 0);                        \
        v##T divisor = (b & ~unsafe) - unsafe, quotient = a / divisor, rest = a - quotient * divisor;    \
        if (TD_IS_SIGNED(T)) quotient += (v##T)((rest != 0) & ((vi##N)(rest ^ b) < 0));                  \
        return quotient * ((b & unsafe) | (1 & ~unsafe));                                                \
    }                                                                                                    \
    TD_INLINE v##T td_mod_v##T(v##T a, v##T b) {                                                         \
        return (a - td_floordiv_v##T(a, b) * b) & (v##T)td_ne_v##T(b, (v##T){0});                        \
    }                                                                                                    \
    TD_BULKY v##T td_pow_v##T(v##T base, v##T exponent) {                                                \
        v##T one = td_splat_v##T(1), power = one;                                                        \
        for (exponent = td_relu_v##T(exponent); td_any_vi##N((vi##N)(exponent != 0)); exponent >>= 1) {  \
            power *= td_select_v##T((vi##N)-(exponent & 1), base, one);                                  \
            base *= base;                                                                                \
        }                                                                                                \
        return power;                                                                                    \
    }
TD_EACH_INTEGER(TD_DEFINE_VECTOR_INTEGER)

#endif
