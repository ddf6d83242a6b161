/* Transposing and interleaving in registers. A block is 16 bytes of a vector. */
#ifndef TD_SIMD_SHUFFLE_H
#define TD_SIMD_SHUFFLE_H

#include "simd_strided.h"

/* Block k is the 16 bytes at p + k*apart. */
TD_BULKY vu32 td_load_blocks(const u8 *p, ptrdiff_t apart) {
#if defined(TD_AVX) && TD_VECTOR_BYTES > 16
    vu32 v = td_load_bytes(p, 16);
    TD_LOAD_BLOCK(1, p + apart);
#ifdef TD_AVX512
    TD_LOAD_BLOCK(2, p + 2 * apart);
    TD_LOAD_BLOCK(3, p + 3 * apart);
#endif
    return v;
#else
    vu32 v;
    TD_UNROLL for (int k = 0; k < TD_VECTOR_BYTES / 16; k++) __builtin_memcpy((u8 *)&v + 16 * k, p + k * apart, 16);
    return v;
#endif
}

#ifdef TD_AVX512
#define TD_EXTRACT_BLOCK "vextracti32x4"
#else
#define TD_EXTRACT_BLOCK "vextracti128"
#endif
#define TD_STORE_BLOCK(block, address) \
    __asm__(TD_EXTRACT_BLOCK " $" #block ", %1, %0" : "=m"(TD_BYTES_AT(address, 16)) : TD_REGISTER(v))

/* Block k goes to the 16 bytes at p + k*apart. */
TD_BULKY void td_store_blocks(u8 *p, ptrdiff_t apart, vu32 v) {
#if defined(TD_AVX) && TD_VECTOR_BYTES > 16
    td_store_bytes(p, v, 16);
    TD_STORE_BLOCK(1, p + apart);
#ifdef TD_AVX512
    TD_STORE_BLOCK(2, p + 2 * apart);
    TD_STORE_BLOCK(3, p + 3 * apart);
#endif
#else
    TD_UNROLL for (int k = 0; k < TD_VECTOR_BYTES / 16; k++) __builtin_memcpy(p + k * apart, (u8 *)&v + 16 * k, 16);
#endif
}

/* td_weave<n>_<part> is one of the n vectors that hold lane 0 of each operand, then lane 1 of each, and so on. */
#define TD_DEFINE_WEAVE_2(T, part) \
    TD_BULKY v##T td_weave2_##part##_v##T(v##T a, v##T b) { return td_weave2_v##T(a, b, part); }
#define TD_DEFINE_WEAVE_3(T, part) \
    TD_BULKY v##T td_weave3_##part##_v##T(v##T a, v##T b, v##T c) { return td_weave3_v##T(a, b, c, part); }
#define TD_DEFINE_WEAVE_4(T, part)                                                                       \
    TD_BULKY v##T td_weave4_##part##_v##T(v##T a, v##T b, v##T c, v##T d) {                              \
        return td_weave2_v##T(td_weave2_v##T(a, c, part / 2), td_weave2_v##T(b, d, part / 2), part % 2); \
    }

#define TD_DEFINE_SHUFFLES(T, N)                                                                         \
    /* Of rows `step` apart, the first block of row 0, then of every row that is a block's lanes on. */  \
    TD_INLINE v##T td_load_blocks_##T(const T *p, ptrdiff_t step) {                                      \
        return (v##T)td_load_blocks((const u8 *)p, step * 16);                                           \
    }                                                                                                    \
    TD_INLINE void td_store_blocks_##T(T *p, ptrdiff_t step, v##T v) {                                   \
        td_store_blocks((u8 *)p, step * 16, (vu32)v);                                                    \
    }                                                                                                    \
    /* In each block, the lanes of one half of `a` and of `b`, in turns. */                              \
    TD_INLINE v##T td_zip_v##T(v##T a, v##T b, int half) {                                               \
        const int block = 128 / N;                                                                       \
        vi##N l = td_iota_vi##N();                                                                       \
        return td_shuffle_v##T(a, b, (l & -block) + ((l & (block - 1)) >> 1) + (l & 1) * TD_LANES(T) + half * block / 2); \
    }                                                                                                    \
    TD_BULKY v##T td_zip_low_v##T(v##T a, v##T b) { return td_zip_v##T(a, b, 0); }                       \
    TD_BULKY v##T td_zip_high_v##T(v##T a, v##T b) { return td_zip_v##T(a, b, 1); }                      \
    TD_INLINE v##T td_weave2_v##T(v##T a, v##T b, int part) {                                            \
        vi##N l = td_iota_vi##N();                                                                       \
        return td_shuffle_v##T(a, b, (l >> 1) + (l & 1) * TD_LANES(T) + part * TD_LANES(T) / 2);         \
    }                                                                                                    \
    /* No two lanes of an operand end in the same lane, so one permutation serves all parts. 3*11 is 1 modulo 32. */ \
    TD_INLINE v##T td_weave3_v##T(v##T a, v##T b, v##T c, int part) {                                    \
        const int lanes = TD_LANES(T);                                                                   \
        vi##N l = td_iota_vi##N(), source = (l + part * lanes) % 3;                                      \
        a = td_permute_v##T(a, l * 11 & (lanes - 1));                                                    \
        b = td_permute_v##T(b, (l - 1) * 11 & (lanes - 1));                                              \
        c = td_permute_v##T(c, (l - 2) * 11 & (lanes - 1));                                              \
        a = td_shuffle_v##T(a, b, l + ((vi##N)(source == 1) & lanes));                                   \
        return td_shuffle_v##T(a, c, l + ((vi##N)(source == 2) & lanes));                                \
    }                                                                                                    \
    TD_DEFINE_WEAVE_2(T, 0) TD_DEFINE_WEAVE_2(T, 1)                                                      \
    TD_DEFINE_WEAVE_3(T, 0) TD_DEFINE_WEAVE_3(T, 1) TD_DEFINE_WEAVE_3(T, 2)                              \
    TD_DEFINE_WEAVE_4(T, 0) TD_DEFINE_WEAVE_4(T, 1) TD_DEFINE_WEAVE_4(T, 2) TD_DEFINE_WEAVE_4(T, 3)
TD_EACH_TYPE(TD_DEFINE_SHUFFLES)

#endif
