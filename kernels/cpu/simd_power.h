/* pow, cbrt and hypot, each within an ulp. Included by simd_by_width.h. */

/* (2*atanh(t/2)/t - 1 - t**2/12) / t**4, in t**2, for |t| <= 0.3432. It gives the logarithm to 2**-36, or 2**-73.
   And (1 + f)**(-1/3), for 1 + f from sqrt(1/2) to sqrt(2), to 2**-9, or 2**-17. */
#if TD_BITS == 32
#define LONG_LOG_TERMS 0.0125000477f, 0.00223024166f, 0.000457412447f
#define INVERSE_CBRT_TERMS 1.00059915f, -0.347892553f, 0.20966959f
#else
#define LONG_LOG_TERMS                                                                                       \
    0.012499999999999994, 0.0022321428571440475, 0.0004340277776914224, 8.877841231705159e-05,               \
        1.877997867040779e-05, 4.069903844645825e-06, 8.907965128541317e-07, 2.285240378732611e-07
#define INVERSE_CBRT_TERMS 1.00000385, -0.333260872, 0.22160429, -0.17582057, 0.160429359, -0.108071497
#endif

/* A logarithm with 12 more bits than a float, since a large exponent magnifies its error.
   log(1 + f) is t + t**3/12 + ..., where t = f / (1 + f/2). */
TD_INLINE DOUBLE_WORD TYPED(long_log)(TYPED(parts) parts) {
    V f = parts.fraction, half = f * (T)0.5, t = f / (1 + half);
    V lost = TYPED(less_product)(f - t, t, half) * FMA(t, SPLAT(-0.5), SPLAT(1));
    DOUBLE_WORD square = TYPED(exact_product)(t, t), cube = TYPED(exact_product)(square.high, t);
    DOUBLE_WORD cubic = TYPED(exact_product)(cube.high, SPLAT(1. / 12));
    DOUBLE_WORD first = TYPED(exact_sum)(parts.exponent * LN2_HIGH, t);
    DOUBLE_WORD second = TYPED(exact_sum)(first.high, cubic.high);

    V z = square.high, low = FMA(parts.exponent, SPLAT(LN2_LOW), first.low);
    low = FMA(lost, POLYNOMIAL(z, 1, 1. / 4, 1. / 16), low); /* times the series' slope */
    low = FMA(cube.high, SPLAT(BY_WIDTH(-2.4835268656412760e-09, 4.625929269271485e-18)), low); /* the rest of 1/12 */
    low = FMA(FMA(square.low, t, cube.low), SPLAT(1. / 12), low) + (cubic.low + second.low);
    return TYPED(exact_sum)(second.high, FMA(cube.high * z, LONG_POLYNOMIAL(z, LONG_LOG_TERMS), low));
}

/* exp(exponent * log(|base|)), with the special values and the signs of IEEE's pow. */
TD_OUTLINE V TYPED(any_pow)(V base, V exponent) {
    V magnitude = TYPED(abs)(base), one = SPLAT(1);
    TYPED(parts) parts = TYPED(split)(magnitude);
    DOUBLE_WORD logarithm = TYPED(long_log)(parts), product = TYPED(exact_product)(logarithm.high, exponent);
    product.low = FMA(logarithm.low, exponent, product.low);
    TYPED(rounded) n = TYPED(round_product)(product.high, TD_LOG2E, 2 * BIAS);
    V power = TYPED(scale)(TYPED(double_word_exp)(product, n.value).high, n);
    VI is_in_range = TYPED(lt)(TYPED(abs)(product.high), SPLAT(BY_WIDTH(105, 746)));
    if (!TD_RARELY(ANY(~is_in_range | ((VI)base < 0)))) return power;

    V infinity_or_zero = TYPED(at_least)((parts.exponent + parts.fraction) * __builtin_inff() * exponent, 0);
    power = SELECT(is_in_range, power, infinity_or_zero);
    power = SELECT(TYPED(eq)(magnitude, one) | TYPED(eq)(exponent, ZERO), one, power);
    V half = exponent * (T)0.5;
    VI is_whole = TYPED(eq)(TYPED(trunc)(exponent), exponent), is_odd = is_whole & TYPED(ne)(TYPED(trunc)(half), half);
    VI is_undefined = TYPED(lt)(base, ZERO) & TYPED(isfinite)(base) & ~is_whole;
    return NAN_WHERE(is_undefined, TYPED(with_sign)(power, ONLY_WHERE(is_odd, base)));
}

TD_INLINE DOUBLE_WORD TYPED(double_word_product)(DOUBLE_WORD a, DOUBLE_WORD b) {
    DOUBLE_WORD product = TYPED(exact_product)(a.high, b.high);
    return (DOUBLE_WORD){product.high, FMA(a.low, b.high, FMA(a.high, b.low, product.low))};
}

/* For a whole exponent under 16, and all but correctly rounded. Bit k asks for the base squared k times. */
TD_INLINE V TYPED(whole_pow)(V base, V exponent) {
    V one = SPLAT(1);
    VI count = (VI)(TYPED(abs)(exponent) + BY_WIDTH(0x1p23, 0x1p52));
    DOUBLE_WORD square = {base, ZERO}, power = {one, ZERO};
    TD_UNROLL for (int k = 0; k < 4; k++) {
        VI is_wanted = -(count >> k & 1);
        DOUBLE_WORD factor = {SELECT(is_wanted, square.high, one), ONLY_WHERE(is_wanted, square.low)};
        power = k ? TYPED(double_word_product)(power, factor) : factor;
        square = TYPED(double_word_product)(square, square);
    }
    V inverse = one / power.high, shortfall = FMA(-inverse, power.low, TYPED(less_product)(one, inverse, power.high));
    return SELECT(TYPED(lt)(exponent, ZERO), FMA(inverse, shortfall, inverse), power.high + power.low);
}

/* Far from 1 the low words of whole_pow would underflow, so such lanes take the logarithm too. */
TD_OUTLINE V TYPED(pow)(V base, V exponent) {
    VI is_whole = TYPED(eq)(TYPED(trunc)(exponent), exponent) & TYPED(lt)(TYPED(abs)(exponent), SPLAT(16));
    if (!ANY(is_whole)) return TYPED(any_pow)(base, exponent);
    V power = TYPED(whole_pow)(base, exponent), size = TYPED(abs)(power), least = SPLAT(BY_WIDTH(0x1p-90, 0x1p-900));
    is_whole &= TYPED(gt)(size, least) & TYPED(lt)(size, 1 / least);
    return ANY(~is_whole) ? SELECT(is_whole, power, TYPED(any_pow)(base, exponent)) : power;
}

/* |x| is m * 8**n. A guess y at m**(-1/3) is cut to a third of a float's digits, so that its cube is exact.
   Then cbrt(m) is m*y*y * (1 - h)**(-2/3), for the small h = 1 - m*y**3. */
TD_OUTLINE V TYPED(cbrt)(V x) {
    TYPED(parts) parts = TYPED(split)(TYPED(abs)(x));
    TYPED(rounded) n = TYPED(round_product)(parts.exponent, 1. / 3, BIAS);
    V j = FMA(n.value, SPLAT(-3), parts.exponent); /* -1, 0 or 1, where the parabolas below are 2**j and 2**(-j/3) */
    V m = (1 + parts.fraction) * POLYNOMIAL(j, 1, 0.75, 0.25);
    V guess = POLYNOMIAL(parts.fraction, INVERSE_CBRT_TERMS) * POLYNOMIAL(j, 1, -0.233110262, 0.026810788);
    V y = (V)((VI)guess & -((i64)1 << (FRACTION + 1 - (FRACTION + 1) / 3))), square = y * y;
    V h = TYPED(less_product)(SPLAT(1), m, square * y);
    DOUBLE_WORD near = TYPED(exact_product)(m, square);
    V root = near.high + FMA(near.high * h, POLYNOMIAL(h, 2. / 3, 5. / 9, 40. / 81, 110. / 243, 308. / 729), near.low);
    return SELECT(TYPED(isfinite)(parts.exponent), TYPED(with_sign)(root * TYPED(power_of_two)(n.biased), x), x);
}

/* In units of a power of two near the larger operand, so that no square overflows. An infinity wins over a NaN. */
TD_OUTLINE V TYPED(hypot)(V a, V b) {
    a = TYPED(abs)(a), b = TYPED(abs)(b);
    VI is_first = TYPED(gt)(a, b);
    V larger = SELECT(is_first, a, b), smaller = SELECT(is_first, b, a), infinity = SPLAT(__builtin_inff());
    V unit = TYPED(at_least)((V)((VI)larger & ~FRACTION_MASK), BY_WIDTH(0x1p-126, 0x1p-1022));
    unit = TYPED(at_most)(unit, BY_WIDTH(0x1p126, 0x1p1022));
    V inverse = TYPED(rough_inverse)(unit);
    DOUBLE_WORD root = TYPED(double_word_sqrt)(TYPED(sum_of_squares)(larger * inverse, smaller * inverse));
    return SELECT(TYPED(eq)(a, infinity) | TYPED(eq)(b, infinity), infinity, (root.high + root.low) * unit);
}

#undef LONG_LOG_TERMS
#undef INVERSE_CBRT_TERMS
