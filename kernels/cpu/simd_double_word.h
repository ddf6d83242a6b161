/* Numbers held as the sum of two floats, which have twice the digits. A function that carries its leading terms so
   rounds only once, at the end, and is within an ulp. Included by simd_by_width.h. */

/* `low` is at most a few ulp of `high`. */
typedef struct {
    V high, low;
} DOUBLE_WORD;

/* c - a*b, without rounding the product, for a c that is near it. */
TD_INLINE V TYPED(less_product)(V c, V a, V b) {
#ifdef TD_HAS_FMA
    return FMA(-a, b, c);
#else
    VI first_half = (VI){0} - (1 << (FRACTION / 2 + 1));
    V a_high = ONLY_WHERE(first_half, a), a_low = a - a_high, b_high = ONLY_WHERE(first_half, b), b_low = b - b_high;
    return c - a_high * b_high - a_high * b_low - a_low * b_high - a_low * b_low;
#endif
}

TD_INLINE DOUBLE_WORD TYPED(exact_product)(V a, V b) {
    V high = a * b;
    return (DOUBLE_WORD){high, -TYPED(less_product)(high, a, b)};
}

/* `larger` may also be zero. */
TD_INLINE DOUBLE_WORD TYPED(exact_sum)(V larger, V smaller) {
    V high = larger + smaller;
    return (DOUBLE_WORD){high, (larger - high) + smaller};
}

/* 1/x by negating the exponent, which is enough for a low word: exact for a power of two, and else up to 1/8 high. */
TD_INLINE V TYPED(rough_inverse)(V x) { return (V)(2 * (VU)SPLAT(1) - (VU)x); }

TD_INLINE DOUBLE_WORD TYPED(double_word_quotient)(DOUBLE_WORD a, DOUBLE_WORD b) {
    V high = a.high / b.high, rest = FMA(-high, b.low, TYPED(less_product)(a.high, high, b.high) + a.low);
    V inverse = (V)((VU)SPLAT(1) + (VU)SPLAT(0.95) - (VU)b.high); /* as rough_inverse, but within 1/16 either way */
    return (DOUBLE_WORD){high, rest * inverse};
}

TD_INLINE DOUBLE_WORD TYPED(double_word_sqrt)(DOUBLE_WORD x) {
    V high = TYPED(sqrt)(x.high), rest = TYPED(less_product)(x.high, high, high) + x.low;
    return (DOUBLE_WORD){high, rest * TYPED(rough_inverse)(high + high)};
}

/* larger**2 + smaller**2 */
TD_INLINE DOUBLE_WORD TYPED(sum_of_squares)(V larger, V smaller) {
    DOUBLE_WORD first = TYPED(exact_product)(larger, larger);
    V high = FMA(smaller, smaller, first.high);
    return (DOUBLE_WORD){high, first.low - TYPED(less_product)(high - first.high, smaller, smaller)};
}

/* For a positive normal x. */
TD_INLINE V TYPED(double_word_log)(DOUBLE_WORD x) {
    TYPED(parts) parts = TYPED(split_normal)(x.high);
    /* Near 1, x.low is much of the result, so the inverse takes a step of Newton's method. */
    V rough = TYPED(rough_inverse)(x.high), newton = FMA(-rough, x.high, SPLAT(2));
    V lost = FMA(x.low * rough, newton, parts.exponent * LN2_LOW);
    return FMA(parts.exponent, SPLAT(LN2_HIGH), parts.fraction + (TYPED(log_excess)(parts.fraction) + lost));
}

/* exp(x) / 2**n, where n is x / ln(2) rounded. */
TD_INLINE DOUBLE_WORD TYPED(double_word_exp)(DOUBLE_WORD x, V n) {
    DOUBLE_WORD r = TYPED(exact_sum)(FMA(n, SPLAT(-LN2_HIGH), x.high), FMA(n, SPLAT(-LN2_LOW), x.low));
    DOUBLE_WORD linear = TYPED(exact_sum)(SPLAT(1), r.high);
    V rest = FMA(r.high * r.high, LONG_POLYNOMIAL(r.high, EXPM1_TERMS), FMA(r.low, linear.high, linear.low));
    return TYPED(exact_sum)(linear.high, rest);
}
