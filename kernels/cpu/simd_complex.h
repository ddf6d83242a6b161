/* Complex numbers as a vector of their real parts and one of their imaginary parts. */
#ifndef TD_SIMD_COMPLEX_H
#define TD_SIMD_COMPLEX_H

#include "simd_shuffle.h"
#include "simd_widened.h"

/* The first n of the numbers that lie `step` apart. */
#define TD_DEFINE_PARTS(C, T, N)                                                                      \
    TD_INLINE v##T td_load_part_##C(const void *z, ptrdiff_t step, int part, int n) {                 \
        const T *p = z;                                                                               \
        const int lanes = TD_LANES(T);                                                                \
        if (!TD_KNOWN(step, 1)) return td_load_lanes_##T(p + part, 2 * step, n);                      \
        v##T low = td_load_##T(p, 2 * n < lanes ? 2 * n : lanes);                                     \
        v##T high = 2 * n > lanes ? td_load_##T(p + lanes, 2 * n - lanes) : low;                      \
        return td_shuffle_v##T(low, high, 2 * td_iota_vi##N() + part);                                \
    }                                                                                                 \
    TD_INLINE void td_store_parts_##C(void *z, ptrdiff_t step, v##T real, v##T imaginary, int n) {    \
        T *p = z;                                                                                     \
        const int lanes = TD_LANES(T);                                                                \
        if (TD_KNOWN(step, 1)) {                                                                      \
            td_store_##T(p, td_weave2_0_v##T(real, imaginary), 2 * n < lanes ? 2 * n : lanes);        \
            if (2 * n > lanes) td_store_##T(p + lanes, td_weave2_1_v##T(real, imaginary), 2 * n - lanes); \
        } else {                                                                                      \
            td_store_step_##T(p, 2 * step, real, n);                                                  \
            td_store_step_##T(p + 1, 2 * step, imaginary, n);                                         \
        }                                                                                             \
    }
TD_DEFINE_PARTS(c64, f32, 32)
TD_DEFINE_PARTS(c128, f64, 64)

/* exp(x) * factor, which may be finite where exp(x) is not. */
TD_INLINE vf64 td_exp_times(vf64 x, vf64 factor) {
    vf64 one = td_splat_vf64(1), piece = td_splat_vf64(700), exp_of_piece = td_splat_vf64(1.0142320547350045e304);
    vi64 once = td_gt_vf64(x, piece), twice = td_gt_vf64(x, 2 * piece);
    vf64 rest = x - (vf64)((vi64)piece & once) - (vf64)((vi64)piece & twice);
    return factor * td_select_vf64(once, exp_of_piece, one) * td_exp_vf64(rest) * td_select_vf64(twice, exp_of_piece, one);
}

/* The parts of exp(x + iy), with C's results for infinities and zeros. */
TD_INLINE vf64 td_wide_exp_real(vf64 x, vf64 y) {
    vi64 has_no_angle = td_isinf_vf64(x) & ~td_isfinite_vf64(y);
    return td_exp_times(x, td_select_vf64(has_no_angle, td_splat_vf64(1), td_cos_vf64(y)));
}

TD_INLINE vf64 td_wide_exp_imag(vf64 x, vf64 y) {
    vf64 zero = {0};
    vi64 vanishes = td_eq_vf64(x, td_splat_vf64(-__builtin_inf())) & ~td_isfinite_vf64(y);
    return td_select_vf64(td_eq_vf64(y, zero) | vanishes, td_with_sign_vf64(zero, y), td_exp_times(x, td_sin_vf64(y)));
}

#define TD_DEFINE_EXP_PART(name)                                                          \
    TD_DEFINE_WIDENED_2(name)                                                             \
    TD_OUTLINE vf64 td_##name##_vf64(vf64 x, vf64 y) { return td_wide_##name(x, y); }     \
    TD_INLINE f64 td_##name##_f64(f64 x, f64 y) { return td_##name##_vf64(td_splat_vf64(x), td_splat_vf64(y))[0]; }
TD_DEFINE_EXP_PART(exp_real)
TD_DEFINE_EXP_PART(exp_imag)

#endif
