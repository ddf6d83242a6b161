/* The functions of complex numbers, on complex128 vectors. Each part of a result is within a few ulp, unless the
   function's own formula cancels there. The C library takes the lanes that are huge, tiny or not finite. */
#ifndef TD_SIMD_COMPLEX_MATH_H
#define TD_SIMD_COMPLEX_MATH_H

#include "complex_math.h"

typedef struct {
    vf64 real, imag;
} td_vc128;

/* ---- The forms of a function ---- */

/* Out of line, but dropped where its result is not used. */
#define TD_PURE static __attribute__((noinline, unused, const))

/* For one operand or two: the parameters that hold their parts, F of each part, and F of each pair of parts. */
#define TD_PARAMETERS_1(T) T x, T y
#define TD_PARAMETERS_2(T) T x, T y, T u, T v
#define TD_PARTS_1(F) F(x), F(y)
#define TD_PARTS_2(F) F(x), F(y), F(u), F(v)
#define TD_OPERANDS_1 (td_vc128){x, y}
#define TD_OPERANDS_2 (td_vc128){x, y}, (td_vc128){u, v}

/* Generated code asks for each part by itself, so the work that only the other needs is dropped.
   A complex64 function is the complex128 one, rounded. */
#define TD_DEFINE_PART(name, part, arity)                                                                      \
    TD_PURE vf64 td_##name##_##part##_vf64(TD_PARAMETERS_##arity(vf64)) {                                      \
        return td_##name##_formula(TD_OPERANDS_##arity).part;                                                  \
    }                                                                                                          \
    TD_INLINE vf32 td_##name##_##part##_vf32(TD_PARAMETERS_##arity(vf32)) {                                    \
        return td_narrowed(td_##name##_##part##_vf64(TD_PARTS_##arity(TD_LOW)),                                \
                           td_##name##_##part##_vf64(TD_PARTS_##arity(TD_HIGH)));                              \
    }                                                                                                          \
    TD_INLINE f64 td_##name##_##part##_f64(TD_PARAMETERS_##arity(f64)) {                                       \
        return td_##name##_##part##_vf64(TD_PARTS_##arity(td_splat_vf64))[0];                                  \
    }                                                                                                          \
    TD_INLINE f32 td_##name##_##part##_f32(TD_PARAMETERS_##arity(f32)) {                                       \
        return (f32)td_##name##_##part##_f64(TD_PARTS_##arity((f64)));                                         \
    }

/* Every form of a function of one operand, from td_NAME_formula. */
#define TD_DEFINE_COMPLEX(name)                                                                                \
    TD_DEFINE_PART(name, real, 1)                                                                              \
    TD_DEFINE_PART(name, imag, 1)                                                                              \
    TD_INLINE td_vc128 td_##name##_vc128(td_vc128 z) {                                                         \
        return (td_vc128){td_##name##_real_vf64(z.real, z.imag), td_##name##_imag_vf64(z.real, z.imag)};       \
    }                                                                                                          \
    TD_INLINE c128 td_##name##_c128(c128 z) {                                                                  \
        f64 x = __real__ z, y = __imag__ z;                                                                    \
        return td_complex_f64(td_##name##_real_f64(x, y), td_##name##_imag_f64(x, y));                         \
    }                                                                                                          \
    TD_INLINE c64 td_##name##_c64(c64 z) { return (c64)td_##name##_c128(z); }

#define TD_DEFINE_COMPLEX_AS(name, result)                                  \
    TD_INLINE td_vc128 td_##name##_formula(td_vc128 z) { return result; }   \
    TD_DEFINE_COMPLEX(name)

/* ---- Arithmetic ---- */

TD_INLINE td_vc128 td_select_vc128(vi64 mask, td_vc128 a, td_vc128 b) {
    return (td_vc128){td_select_vf64(mask, a.real, b.real), td_select_vf64(mask, a.imag, b.imag)};
}

TD_INLINE td_vc128 td_times_i(td_vc128 z) { return (td_vc128){-z.imag, z.real}; }
TD_INLINE td_vc128 td_over_i(td_vc128 z) { return (td_vc128){z.imag, -z.real}; }
TD_INLINE td_vc128 td_scale_vc128(td_vc128 z, f64 factor) { return (td_vc128){z.real * factor, z.imag * factor}; }

TD_INLINE td_vc128 td_mul_vc128(td_vc128 a, td_vc128 b) {
    return (td_vc128){a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
}

/* The same bits as td_div_c128(1, z). */
TD_INLINE td_vc128 td_inverse_vc128(td_vc128 z) {
    vf64 zero = {0};
    vi64 is_flat = td_ge_vf64(td_abs_vf64(z.real), td_abs_vf64(z.imag));
    vf64 larger = td_select_vf64(is_flat, z.real, z.imag), smaller = td_select_vf64(is_flat, z.imag, z.real);
    vf64 ratio = smaller / larger, size = larger + smaller * ratio;
    td_vc128 flat = {1 + 0 * ratio, 0 - ratio}, steep = {ratio + 0, 0 * ratio - 1};
    td_vc128 scaled = td_select_vc128(is_flat, flat, steep);
    return td_select_vc128(td_eq_vf64(z.real, zero) & td_eq_vf64(z.imag, zero), (td_vc128){1 / zero, 0 / zero},
                           (td_vc128){scaled.real / size, scaled.imag / size});
}

/* ---- Hard lanes ---- */

/* complex.h is left out for its macros `I` and `complex`. */
extern c128 csqrt(c128), cexp(c128), clog(c128), csin(c128), csinh(c128), ccosh(c128), ctanh(c128);
extern c128 casin(c128), cacos(c128), cacosh(c128), catanh(c128), cpow(c128, c128);

typedef c128 td_library_function(c128);

TD_INLINE c128 td_opaque_complex(f64 x, f64 y) { return td_complex_f64(td_opaque_f64(x), td_opaque_f64(y)); }

TD_INLINE f64 td_part_of(c128 z, int imaginary) { return imaginary ? __imag__ z : __real__ z; }

TD_PURE vf64 td_redo_lanes(vf64 usual, vi64 is_hard, td_library_function library, vf64 x, vf64 y, int imaginary) {
    return TD_LANEWISE(f64, is_hard[l] ? td_part_of(library(td_opaque_complex(x[l], y[l])), imaginary) : usual[l]);
}

TD_INLINE td_vc128 td_unless_hard(td_vc128 usual, vi64 is_hard, td_library_function library, td_vc128 z) {
    if (!TD_RARELY(td_any_vi64(is_hard))) return usual;
    return (td_vc128){td_redo_lanes(usual.real, is_hard, library, z.real, z.imag, 0),
                      td_redo_lanes(usual.imag, is_hard, library, z.real, z.imag, 1)};
}

/* Where z is not finite, or its square is near overflow or underflow. Not for zero, which fills unused lanes. */
TD_INLINE vi64 td_is_extreme(td_vc128 z) {
    vf64 size = td_abs_vf64(z.real) + td_abs_vf64(z.imag);
    vi64 is_tiny = td_lt_vf64(size, td_splat_vf64(1e-140)) & td_ne_vf64(size, (vf64){0});
    return is_tiny | ~td_lt_vf64(size, td_splat_vf64(1e140));
}

/* Where z is not finite, or the square of exp(z) is near overflow or underflow. */
TD_INLINE vi64 td_has_extreme_exp(td_vc128 z) {
    return ~(td_lt_vf64(td_abs_vf64(z.real), td_splat_vf64(350)) & td_isfinite_vf64(z.imag));
}

/* ---- Exponentials ---- */

TD_PURE vf64 td_outlined_cos(vf64 x) { return td_cos_vf64(x); }
TD_PURE vf64 td_outlined_sin(vf64 x) { return td_sin_vf64(x); }
TD_INLINE td_vc128 td_cis(vf64 angle) { return (td_vc128){td_outlined_cos(angle), td_outlined_sin(angle)}; }

/* The result may be finite where exp(x) is not. */
TD_INLINE td_vc128 td_exp_formula(td_vc128 z) {
    vf64 size = td_exp_vf64(z.real);
    vi64 is_hard = ~(td_lt_vf64(z.real, td_splat_vf64(709)) & td_isfinite_vf64(z.imag));
    return td_unless_hard((td_vc128){size * td_cos_vf64(z.imag), size * td_sin_vf64(z.imag)}, is_hard, cexp, z);
}
TD_DEFINE_COMPLEX(exp)

TD_DEFINE_COMPLEX_AS(exp2, td_exp_vc128(td_scale_vc128(z, TD_LN2)))

/* exp(x)*cos(y) - 1 is written so that it does not cancel near zero. */
TD_INLINE td_vc128 td_expm1_formula(td_vc128 z) {
    td_vc128 turn = td_cis(z.imag);
    vf64 half_sine = td_outlined_sin(z.imag / 2);
    return (td_vc128){td_expm1_vf64(z.real) * turn.real - 2 * half_sine * half_sine, td_exp_vf64(z.real) * turn.imag};
}
TD_DEFINE_COMPLEX(expm1)

TD_INLINE td_vc128 td_sinh_formula(td_vc128 z) {
    td_vc128 turn = td_cis(z.imag), result = {td_sinh_vf64(z.real) * turn.real, td_cosh_vf64(z.real) * turn.imag};
    return td_unless_hard(result, td_has_extreme_exp(z), csinh, z);
}
TD_DEFINE_COMPLEX(sinh)

TD_INLINE td_vc128 td_cosh_formula(td_vc128 z) {
    td_vc128 turn = td_cis(z.imag), result = {td_cosh_vf64(z.real) * turn.real, td_sinh_vf64(z.real) * turn.imag};
    return td_unless_hard(result, td_has_extreme_exp(z), ccosh, z);
}
TD_DEFINE_COMPLEX(cosh)

TD_INLINE td_vc128 td_tanh_formula(td_vc128 z) {
    td_vc128 turn = td_cis(z.imag);
    vf64 sinh = td_sinh_vf64(z.real), divisor = td_fma_vf64(sinh, sinh, turn.real * turn.real);
    td_vc128 result = {sinh * td_cosh_vf64(z.real) / divisor, turn.real * turn.imag / divisor};
    return td_unless_hard(result, td_has_extreme_exp(z), ctanh, z);
}
TD_DEFINE_COMPLEX(tanh)

/* C leaves the sign of sin(inf + inf*i) open, and the library does not choose it as for sinh. */
TD_INLINE td_vc128 td_sin_formula(td_vc128 z) {
    return td_unless_hard(td_over_i(td_sinh_vc128(td_times_i(z))), td_isinf_vf64(z.imag), csin, z);
}
TD_DEFINE_COMPLEX(sin)

TD_DEFINE_COMPLEX_AS(cos, td_cosh_vc128(td_times_i(z)))
TD_DEFINE_COMPLEX_AS(tan, td_over_i(td_tanh_vc128(td_times_i(z))))

/* ---- Logarithms and powers ---- */

/* larger**2 + smaller**2 - 1, where that is tiny. The terms cancel exactly, so only the last sum rounds. */
TD_INLINE vf64 td_norm_less_one(vf64 larger, vf64 smaller) {
    td_double_word_vf64 first = td_exact_product_vf64(larger, larger), second = td_exact_product_vf64(smaller, smaller);
    td_double_word_vf64 gap = td_exact_sum_vf64(td_splat_vf64(-1), first.high);
    return gap.high + second.high + gap.low + first.low + second.low;
}

TD_INLINE td_vc128 td_log_formula(td_vc128 z) {
    vf64 x = td_abs_vf64(z.real), y = td_abs_vf64(z.imag), larger = td_max_vf64(x, y), smaller = td_min_vf64(x, y);
    td_double_word_vf64 norm = td_sum_of_squares_vf64(larger, smaller);
    vf64 twice = td_double_word_log_vf64(norm), excess = td_norm_less_one(larger, smaller);
    vi64 is_on_circle = td_lt_vf64(td_abs_vf64(excess), td_splat_vf64(0x1p-40));
    twice = td_select_vf64(is_on_circle, excess - excess * excess * 0.5, twice);
    twice = td_select_vf64(td_eq_vf64(larger, (vf64){0}), td_splat_vf64(-__builtin_inf()), twice);
    return td_unless_hard((td_vc128){twice * 0.5, td_atan2_vf64(z.imag, z.real)}, td_is_extreme(z), clog, z);
}
TD_DEFINE_COMPLEX(log)

TD_DEFINE_COMPLEX_AS(log2, td_scale_vc128(td_log_vc128(z), TD_LOG2E))
TD_DEFINE_COMPLEX_AS(log10, td_scale_vc128(td_log_vc128(z), 0.4342944819032518))

TD_INLINE td_vc128 td_log1p_formula(td_vc128 z) {
    vf64 x = z.real, y = z.imag, half = td_splat_vf64(0.5);
    td_vc128 plain = td_log_vc128((td_vc128){1 + x, y});
    vi64 is_small = td_lt_vf64(td_abs_vf64(x), half) & td_lt_vf64(td_abs_vf64(y), half);
    return (td_vc128){td_select_vf64(is_small, td_log1p_vf64(x * (2 + x) + y * y) * half, plain.real), plain.imag};
}
TD_DEFINE_COMPLEX(log1p)

TD_INLINE td_vc128 td_sqrt_formula(td_vc128 z) {
    vf64 x = td_abs_vf64(z.real), y = td_abs_vf64(z.imag);
    vf64 larger = td_sqrt_vf64((x + td_sqrt_vf64(td_fma_vf64(x, x, y * y))) * 0.5);
    vf64 smaller = y / td_at_least_vf64(larger + larger, 1e-300); /* not 0/0 */
    vi64 is_left = td_lt_vf64(z.real, (vf64){0});
    td_vc128 root = td_select_vc128(is_left, (td_vc128){smaller, larger}, (td_vc128){larger, smaller});
    return td_unless_hard((td_vc128){root.real, td_with_sign_vf64(root.imag, z.imag)}, td_is_extreme(z), csqrt, z);
}
TD_DEFINE_COMPLEX(sqrt)

TD_DEFINE_COMPLEX_AS(rsqrt, td_inverse_vc128(td_sqrt_formula(z)))

/* By squaring. The first factor is copied, since its product with 1 would turn an infinite part into NaN. */
TD_INLINE td_vc128 td_whole_pow_vc128(td_vc128 base, vu64 count) {
    td_vc128 power = {td_splat_vf64(1), (vf64){0}};
    for (vi64 has_factor = {0}; td_any_vi64(count != 0); count >>= 1, base = td_mul_vc128(base, base)) {
        vi64 is_wanted = (vi64)-(count & 1);
        power = td_select_vc128(is_wanted, td_select_vc128(has_factor, td_mul_vc128(power, base), base), power);
        has_factor |= is_wanted;
    }
    return power;
}

TD_PURE vf64 td_redo_powers(vf64 usual, vi64 is_hard, TD_PARAMETERS_2(vf64), int imaginary) {
    for (int l = 0; l < TD_LANES(f64); l++)
        if (is_hard[l])
            usual[l] = td_part_of(cpow(td_opaque_complex(x[l], y[l]), td_opaque_complex(u[l], v[l])), imaginary);
    return usual;
}

/* As NumPy's. Whole powers under 100 are products, so that 1j**2 is exactly -1. */
TD_INLINE td_vc128 td_pow_formula(td_vc128 base, td_vc128 exponent) {
    vf64 zero = {0}, size = td_abs_vf64(exponent.real), nan = td_splat_vf64(__builtin_nan(""));
    vi64 is_whole = td_eq_vf64(td_trunc_vf64(size), size) & td_lt_vf64(size, td_splat_vf64(100));
    is_whole &= td_eq_vf64(exponent.imag, zero);
    td_vc128 power = td_whole_pow_vc128(base, (vu64)(size + 0x1p52) & 127 & (vu64)is_whole);
    vi64 is_inverted = is_whole & td_lt_vf64(exponent.real, zero);
    if (td_any_vi64(is_inverted)) power = td_select_vc128(is_inverted, td_inverse_vc128(power), power);

    vi64 is_of_zero = td_eq_vf64(base.real, zero) & td_eq_vf64(base.imag, zero) & ~(is_whole & td_eq_vf64(size, zero));
    if (td_any_vi64(~(is_whole | is_of_zero))) {
        td_vc128 product = td_mul_vc128(exponent, td_log_vc128(base));
        vi64 is_hard = ~(is_whole | is_of_zero | td_isfinite_vf64(product.real + product.imag));
        power = td_select_vc128(is_whole, power, td_exp_vc128(product));
        if (TD_RARELY(td_any_vi64(is_hard))) {
            power.real = td_redo_powers(power.real, is_hard, base.real, base.imag, exponent.real, exponent.imag, 0);
            power.imag = td_redo_powers(power.imag, is_hard, base.real, base.imag, exponent.real, exponent.imag, 1);
        }
    }
    vf64 of_zero = td_select_vf64(td_gt_vf64(exponent.real, zero), zero, nan);
    return td_select_vc128(is_of_zero, (td_vc128){of_zero, of_zero}, power);
}
TD_DEFINE_PART(pow, real, 2)
TD_DEFINE_PART(pow, imag, 2)

TD_INLINE c128 td_pow_c128(c128 base, c128 exponent) {
    f64 x = __real__ base, y = __imag__ base, u = __real__ exponent, v = __imag__ exponent;
    return td_complex_f64(td_pow_real_f64(x, y, u, v), td_pow_imag_f64(x, y, u, v));
}

TD_INLINE c64 td_pow_c64(c64 base, c64 exponent) { return (c64)td_pow_c128(base, exponent); }

/* ---- Inverse functions ---- */

/* Kahan's formulas for asin and acos, in sqrt(1 - z) and sqrt(1 + z), do not cancel, and keep the branch cuts. */
TD_INLINE td_vc128 td_asin_formula(td_vc128 z) {
    td_vc128 less = td_sqrt_formula((td_vc128){1 - z.real, -z.imag});
    td_vc128 more = td_sqrt_formula((td_vc128){1 + z.real, z.imag});
    td_vc128 result = {td_atan2_vf64(z.real, less.real * more.real - less.imag * more.imag),
                       td_asinh_vf64(less.real * more.imag - less.imag * more.real)};
    return td_unless_hard(result, td_is_extreme(z), casin, z);
}
TD_DEFINE_COMPLEX(asin)

TD_INLINE td_vc128 td_acos_formula(td_vc128 z) {
    td_vc128 less = td_sqrt_formula((td_vc128){1 - z.real, -z.imag});
    td_vc128 more = td_sqrt_formula((td_vc128){1 + z.real, z.imag});
    td_vc128 result = {2 * td_atan2_vf64(less.real, more.real),
                       td_asinh_vf64(less.imag * more.real - less.real * more.imag)};
    return td_unless_hard(result, td_is_extreme(z), cacos, z);
}
TD_DEFINE_COMPLEX(acos)

TD_INLINE td_vc128 td_acosh_formula(td_vc128 z) {
    td_vc128 arc = td_acos_vc128(z), result = {td_abs_vf64(arc.imag), td_with_sign_vf64(arc.real, z.imag)};
    return td_unless_hard(result, td_is_extreme(z), cacosh, z);
}
TD_DEFINE_COMPLEX(acosh)

TD_INLINE td_vc128 td_atanh_formula(td_vc128 z) {
    vf64 x = td_abs_vf64(z.real), y = z.imag, gap = td_fma_vf64(1 - x, 1 - x, y * y); /* squared, to the nearer pole */
    td_vc128 result = {td_with_sign_vf64(td_log1p_vf64(4 * x / gap) / 4, z.real),
                       td_atan2_vf64(y + y, td_fma_vf64(-y, y, (1 - x) * (1 + x))) / 2};
    return td_unless_hard(result, td_is_extreme(z) | td_lt_vf64(gap, td_splat_vf64(1e-280)), catanh, z);
}
TD_DEFINE_COMPLEX(atanh)

TD_DEFINE_COMPLEX_AS(asinh, td_over_i(td_asin_vc128(td_times_i(z))))
TD_DEFINE_COMPLEX_AS(atan, td_over_i(td_atanh_vc128(td_times_i(z))))

#endif
