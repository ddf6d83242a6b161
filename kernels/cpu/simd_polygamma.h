/* The derivatives of lgamma. A float32 result is the float64 one, rounded. */
#ifndef TD_SIMD_POLYGAMMA_H
#define TD_SIMD_POLYGAMMA_H

#include "simd_math.h"

/* The sum of n!/(x+k)**(n+1) over k >= 0, for x >= 0; for n = 0, which diverges, -digamma(x).
   Terms are added until the Euler-Maclaurin series can give the rest. */
TD_OUTLINE vf64 td_polygamma_series(int n, vf64 x) {
    static const f64 bernoulli[] = {1. / 6, -1. / 30, 1. / 42, -1. / 30, 5. / 66, -691. / 2730, 7. / 6, -3617. / 510};
    vf64 order = td_splat_vf64(n), sum = {0};
    for (vi64 is_near; td_any_vi64(is_near = td_lt_vf64(x, 12 + order)); x = td_select_vf64(is_near, x + 1, x))
        sum += (vf64)((vi64)(n ? td_pow_vf64(x, -(order + 1)) : 1 / x) & is_near);
    vf64 inverse = 1 / x, tail = 0.5 * inverse, weight = inverse * inverse * ((n + 1) / 2.0);
    for (int k = 1; k <= 8; k++) {
        tail += bernoulli[k - 1] * weight;
        weight *= inverse * inverse * ((n + 2.0 * k) * (n + 2 * k + 1) / ((2 * k + 1) * (2 * k + 2)));
    }
    if (n == 0) return sum + tail - td_log_vf64(x);
    f64 factorial = 1;
    for (int k = 2; k <= n; k++) factorial *= k;
    return factorial * (sum + (1.0 / n + tail) * td_pow_vf64(x, -order));
}

TD_OUTLINE vf64 td_polygamma_vf64(int n, vf64 x) {
    vi64 is_negative = td_lt_vf64(x, (vf64){0});
    vf64 below = x - td_floor_vf64(x), above = td_ceil_vf64(x) - x;
    vf64 right = (n % 2 ? 1.0 : -1.0) * td_polygamma_series(n, td_select_vf64(is_negative, below, x));
    if (!td_any_vi64(is_negative)) return right;
    /* The terms left of zero are those of the series from `above` that come before 1 - x. */
    vf64 both = right + td_polygamma_series(n, above) - td_polygamma_series(n, 1 + td_abs_vf64(x));
    vf64 pole = td_splat_vf64(n % 2 ? __builtin_inf() : __builtin_nan(""));
    return td_select_vf64(is_negative, td_select_vf64(td_eq_vf64(below, (vf64){0}), pole, both), right);
}

TD_OUTLINE vf32 td_polygamma_vf32(int n, vf32 x) {
    return td_narrowed(td_polygamma_vf64(n, TD_LOW(x)), td_polygamma_vf64(n, TD_HIGH(x)));
}

TD_INLINE f64 td_polygamma_f64(int n, f64 x) { return td_polygamma_vf64(n, td_splat_vf64(x))[0]; }
TD_INLINE f32 td_polygamma_f32(int n, f32 x) { return (f32)td_polygamma_f64(n, x); }

#endif
