/* % and // of floats, as Python defines them. Included by simd_by_width.h. */

static inline T SCALAR(mod)(T a, T b) {
    T rest = LIBM(fmod)(a, b);
    if (rest == 0) return LIBM(copysign)(0, b);
    return (rest < 0) != (b < 0) ? rest + b : rest;
}

/* From the exact remainder, as floor(a / b) is one too high where the quotient rounds up. */
static inline T SCALAR(floordiv)(T a, T b) {
    if (b == 0) return a / b;
    T rest = LIBM(fmod)(a, b), quotient = (a - rest) / b;
    if (rest != 0 && (rest < 0) != (b < 0)) quotient -= 1;
    if (quotient == 0) return LIBM(copysign)(0, a / b);
    T whole = SCALAR(floor)(quotient);
    return quotient - whole > 0.5f ? whole + 1 : whole;
}

typedef struct {
    V quotient, rest;
    VI is_hard; /* the lanes in which those two are wrong */
} TYPED(division);

/* With an FMA, the remainder of a modest quotient is exact. Where that quotient rounded up, its sign has flipped. */
TD_INLINE TYPED(division) TYPED(divide)(V a, V b) {
#ifdef TD_HAS_FMA
    V whole = TYPED(trunc)(a / b), left = FMA(-whole, b, a);
    VI is_under = TYPED(ne)(left, ZERO) & (((VI)left ^ (VI)b) < 0);
    VI is_huge = TYPED(ge)(TYPED(abs)(whole), SPLAT(BY_WIDTH(0x1p21, 0x1p50)));
    return (TYPED(division)){TYPED(with_sign)(TYPED(abs)(SELECT(is_under, whole - 1, whole)), a / b),
                             TYPED(with_sign)(TYPED(abs)(SELECT(is_under, left + b, left)), b),
                             is_huge | TYPED(isinf)(b)};
#else
    return (TYPED(division)){a, b, ~(VI){0}};
#endif
}

TD_OUTLINE V TYPED(mod)(V a, V b) {
    TYPED(division) found = TYPED(divide)(a, b);
    return UNLESS_HARD(found.rest, found.is_hard, SCALAR(mod)(a[l], b[l]));
}

TD_OUTLINE V TYPED(floordiv)(V a, V b) {
    TYPED(division) found = TYPED(divide)(a, b);
    return UNLESS_HARD(found.quotient, found.is_hard, SCALAR(floordiv)(a[l], b[l]));
}
