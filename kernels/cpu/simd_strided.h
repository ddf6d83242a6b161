/* Loads and stores whose lane l is p[l*step], for the first n lanes. The step has any sign.
   A load may read between its elements, but never before the lowest or past the highest. */
#ifndef TD_SIMD_STRIDED_H
#define TD_SIMD_STRIDED_H

#include "simd_gather.h"

TD_INLINE int td_is_short_step(ptrdiff_t step) { return __builtin_constant_p(step) && step >= 2 && step <= 4; }

#if defined(TD_AVX) && TD_VECTOR_BYTES > 16
/* Whether the elements are far enough apart to hold 16 bytes, and near enough that 16 bytes hold four. */
TD_INLINE int td_fits_blocks(ptrdiff_t step, int size) {
    return (3 * step + 1) * size <= 16 && ((TD_LANES(i32) - 1) * step + 1) * size >= 16;
}

#ifdef TD_AVX512
#define TD_INSERT_BLOCK "vinserti32x4"
#else
#define TD_INSERT_BLOCK "vinserti128"
#endif
#define TD_LOAD_BLOCK(block, address) \
    v = TD_ASM(vu32, "=" TD_REGISTER, TD_INSERT_BLOCK " $" #block ", %2, %1, %0", TD_REGISTER(v), "m"(TD_BYTES_AT(address, 16)))

/* Each block of four lanes loads the 16 bytes around its elements, and picks them out. */
TD_INLINE vi32 td_load_by_blocks(const u8 *p, int step, int size, int is_signed) {
    int stride = step * size, last = (TD_LANES(i32) - 1) * stride + size - 16, spare = 32 - 8 * size;
    vi32 at = td_iota_vi32() * stride, starts = (td_iota_vi32() & -4) * stride;
    starts -= (starts - last) & (starts > last);
    vu32 v = td_load_bytes(p, 16);
    TD_LOAD_BLOCK(1, p + starts[4]);
#ifdef TD_AVX512
    TD_LOAD_BLOCK(2, p + starts[8]);
    TD_LOAD_BLOCK(3, p + starts[12]);
#endif
    /* A set top bit in an index gives a zero byte. */
    vu32 from = (vu32)(at - starts) * 0x0101 + 0x0100;
    if (is_signed) return (vi32)td_permute_bytes(v, from << spare) >> spare;
    return (vi32)td_permute_bytes(v, from | 0xFFFFFFFF << 8 * size);
}

#define TD_TRY_BLOCKS(S, T)                      \
    if (td_fits_blocks(step, sizeof(S)))         \
        return (v##T)td_load_by_blocks((const u8 *)p, step, sizeof(S), (S)-1 < (S)1)
#else
#define TD_TRY_BLOCKS(S, T)
#endif

/* The nbytes at p among zeros, in an order that depends on nbytes alone: enough for a sum over bytes. */
TD_INLINE vu32 td_load_terms(const void *p, int nbytes) {
#if defined(TD_AVX2) && TD_VECTOR_BYTES == 32
    if (!TD_KNOWN(nbytes, 32) && nbytes >= 16) {
        vi8 at = (vi8)(td_iota_vi32() * 0x04040404 + 0x03020100);
        vu32 v = td_load_bytes(p, 16);
        TD_LOAD_BLOCK(1, (const u8 *)p + nbytes - 16);
        return v & (vu32)((at < 16) | (at >= (i8)(48 - nbytes)));
    }
#endif
    return td_load_bytes(p, nbytes);
}

#if defined(TD_AVX512) && defined(__AVX512VBMI__)
/* Whether one vector of memory holds all n elements. */
TD_INLINE int td_fits_a_vector(ptrdiff_t step, int n, int size) {
    return (u64)step + 64 <= 128 && ((n - 1) * __builtin_abs((int)step) + 1) * size <= 64;
}

/* One load of narrow elements, and one permutation of its bytes. */
TD_INLINE vi32 td_load_from_a_vector(const u8 *p, int step, int size, int is_signed, ptrdiff_t n) {
    int reach = (n - 1) * __builtin_abs(step) * size, before = step < 0 ? reach : 0, spare = 32 - 8 * size;
    vu32 from = (vu32)(td_iota_vi32() * (step * size) + before) * 0x01010101 + 0x03020100;
    u64 kept = td_first_bytes(4 * n) & (u64)(((1 << size) - 1) << (is_signed ? 4 - size : 0)) * 0x1111111111111111;
    vi32 v = TD_ASM(vi32, "=v", "vpermb %2, %1, %0%{%3%}%{z%}", "v"(is_signed ? from << spare : from),
                    "v"(td_load_tail(p - before, reach + size)), "Yk"(kept));
    return is_signed ? v >> spare : v;
}

/* One permutation of bytes, and one store that skips the gaps. The step is above zero. */
TD_INLINE void td_store_in_a_vector(u8 *p, int step, int size, vu32 v, ptrdiff_t n) {
    vu8 byte = (vu8)(td_iota_vi32() * 0x04040404 + 0x03020100), stride = (vu8){0} + (u8)(step * size);
    u64 kept = 0;
    TD_UNROLL for (int l = 0; l < TD_LANES(i32); l++) kept |= (u64)((1 << size) - 1) << (l * step * size & 63);
    v = TD_X86_2(vu32, "permb", byte / stride * 4 + byte % stride, v);
    __asm__("vmovdqu8 %1, %0%{%2%}"
            : "+m"(TD_BYTES_AT(p, 64))
            : "v"(v), "Yk"(kept & td_first_bytes(((n - 1) * step + 1) * size)));
}

#define TD_TRY_LOAD_FROM_A_VECTOR(S, T)                        \
    if (sizeof(S) < 4 && td_fits_a_vector(step, n, sizeof(S))) \
        return (v##T)td_load_from_a_vector((const u8 *)p, step, sizeof(S) & 3, (S)-1 < (S)1, n)
#define TD_TRY_STORE_IN_A_VECTOR(S)                                                      \
    if (td_is_short_step(step) && td_fits_a_vector(step, TD_LANES(i32), sizeof(S))) {    \
        td_store_in_a_vector((u8 *)p, step, sizeof(S), (vu32)v, n);                      \
        return;                                                                          \
    }
#else
#define TD_TRY_LOAD_FROM_A_VECTOR(S, T)
#define TD_TRY_STORE_IN_A_VECTOR(S)
#endif

/* The longest step at which whole vectors and a permutation that is worked out at run time beat single loads. */
#if defined(TD_AVX512) && !defined(__clang__)
#define TD_NEAR(T) 4
#elif defined(TD_AVX2) && !defined(__clang__)
#define TD_NEAR(T) (TD_LANES(T) == 8 ? 2 : 0)
#else
#define TD_NEAR(T) 0
#endif

#define TD_STRIDED_LANE(l) (l < n ? p[l * step] : 0)

#define TD_DEFINE_STRIDED(S, T, N)                                                                       \
    /* Adds to `v` the elements that lie in the k-th vector of memory; the last one is moved back to fit. */ \
    TD_INLINE v##T td_load_window_##S(v##T v, const S *p, int step, int k) {                             \
        const int lanes = TD_LANES(T), last = (lanes - 1) * (step - 1), start = k * lanes < last ? k * lanes : last; \
        if (k >= step) return v;                                                                         \
        vi##N l = td_iota_vi##N(), at = l * step - start;                                                \
        v##T picked = td_permute_v##T(td_load_##S(p + start, lanes), at & (lanes - 1));                  \
        return k ? td_shuffle_v##T(v, picked, l + ((vi##N)(at >= 0) & lanes)) : picked;                  \
    }                                                                                                    \
    TD_BULKY v##T td_load_lanes_##S(const S *p, ptrdiff_t step, int n) {                                 \
        return (v##T){TD_EACH_LANE_##N(TD_STRIDED_LANE)};                                                \
    }                                                                                                    \
    TD_INLINE v##T td_load_far_##S(const S *p, ptrdiff_t step, int n) {                                  \
        vi##N l = td_iota_vi##N(), live = (vi##N)(l < n);                                                \
        if (TD_HAS_GATHER && sizeof(S) >= 4 && (N == 64 || !TD_RARELY((u64)step + (1 << 26) > 1 << 27))) \
            return (v##T)((vi##N)td_gather##N##_##S(p, l * (i##N)step & live) & live);                   \
        /* The address is hidden, or the compiler would keep one for each lane, even when the step is short. */ \
        return td_load_lanes_##S((const S *)td_opaque((intptr_t)p), step, n);                            \
    }                                                                                                    \
    /* Lane l is p[at[l]], of `span` elements that fill one to two vectors. */                           \
    TD_INLINE v##T td_pick_##S(const S *p, vi##N at, ptrdiff_t span) {                                   \
        const int lanes = TD_LANES(T), overlap = 2 * lanes - span;                                       \
        at += (vi##N)(at >= lanes) & overlap;                                                            \
        return td_shuffle_v##T(td_load_##S(p, lanes), td_load_##S(p + (span - lanes), lanes), at);       \
    }                                                                                                    \
    /* For a step that is likely to be short. A loop takes the same branches throughout, and hoists the permutation. */ \
    TD_INLINE v##T td_load_near_##S(const S *p, ptrdiff_t step, int n) {                                 \
        const int lanes = TD_LANES(T);                                                                   \
        if (n < 1 || n > lanes) __builtin_unreachable();                                                 \
        TD_TRY_LOAD_FROM_A_VECTOR(S, T);                                                                 \
        if (!TD_NEAR(T)) return td_load_lanes_##S(p, step, n);                                           \
        if ((u64)step + TD_NEAR(T) > 2 * TD_NEAR(T)) return td_load_far_##S(p, step, n);                 \
        int span = (n - 1) * __builtin_abs((int)step) + 1, before = step < 0 ? span - 1 : 0, rest = span - 2 * lanes; \
        vi##N l = td_iota_vi##N(), at = l * (int)step + before;                                          \
        v##T v;                                                                                          \
        p -= before;                                                                                     \
        if (span < lanes) v = td_permute_v##T(td_load_##S(p, span), at);                                 \
        else if (TD_NEAR(T) == 2 || rest <= 0) v = td_pick_##S(p, at, span);                             \
        else                                                                                             \
            v = td_select_v##T((vi##N)(at < 2 * lanes), td_pick_##S(p, at, 2 * lanes),                   \
                               td_pick_##S(p + rest, at - rest, 2 * lanes));                             \
        return (v##T)((vi##N)v & (vi##N)(l < n));                                                        \
    }                                                                                                    \
    TD_INLINE v##T td_load_step_##S(const S *p, ptrdiff_t step, int n) {                                 \
        const int lanes = TD_LANES(T);                                                                   \
        if (TD_KNOWN(step, 1)) return td_load_##S(p, n);                                                 \
        if (!__builtin_constant_p(step)) return td_load_lanes_##S(p, step, n);                           \
        TD_TRY_LOAD_FROM_A_VECTOR(S, T);                                                                 \
        if (TD_KNOWN(n, lanes) && step == -1)                                                            \
            return td_permute_v##T(td_load_##S(p - (lanes - 1), lanes), (lanes - 1) - td_iota_vi##N());  \
        if (TD_KNOWN(n, lanes) && td_is_short_step(step) && step < lanes) {                              \
            TD_TRY_BLOCKS(S, T);                                                                         \
            v##T v = td_load_window_##S(td_load_window_##S((v##T){0}, p, step, 0), p, step, 1);          \
            return td_load_window_##S(td_load_window_##S(v, p, step, 2), p, step, 3);                    \
        }                                                                                                \
        return td_load_near_##S(p, step, n);                                                             \
    }                                                                                                    \
    TD_BULKY void td_store_step_##S(S *p, ptrdiff_t step, v##T v, int n) {                               \
        TD_TRY_STORE_IN_A_VECTOR(S);                                                                     \
        TD_UNROLL for (int l = 0; l < TD_LANES(T); l++)                                                  \
            if (l < n) p[l * step] = (S)v[l];                                                            \
    }
#define TD_DEFINE_WIDE_STRIDED(T, N) TD_DEFINE_STRIDED(T, T, N)
#define TD_DEFINE_NARROW_STRIDED(S, N, x86, neon) TD_DEFINE_STRIDED(S, i32, 32)
TD_EACH_TYPE(TD_DEFINE_WIDE_STRIDED)
TD_EACH_NARROW_INTEGER(TD_DEFINE_NARROW_STRIDED)

/* A bool and a half float are loaded as their bits. */
#define TD_DEFINE_LOADS_OF_BITS(how)                                                                     \
    TD_INLINE vi32 td_load_##how##_b8(const b8 *p, ptrdiff_t step, int n) { return td_load_##how##_u8(p, step, n); } \
    TD_INLINE vf32 td_load_##how##_bf16(const bf16 *p, ptrdiff_t step, int n) {                          \
        return td_bf16_from_bits(td_load_##how##_u16(p, step, n));                                       \
    }                                                                                                    \
    TD_INLINE vf32 td_load_##how##_f16(const f16 *p, ptrdiff_t step, int n) {                            \
        return td_f16_from_bits(td_load_##how##_u16(p, step, n));                                        \
    }
TD_DEFINE_LOADS_OF_BITS(step)
TD_DEFINE_LOADS_OF_BITS(near)

TD_INLINE void td_store_step_b8(b8 *p, ptrdiff_t step, vi32 v, int n) {
    td_store_step_u8(p, step, td_bits_of_b8(v), n);
}
TD_INLINE void td_store_step_bf16(bf16 *p, ptrdiff_t step, vf32 v, int n) {
    td_store_step_u16(p, step, td_bits_of_bf16(v), n);
}
TD_INLINE void td_store_step_f16(f16 *p, ptrdiff_t step, vf32 v, int n) {
    td_store_step_u16(p, step, td_unpack_u16(td_pack_f16(v)), n);
}

#endif
