/* The tangent and the inverse trigonometric functions, each within an ulp. Included by simd_by_width.h. */

/* In x**2: (1 - x*cot(x)) / x**2 after its constant term, for |x| <= 1.02*pi/4; and (atan(x)/x - 1) / x**2 and
   (asin(x)/x - 1) / x**2, for |x| <= 1/2. Each fit errs by under 0.15 ulp. */
#if TD_BITS == 32
#define COT_TERMS 0.022222029f, 0.00211766944f, 0.000207960547f, 2.6191603e-05f
#define ATAN_TERMS -0.333333284f, 0.199995548f, -0.142731071f, 0.109484106f, -0.0800907612f, 0.0390421525f
#define ASIN_TERMS 0.166667521f, 0.0749531016f, 0.0454690233f, 0.0241854675f, 0.0421570949f
#else
#define COT_TERMS                                                                                            \
    0.022222222222118122, 0.0021164021185959016, 0.00021164018896584582, 2.1377931648779684e-05,             \
        2.163937725181813e-06, 2.202664591101396e-07, 2.091994702766564e-08, 3.142920027530933e-09
#define ATAN_TERMS                                                                                           \
    -0.3333333333333298, 0.19999999999903237, -0.14285714276402398, 0.11111110660470903,                     \
        -0.09090896267116304, 0.0769207427345321, -0.06663814332849402, 0.0585832394718442,                  \
        -0.05122115703434384, 0.041868075214099444, -0.02743972148159822, 0.010120116123752937
#define ASIN_TERMS                                                                                           \
    0.16666666666665406, 0.07500000000337517, 0.04464285682804287, 0.030381959144862372,                     \
        0.022371757937499192, 0.017359705458359718, 0.013885237581872335, 0.012169143842822552,              \
        0.006528482767838813, 0.019526336194492996, -0.01622044416562523, 0.031909164896972264
#endif

/* For |x| = n*pi/2 + r and g = r*cot(r), this is r/g or, if n is odd, -g/r. */
TD_OUTLINE V TYPED(tan)(V x) {
    V a = TYPED(abs)(x);
    TYPED(rounded) n = TYPED(round_product)(a, 2 / TD_PI, 0);
    V first = TYPED(less_product)(a, n.value, SPLAT(HALF_PI_HIGH));
    V r = FMA(n.value, SPLAT(-HALF_PI_MIDDLE), first);
    V r_low = FMA(n.value, SPLAT(-HALF_PI_LOW), TYPED(less_product)(first - r, n.value, SPLAT(HALF_PI_MIDDLE)));
    VI cancels = TYPED(lt)(TYPED(abs)(r) * (4 * SINE_REACH), a); /* r is too small to trust, as for any huge x */

    DOUBLE_WORD square = TYPED(exact_product)(r, r);
    V series = FMA(square.high, LONG_POLYNOMIAL(square.high, COT_TERMS), SPLAT(BY_WIDTH(0.333333343, 0.33333333333333504)));
    V g = FMA(-square.high, series, SPLAT(1));
    V g_low = FMA(-series, FMA(r + r, r_low, square.low), TYPED(less_product)(1 - g, square.high, series));

    VI is_odd = (VI)-(n.biased & 1);
    DOUBLE_WORD dividend = {SELECT(is_odd, g, r), SELECT(is_odd, g_low, r_low)};
    DOUBLE_WORD divisor = {SELECT(is_odd, r, g), SELECT(is_odd, r_low, g_low)};
    DOUBLE_WORD quotient = TYPED(double_word_quotient)(dividend, divisor);
    V result = NEGATED_WHERE(is_odd ^ (VI)x, quotient.high + quotient.low);
    return UNLESS_HARD(result, cancels, __builtin_tan(td_opaque_f64(x[l])));
}

/* count*pi/4 + head + tail. The high part of pi/4 ends in zeros, so its product with a count up to 4 is exact. */
TD_INLINE V TYPED(eighth_turns_plus)(V count, V head, V tail) {
    DOUBLE_WORD sum = TYPED(exact_sum)(count * BY_WIDTH(0x1.921fbp-1, 0x1.921fb54442d18p-1), head);
    return sum.high + (FMA(count, SPLAT(BY_WIDTH(1.5695823932524066e-07, 3.061616997868383e-17)), sum.low) + tail);
}

/* asin(|x|) as head + tail. Where `is_steep`, it is of sqrt((1 - |x|) / 2) instead, which is half of acos(|x|). */
typedef struct {
    V head, tail;
    VI is_steep;
} TYPED(arc);

TD_INLINE TYPED(arc) TYPED(small_arc)(V x) {
    V a = TYPED(abs)(x), haversine = FMA(a, SPLAT(-0.5), SPLAT(0.5));
    VI is_steep = TYPED(gt)(a, SPLAT(0.5));
    DOUBLE_WORD root = TYPED(double_word_sqrt)((DOUBLE_WORD){haversine, -ZERO});
    V sine = SELECT(is_steep, root.high, a), square = SELECT(is_steep, haversine, a * a);
    V tail = FMA(sine * square, LONG_POLYNOMIAL(square, ASIN_TERMS), ONLY_WHERE(is_steep, root.low));
    return (TYPED(arc)){sine, tail, is_steep};
}

TD_OUTLINE V TYPED(asin)(V x) {
    TYPED(arc) arc = TYPED(small_arc)(x);
    V count = ONLY_WHERE(arc.is_steep, SPLAT(2)), factor = SELECT(arc.is_steep, SPLAT(-2), SPLAT(1));
    return TYPED(with_sign)(TYPED(eighth_turns_plus)(count, factor * arc.head, factor * arc.tail), x);
}

TD_OUTLINE V TYPED(acos)(V x) {
    TYPED(arc) arc = TYPED(small_arc)(x);
    V factor = NEGATED_WHERE((VI)x, SELECT(arc.is_steep, SPLAT(2), SPLAT(-1)));
    return TYPED(eighth_turns_plus)(2 - ONLY_WHERE(arc.is_steep, factor), factor * arc.head, factor * arc.tail);
}

/* The angle from the x axis of a point above it, whose coordinates have the magnitudes `less` and `more`.
   The point is turned by a multiple of pi/4, until its slope t is at most 1/2. */
TD_INLINE V TYPED(angle)(V less, V more, VI is_steep, VI is_left) {
    VI is_diagonal = TYPED(gt)(less + less, more);
    V rise = NEGATED_WHERE(is_steep ^ is_left, less - ONLY_WHERE(is_diagonal, more));
    DOUBLE_WORD run = TYPED(exact_sum)(more, ONLY_WHERE(is_diagonal, less));
    V t = rise / run.high, square = t * t;
    V lost = FMA(-t, run.low, TYPED(less_product)(rise, t, run.high)) * TYPED(rough_inverse)(run.high);
    V count = SELECT(is_diagonal, SPLAT(1), ONLY_WHERE(is_steep, SPLAT(2)));
    V tail = FMA(square, FMA(t, LONG_POLYNOMIAL(square, ATAN_TERMS), -lost), lost);
    return TYPED(eighth_turns_plus)(SELECT(is_left, 4 - count, count), t, tail);
}

TD_OUTLINE V TYPED(atan)(V x) {
    V a = TYPED(at_most)(TYPED(abs)(x), BY_WIDTH(0x1p30, 0x1p60));
    V angle = TYPED(angle)(TYPED(at_most)(a, 1), TYPED(at_least)(a, 1), TYPED(gt)(a, SPLAT(1)), (VI){0});
    return TYPED(with_sign)(angle, x);
}

TD_OUTLINE V TYPED(atan2)(V y, V x) {
    V up = TYPED(abs)(y), across = TYPED(abs)(x), least = SPLAT(BY_WIDTH(0x1p-118, 0x1p-1014));
    VI is_steep = TYPED(gt)(up, across);
    V less = SELECT(is_steep, across, up), more = SELECT(is_steep, up, across);
    VI is_extreme = TYPED(gt)(more, 1 / least) | (TYPED(lt)(less, least) & TYPED(ne)(less, ZERO));
    V angle = TYPED(angle)(less, TYPED(at_least)(more, least[0]), is_steep, (VI)x >> (TD_BITS - 1)); /* not 0/0 */
    V result = TYPED(with_sign)(angle, y);
    return UNLESS_HARD(result, is_extreme, __builtin_atan2(td_opaque_f64(y[l]), td_opaque_f64(x[l])));
}

#undef COT_TERMS
#undef ATAN_TERMS
#undef ASIN_TERMS
