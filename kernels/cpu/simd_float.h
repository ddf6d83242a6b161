/* The float operations that are exact or rounded once. */
#ifndef TD_SIMD_FLOAT_H
#define TD_SIMD_FLOAT_H

#include "simd_lanes.h"

/* By a float's width: the compiler's name for a libm function, and an instruction's suffix or shape. */
#define TD_LIBM_32(name) __builtin_##name##f
#define TD_LIBM_64(name) __builtin_##name
#define TD_X86_FLOATS_32 "ps"
#define TD_X86_FLOATS_64 "pd"
#define TD_NEON_SHAPE_32 "4s"
#define TD_NEON_SHAPE_64 "2d"
#define TD_NEON_FLOAT_1(N, op, a) TD_NEON_1(vf##N, op, TD_NEON_SHAPE_##N, TD_NEON_SHAPE_##N, a)

#ifdef TD_HAS_FMA
#define TD_SCALAR_FMA(N) TD_LIBM_##N(fma)(a, b, c)
#else
#define TD_SCALAR_FMA(N) (a * b + c)
#endif

/* A builtin, unlike assembly, lets the compiler choose which operand to overwrite and fold negations in. */
#if defined(__has_builtin) && defined(TD_HAS_FMA)
#if __has_builtin(__builtin_elementwise_fma)
#define TD_HAS_ELEMENTWISE_FMA
#endif
#endif
#define TD_X86_FMA_32(width) __builtin_ia32_vfmaddps##width
#define TD_X86_FMA_64(width) __builtin_ia32_vfmaddpd##width
#if !defined(TD_HAS_FMA)
#define TD_VECTOR_FMA(N) (a * b + c)
#elif defined(TD_HAS_ELEMENTWISE_FMA)
#define TD_VECTOR_FMA(N) __builtin_elementwise_fma(a, b, c)
#elif defined(TD_AVX512)
#define TD_VECTOR_FMA(N) TD_X86_FMA_##N(512_mask)(a, b, c, -1, 4) /* every lane, in the current rounding mode */
#elif defined(TD_X86) && TD_VECTOR_BYTES == 32
#define TD_VECTOR_FMA(N) TD_X86_FMA_##N(256)(a, b, c)
#elif defined(TD_X86)
#define TD_VECTOR_FMA(N) TD_X86_FMA_##N()(a, b, c)
#elif defined(TD_NEON)
#define TD_VECTOR_FMA(N) TD_NEON_ACCUMULATE(vf##N, "fmla", TD_NEON_SHAPE_##N, TD_NEON_SHAPE_##N, c, a, b)
#else
#define TD_VECTOR_FMA(N) TD_LANEWISE(f##N, TD_LIBM_##N(fma)(a[l], b[l], c[l]))
#endif

#if defined(TD_X86)
#define TD_VECTOR_SQRT(N) TD_X86_1(vf##N, "sqrt" TD_X86_FLOATS_##N, x)
#elif defined(TD_NEON)
#define TD_VECTOR_SQRT(N) TD_NEON_FLOAT_1(N, "fsqrt", x)
#else
#define TD_VECTOR_SQRT(N) TD_LANEWISE(f##N, TD_LIBM_##N(sqrt)(x[l]))
#endif

#if defined(TD_AVX512)
#define TD_VECTOR_ROUND(N, libm, x86, neon) TD_X86_1(vf##N, "rndscale" TD_X86_FLOATS_##N " $" x86 ",", x)
#elif defined(TD_X86) && defined(__SSE4_1__)
#define TD_VECTOR_ROUND(N, libm, x86, neon) TD_X86_1(vf##N, "round" TD_X86_FLOATS_##N " $" x86 ",", x)
#elif defined(TD_NEON)
#define TD_VECTOR_ROUND(N, libm, x86, neon) TD_NEON_FLOAT_1(N, neon, x)
#else
#define TD_VECTOR_ROUND(N, libm, x86, neon) TD_LANEWISE(f##N, TD_LIBM_##N(libm)(x[l]))
#endif

#define TD_DEFINE_ROUNDING(T, N, name, libm, x86, neon)                 \
    TD_INLINE T td_##name##_##T(T x) { return TD_LIBM_##N(libm)(x); }   \
    TD_BULKY v##T td_##name##_v##T(v##T x) { return TD_VECTOR_ROUND(N, libm, x86, neon); }

/* td_at_most(x, limit) and td_at_least are min and max in one instruction, for a limit that is not NaN.
   A tie of zeros in min and max goes as in NumPy: to the second operand, but by sign on NEON. */
#if defined(TD_NEON)
#define TD_DEFINE_EXTREME(T, N, name, limiter, comparison, operator)                                      \
    TD_INLINE v##T td_##name##_v##T(v##T a, v##T b) {                                                     \
        return TD_NEON_2(v##T, "f" #name, TD_NEON_SHAPE_##N, TD_NEON_SHAPE_##N, a, b);                    \
    }                                                                                                     \
    TD_INLINE v##T td_##limiter##_v##T(v##T x, T limit) { return td_##name##_v##T(x, td_splat_v##T(limit)); } \
    TD_INLINE T td_##name##_##T(T a, T b) { return td_##limiter##_v##T(td_splat_v##T(a), b)[0]; }
#else
#ifdef TD_X86
#define TD_FIRST_IF(T, N, name, comparison, a, b) TD_X86_2(v##T, #name TD_X86_FLOATS_##N, a, b)
#else
#define TD_FIRST_IF(T, N, name, comparison, a, b) td_select_v##T(td_##comparison##_v##T(a, b), a, b)
#endif
#define TD_DEFINE_EXTREME(T, N, name, limiter, comparison, operator)                                      \
    TD_INLINE v##T td_##name##_v##T(v##T a, v##T b) {                                                     \
        return (v##T)((vi##N)TD_FIRST_IF(T, N, name, comparison, a, b) | td_isnan_v##T(a));               \
    }                                                                                                     \
    TD_INLINE v##T td_##limiter##_v##T(v##T x, T limit) {                                                 \
        return TD_FIRST_IF(T, N, name, comparison, td_splat_v##T(limit), x);                              \
    }                                                                                                     \
    TD_INLINE T td_##name##_##T(T a, T b) {                                                               \
        T extreme = a operator b ? a : b;                                                                 \
        return TD_RARELY(a != a) ? a : extreme;                                                           \
    }
#endif

/* 0 where x is 0, whatever y is. */
#define TD_DEFINE_ZERO_WINS(T, N, name, operator)                                                         \
    TD_INLINE T td_##name##_##T(T x, T y) { return x != 0 ? x operator y : 0; }                           \
    TD_INLINE v##T td_##name##_v##T(v##T x, v##T y) {                                                     \
        return td_select_v##T(td_ne_v##T(x, (v##T){0}), x operator y, (v##T){0});                         \
    }

#define TD_DEFINE_FLOAT(T, N)                                                                             \
    TD_INLINE T td_fma_##T(T a, T b, T c) { return TD_SCALAR_FMA(N); }                                    \
    TD_BULKY v##T td_fma_v##T(v##T a, v##T b, v##T c) { return TD_VECTOR_FMA(N); }                        \
    TD_INLINE T td_sqrt_##T(T x) { return TD_LIBM_##N(sqrt)(x); }                                         \
    TD_BULKY v##T td_sqrt_v##T(v##T x) { return TD_VECTOR_SQRT(N); }                                      \
    TD_INLINE T td_rsqrt_##T(T x) { return 1 / td_sqrt_##T(x); }                                          \
    TD_INLINE v##T td_rsqrt_v##T(v##T x) { return 1 / td_sqrt_v##T(x); }                                  \
    TD_INLINE T td_abs_##T(T x) { return TD_LIBM_##N(fabs)(x); }                                          \
    TD_INLINE v##T td_abs_v##T(v##T x) { return (v##T)((vi##N)x & INT##N##_MAX); }                        \
    /* `magnitude` must have a clear sign bit, or that of `x`. */                                         \
    TD_INLINE v##T td_with_sign_v##T(v##T magnitude, v##T x) {                                            \
        return (v##T)((vi##N)magnitude | ((vi##N)x & INT##N##_MIN));                                      \
    }                                                                                                     \
    TD_INLINE int td_isnan_##T(T x) { return x != x; }                                                    \
    TD_INLINE vi##N td_isnan_v##T(v##T x) { return td_ne_v##T(x, x); }                                    \
    TD_INLINE int td_isinf_##T(T x) { return td_abs_##T(x) == __builtin_inff(); }                         \
    TD_INLINE vi##N td_isinf_v##T(v##T x) { return td_eq_v##T(td_abs_v##T(x), td_splat_v##T(__builtin_inff())); } \
    TD_INLINE int td_isfinite_##T(T x) { return td_abs_##T(x) < __builtin_inff(); }                       \
    TD_INLINE vi##N td_isfinite_v##T(v##T x) { return td_lt_v##T(td_abs_v##T(x), td_splat_v##T(__builtin_inff())); } \
    TD_INLINE T td_sign_##T(T x) { return x != x ? x : (T)((x > 0) - (x < 0)); }                          \
    TD_INLINE v##T td_sign_v##T(v##T x) {                                                                 \
        vi##N unit = (vi##N)td_with_sign_v##T(td_splat_v##T(1), x);                                       \
        return (v##T)((unit & td_ne_v##T(x, (v##T){0})) | td_isnan_v##T(x));                              \
    }                                                                                                     \
    TD_INLINE v##T td_relu_v##T(v##T x) { return (v##T)((vi##N)x & ~td_le_v##T(x, (v##T){0})); }          \
    TD_INLINE T td_relu_##T(T x) { return td_relu_v##T(td_splat_v##T(x))[0]; }                            \
    TD_DEFINE_ZERO_WINS(T, N, xmuly, *)                                                                   \
    TD_DEFINE_ZERO_WINS(T, N, xdivy, /)                                                                   \
    TD_DEFINE_EXTREME(T, N, min, at_most, lt, <)                                                          \
    TD_DEFINE_EXTREME(T, N, max, at_least, gt, >)                                                         \
    TD_DEFINE_ROUNDING(T, N, round, rint, "8", "frintn")                                                  \
    TD_DEFINE_ROUNDING(T, N, floor, floor, "9", "frintm")                                                 \
    TD_DEFINE_ROUNDING(T, N, ceil, ceil, "10", "frintp")                                                  \
    TD_DEFINE_ROUNDING(T, N, trunc, trunc, "11", "frintz")
TD_EACH_FLOAT(TD_DEFINE_FLOAT)

#endif
