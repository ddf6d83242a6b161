/* Complex scalars on a GPU, which has no library for them. It follows cuda_math.h and cuda_threads.h. */
template <class T> struct alignas(2 * sizeof(T)) td_pair { T re, im; };
typedef td_pair<f32> c64;
typedef td_pair<f64> c128;
#define TD_COMPLEX template <class T> TD_INLINE

TD_COMPLEX td_pair<T> td_complex(T re, T im) { return {re, im}; }
TD_COMPLEX T td_real(td_pair<T> z) { return z.re; }
TD_COMPLEX T td_imag(td_pair<T> z) { return z.im; }
TD_COMPLEX T td_abs(td_pair<T> z) { return td_hypot(z.re, z.im); }
TD_COMPLEX td_pair<T> td_conj(td_pair<T> z) { return {z.re, -z.im}; }
TD_COMPLEX bool td_eq(td_pair<T> a, td_pair<T> b) { return a.re == b.re && a.im == b.im; }
TD_COMPLEX bool td_ne(td_pair<T> a, td_pair<T> b) { return !td_eq(a, b); }
TD_COMPLEX bool td_isnan(td_pair<T> z) { return td_isnan(z.re) || td_isnan(z.im); }
TD_COMPLEX bool td_isinf(td_pair<T> z) { return td_isinf(z.re) || td_isinf(z.im); }
TD_COMPLEX bool td_isfinite(td_pair<T> z) { return td_isfinite(z.re) && td_isfinite(z.im); }
TD_COMPLEX td_pair<T> operator-(td_pair<T> z) { return {-z.re, -z.im}; }
TD_COMPLEX td_pair<T> operator+(td_pair<T> a, td_pair<T> b) { return {a.re + b.re, a.im + b.im}; }
TD_COMPLEX td_pair<T> operator-(td_pair<T> a, td_pair<T> b) { return {a.re - b.re, a.im - b.im}; }
TD_COMPLEX td_pair<T> operator*(td_pair<T> a, td_pair<T> b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
template <class To, class From> TD_INLINE void td_convert(td_pair<To> &to, td_pair<From> z) {
    to = {(To)z.re, (To)z.im};
}
TD_COMPLEX void td_atomic_add(td_pair<T> *place, td_pair<T> z) {
    td_atomic_add(&place->re, z.re);
    td_atomic_add(&place->im, z.im);
}

/* Smith's method: dividing through by the divisor's larger part keeps the squares from overflowing. */
TD_COMPLEX td_pair<T> td_div(td_pair<T> a, td_pair<T> b) {
    if (b.re == 0 && b.im == 0) return {a.re / td_abs(b.re), a.im / td_abs(b.re)};
    if (td_abs(b.re) >= td_abs(b.im)) {
        T ratio = b.im / b.re, size = b.re + b.im * ratio;
        return {(a.re + a.im * ratio) / size, (a.im - a.re * ratio) / size};
    }
    T ratio = b.re / b.im, size = b.im + b.re * ratio;
    return {(a.re * ratio + a.im) / size, (a.im * ratio - a.re) / size};
}

/* A complex64 function is the complex128 one, rounded. */
#define TD_COMPLEX_FUNCTION(name)                                                \
    TD_OUTLINE c128 td_##name(c128 z);                                           \
    TD_INLINE c64 td_##name(c64 z) { return td_to<c64>(td_##name(td_to<c128>(z))); } \
    TD_OUTLINE c128 td_##name(c128 z)

TD_INLINE c128 td_times_i(c128 z) { return {-z.im, z.re}; }
TD_INLINE c128 td_over_i(c128 z) { return {z.im, -z.re}; }
TD_INLINE c128 td_scale(c128 z, f64 factor) { return {z.re * factor, z.im * factor}; }
/* A zero stays one, however large the factor. */
TD_INLINE f64 td_grown(f64 x, f64 factor) { return x == 0 ? x * copysign(1.0, factor) : x * factor; }

TD_COMPLEX_FUNCTION(sqrt) {
    if (td_isinf(z.im)) return {TD_INF, z.im};
    if (z.re == 0 && z.im == 0) return {0, z.im};
    f64 scale = td_abs(z) > 1 ? 0.25 : 0x1p100; /* a square, which keeps the sum in range */
    f64 large = sqrt((fabs(z.re) * scale + td_abs(td_scale(z, scale))) / 2) / sqrt(scale), small = z.im / (2 * large);
    return z.re >= 0 ? c128{large, small} : c128{fabs(small), copysign(large, z.im)};
}
TD_COMPLEX_FUNCTION(exp) {
    f64 size = exp(z.re);
    if (size == 0 && !td_isfinite(z.im)) return {0, 0};
    return {size * cos(z.im), td_grown(sin(z.im), size)};
}
TD_COMPLEX_FUNCTION(log) {
    f64 size = td_abs(z), a = td_max(fabs(z.re), fabs(z.im)), b = td_min(fabs(z.re), fabs(z.im));
    return {0.7 < size && size < 1.4 ? log1p(fma(b, b, (a - 1) * (a + 1))) / 2 : log(size), atan2(z.im, z.re)};
}
TD_COMPLEX_FUNCTION(log1p) {
    if (!(fabs(z.re) < 0.5 && fabs(z.im) < 0.5)) return td_log(c128{1 + z.re, z.im});
    return {log1p(z.re * (2 + z.re) + z.im * z.im) / 2, atan2(z.im, 1 + z.re)};
}
TD_COMPLEX_FUNCTION(expm1) {
    return {expm1(z.re) * cos(z.im) - 2 * td_square(sin(z.im / 2)), exp(z.re) * sin(z.im)};
}
TD_COMPLEX_FUNCTION(sinh) { return {td_grown(sinh(z.re), cos(z.im)), td_grown(sin(z.im), cosh(z.re))}; }
TD_COMPLEX_FUNCTION(cosh) {
    return {cosh(z.re) * cos(z.im), z.re == 0 ? td_grown(z.re, sin(z.im)) : td_grown(sin(z.im), sinh(z.re))};
}

/* These four follow Kahan's "Branch Cuts for Complex Elementary Functions", so a zero's sign picks the side. */
TD_COMPLEX_FUNCTION(tanh) {
    if (fabs(z.re) > 22) return {copysign(1.0, z.re), 2 * sin(2 * z.im) * exp(-2 * fabs(z.re))};
    f64 t = tan(z.im), s = sinh(z.re), b = 1 + t * t, divisor = 1 + b * s * s;
    return {b * sqrt(1 + s * s) * s / divisor, t / divisor};
}
TD_COMPLEX_FUNCTION(asin) {
    c128 a = td_sqrt(c128{1 - z.re, -z.im}), b = td_sqrt(c128{1 + z.re, z.im});
    return {atan2(z.re, (a * b).re), asinh((td_conj(a) * b).im)};
}
TD_COMPLEX_FUNCTION(acos) {
    c128 a = td_sqrt(c128{1 - z.re, -z.im}), b = td_sqrt(c128{1 + z.re, z.im});
    return {2 * atan2(a.re, b.re), asinh((td_conj(b) * a).im)};
}
TD_COMPLEX_FUNCTION(acosh) {
    c128 a = td_sqrt(c128{z.re - 1, z.im}), b = td_sqrt(c128{z.re + 1, z.im});
    return {asinh((td_conj(a) * b).re), 2 * atan2(a.im, b.re)};
}

TD_COMPLEX_FUNCTION(atanh) { return td_scale(td_log1p(z) - td_log1p(-z), 0.5); }
TD_COMPLEX_FUNCTION(sin) { return td_over_i(td_sinh(td_times_i(z))); }
TD_COMPLEX_FUNCTION(cos) { return td_cosh(td_times_i(z)); }
TD_COMPLEX_FUNCTION(tan) { return td_over_i(td_tanh(td_times_i(z))); }
TD_COMPLEX_FUNCTION(atan) { return td_over_i(td_atanh(td_times_i(z))); }
TD_COMPLEX_FUNCTION(asinh) { return td_over_i(td_asin(td_times_i(z))); }
TD_COMPLEX_FUNCTION(rsqrt) { return td_div(c128{1, 0}, td_sqrt(z)); }
TD_COMPLEX_FUNCTION(exp2) { return td_exp(td_scale(z, 0.6931471805599453)); }
TD_COMPLEX_FUNCTION(log2) { return td_scale(td_log(z), 1.4426950408889634); }
TD_COMPLEX_FUNCTION(log10) { return td_scale(td_log(z), 0.4342944819032518); }

/* Small whole powers are products, so that 1j**2 is exactly -1. */
TD_OUTLINE c128 td_pow(c128 base, c128 exponent) {
    c128 zero = {0, 0}, one = {1, 0};
    if (td_eq(exponent, zero)) return one;
    if (td_eq(base, zero)) return exponent.re > 0 ? zero : c128{TD_NAN, TD_NAN};
    if (td_ne(exponent, c128{trunc(exponent.re), 0}) || fabs(exponent.re) >= 100) return td_exp(exponent * td_log(base));
    int count = (int)fabs(exponent.re);
    for (; count % 2 == 0; count /= 2) base = base * base;
    c128 power = base;
    while (count /= 2) {
        base = base * base;
        if (count % 2) power = power * base;
    }
    return exponent.re < 0 ? td_div(one, power) : power;
}
TD_INLINE c64 td_pow(c64 base, c64 exponent) { return td_to<c64>(td_pow(td_to<c128>(base), td_to<c128>(exponent))); }
