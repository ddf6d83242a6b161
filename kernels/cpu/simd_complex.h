/* Complex numbers as a vector of their real parts and one of their imaginary parts. */
#ifndef TD_SIMD_COMPLEX_H
#define TD_SIMD_COMPLEX_H

#include "simd_shuffle.h"

/* The first n of the numbers that lie `step` apart. */
#define TD_DEFINE_PARTS(C, T, N)                                                                      \
    TD_INLINE v##T td_load_part_##C(const void *z, ptrdiff_t step, int part, int n) {                 \
        const T *p = z;                                                                               \
        const int lanes = TD_LANES(T);                                                                \
        if (!TD_KNOWN(step, 1)) return td_load_lanes_##T(p + part, 2 * step, n);                      \
        v##T low = td_load_##T(p, 2 * n < lanes ? 2 * n : lanes);                                     \
        v##T high = 2 * n > lanes ? td_load_##T(p + lanes, 2 * n - lanes) : low;                      \
        return td_shuffle_v##T(low, high, 2 * td_iota_vi##N() + part);                                \
    }                                                                                                 \
    TD_INLINE void td_store_parts_##C(void *z, ptrdiff_t step, v##T real, v##T imaginary, int n) {    \
        T *p = z;                                                                                     \
        const int lanes = TD_LANES(T);                                                                \
        if (TD_KNOWN(step, 1)) {                                                                      \
            td_store_##T(p, td_weave2_0_v##T(real, imaginary), 2 * n < lanes ? 2 * n : lanes);        \
            if (2 * n > lanes) td_store_##T(p + lanes, td_weave2_1_v##T(real, imaginary), 2 * n - lanes); \
        } else {                                                                                      \
            td_store_step_##T(p, 2 * step, real, n);                                                  \
            td_store_step_##T(p + 1, 2 * step, imaginary, n);                                         \
        }                                                                                             \
    }
TD_DEFINE_PARTS(c64, f32, 32)
TD_DEFINE_PARTS(c128, f64, 64)

#endif
