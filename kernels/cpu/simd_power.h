/* pow. A lane whose exponent is a small whole number takes a few products, and any other a logarithm. */
#ifndef TD_SIMD_POWER_H
#define TD_SIMD_POWER_H

#include "lanewise_math.h"
#include "simd_math.h"

/* float64 has digits to spare, so the float32 result is all but correctly rounded. */
TD_INLINE vf32 td_pow_of_low_lanes(vf32 base, vf32 exponent) {
    return td_vf32_from_vf64(td_exp_vf64(td_vf64_from_vf32(exponent) * td_log_vf64(td_vf64_from_vf32(base))));
}

TD_OUTLINE vf32 td_any_pow_vf32(vf32 base, vf32 exponent) {
    vf32 magnitude = td_abs_vf32(base), one = td_splat_vf32(1), zero = {0}, half = exponent * 0.5f;
    vi32 low = (vi32)td_pow_of_low_lanes(magnitude, exponent);
    vi32 high = (vi32)td_upper_vf32(td_pow_of_low_lanes(td_upper_vf32(magnitude), td_upper_vf32(exponent)));
    vf32 power = td_select_vf32(td_eq_vf32(magnitude, one) | td_eq_vf32(exponent, zero), one, (vf32)(low | high));
    vi32 whole = td_eq_vf32(td_trunc_vf32(exponent), exponent), odd = whole & td_ne_vf32(td_trunc_vf32(half), half);
    vi32 undefined = td_lt_vf32(base, zero) & td_isfinite_vf32(base) & ~whole;
    return (vf32)((vi32)td_with_sign_vf32(power, (vf32)((vi32)base & odd)) | undefined);
}

TD_OUTLINE vf64 td_any_pow_vf64(vf64 base, vf64 exponent) {
    return TD_LANEWISE(f64, __builtin_pow(td_opaque_f64(base[l]), td_opaque_f64(exponent[l])));
}

#ifdef TD_HAS_FMA
/* Each product keeps what its rounding lost, so the result is all but correctly rounded. Far from 1 that would
   underflow, and such lanes go the other way. */
#define TD_DEFINE_POW(T, N, smallest)                                                                  \
    typedef struct {                                                                                   \
        v##T value, lost;                                                                              \
    } td_exact_v##T;                                                                                   \
    TD_INLINE td_exact_v##T td_product_v##T(td_exact_v##T a, td_exact_v##T b) {                        \
        v##T value = a.value * b.value, lost = td_fma_v##T(a.value, b.value, -value);                  \
        return (td_exact_v##T){value, td_fma_v##T(a.lost, b.value, td_fma_v##T(a.value, b.lost, lost))}; \
    }                                                                                                  \
    /* Bit k of `count`, for k under 4, asks for the base squared k times. */                          \
    TD_INLINE v##T td_whole_pow_v##T(v##T base, v##T exponent) {                                       \
        v##T one = td_splat_v##T(1), zero = {0};                                                       \
        vi##N count = (vi##N)(td_abs_v##T(exponent) + (N == 32 ? (T)0x1p23 : (T)0x1p52));              \
        td_exact_v##T square = {base, zero}, power = {one, zero};                                      \
        TD_UNROLL for (int k = 0; k < 4; k++) {                                                        \
            vi##N wanted = -(count >> k & 1);                                                          \
            td_exact_v##T factor = {td_select_v##T(wanted, square.value, one), (v##T)((vi##N)square.lost & wanted)}; \
            power = k ? td_product_v##T(power, factor) : factor;                                       \
            square = td_product_v##T(square, square);                                                  \
        }                                                                                              \
        v##T inverse = one / power.value;                                                              \
        v##T shortfall = td_fma_v##T(-inverse, power.lost, td_fma_v##T(-inverse, power.value, one));   \
        return td_select_v##T(td_lt_v##T(exponent, zero), td_fma_v##T(inverse, shortfall, inverse),    \
                              power.value + power.lost);                                               \
    }                                                                                                  \
    TD_OUTLINE v##T td_pow_v##T(v##T base, v##T exponent) {                                            \
        vi##N is_whole = td_eq_v##T(td_trunc_v##T(exponent), exponent) &                               \
                         td_lt_v##T(td_abs_v##T(exponent), td_splat_v##T(16));                         \
        if (!td_any_vi##N(is_whole)) return td_any_pow_v##T(base, exponent);                           \
        v##T power = td_whole_pow_v##T(base, exponent), size = td_abs_v##T(power);                     \
        is_whole &= td_gt_v##T(size, td_splat_v##T(smallest)) & td_lt_v##T(size, td_splat_v##T(1 / smallest)); \
        return td_any_vi##N(~is_whole) ? td_select_v##T(is_whole, power, td_any_pow_v##T(base, exponent)) : power; \
    }
#else
#define TD_DEFINE_POW(T, N, smallest) \
    TD_INLINE v##T td_pow_v##T(v##T base, v##T exponent) { return td_any_pow_v##T(base, exponent); }
#endif
TD_DEFINE_POW(f32, 32, 0x1p-90f)
TD_DEFINE_POW(f64, 64, 0x1p-900)

TD_INLINE f32 td_pow_f32(f32 base, f32 exponent) { return td_pow_vf32(td_splat_vf32(base), td_splat_vf32(exponent))[0]; }

TD_INLINE f64 td_pow_f64(f64 base, f64 exponent) {
    if (td_trunc_f64(exponent) != exponent) return __builtin_pow(td_opaque_f64(base), td_opaque_f64(exponent));
    return td_pow_vf64(td_splat_vf64(base), td_splat_vf64(exponent))[0];
}

#endif
