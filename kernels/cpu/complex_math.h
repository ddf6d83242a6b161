/* Complex scalars, as NumPy defines them. complex.h is left out for its macros `I` and `complex`. */
#ifndef TD_COMPLEX_MATH_H
#define TD_COMPLEX_MATH_H

#include "lanewise_math.h"
#include "simd_complex.h"

/* The squares fit in float64. An infinity wins over a NaN. */
TD_INLINE f32 td_abs_c64(c64 z) {
    f64 x = __real__ z, y = __imag__ z;
    return td_isinf_f64(x) || td_isinf_f64(y) ? __builtin_inff() : (f32)td_sqrt_f64(x * x + y * y);
}

TD_INLINE f64 td_abs_c128(c128 z) { return td_hypot_f64(__real__ z, __imag__ z); }

#define TD_DEFINE_COMPLEX_ARITHMETIC(C, T, N)                                                          \
    TD_INLINE C td_complex_##T(T real, T imaginary) {                                                  \
        C z;                                                                                           \
        __real__ z = real;                                                                             \
        __imag__ z = imaginary;                                                                        \
        return z;                                                                                      \
    }                                                                                                  \
    TD_INLINE T td_real_##C(C z) { return __real__ z; }                                                \
    TD_INLINE T td_imag_##C(C z) { return __imag__ z; }                                                \
    TD_INLINE C td_conj_##C(C z) { return td_complex_##T(__real__ z, -__imag__ z); }                   \
    TD_INLINE int td_eq_##C(C a, C b) { return a == b; }                                               \
    TD_INLINE int td_ne_##C(C a, C b) { return a != b; }                                               \
    TD_INLINE int td_isnan_##C(C z) { return td_isnan_##T(__real__ z) | td_isnan_##T(__imag__ z); }    \
    TD_INLINE int td_isinf_##C(C z) { return td_isinf_##T(__real__ z) | td_isinf_##T(__imag__ z); }    \
    TD_INLINE int td_isfinite_##C(C z) { return td_isfinite_##T(__real__ z) & td_isfinite_##T(__imag__ z); } \
    TD_INLINE C td_mul_##C(C a, C b) {                                                                 \
        return td_complex_##T(__real__ a * __real__ b - __imag__ a * __imag__ b,                       \
                              __real__ a * __imag__ b + __imag__ a * __real__ b);                      \
    }                                                                                                  \
    TD_INLINE C td_square_##C(C z) { return td_mul_##C(z, z); }                                        \
    /* Smith's method: dividing through by the divisor's larger part keeps the squares from overflowing. */ \
    static inline C td_div_##C(C a, C b) {                                                             \
        T x = __real__ a, y = __imag__ a, u = __real__ b, v = __imag__ b;                              \
        if (u == 0 && v == 0) return td_complex_##T(x / (u * u), y / (u * u));                         \
        if (td_abs_##T(u) >= td_abs_##T(v)) {                                                          \
            T ratio = v / u, size = u + v * ratio;                                                     \
            return td_complex_##T((x + y * ratio) / size, (y - x * ratio) / size);                     \
        }                                                                                              \
        T ratio = u / v, size = v + u * ratio;                                                         \
        return td_complex_##T((x * ratio + y) / size, (y * ratio - x) / size);                         \
    }
TD_DEFINE_COMPLEX_ARITHMETIC(c64, f32, 32)
TD_DEFINE_COMPLEX_ARITHMETIC(c128, f64, 64)

TD_INLINE c128 td_opaque_c128(c128 z) { return td_complex_f64(td_opaque_f64(__real__ z), td_opaque_f64(__imag__ z)); }

TD_INLINE c128 td_scale_c128(c128 z, f64 factor) { return td_complex_f64(__real__ z * factor, __imag__ z * factor); }

/* A complex64 function is the complex128 one, rounded. */
#define TD_DEFINE_COMPLEX(name, result)                              \
    static inline c128 td_##name##_c128(c128 z) { return result; }   \
    static inline c64 td_##name##_c64(c64 z) { return (c64)td_##name##_c128(z); }
#define TD_DEFINE_COMPLEX_LIBM(name) TD_DEFINE_COMPLEX(name, __builtin_c##name(td_opaque_c128(z)))

TD_DEFINE_COMPLEX_LIBM(sqrt)
TD_DEFINE_COMPLEX(exp, td_complex_f64(td_exp_real_f64(__real__ z, __imag__ z), td_exp_imag_f64(__real__ z, __imag__ z)))
TD_DEFINE_COMPLEX_LIBM(log)
TD_DEFINE_COMPLEX_LIBM(sin)
TD_DEFINE_COMPLEX_LIBM(cos)
TD_DEFINE_COMPLEX_LIBM(tan)
TD_DEFINE_COMPLEX_LIBM(asin)
TD_DEFINE_COMPLEX_LIBM(acos)
TD_DEFINE_COMPLEX_LIBM(atan)
TD_DEFINE_COMPLEX_LIBM(sinh)
TD_DEFINE_COMPLEX_LIBM(cosh)
TD_DEFINE_COMPLEX_LIBM(tanh)
TD_DEFINE_COMPLEX_LIBM(asinh)
TD_DEFINE_COMPLEX_LIBM(acosh)
TD_DEFINE_COMPLEX_LIBM(atanh)

static inline c128 td_direction(c128 z) {
    f64 x = __real__ z, y = __imag__ z, size = td_abs_c128(z);
    if (td_isinf_f64(x) && td_isinf_f64(y)) return td_complex_f64(__builtin_nan(""), __builtin_nan(""));
    if (td_isinf_f64(x)) return td_complex_f64(td_sign_f64(x), 0);
    if (td_isinf_f64(y)) return td_complex_f64(0, td_sign_f64(y));
    return size == 0 ? 0 : td_complex_f64(x / size, y / size);
}

/* exp(x)*cos(y) - 1, written so that it does not cancel near zero. */
static inline c128 td_exp_minus_one(f64 x, f64 y) {
    x = td_opaque_f64(x), y = td_opaque_f64(y);
    f64 half_sine = __builtin_sin(y / 2);
    return td_complex_f64(__builtin_expm1(x) * __builtin_cos(y) - 2 * half_sine * half_sine,
                          __builtin_exp(x) * __builtin_sin(y));
}

static inline c128 td_log_of_one_plus(f64 x, f64 y) {
    x = td_opaque_f64(x), y = td_opaque_f64(y);
    int small = td_abs_f64(x) < 0.5 && td_abs_f64(y) < 0.5;
    f64 real = small ? __builtin_log1p(x * (2 + x) + y * y) / 2 : __builtin_log(__builtin_hypot(1 + x, y));
    return td_complex_f64(real, __builtin_atan2(y, 1 + x));
}

static inline c128 td_logistic(c128 z) {
    c128 small = td_exp_c128(__real__ z < 0 ? z : -z);
    return td_div_c128(__real__ z < 0 ? small : 1, 1 + small);
}

TD_DEFINE_COMPLEX(sign, td_direction(z))
TD_DEFINE_COMPLEX(rsqrt, td_div_c128(1, td_sqrt_c128(z)))
TD_DEFINE_COMPLEX(exp2, td_exp_c128(td_scale_c128(z, 0.6931471805599453)))
TD_DEFINE_COMPLEX(expm1, td_exp_minus_one(__real__ z, __imag__ z))
TD_DEFINE_COMPLEX(log2, td_scale_c128(td_log_c128(z), 1.4426950408889634))
TD_DEFINE_COMPLEX(log10, td_scale_c128(td_log_c128(z), 0.4342944819032518))
TD_DEFINE_COMPLEX(log1p, td_log_of_one_plus(__real__ z, __imag__ z))
TD_DEFINE_COMPLEX(sigmoid, td_logistic(z))

/* Small whole powers are products, so that 1j**2 is exactly -1. */
static inline c128 td_pow_c128(c128 base, c128 exponent) {
    f64 whole = __real__ exponent;
    if (exponent == 0) return 1;
    if (base == 0) return whole > 0 ? 0 : td_complex_f64(__builtin_nan(""), __builtin_nan(""));
    if (exponent != td_trunc_f64(whole) || td_abs_f64(whole) >= 100)
        return __builtin_cpow(td_opaque_c128(base), td_opaque_c128(exponent));
    int count = (int)td_abs_f64(whole);
    for (; count % 2 == 0; count /= 2) base = td_square_c128(base);
    c128 power = base;
    while (count /= 2) {
        base = td_square_c128(base);
        if (count % 2) power = td_mul_c128(power, base);
    }
    return whole < 0 ? td_div_c128(1, power) : power;
}

static inline c64 td_pow_c64(c64 base, c64 exponent) { return (c64)td_pow_c128(base, exponent); }

#endif
