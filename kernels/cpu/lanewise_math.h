/* The rarer float functions: a scalar form, mostly the C library's, and a vector form that calls it for each lane. */
#ifndef TD_LANEWISE_MATH_H
#define TD_LANEWISE_MATH_H

#include "simd_float.h"

/* Every argument of an inexact function of the C library goes through this. The compiler would fold a constant, or turn
   pow(x, -1) into 1/x, and get other bits than the library gives the interpreter. */
#define TD_DEFINE_OPAQUE(T, N)         \
    TD_INLINE T td_opaque_##T(T x) {   \
        __asm__("" : "+m"(x));         \
        return x;                      \
    }
TD_EACH_FLOAT(TD_DEFINE_OPAQUE)

/* Unlike lgamma, these write to no global. math.h declares them only under some feature macros. */
extern float lgammaf_r(float, int *);
extern double lgamma_r(double, int *);

TD_INLINE f32 td_lgamma_f32(f32 x) { return lgammaf_r(td_opaque_f32(x), &(int){0}); }
TD_INLINE f64 td_lgamma_f64(f64 x) { return lgamma_r(td_opaque_f64(x), &(int){0}); }

/* The sum of n!/(x+k)**(n+1) over k >= 0, for x >= 0; for n = 0, which diverges, -digamma(x).
   Terms are added until the Euler-Maclaurin series can give the rest. */
static inline f64 td_polygamma_series(int n, f64 x) {
    static const f64 bernoulli[] = {1. / 6, -1. / 30, 1. / 42, -1. / 30, 5. / 66, -691. / 2730, 7. / 6, -3617. / 510};
    f64 order = td_opaque_f64(n), factorial = __builtin_tgamma(order + 1), sum = 0;
    for (x = td_opaque_f64(x); x < 12 + order; x++) sum += __builtin_pow(x, -(order + 1));
    f64 tail = 0.5 / x, weight = 1 / x;
    for (int k = 1; k <= 8; k++) {
        weight *= (k == 1 ? 1 : (n + 2.0 * k - 2) / x) * (n + 2.0 * k - 1) / (x * (2 * k - 1) * (2 * k));
        tail += bernoulli[k - 1] * weight;
    }
    if (n == 0) return sum + tail - __builtin_log(x);
    return factorial * (sum + (1.0 / n + tail) * __builtin_pow(x, -order));
}

static inline f64 td_polygamma_f64(int n, f64 x) {
    f64 sign = n % 2 ? 1 : -1;
    if (!(x < 0)) return sign * td_polygamma_series(n, x);
    f64 below = x - td_floor_f64(x), above = td_ceil_f64(x) - x;
    if (below == 0) return n % 2 ? __builtin_inf() : __builtin_nan("");
    /* The terms left of zero are those of the series from `above` that come before 1 - x. */
    return sign * td_polygamma_series(n, below) + td_polygamma_series(n, above) - td_polygamma_series(n, 1 - x);
}

static inline f32 td_polygamma_f32(int n, f32 x) { return (f32)td_polygamma_f64(n, x); }

#define TD_DEFINE_LANEWISE_1(T, name) \
    TD_OUTLINE v##T td_##name##_v##T(v##T x) { return TD_LANEWISE(T, td_##name##_##T(x[l])); }
#define TD_DEFINE_LANEWISE_2(T, name) \
    TD_OUTLINE v##T td_##name##_v##T(v##T a, v##T b) { return TD_LANEWISE(T, td_##name##_##T(a[l], b[l])); }

#define TD_DEFINE_LIBM_1(T, N, name)                                                      \
    TD_INLINE T td_##name##_##T(T x) { return TD_LIBM_##N(name)(td_opaque_##T(x)); }      \
    TD_DEFINE_LANEWISE_1(T, name)
#define TD_DEFINE_LIBM_2(T, N, name)                                                      \
    TD_INLINE T td_##name##_##T(T a, T b) { return TD_LIBM_##N(name)(td_opaque_##T(a), td_opaque_##T(b)); } \
    TD_DEFINE_LANEWISE_2(T, name)

/* With an FMA, the remainder of a modest quotient is exact. Where that quotient rounded up, its sign has flipped. */
#ifdef TD_HAS_FMA
#define TD_DEFINE_QUICK_DIVISION(T, N)                                                                \
    TD_INLINE int td_divides_quickly_v##T(v##T a, v##T b, v##T *quotient, v##T *rest) {               \
        v##T whole = td_trunc_v##T(a / b), left = td_fma_v##T(-whole, b, a), zero = {0};              \
        vi##N is_under = td_ne_v##T(left, zero) & td_lt_vi##N((vi##N)left ^ (vi##N)b, (vi##N)zero);   \
        *rest = td_with_sign_v##T(td_abs_v##T(td_select_v##T(is_under, left + b, left)), b);          \
        *quotient = td_with_sign_v##T(td_abs_v##T(td_select_v##T(is_under, whole - 1, whole)), a / b); \
        return !td_any_vi##N(~(td_lt_v##T(td_abs_v##T(whole), td_splat_v##T(0x1p21f)) & td_isfinite_v##T(b))); \
    }                                                                                                 \
    TD_DEFINE_DIVISION(T, mod, rest)                                                                  \
    TD_DEFINE_DIVISION(T, floordiv, quotient)
#define TD_DEFINE_DIVISION(T, name, result)                                                           \
    TD_OUTLINE v##T td_##name##_v##T(v##T a, v##T b) {                                                \
        v##T quotient, rest;                                                                          \
        if (td_divides_quickly_v##T(a, b, &quotient, &rest)) return result;                           \
        return TD_LANEWISE(T, td_##name##_##T(a[l], b[l]));                                           \
    }
#else
#define TD_DEFINE_QUICK_DIVISION(T, N) TD_DEFINE_LANEWISE_2(T, mod) TD_DEFINE_LANEWISE_2(T, floordiv)
#endif

#define TD_DEFINE_RARE_FUNCTIONS(T, N)                                                                \
    TD_DEFINE_LANEWISE_1(T, lgamma)                                                                   \
    TD_OUTLINE v##T td_polygamma_v##T(int n, v##T x) { return TD_LANEWISE(T, td_polygamma_##T(n, x[l])); } \
    static inline T td_mod_##T(T a, T b) {                                                            \
        T rest = TD_LIBM_##N(fmod)(a, b);                                                             \
        if (rest == 0) return TD_LIBM_##N(copysign)(0, b);                                            \
        return (rest < 0) != (b < 0) ? rest + b : rest;                                               \
    }                                                                                                 \
    /* From the exact remainder, as floor(a / b) is one too high where the quotient rounds up. */     \
    static inline T td_floordiv_##T(T a, T b) {                                                       \
        if (b == 0) return a / b;                                                                     \
        T rest = TD_LIBM_##N(fmod)(a, b), quotient = (a - rest) / b;                                  \
        if (rest != 0 && (rest < 0) != (b < 0)) quotient -= 1;                                        \
        if (quotient == 0) return TD_LIBM_##N(copysign)(0, a / b);                                    \
        T whole = td_floor_##T(quotient);                                                             \
        return quotient - whole > 0.5f ? whole + 1 : whole;                                           \
    }                                                                                                 \
    TD_DEFINE_QUICK_DIVISION(T, N)
TD_EACH_FLOAT(TD_DEFINE_RARE_FUNCTIONS)

/* In float32 these are vector code. */
TD_DEFINE_LIBM_1(f64, 64, cbrt)
TD_DEFINE_LIBM_1(f64, 64, erfc)
TD_DEFINE_LIBM_1(f64, 64, tan)
TD_DEFINE_LIBM_1(f64, 64, asin)
TD_DEFINE_LIBM_1(f64, 64, acos)
TD_DEFINE_LIBM_1(f64, 64, atan)
TD_DEFINE_LIBM_1(f64, 64, sinh)
TD_DEFINE_LIBM_1(f64, 64, cosh)
TD_DEFINE_LIBM_1(f64, 64, asinh)
TD_DEFINE_LIBM_1(f64, 64, acosh)
TD_DEFINE_LIBM_1(f64, 64, atanh)
TD_DEFINE_LIBM_2(f64, 64, atan2)
TD_DEFINE_LIBM_2(f64, 64, hypot)

#endif
