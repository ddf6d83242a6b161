/* The float functions, as vector code. A scalar form is lane 0 of the vector one.

   Every polynomial is a minimax fit for the relative error of the function that it serves, on the
   interval named beside it. Each lane's bits depend on that lane alone. */
#ifndef TD_SIMD_MATH_H
#define TD_SIMD_MATH_H

#include "simd_convert.h"
#include "simd_integer.h"

#define TD_PI 3.141592653589793
#define TD_LN2 0.6931471805599453
#define TD_LOG2E 1.4426950408889634

/* The polynomial in the vT `x` with these coefficients, the constant term first. */
#define TD_POLYNOMIAL(T, x, ...)                                                    \
    __extension__({                                                                 \
        static const T td_terms[] = {__VA_ARGS__};                                  \
        enum { td_degree = sizeof td_terms / sizeof(T) - 1 };                       \
        v##T td_sum = td_splat_v##T(td_terms[td_degree]);                           \
        TD_UNROLL for (int k = td_degree - 1; k >= 0; k--)                          \
            td_sum = td_fma_v##T(td_sum, x, td_splat_v##T(td_terms[k]));            \
        td_sum;                                                                     \
    })

/* The same as two chains in x*x, which take half as long to finish. */
#define TD_LONG_POLYNOMIAL(T, x, ...)                                               \
    __extension__({                                                                 \
        static const T td_terms[] = {__VA_ARGS__};                                  \
        enum { td_degree = sizeof td_terms / sizeof(T) - 1 };                       \
        v##T td_sums[2];                                                            \
        TD_UNROLL for (int k = td_degree; k >= 0; k--) {                            \
            v##T td_term = td_splat_v##T(td_terms[k]);                              \
            td_sums[k % 2] = k + 2 > td_degree ? td_term : td_fma_v##T(td_sums[k % 2], x * x, td_term); \
        }                                                                           \
        td_fma_v##T(td_sums[1], x, td_sums[0]);                                     \
    })

/* The halves of a float32 vector in float64, and back. */
#define TD_LOW(v) td_vf64_from_vf32(v)
#define TD_HIGH(v) td_vf64_from_vf32(td_upper_vf32(v))

TD_INLINE vf32 td_narrowed(vf64 low, vf64 high) {
    return (vf32)((vi32)td_vf32_from_vf64(low) | (vi32)td_upper_vf32(td_vf32_from_vf64(high)));
}

/* Every argument of an inexact function of the C library goes through this. The compiler would fold a constant, and
   get other bits than the library gives the interpreter. */
TD_INLINE f64 td_opaque_f64(f64 x) {
    __asm__("" : "+m"(x));
    return x;
}

#define TD_BITS 32
#include "simd_by_width.h"
#undef TD_BITS
#define TD_BITS 64
#include "simd_by_width.h"
#undef TD_BITS

/* ---- erf and gelu ---- */

/* erfc(a) is (1 - y/8)**8 for a smooth y, fitted on [0, 3.92]. Each step squares 1 - y/8 without forming it,
   which keeps small results accurate, damps the error of large ones, and needs no division. */
TD_BULKY vf32 td_erf_vf32(vf32 x) {
    vf32 a = td_at_most_vf32(td_abs_vf32(x), 4.25f);
    vf32 y = td_fma_vf32(a,
                         TD_POLYNOMIAL(f32, a, 0.128379166f, 0.557042956f, 0.016712334f, -0.0527141057f,
                                       -0.00149199157f, 0.00410271855f, -0.00071098737f, 3.84039959e-05f),
                         a);
    y = td_fma_vf32(y * -0.0625f, y, y);
    y = td_fma_vf32(y * -0.125f, y, y);
    y = td_fma_vf32(y * -0.25f, y, y);
    return td_with_sign_vf32(y, x);
}

TD_BULKY vf64 td_erf_vf64(vf64 x) {
    vf64 a = td_at_most_vf64(td_abs_vf64(x), 6), square = a * a;
    vf64 small = td_fma_vf64(a, /* on [0, 1] */
                             TD_POLYNOMIAL(f64, square, 0.12837916709551256, -0.3761263890318355, 0.11283791670945252,
                                           -0.02686617064327601, 0.005223977607422087, -0.0008548325989643946,
                                           0.000120552953192526, -1.4924744644983063e-05, 1.644751750920098e-06,
                                           -1.6209174998064986e-07, 1.372297371678538e-08, -7.801186371316983e-10),
                             a);
    vf64 tail = TD_POLYNOMIAL(f64, a, 0.9999998870608672, 1.3905962246208898, 0.9495428000770707, 0.3736117487379928,
                              0.0843526114689454, 0.008930815371097831) / /* erfc(a) / exp(-a*a) on [1, 6] */
                TD_POLYNOMIAL(f64, a, 1, 2.5189742018064343, 2.7919067900948797, 1.757200644169373,
                              0.6701838187602993, 0.14950720672887072, 0.015829580518824105);
    td_rounded_vf64 n = td_round_product_vf64(square, -TD_LOG2E, 1023);
    vf64 falling = td_exp_near_zero_vf64(td_less_ln2_vf64(-square, n.value));
    vf64 large = td_fma_vf64(falling, -tail * td_power_of_two_vf64(n.biased), td_splat_vf64(1));
    return td_with_sign_vf64(td_select_vf64(td_lt_vf64(a, td_splat_vf64(1)), small, large), x);
}

/* gelu is built on the mass past |x|, because 1 + erf cancels for negative x. Here exp(-a*a/2) is 2**n * exp(-r/2),
   and the rest is a rational function on [0, 14.6]. Its divisor carries the scale of the two other polynomials,
   and the 2**40 that keeps 2**n normal. */
TD_BULKY vf32 td_gelu_vf32(vf32 x) {
    vf32 a = (vf32)td_min_vi32((vi32)td_abs_vf32(x), (vi32)td_splat_vf32(14.6f)), square = a * a;
    td_rounded_vf32 n = td_round_product_vf32(square, -TD_LOG2E / 2, 127 + 40);
    vf32 r = td_fma_vf32(n.value, td_splat_vf32(2 * TD_LN2), square);
    vf32 falling = td_fma_vf32(r - 10.1031675f, r, td_splat_vf32(80.3491974f));
    falling = td_fma_vf32(td_fma_vf32(falling, r, td_splat_vf32(-482.058075f)), r, td_splat_vf32(1928.27454f));
    falling = td_fma_vf32(falling, r, td_splat_vf32(-3856.55054f));
    vf32 dividend = td_fma_vf32(a + 6.9877367f, a, td_splat_vf32(21.1142502f));
    dividend = td_fma_vf32(dividend, a, td_splat_vf32(29.0793743f));
    vf32 divisor = TD_POLYNOMIAL(f32, a, -224292.234f * 0x1p40f, -341811.188f * 0x1p40f, -214511.969f * 0x1p40f,
                                 -67506.6719f * 0x1p40f, -9667.98535f * 0x1p40f);
    vf32 tail = (dividend / divisor) * falling * td_power_of_two_vf32(n.biased);
    return x * td_select_vf32((vi32)x >> 31, tail, 1 - tail);
}

/* The normal distribution's mass past `a`, over exp(-a*a/2), on [0, 39]. */
TD_INLINE vf64 td_scaled_normal_tail(vf64 a) {
    return TD_POLYNOMIAL(f64, a, 0.5, 0.7748823308047321, 0.5940583672687657, 0.28934122281927577,
                         0.09770317452092235, 0.023623580854619457, 0.00408955506497286, 0.0004904514913315796,
                         3.725715504818226e-05, 1.385827776118423e-06) /
           TD_POLYNOMIAL(f64, a, 1, 2.3476492224123193, 2.5612698032814953, 1.7144169867848926, 0.782062648209167,
                         0.2549697427454957, 0.06043796820868015, 0.010344384183619604, 0.001232853330793161,
                         9.33898382739524e-05, 3.4737550873977357e-06);
}

TD_BULKY vf64 td_gelu_vf64(vf64 x) {
    vf64 a = td_at_most_vf64(td_abs_vf64(x), 39), tail = td_exp_vf64(a * a * -0.5) * td_scaled_normal_tail(a);
    return x * td_select_vf64(td_lt_vf64(x, (vf64){0}), tail, 1 - tail);
}

/* ---- Scalars ---- */

#define TD_DEFINE_BY_LANE_0(name)                                                         \
    TD_INLINE f32 td_##name##_f32(f32 x) { return td_##name##_vf32(td_splat_vf32(x))[0]; } \
    TD_INLINE f64 td_##name##_f64(f64 x) { return td_##name##_vf64(td_splat_vf64(x))[0]; }
TD_DEFINE_BY_LANE_0(exp)
TD_DEFINE_BY_LANE_0(exp2)
TD_DEFINE_BY_LANE_0(expm1)
TD_DEFINE_BY_LANE_0(log)
TD_DEFINE_BY_LANE_0(log2)
TD_DEFINE_BY_LANE_0(log10)
TD_DEFINE_BY_LANE_0(log1p)
TD_DEFINE_BY_LANE_0(sin)
TD_DEFINE_BY_LANE_0(cos)
TD_DEFINE_BY_LANE_0(tanh)
TD_DEFINE_BY_LANE_0(erf)
TD_DEFINE_BY_LANE_0(sigmoid)
TD_DEFINE_BY_LANE_0(softplus)
TD_DEFINE_BY_LANE_0(silu)
TD_DEFINE_BY_LANE_0(gelu)
TD_DEFINE_BY_LANE_0(gelu_tanh)
TD_DEFINE_BY_LANE_0(tan)
TD_DEFINE_BY_LANE_0(asin)
TD_DEFINE_BY_LANE_0(acos)
TD_DEFINE_BY_LANE_0(atan)
TD_DEFINE_BY_LANE_0(sinh)
TD_DEFINE_BY_LANE_0(cosh)
TD_DEFINE_BY_LANE_0(asinh)
TD_DEFINE_BY_LANE_0(acosh)
TD_DEFINE_BY_LANE_0(atanh)
TD_DEFINE_BY_LANE_0(cbrt)
TD_DEFINE_BY_LANE_0(erfc)
TD_DEFINE_BY_LANE_0(lgamma)

#define TD_DEFINE_BINARY_BY_LANE_0(name)                                                                         \
    TD_INLINE f32 td_##name##_f32(f32 a, f32 b) { return td_##name##_vf32(td_splat_vf32(a), td_splat_vf32(b))[0]; } \
    TD_INLINE f64 td_##name##_f64(f64 a, f64 b) { return td_##name##_vf64(td_splat_vf64(a), td_splat_vf64(b))[0]; }
TD_DEFINE_BINARY_BY_LANE_0(pow)
TD_DEFINE_BINARY_BY_LANE_0(atan2)
TD_DEFINE_BINARY_BY_LANE_0(hypot)

#endif
