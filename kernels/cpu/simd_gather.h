/* Loads whose lane l is p[at[l]]. Every lane's offset must be in bounds.
   With 64-bit offsets, a result of 32-bit lanes fills its first half. */
#ifndef TD_SIMD_GATHER_H
#define TD_SIMD_GATHER_H

#include "simd_integer.h"
#include "simd_memory.h"

/* A microcode fix makes gathers several times slower on Intel's cores before Sapphire Rapids, which are those with
   neither AVX512-FP16 nor AMD's SSE4a. */
#if defined(TD_AVX512) && (defined(__AVX512FP16__) || defined(__SSE4A__))
#define TD_HAS_GATHER 1
#define TD_GATHER_BY_INSTRUCTION(T, op, scale, modifier)                                            \
    __extension__({                                                                                 \
        v##T td_gathered = {0};                                                                     \
        u16 td_pending = 0xFFFF;                                                                    \
        __asm__(op " (%2,%3," #scale "), %" modifier "0%{%1%}"                                      \
                : "+&v"(td_gathered), "+Yk"(td_pending)                                             \
                : "r"(p), "v"(at)                                                                   \
                : "memory");                                                                        \
        td_gathered;                                                                                \
    })
#define TD_GATHER_32_AT_32(T) TD_GATHER_BY_INSTRUCTION(T, "vpgatherdd", 4, "")
#define TD_GATHER_32_AT_64(T) TD_GATHER_BY_INSTRUCTION(T, "vpgatherqd", 4, TD_HALF)
#define TD_GATHER_64_AT_64(T) TD_GATHER_BY_INSTRUCTION(T, "vpgatherqq", 8, "")
#else
#define TD_HAS_GATHER 0
#define TD_GATHER_32_AT_32(T) TD_GATHER_BY_LANE(T, 32)
#define TD_GATHER_32_AT_64(T) TD_GATHER_BY_LANE(T, 64)
#define TD_GATHER_64_AT_64(T) TD_GATHER_BY_LANE(T, 64)
#endif

#define TD_GATHERED_LANE(l) p[at[l]]
#define TD_GATHER_BY_LANE(T, N) ((v##T){TD_EACH_LANE_##N(TD_GATHERED_LANE)})

#define TD_DEFINE_GATHER(S, T, N, gathered) \
    TD_BULKY v##T td_gather##N##_##S(const S *p, vi##N at) { return gathered; }
#define TD_DEFINE_GATHERS_32(T) \
    TD_DEFINE_GATHER(T, T, 32, TD_GATHER_32_AT_32(T)) TD_DEFINE_GATHER(T, T, 64, TD_GATHER_32_AT_64(T))
#define TD_DEFINE_GATHERS_64(T) TD_DEFINE_GATHER(T, T, 64, TD_GATHER_64_AT_64(T))
#define TD_DEFINE_WIDE_GATHERS(T, N) TD_DEFINE_GATHERS_##N(T)
#define TD_DEFINE_NARROW_GATHERS(S, N) \
    TD_DEFINE_GATHER(S, i32, 32, TD_GATHER_BY_LANE(i32, 32)) TD_DEFINE_GATHER(S, i32, 64, TD_GATHER_BY_LANE(i32, 64))
TD_EACH_TYPE(TD_DEFINE_WIDE_GATHERS)
TD_EACH_SMALL_INTEGER(TD_DEFINE_NARROW_GATHERS)

/* ---- td_look_up is a gather from the first `length` elements at p, any of which it may read. ---- */

#if defined(TD_AVX512) && !defined(__clang__)
/* Vector k of a table, with zeros past its end. */
TD_INLINE vi32 td_table_part(const u8 *p, ptrdiff_t nbytes, ptrdiff_t k) {
    ptrdiff_t rest = nbytes - 64 * k;
    u64 kept = (rest >= 64 ? ~(u64)0 : ((u64)1 << (rest & 63)) - 1) & -(u64)(rest > 0);
    p += rest > 0 ? 64 * k : 0;
    return TD_ASM(vi32, "=v", "vmovdqu8 %1, %0%{%2%}%{z%}", "m"(TD_BYTES_AT(p, 64)), "Yk"(kept));
}

/* The element that starts at each `byte` of its word. */
TD_INLINE vi32 td_from_words(vi32 words, vi32 byte, int size, int is_signed) {
    int spare = 32 - 8 * size;
    vu32 raised = (vu32)words << (vu32)(spare - byte * 8);
    return size == 4 ? words : is_signed ? (vi32)raised >> spare : (vi32)(raised >> spare);
}

/* Of a table that fits in four registers. */
TD_INLINE vi32 td_permute_table(const u8 *p, ptrdiff_t nbytes, vi32 word) {
    vi32 low = td_shuffle_vi32(td_table_part(p, nbytes, 0), td_table_part(p, nbytes, 1), word);
    if (nbytes <= 128) return low;
    return td_select_vi32(word < 32, low, td_shuffle_vi32(td_table_part(p, nbytes, 2), td_table_part(p, nbytes, 3), word));
}

#define TD_TRY_PERMUTING(S, T)                                                                          \
    if (length <= 256 / (ptrdiff_t)sizeof(S)) {                                                         \
        vi32 byte = at * (int)sizeof(S), words = td_permute_table((const u8 *)p, length * sizeof(S), byte >> 2); \
        return (v##T)td_from_words(words, byte & 3, sizeof(S), (S)-1 < (S)1);                           \
    }
#elif defined(TD_AVX2) && !defined(__clang__)
#define TD_TRY_PERMUTING(S, T) \
    if (sizeof(S) == 4 && length <= TD_LANES(T)) return td_permute_v##T(td_load_##S(p, length), at)
#else
#define TD_TRY_PERMUTING(S, T)
#endif

/* The instruction takes only whole words. Those of the last few elements are moved back to end with the table. */
#if TD_HAS_GATHER && !defined(__clang__)
#define TD_GATHER_NARROW(S, N)                                                              \
    vi32 wanted = at;                                                                       \
    at = td_min_vi32(at, td_splat_vi32(length - 32 / N));                                   \
    return td_from_words(TD_GATHER_WORDS_##N, (wanted - at) * (N / 8), N / 8, (S)-1 < (S)1)
#define TD_GATHER_WORDS_8 TD_GATHER_BY_INSTRUCTION(i32, "vpgatherdd", 1, "")
#define TD_GATHER_WORDS_16 TD_GATHER_BY_INSTRUCTION(i32, "vpgatherdd", 2, "")
#else
#define TD_GATHER_NARROW(S, N) return td_gather32_##S(p, at)
#endif

#define TD_DEFINE_LOOK_UP(S, T, otherwise)                                   \
    TD_INLINE v##T td_look_up_##S(const S *p, vi32 at, ptrdiff_t length) {   \
        TD_TRY_PERMUTING(S, T);                                              \
        otherwise;                                                           \
    }
#define TD_DEFINE_WIDE_LOOK_UP(T) TD_DEFINE_LOOK_UP(T, T, return td_gather32_##T(p, at))
#define TD_DEFINE_NARROW_LOOK_UP(S, N) TD_DEFINE_LOOK_UP(S, i32, TD_GATHER_NARROW(S, N))
TD_DEFINE_WIDE_LOOK_UP(i32)
TD_DEFINE_WIDE_LOOK_UP(u32)
TD_DEFINE_WIDE_LOOK_UP(f32)
TD_EACH_SMALL_INTEGER(TD_DEFINE_NARROW_LOOK_UP)

/* In byte lanes, where `length` may be more than the offsets can reach. */
TD_BULKY vu8 td_look_up_vu8(const void *p, vu8 at, ptrdiff_t length) {
#if defined(TD_AVX512) && defined(__AVX512VBMI__) && !defined(__clang__)
    vu8 low = __builtin_shuffle((vu8)td_table_part(p, length, 0), (vu8)td_table_part(p, length, 1), at);
    vu8 high = __builtin_shuffle((vu8)td_table_part(p, length, 2), (vu8)td_table_part(p, length, 3), at);
    vu8 is_high = (vu8)((vi8)at < 0);
    return (high & is_high) | (low & ~is_high);
#else
    return TD_LANEWISE(u8, ((const u8 *)p)[at[l]]);
#endif
}

/* A bool and a half float are gathered as their bits. */
#define TD_DEFINE_GATHERS_OF_BITS(S, T, Bits, from_bits)                                                         \
    TD_INLINE v##T td_gather32_##S(const S *p, vi32 at) { return from_bits(td_gather32_##Bits(p, at)); }         \
    TD_INLINE v##T td_gather64_##S(const S *p, vi64 at) { return from_bits(td_gather64_##Bits(p, at)); }         \
    TD_INLINE v##T td_look_up_##S(const S *p, vi32 at, ptrdiff_t length) {                                       \
        return from_bits(td_look_up_##Bits(p, at, length));                                                      \
    }
TD_DEFINE_GATHERS_OF_BITS(b8, i32, u8, )
TD_DEFINE_GATHERS_OF_BITS(bf16, f32, u16, td_bf16_from_bits)
TD_DEFINE_GATHERS_OF_BITS(f16, f32, u16, td_f16_from_bits)

#endif
