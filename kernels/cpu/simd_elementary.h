/* Exponentials, logarithms, sines and what is built on them. Included by simd_by_width.h. */

#if TD_BITS == 32
/* (expm1(r) - r) / r**2 for |r| <= ln(2)/2 */
#define EXPM1_TERMS 0.49999997f, 0.166665435f, 0.0416672006f, 0.00836658105f, 0.00138825038f
/* These four are in x**2: (tanh(x)/x - 1) / x**2 for |x| <= ln(2)/4, (2*atanh(x)/x - 2) / x**2 for |x| <= 0.1716,
   and (sin(x)/x - 1) / x**2 and (cos(x) - 1) / x**2 for |x| <= 1.02*pi/4. */
#define TANH_TERMS -0.33331269f, 0.131103978f
#define ATANH_TERMS 0.666667759f, 0.399775267f, 0.29872185f
#define SIN_TERMS -0.166666538f, 0.008332083f, -0.000195043147f
#define COS_TERMS -0.5f, 0.0416666158f, -0.00138864969f, 2.43664854e-05f
#else
#define EXPM1_TERMS                                                                                          \
    0.5, 0.16666666666666677, 0.041666666666666505, 0.008333333333321601, 0.001388888888896303,              \
        0.00019841269886221728, 2.4801587171600646e-05, 2.7557244091642618e-06, 2.755740313942595e-07,       \
        2.5109085420267047e-08, 2.0875269000029464e-09
#define TANH_TERMS                                                                                           \
    -0.33333333333332477, 0.1333333333278026, -0.053968252775729086, 0.021869370231774758,                   \
        -0.008857292213776012, 0.003444629441654934
#define ATANH_TERMS                                                                                          \
    0.6666666666666734, 0.39999999999413527, 0.28571428742667465, 0.2222219854216613, 0.18183566051447814,   \
        0.15314003647538502, 0.14796445507650893
#define SIN_TERMS                                                                                            \
    -0.16666666666666624, 0.008333333333320037, -0.00019841269827853306, 2.755731299900178e-06,              \
        -2.5050647701944393e-08, 1.5890303752163134e-10
#define COS_TERMS                                                                                            \
    -0.5, 0.041666666666666415, -0.0013888888888856012, 2.4801587281047996e-05, -2.755731233722778e-07,      \
        2.0875484282039904e-09, -1.1348500053225431e-11
#endif

/* A constant's high part has half a float's digits, so that its products are exact with or without an FMA. */
#define LN2_HIGH BY_WIDTH(0x1.62ep-1, 0x1.62e42f8p-1)
#define LN2_LOW BY_WIDTH(3.1946184945309415e-05, 1.2996506893889889e-08)

/* A whole number, as a float and, plus a bias, in the low bits of an integer. */
typedef struct {
    V value;
    VU biased;
} TYPED(rounded);

/* x * factor to the nearest whole number: the sum has no room for a fraction. */
TD_INLINE TYPED(rounded) TYPED(round_product)(V x, T factor, int bias) {
    V origin = SPLAT(BY_WIDTH(0x1.8p23, 0x1.8p52) + bias), sum = FMA(x, SPLAT(factor), origin);
    return (TYPED(rounded)){sum - origin, (VU)sum};
}

TD_INLINE V TYPED(power_of_two)(VU biased) { return (V)(biased << FRACTION); }

/* ---- Exponentials ---- */

/* x * 2**n, for n with twice the usual bias. Two steps reach the subnormal numbers and infinity. */
TD_INLINE V TYPED(scale)(V x, TYPED(rounded) n) {
#ifdef TD_AVX512
    return TD_BITS == 32 ? TD_X86_2(V, "scalefps", x, n.value) : TD_X86_2(V, "scalefpd", x, n.value);
#else
    VU half = n.biased >> 1;
    return x * TYPED(power_of_two)(half) * TYPED(power_of_two)(n.biased - half);
#endif
}

TD_INLINE V TYPED(less_ln2)(V x, V n) { return FMA(n, SPLAT(-LN2_LOW), FMA(n, SPLAT(-LN2_HIGH), x)); }

TD_INLINE V TYPED(exp_near_zero)(V r) { return POLYNOMIAL(r, 1, 1, EXPM1_TERMS); }

/* Where a power of two with this bias becomes a plain zero. A product that underflows takes much longer. */
#define EXP_FLOOR(bias) ((T)(-(bias) * TD_LN2))

/* exp(r) * unit, for a power of two. In float32 it has one term fewer than the functions that go on to round again. */
#if TD_BITS == 32
#define EXP_TIMES(r, unit)                                                                               \
    POLYNOMIAL(r, unit, 0.999999702f * unit, 0.499991447f * unit, 0.166676402f * unit, 0.0418983921f * unit, \
               0.00829022098f * unit)
#else
#define EXP_TIMES(r, unit) (TYPED(exp_near_zero)(r) * unit)
#endif

TD_BULKY V TYPED(exp)(V x) {
    x = TYPED(at_most)(TYPED(at_least)(x, EXP_FLOOR(2 * BIAS)), BY_WIDTH(89, 710));
    TYPED(rounded) n = TYPED(round_product)(x, TD_LOG2E, 2 * BIAS);
    V r = TYPED(less_ln2)(x, n.value);
    return TYPED(scale)(EXP_TIMES(r, 1), n);
}

/* The same bits as exp, for an x that is not above zero. It can only underflow, so one of the steps is fixed. */
TD_BULKY V TYPED(falling_exp)(V x) {
    x = TYPED(at_least)(x, EXP_FLOOR(BIAS + 64));
    TYPED(rounded) n = TYPED(round_product)(x, TD_LOG2E, BIAS + 64);
    V r = TYPED(less_ln2)(x, n.value);
    return EXP_TIMES(r, (T)0x1p-64) * TYPED(power_of_two)(n.biased);
}

/* exp(-|x|), which can only underflow: one fixed second step is enough. */
TD_INLINE V TYPED(decay)(V x) {
    x = TYPED(at_least)(TYPED(with_sign)(x, SPLAT(-1)), EXP_FLOOR(BIAS + BY_WIDTH(64, 256)));
    TYPED(rounded) n = TYPED(round_product)(x, TD_LOG2E, BIAS + BY_WIDTH(64, 256));
    V scaled = TYPED(exp_near_zero)(TYPED(less_ln2)(x, n.value)) * TYPED(power_of_two)(n.biased);
    return scaled * BY_WIDTH(0x1p-64, 0x1p-256);
}

TD_BULKY V TYPED(exp2)(V x) {
    x = TYPED(at_most)(TYPED(at_least)(x, -2 * BIAS), BIAS + 1);
    TYPED(rounded) n = TYPED(round_product)(x, 1, 2 * BIAS);
    return TYPED(scale)(TYPED(exp_near_zero)((x - n.value) * (T)TD_LN2), n);
}

TD_BULKY V TYPED(expm1)(V x) {
    V inside = TYPED(at_most)(TYPED(at_least)(x, -40), BY_WIDTH(89, 710));
    /* Half of 2**n is finite wherever the result is. */
    TYPED(rounded) n = TYPED(round_product)(inside, TD_LOG2E, BIAS - 1);
    V r = TYPED(less_ln2)(inside, n.value), half = TYPED(power_of_two)(n.biased);
    V result = 2 * FMA(half, FMA(r * r, POLYNOMIAL(r, EXPM1_TERMS), r), half - (T)0.5);
    return SELECT(TYPED(lt)(TYPED(abs)(x), SPLAT(0x1p-60)), x, result);
}

/* The addition formula, for |x| = n*ln(2)/2 + r: tanh of the first part is (2**n - 1) / (2**n + 1). */
TD_BULKY V TYPED(tanh)(V x) {
    V a = TYPED(at_most)(TYPED(abs)(x), BY_WIDTH(10, 20));
    TYPED(rounded) n = TYPED(round_product)(a, 2 * TD_LOG2E, BIAS);
    V r = FMA(n.value, SPLAT(-TD_LN2 / 2), a), square = r * r, t = FMA(r * square, POLYNOMIAL(square, TANH_TERMS), r);
    V power = TYPED(power_of_two)(n.biased), less = power - 1, more = power + 1;
    return TYPED(with_sign)(FMA(t, more, less) / FMA(t, less, more), x);
}

TD_BULKY V TYPED(sigmoid)(V x) {
    V small = TYPED(decay)(x);
    return SELECT(TYPED(lt)(x, (V){0}), small, SPLAT(1)) / (1 + small);
}

TD_INLINE V TYPED(silu)(V x) { return x * TYPED(sigmoid)(x); }

/* 1 + tanh(u) is 2*sigmoid(2*u), which does not cancel. The constants are 0.044715*sqrt(8/pi) and sqrt(8/pi).
   In float32 the second is two ulp high, to offset the first one's rounding where the result is about to underflow. */
TD_INLINE V TYPED(gelu_tanh)(V x) {
    return x * TYPED(sigmoid)(FMA(x * x * (T)0.07135481627260025, x, x * BY_WIDTH(1.59576941, 1.5957691216057308)));
}

/* ---- Logarithms ---- */

/* (1 + fraction) * 2**exponent, with 1 + fraction from sqrt(1/2) to sqrt(2). */
typedef struct {
    V fraction, exponent;
} TYPED(parts);

TD_INLINE TYPED(parts) TYPED(split_normal)(V x) {
    VI lowest = (VI)SPLAT(0.7071067811865476), shifted = (VI)x - lowest;
    V fraction = (V)((shifted & FRACTION_MASK) + lowest) - 1;
#if TD_BITS == 32
    return (TYPED(parts)){fraction, td_vf32_from_vi32(shifted >> FRACTION)};
#else
    VU biased = (VU)(shifted + (VI)SPLAT(1)) >> FRACTION;
    return (TYPED(parts)){fraction, (V)(biased | (VU)SPLAT(0x1p52)) - (0x1p52 + BIAS)};
#endif
}

/* Where the logarithm is not finite, it stands as the exponent. */
TD_INLINE TYPED(parts) TYPED(split)(V x) {
    VI unusual = (VI)x + (FRACTION_MASK + 1) < 2 * (FRACTION_MASK + 1); /* all but positive normal numbers */
    if (!TD_RARELY(ANY(unusual))) return TYPED(split_normal)(x);
    TYPED(parts) parts = TYPED(split_normal)(SELECT(unusual, x * (T)0x1p54, x));
    V exponent = SELECT(TYPED(isfinite)(x), parts.exponent - (V)((VI)SPLAT(54) & unusual), x);
    exponent = SELECT(TYPED(eq)(x, (V){0}), SPLAT(-__builtin_inff()), exponent);
    return (TYPED(parts)){parts.fraction, (V)((VI)exponent | TYPED(lt)(x, (V){0}))};
}

/* log(1 + f) - f, from log(1 + f) = 2*atanh(f / (2 + f)). The rounding of the quotient reaches only small terms. */
TD_INLINE V TYPED(log_excess)(V f) {
    V s = f / (2 + f), square = s * s, half = f * f * (T)0.5;
    return FMA(s, FMA(square, POLYNOMIAL(square, ATANH_TERMS), half), -half);
}

TD_BULKY V TYPED(log)(V x) {
    TYPED(parts) parts = TYPED(split)(x);
    V f = parts.fraction;
#if TD_BITS == 32
    V excess = POLYNOMIAL(f, -0.499999911f, 0.333339512f, -0.250017524f, 0.199620649f, -0.165705562f, 0.149180949f,
                          -0.143072084f, 0.0873409659f);
    return FMA(parts.exponent, SPLAT(TD_LN2), FMA(f * f, excess, f));
#else
    return FMA(parts.exponent, SPLAT(TD_LN2), f + TYPED(log_excess)(f));
#endif
}

/* A logarithm to the base whose logarithms of e and of 2 are given, each in two parts. Only the last
   rounding is large, so a power of the base gives a whole number. */
TD_INLINE V TYPED(log_to_base)(V x, T e_high, T e_low, T two_high, T two_low) {
    TYPED(parts) parts = TYPED(split)(x);
    V f = parts.fraction, small = FMA(TYPED(log_excess)(f), SPLAT(e_high), f * e_low);
    if (two_low) small = FMA(parts.exponent, SPLAT(two_low), small);
    return FMA(parts.exponent, SPLAT(two_high), FMA(f, SPLAT(e_high), small));
}

TD_BULKY V TYPED(log2)(V x) {
    return TYPED(log_to_base)(x, TD_LOG2E, BY_WIDTH(1.9259629911266175e-08, 2.0355273740931033e-17), 1, 0);
}

TD_BULKY V TYPED(log10)(V x) {
    return TYPED(log_to_base)(x, 0.4342944819032518, BY_WIDTH(-1.0103050052231683e-08, 1.098319650216765e-17),
                              BY_WIDTH(0x1.344p-2, 0x1.344135p-2),
                              BY_WIDTH(4.605038981195214e-06, 5.801722962879576e-10));
}

TD_BULKY V TYPED(log1p)(V x) {
    V sum = 1 + x, lost = (x - (sum - 1)) / sum;
    TYPED(parts) parts = TYPED(split)(sum);
    V small = FMA(parts.exponent, SPLAT(LN2_LOW), TYPED(log_excess)(parts.fraction) + lost);
    V result = FMA(parts.exponent, SPLAT(LN2_HIGH), parts.fraction + small);
    return SELECT(TYPED(isfinite)(parts.exponent), TYPED(with_sign)(result, x), parts.exponent);
}

TD_INLINE V TYPED(softplus)(V x) { return TYPED(at_least)(x, 0) + TYPED(log1p)(TYPED(decay)(x)); }

/* ---- Sines ---- */

#define HALF_PI_HIGH BY_WIDTH(0x1.921fb6p0, 0x1.921fb54442d18p0)
#define HALF_PI_MIDDLE BY_WIDTH(-0x1.777a5cp-25, 0x1.1a62633145c07p-54)
#define HALF_PI_LOW BY_WIDTH(-0x1.ee59dap-50, -0x1.f1976b7ed8fbcp-110)

/* a - n*pi/2 keeps its accuracy up to SINE_REACH. */
#ifdef TD_HAS_FMA
#define SINE_REACH BY_WIDTH(0x1p17, 0x1p40)
TD_INLINE V TYPED(less_quarter_turns)(V a, V n) {
    return FMA(n, SPLAT(-HALF_PI_LOW), FMA(n, SPLAT(-HALF_PI_MIDDLE), FMA(n, SPLAT(-HALF_PI_HIGH), a)));
}
#else
#define SINE_REACH BY_WIDTH(0x1p13, 0x1p20)
TD_INLINE V TYPED(less_quarter_turns)(V a, V n) {
    a = a - n * BY_WIDTH(0x1.92p0, 0x1.921fb544p0) - n * BY_WIDTH(0x1.fb4p-12, 0x1.0b4611a6p-34);
    return a - n * BY_WIDTH(0x1.444p-24, 0x1.3198a2ep-69) - n * BY_WIDTH(0x1.68c234p-39, 0x1.b839a252049c1p-104);
}
#endif

TD_OUTLINE __attribute__((cold)) V TYPED(sine_of_far_lanes)(V result, V a, int quarters) {
    for (int l = 0; l < TD_LANES(T); l++)
        if (a[l] > SINE_REACH) result[l] = quarters ? LIBM(cos)(a[l]) : LIBM(sin)(a[l]);
    return result;
}

/* sin(a + quarters*pi/2), for a >= 0 and 0 or 1 quarters. */
TD_INLINE V TYPED(sine)(V a, int quarters) {
    TYPED(rounded) n = TYPED(round_product)(a, 0.6366197723675814, 0);
    VU quadrant = n.biased + quarters;
    V r = TYPED(less_quarter_turns)(a, n.value), square = r * r;
    V sine = FMA(r * square, POLYNOMIAL(square, SIN_TERMS), r), cosine = POLYNOMIAL(square, 1, COS_TERMS);
    V result = (V)((VU)SELECT((VI)-(quadrant & 1), cosine, sine) ^ (quadrant & 2) << (TD_BITS - 2));
    return TD_RARELY(ANY(TYPED(gt)(a, SPLAT(SINE_REACH)))) ? TYPED(sine_of_far_lanes)(result, a, quarters) : result;
}

TD_BULKY V TYPED(sin)(V x) {
    V a = TYPED(abs)(x);
    return (V)((VI)TYPED(sine)(a, 0) ^ ((VI)a ^ (VI)x));
}

TD_BULKY V TYPED(cos)(V x) { return TYPED(sine)(TYPED(abs)(x), 1); }

#undef TANH_TERMS
#undef ATANH_TERMS
#undef SIN_TERMS
#undef COS_TERMS
#undef EXP_FLOOR
#undef EXP_TIMES
