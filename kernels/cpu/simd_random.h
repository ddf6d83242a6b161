/* Threefry-2x32 with 20 rounds, of which tdsl/ir/random.py makes random numbers.
   Each of its two words has a function. The C compiler shares their work, once both are inlined. */
#ifndef TD_SIMD_RANDOM_H
#define TD_SIMD_RANDOM_H

#include "simd_lanes.h"

TD_INLINE u32 td_rotated_u32(u32 x, int by) { return x << by | x >> (32 - by); }

/* Only AVX-512 rotates in one instruction, but whole bytes can be moved in one. */
TD_INLINE vu32 td_rotated_vu32(vu32 x, int by) {
#if defined(TD_AVX2) || defined(TD_NEON)
    vu32 own = (vu32)(td_iota_vi32() & 3) * 0x04040404 + 0x03020100;
    if (by % 8 == 0) return td_permute_bytes(x, own << by | own >> (32 - by));
#endif
    return x << by | x >> (32 - by);
}

#define TD_THREEFRY_ROUND(T, by) x += y, y = td_rotated_##T(y, by) ^ x
#define TD_FOUR_ROUNDS(T, a, b, c, d, for_x, for_y)                                                     \
    TD_THREEFRY_ROUND(T, a), TD_THREEFRY_ROUND(T, b), TD_THREEFRY_ROUND(T, c), TD_THREEFRY_ROUND(T, d), \
        x += for_x, y += for_y

#define TD_DEFINE_THREEFRY(T, word, result)                         \
    TD_INLINE T td_threefry##word##_##T(T key0, T key1, T x, T y) { \
        T key2 = key0 ^ key1 ^ 0x1BD11BDA;                          \
        x += key0, y += key1;                                       \
        TD_FOUR_ROUNDS(T, 13, 15, 26, 6, key1, key2 + 1);           \
        TD_FOUR_ROUNDS(T, 17, 29, 16, 24, key2, key0 + 2);          \
        TD_FOUR_ROUNDS(T, 13, 15, 26, 6, key0, key1 + 3);           \
        TD_FOUR_ROUNDS(T, 17, 29, 16, 24, key1, key2 + 4);          \
        TD_FOUR_ROUNDS(T, 13, 15, 26, 6, key2, key0 + 5);           \
        return result;                                              \
    }
TD_DEFINE_THREEFRY(u32, 0, x)
TD_DEFINE_THREEFRY(u32, 1, y)
TD_DEFINE_THREEFRY(vu32, 0, x)
TD_DEFINE_THREEFRY(vu32, 1, y)

#endif
