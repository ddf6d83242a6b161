/* What is spelled alike for integers and floats: square, clamp, and folds across the lanes. */
#ifndef TD_SIMD_FOLD_H
#define TD_SIMD_FOLD_H

#include "simd_float.h"
#include "simd_integer.h"

#define TD_SUM(a, b) ((a) + (b))
#define TD_PRODUCT(a, b) ((a) * (b))

/* Halves are combined until one lane is left. */
#define TD_DEFINE_FOLD(T, N, name, combine)                                  \
    TD_BULKY T td_fold_##name##_v##T(v##T v) {                               \
        TD_UNROLL for (int gap = TD_LANES(T) / 2; gap > 0; gap /= 2)         \
            v = combine(v, td_permute_v##T(v, td_iota_vi##N() ^ gap));       \
        return v[0];                                                         \
    }                                                                        \
    /* One such step for two vectors: that of `b` is in the lanes whose number has the bit `gap`. */ \
    TD_INLINE v##T td_fold_pair_##name##_v##T(v##T a, v##T b, int gap) {     \
        vi##N l = td_iota_vi##N(), from = (l & ~gap) + (l & gap) * (TD_LANES(T) / gap); \
        return combine(td_shuffle_v##T(a, b, from), td_shuffle_v##T(a, b, from + gap)); \
    }

#define TD_DEFINE_DERIVED(V)                             \
    TD_INLINE V td_square_##V(V x) { return x * x; }     \
    TD_INLINE V td_clamp_##V(V x, V low, V high) { return td_min_##V(td_max_##V(x, low), high); }

#define TD_DEFINE_COMMON(T, N)                \
    TD_DEFINE_DERIVED(T)                      \
    TD_DEFINE_DERIVED(v##T)                   \
    TD_DEFINE_FOLD(T, N, add, TD_SUM)         \
    TD_DEFINE_FOLD(T, N, mul, TD_PRODUCT)     \
    TD_DEFINE_FOLD(T, N, min, td_min_v##T)    \
    TD_DEFINE_FOLD(T, N, max, td_max_v##T)
TD_EACH_TYPE(TD_DEFINE_COMMON)

#endif
