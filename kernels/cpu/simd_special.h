/* erfc and lgamma, within a few ulp; erfc within one in float32. Included by simd_by_width.h. */

/* ERFC: exp(-a*a) / erfc(a) is 1 + a*(3/2 + this quotient), for a from 0 until erfc underflows.
   LGAMMA: (a - 1)*(a - 2) / lgamma(a) is 3/2 + u/2 + this quotient, in u = a - 1/2, for a from 1/2 to 4.
   STIRLING: a times what Stirling's formula lacks, in 1/a**2, for a from 4 on.
   Each fit errs by under 0.15 ulp of the result. */
#if TD_BITS == 32
#define ERFC_DIVIDEND -0.371620834f, -0.257451594f, -0.0465220474f, 0.0257506482f, 0.0150846262f, 0.00266376487f
#define ERFC_DIVISOR 1, 1.42804492f, 0.992707193f, 0.397557855f, 0.0912545472f, 0.00977684651f
#define LGAMMA_DIVIDEND -0.189647213f, -0.0392683819f, 0.516028047f, 0.230139002f, -0.037194293f, -0.00682881987f
#define LGAMMA_DIVISOR 1, 2.84837723f, 2.33496976f, 0.565739334f, 0.0267319772f
#define STIRLING_TERMS 0.0833332986f, -0.00277498877f, 0.00072375295f
#else
#define ERFC_DIVIDEND                                                                                        \
    -0.3716208329044872, -0.5966522875852874, -0.43767566954275106, -0.16780552746975877,                    \
        -0.017605475493877067, 0.016548220328863633, 0.010517903985055583, 0.0032715768566568514,            \
        0.0006242585995432126, 7.13888159322805e-05, 3.8902277724594036e-06
#define ERFC_DIVISOR                                                                                         \
    1, 2.340804807743418, 2.716391119703836, 2.019201606200912, 1.0548011077664965, 0.40277500943535055,     \
        0.11370166908275633, 0.023460063339921153, 0.003398862890847202, 0.0003144286600893457,              \
        1.4278483345109775e-05
#define LGAMMA_DIVIDEND                                                                                      \
    -0.18964720975465219, -0.7497275371543877, -0.4647856037343286, 1.65269929705937, 2.984982626819173,     \
        1.7781301457691616, 0.3232699516930674, -0.048347547546747756, -0.019280985104534548,                \
        -0.0014128267469453685, -2.054254971400729e-05
#define LGAMMA_DIVISOR                                                                                       \
    1, 6.594594010959518, 17.4016167006022, 23.617380782842815, 17.688429257618907, 7.322532484315186,       \
        1.6000319785630042, 0.1666653879058899, 0.006758859910271251, 6.550445185615137e-05
#define STIRLING_TERMS                                                                                       \
    0.08333333333332063, -0.0027777777721054195, 0.0007936498753719629, -0.0005951631337839508,              \
        0.0008382294885442903, -0.0018162083765015991, 0.004570836832248691, -0.00793728438726879
#endif

/* erfc(a) / 2**n, where `exponent` is -a*a, and n is that over ln(2), rounded. */
TD_INLINE V TYPED(scaled_erfc)(V a, DOUBLE_WORD exponent, V n) {
    V dividend = POLYNOMIAL(a, ERFC_DIVIDEND), divisor = POLYNOMIAL(a, ERFC_DIVISOR);
#if TD_BITS == 32
    DOUBLE_WORD slope = TYPED(exact_sum)(SPLAT(1.5), dividend / divisor);
    V line = FMA(a, slope.high, SPLAT(1)), lost = FMA(a, slope.low, -TYPED(less_product)(line - 1, a, slope.high));
    DOUBLE_WORD scaled = TYPED(double_word_quotient)(TYPED(double_word_exp)(exponent, n), (DOUBLE_WORD){line, lost});
    return scaled.high + scaled.low;
#else
    /* To make up for polynomials that are twice as long, this saves a division and the low words. */
    V r = FMA(n, SPLAT(-LN2_HIGH), exponent.high) + FMA(n, SPLAT(-LN2_LOW), exponent.low);
    V rise = FMA(r * r, LONG_POLYNOMIAL(r, EXPM1_TERMS), r);
    return FMA(rise, divisor, divisor) / FMA(a, FMA(divisor, SPLAT(1.5), dividend), divisor);
#endif
}

TD_OUTLINE V TYPED(erfc)(V x) {
    const T reach = BY_WIDTH(10.1, 27.3); /* where the result rounds to 0, as it does to 2 before -6 */
    V a = TYPED(at_most)(TYPED(abs)(TYPED(at_least)(x, -6)), reach);
    DOUBLE_WORD exponent = TYPED(exact_product)(a, -a);
    TYPED(rounded) n = TYPED(round_product)(exponent.high, TD_LOG2E, 2 * BIAS);
    /* A product that underflows takes much longer than one with zero. */
    V tail = TYPED(scale)(ONLY_WHERE(TYPED(ne)(a, SPLAT(reach)), TYPED(scaled_erfc)(a, exponent, n.value)), n);
    return SELECT(TYPED(lt)(x, ZERO), 2 - tail, tail);
}

/* Unlike lgamma, this writes to no global. math.h declares it only under some feature macros. */
extern double lgamma_r(double, int *);

/* For x from -1/2 on. Below 1/2 it is lgamma(x + 1) - log(|x|). */
TD_INLINE V TYPED(unreflected_lgamma)(V x) {
    TYPED(parts) parts = TYPED(split)(TYPED(abs)(x));
    V log_rest = parts.fraction + FMA(parts.exponent, SPLAT(LN2_LOW), TYPED(log_excess)(parts.fraction));

    VI is_small = TYPED(lt)(x, SPLAT(0.5));
    V shift = ONLY_WHERE(~is_small, SPLAT(1)), u = x + ((T)0.5 - shift), roots = (x - shift) * (x - (1 + shift));
    V near = roots / (FMA(u, SPLAT(0.5), POLYNOMIAL(u, LGAMMA_DIVIDEND) / POLYNOMIAL(u, LGAMMA_DIVISOR)) + (T)1.5);
    near += ONLY_WHERE(is_small, -FMA(parts.exponent, SPLAT(LN2_HIGH), log_rest));

    /* (x - 1/2)*(log(x) - 1) + (log(2*pi) - 1)/2 + ... */
    V inverse = 1 / x, log_less_one = FMA(parts.exponent, SPLAT(LN2_HIGH), SPLAT(-1)) + log_rest;
    V series = FMA(inverse, POLYNOMIAL(inverse * inverse, STIRLING_TERMS), SPLAT(0.41893853320467274));
    return SELECT(TYPED(gt)(x, SPLAT(4)), FMA(x - (T)0.5, log_less_one, series), near);
}

/* A negative x is reflected: gamma(x) * gamma(-x) is -pi / (x*sin(pi*x)). Near a root the two logarithms cancel. */
TD_OUTLINE V TYPED(lgamma)(V x) {
    VI is_reflected = TYPED(lt)(x, SPLAT(-0.5));
    V direct = TYPED(unreflected_lgamma)(NEGATED_WHERE(is_reflected, x));
    if (!ANY(is_reflected)) return direct;
    V sine = TYPED(sin)(TYPED(abs)(x - TYPED(round)(x)) * (T)TD_PI);
    V reflected = TYPED(log)((T)-TD_PI / (x * sine)) - direct, size = TYPED(abs)(reflected);
    VI cancels = is_reflected & ~TYPED(gt)(size, TYPED(at_least)(direct * (T)0.75, 0.8));
    V result = SELECT(is_reflected, reflected, direct);
    return UNLESS_HARD(result, cancels, lgamma_r(td_opaque_f64(x[l]), &(int){0}));
}

#undef ERFC_DIVIDEND
#undef ERFC_DIVISOR
#undef LGAMMA_DIVIDEND
#undef LGAMMA_DIVISOR
#undef STIRLING_TERMS
