/* sinh, cosh and the inverse hyperbolic functions, each within about an ulp. Included by simd_by_width.h. */

/* In x**2, for |x| <= ln(2)/2: (sinh(x)/x - 1) / x**2 and (cosh(x) - 1) / x**2. Each fit errs by under 0.04 ulp. */
#if TD_BITS == 32
#define SINH_TERMS 0.166666672f, 0.00833318755f, 0.000199625909f
#define COSH_TERMS 0.5f, 0.0416664481f, 0.00139364402f
#else
#define SINH_TERMS \
    0.16666666666666677, 0.008333333333321454, 0.00019841269886520323, 2.75572438487588e-06, 2.5109153638768155e-08
#define COSH_TERMS \
    0.5000000000000013, 0.041666666666511476, 0.0013888888947908716, 2.48014891145976e-05, 2.7631550864948976e-07
#endif
/* Below this, a function that starts as x + c*x**3 rounds to x. */
#define LINEAR_REACH BY_WIDTH(0x1p-12, 0x1p-27)
#define SQUARE_REACH BY_WIDTH(0x1p62, 0x1p510)

/* (exp(|x|) + sign*exp(-|x|)) / 2, by the addition formula for |x| = n*ln(2) + r. At n*ln(2), the function's value and
   its slope are sums of two powers of two. Once the smaller is negligible, a last factor takes over the growth. */
TD_INLINE V TYPED(hyperbolic)(V x, T sign) {
    V a = TYPED(at_most)(TYPED(abs)(x), BY_WIDTH(90, 711));
    TYPED(rounded) n = TYPED(round_product)(a, TD_LOG2E, BIAS - 1);
    VU capped = TYPED(round_product)(TYPED(at_most)(a, 22), TD_LOG2E, BIAS - 1).biased;
    V rising = TYPED(power_of_two)(capped), falling = TYPED(rough_inverse)(rising) * (sign / 4);
    DOUBLE_WORD value = TYPED(exact_sum)(rising, falling), slope = TYPED(exact_sum)(rising, -falling);

    DOUBLE_WORD r = TYPED(exact_sum)(FMA(n.value, SPLAT(-LN2_HIGH), a), n.value * -LN2_LOW);
    V square = r.high * r.high, even = square * POLYNOMIAL(square, COSH_TERMS);
    V odd = FMA(r.high * square, POLYNOMIAL(square, SINH_TERMS), r.low);
    DOUBLE_WORD linear = TYPED(exact_product)(slope.high, r.high);
    V small = FMA(value.high, even, FMA(slope.high, odd, FMA(slope.low, r.high, value.low + linear.low)));
    return (value.high + (linear.high + small)) * TYPED(power_of_two)(n.biased - capped + BIAS);
}

TD_OUTLINE V TYPED(sinh)(V x) { return TYPED(with_sign)(TYPED(hyperbolic)(x, -1), x); }
TD_OUTLINE V TYPED(cosh)(V x) { return TYPED(hyperbolic)(x, 1); }

/* log(|x| + sqrt(x*x + 1)) */
TD_OUTLINE V TYPED(asinh)(V x) {
    V a = TYPED(abs)(x);
    DOUBLE_WORD root = TYPED(double_word_sqrt)(TYPED(sum_of_squares)(TYPED(at_least)(a, 1), TYPED(at_most)(a, 1)));
    DOUBLE_WORD sum = TYPED(exact_sum)(root.high, a);
    V logarithm = TYPED(double_word_log)((DOUBLE_WORD){sum.high, sum.low + root.low});
    V result = TYPED(with_sign)(SELECT(TYPED(lt)(a, SPLAT(LINEAR_REACH)), a, logarithm), x);
    VI is_huge = TYPED(gt)(a, SPLAT(SQUARE_REACH));
    return UNLESS_HARD(result, is_huge, __builtin_asinh(td_opaque_f64(x[l])));
}

/* log(x + sqrt(x*x - 1)) */
TD_OUTLINE V TYPED(acosh)(V x) {
    DOUBLE_WORD square = TYPED(exact_product)(x, x);
    DOUBLE_WORD root = TYPED(double_word_sqrt)(TYPED(exact_sum)(square.high - 1, square.low));
    DOUBLE_WORD sum = TYPED(exact_sum)(x, root.high);
    V result = NAN_WHERE(TYPED(lt)(x, SPLAT(1)), TYPED(double_word_log)((DOUBLE_WORD){sum.high, sum.low + root.low}));
    VI is_huge = TYPED(gt)(x, SPLAT(SQUARE_REACH));
    return UNLESS_HARD(result, is_huge, __builtin_acosh(td_opaque_f64(x[l])));
}

/* log(1 + 2*|x| / (1 - |x|)) / 2 */
TD_OUTLINE V TYPED(atanh)(V x) {
    V a = TYPED(abs)(x), one = SPLAT(1);
    DOUBLE_WORD gain = TYPED(double_word_quotient)((DOUBLE_WORD){a + a, -ZERO}, TYPED(exact_sum)(one, -a));
    DOUBLE_WORD odds = TYPED(exact_sum)(TYPED(at_least)(gain.high, 1), TYPED(at_most)(gain.high, 1));
    V logarithm = TYPED(double_word_log)((DOUBLE_WORD){odds.high, odds.low + gain.low});
    V inside = SELECT(TYPED(lt)(a, SPLAT(LINEAR_REACH)), a, logarithm * (T)0.5);
    V outside = SELECT(TYPED(eq)(a, one), SPLAT(__builtin_inff()), SPLAT(__builtin_nanf("")));
    return TYPED(with_sign)(SELECT(TYPED(lt)(a, one), inside, outside), x);
}

#undef SINH_TERMS
#undef COSH_TERMS
#undef LINEAR_REACH
#undef SQUARE_REACH
