/* Defines the float functions for the width TD_BITS. simd_math.h includes this once for each width.
   The files that it includes are written with the short macros below, which end with this file. */

#if TD_BITS == 32
#define T f32
#define V vf32
#define VI vi32
#define VU vu32
#define TYPED(name) td_##name##_vf32
#define SCALAR(name) td_##name##_f32
#define LIBM TD_LIBM_32
#define ANY td_any_vi32
#define LANEWISE(value) TD_LANEWISE(f32, value)
#define BY_WIDTH(narrow, wide) ((f32)(narrow))
#define POLYNOMIAL(...) TD_POLYNOMIAL(f32, __VA_ARGS__)
#define LONG_POLYNOMIAL POLYNOMIAL /* float32 needs half as many terms */
#define FRACTION 23
#define BIAS 127
#else
#define T f64
#define V vf64
#define VI vi64
#define VU vu64
#define TYPED(name) td_##name##_vf64
#define SCALAR(name) td_##name##_f64
#define LIBM TD_LIBM_64
#define ANY td_any_vi64
#define LANEWISE(value) TD_LANEWISE(f64, value)
#define BY_WIDTH(narrow, wide) ((f64)(wide))
#define POLYNOMIAL(...) TD_POLYNOMIAL(f64, __VA_ARGS__)
#define LONG_POLYNOMIAL(...) TD_LONG_POLYNOMIAL(f64, __VA_ARGS__)
#define FRACTION 52
#define BIAS 1023
#endif

#define SPLAT TYPED(splat)
#define FMA TYPED(fma)
#define SELECT TYPED(select)
#define ZERO ((V){0})
#define ONLY_WHERE(mask, x) ((V)((VI)(x) & (mask)))
#define NAN_WHERE(mask, x) ((V)((VI)(x) | (mask)))
#define NEGATED_WHERE(mask, x) ((V)((VI)(x) ^ ((mask) & (VI)SPLAT(-0.0))))
#define FRACTION_MASK (((i64)1 << FRACTION) - 1)
#define DOUBLE_WORD TYPED(double_word)

/* `usual`, but `value` in each lane l that is hard. This leaves the rare arguments to the C library. */
#define UNLESS_HARD(usual, is_hard, value) (TD_RARELY(ANY(is_hard)) ? LANEWISE(is_hard[l] ? value : usual[l]) : usual)

#include "simd_elementary.h"

#include "simd_double_word.h"

#include "simd_hyperbolic.h"
#include "simd_power.h"
#include "simd_remainder.h"
#include "simd_special.h"
#include "simd_trigonometric.h"

#undef T
#undef V
#undef VI
#undef VU
#undef TYPED
#undef SCALAR
#undef LIBM
#undef ANY
#undef LANEWISE
#undef BY_WIDTH
#undef POLYNOMIAL
#undef LONG_POLYNOMIAL
#undef FRACTION
#undef BIAS
#undef SPLAT
#undef FMA
#undef SELECT
#undef ZERO
#undef ONLY_WHERE
#undef NAN_WHERE
#undef NEGATED_WHERE
#undef FRACTION_MASK
#undef DOUBLE_WORD
#undef UNLESS_HARD

/* Those of simd_elementary.h that the later files use. */
#undef EXPM1_TERMS
#undef LN2_HIGH
#undef LN2_LOW
#undef HALF_PI_HIGH
#undef HALF_PI_MIDDLE
#undef HALF_PI_LOW
#undef SINE_REACH
