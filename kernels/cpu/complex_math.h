/* The arithmetic of complex scalars, as NumPy defines it. simd_complex_math.h has their functions. */
#ifndef TD_COMPLEX_MATH_H
#define TD_COMPLEX_MATH_H

#include "simd_math.h"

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
    TD_INLINE T td_abs_##C(C z) { return td_hypot_##T(__real__ z, __imag__ z); }                       \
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

#endif
