/* The rarer float32 functions, in float64 vectors. Those have digits to spare, so the plain formulas are
   all but correctly rounded, and neither overflow nor underflow. */
#ifndef TD_SIMD_WIDENED_H
#define TD_SIMD_WIDENED_H

#include "simd_math.h"

#define TD_PI 3.141592653589793

/* The angle is brought within pi/8 of a multiple of pi/4, where the series for atan converges quickly. */
TD_INLINE vf64 td_wide_atan2(vf64 y, vf64 x) {
    vf64 across = td_at_most_vf64(td_abs_vf64(x), 1e300), up = td_at_most_vf64(td_abs_vf64(y), 1e300);
    vi64 is_steep = td_gt_vf64(up, across);
    vf64 less = td_select_vf64(is_steep, across, up), more = td_select_vf64(is_steep, up, across);
    vi64 is_far = td_gt_vf64(less, more * 0.41421356237309503);
    vf64 divisor = td_at_least_vf64(td_select_vf64(is_far, less + more, more), 1e-300);
    vf64 t = td_select_vf64(is_far, less - more, less) / divisor;
    t = (vf64)((vi64)t & (is_far | td_ne_vf64(more, td_splat_vf64(1e300)) | td_isnan_vf64(t))); /* beside infinity */
    vf64 square = t * t;
    vf64 series = TD_POLYNOMIAL(f64, square, 1, -1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13, -1. / 15, 1. / 17,
                                -1. / 19, 1. / 21);
    vf64 angle = td_fma_vf64(t, series, (vf64)((vi64)td_splat_vf64(TD_PI / 4) & is_far));
    angle = td_select_vf64(is_steep, TD_PI / 2 - angle, angle);
    return td_with_sign_vf64(td_select_vf64(td_lt_vi64((vi64)x, (vi64){0}), TD_PI - angle, angle), y);
}

TD_INLINE vf64 td_wide_cosine_of(vf64 sine) { return td_sqrt_vf64((1 - sine) * (1 + sine)); }

TD_INLINE vf64 td_wide_atan(vf64 x) { return td_wide_atan2(x, td_splat_vf64(1)); }
TD_INLINE vf64 td_wide_asin(vf64 x) { return td_wide_atan2(x, td_wide_cosine_of(x)); }
TD_INLINE vf64 td_wide_acos(vf64 x) { return td_wide_atan2(td_wide_cosine_of(x), x); }
TD_INLINE vf64 td_wide_tan(vf64 x) { return td_sin_vf64(x) / td_cos_vf64(x); }

TD_INLINE vf64 td_wide_sinh(vf64 x) {
    vf64 rise = td_expm1_vf64(td_at_most_vf64(td_abs_vf64(x), 100));
    return td_with_sign_vf64((rise + rise / (rise + 1)) * 0.5, x);
}

TD_INLINE vf64 td_wide_cosh(vf64 x) {
    vf64 power = td_exp_vf64(td_abs_vf64(x));
    return (power + 1 / power) * 0.5;
}

TD_INLINE vf64 td_wide_asinh(vf64 x) {
    vf64 a = td_abs_vf64(x), finite = td_at_most_vf64(a, 1e100), square = finite * finite;
    return td_with_sign_vf64(td_log1p_vf64(a + square / (1 + td_sqrt_vf64(1 + square))), x);
}

TD_INLINE vf64 td_wide_acosh(vf64 x) { return td_log_vf64(x + td_sqrt_vf64(x - 1) * td_sqrt_vf64(x + 1)); }

TD_INLINE vf64 td_wide_atanh(vf64 x) {
    vf64 a = td_abs_vf64(x);
    return td_with_sign_vf64(td_log1p_vf64((a + a) / (1 - a)) * 0.5, x);
}

TD_INLINE vf64 td_wide_cbrt(vf64 x) { return td_with_sign_vf64(td_exp_vf64(td_log_vf64(td_abs_vf64(x)) * (1. / 3)), x); }

TD_INLINE vf64 td_wide_erfc(vf64 x) {
    vf64 a = td_at_most_vf64(td_abs_vf64(x), 11);
    vf64 tail = 2 * td_falling_exp_vf64(-a * a) * td_scaled_normal_tail(a * 1.4142135623730951);
    return td_select_vf64(td_lt_vf64(x, (vf64){0}), 2 - tail, tail);
}

/* An infinity wins over a NaN. */
TD_INLINE vf64 td_wide_hypot(vf64 a, vf64 b) {
    vi64 is_infinite = td_isinf_vf64(a) | td_isinf_vf64(b);
    return td_select_vf64(is_infinite, td_splat_vf64(__builtin_inf()), td_sqrt_vf64(td_fma_vf64(a, a, b * b)));
}

#define TD_LOW(v) td_vf64_from_vf32(v)
#define TD_HIGH(v) td_vf64_from_vf32(td_upper_vf32(v))

TD_INLINE vf32 td_narrowed(vf64 low, vf64 high) {
    return (vf32)((vi32)td_vf32_from_vf64(low) | (vi32)td_upper_vf32(td_vf32_from_vf64(high)));
}

#define TD_DEFINE_WIDENED_1(name)                                                                                 \
    TD_OUTLINE vf32 td_##name##_vf32(vf32 x) { return td_narrowed(td_wide_##name(TD_LOW(x)), td_wide_##name(TD_HIGH(x))); } \
    TD_OUTLINE f32 td_##name##_f32(f32 x) { return (f32)td_wide_##name(td_splat_vf64(x))[0]; }
#define TD_DEFINE_WIDENED_2(name)                                                                                 \
    TD_OUTLINE vf32 td_##name##_vf32(vf32 a, vf32 b) {                                                            \
        return td_narrowed(td_wide_##name(TD_LOW(a), TD_LOW(b)), td_wide_##name(TD_HIGH(a), TD_HIGH(b)));         \
    }                                                                                                             \
    TD_OUTLINE f32 td_##name##_f32(f32 a, f32 b) { return (f32)td_wide_##name(td_splat_vf64(a), td_splat_vf64(b))[0]; }

TD_DEFINE_WIDENED_1(cbrt)
TD_DEFINE_WIDENED_1(erfc)
TD_DEFINE_WIDENED_1(tan)
TD_DEFINE_WIDENED_1(asin)
TD_DEFINE_WIDENED_1(acos)
TD_DEFINE_WIDENED_1(atan)
TD_DEFINE_WIDENED_1(sinh)
TD_DEFINE_WIDENED_1(cosh)
TD_DEFINE_WIDENED_1(asinh)
TD_DEFINE_WIDENED_1(acosh)
TD_DEFINE_WIDENED_1(atanh)
TD_DEFINE_WIDENED_2(atan2)
TD_DEFINE_WIDENED_2(hypot)

#endif
