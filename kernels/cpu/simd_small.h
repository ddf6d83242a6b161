/* Vectors of 8- and 16-bit lanes, for integers whose range is known to fit. Their masks are vi8 and vi16.
   Only vectors compute in these types. A shift's count and a divisor are alike in all lanes, and in range. */
#ifndef TD_SIMD_SMALL_H
#define TD_SIMD_SMALL_H

#include "simd_bytes.h"
#include "simd_strided.h"

TD_INLINE vi8 td_iota_vi8(void) { return (vi8)(td_iota_vi32() * 0x04040404 + 0x03020100); }
TD_INLINE vi16 td_iota_vi16(void) { return (vi16)(td_iota_vi32() * 0x00020002 + 0x00010000); }

/* Where no few instructions permute bytes, it takes a run of code for each. */
#if !defined(__clang__) && (defined(TD_AVX2) || defined(TD_NEON) || (defined(TD_AVX512) && defined(__AVX512VBMI__)))
#define TD_PERMUTING TD_INLINE
#else
#define TD_PERMUTING TD_OUTLINE
#endif

#define TD_DEFINE_SMALL(T, N)                                                                            \
    TD_INLINE v##T td_splat_v##T(T x) { return (v##T){0} + x; }                                          \
    TD_INLINE v##T td_select_v##T(vi##N mask, v##T a, v##T b) { return (a & (v##T)mask) | (b & ~(v##T)mask); } \
    TD_DEFINE_COMPARISON(lt, <, T, N)                                                                    \
    TD_DEFINE_COMPARISON(le, <=, T, N)                                                                   \
    TD_DEFINE_COMPARISON(gt, >, T, N)                                                                    \
    TD_DEFINE_COMPARISON(ge, >=, T, N)                                                                   \
    TD_DEFINE_COMPARISON(eq, ==, T, N)                                                                   \
    TD_DEFINE_COMPARISON(ne, !=, T, N)                                                                   \
    TD_INLINE v##T td_with_lane_v##T(v##T v, int l, T x) {                                               \
        return td_select_v##T((vi##N)(td_iota_vi##N() == (i##N)l), td_splat_v##T(x), v);                 \
    }                                                                                                    \
    TD_INLINE T td_lane_v##T(v##T v, int l) { return v[l]; }                                             \
    TD_PERMUTING v##T td_permute_v##T(v##T v, vi##N from) { return TD_SHUFFLE(T, v, v, from); }          \
    TD_BULKY v##T td_shr_v##T(v##T x, v##T count) { return x >> count[0]; }                              \
    TD_INLINE v##T td_load_v##T(const void *p, int nbytes) { return (v##T)td_load_bytes(p, nbytes); }    \
    TD_INLINE void td_store_v##T(void *p, v##T v, int nbytes) { td_store_bytes(p, (vu32)v, nbytes); }
TD_EACH_SMALL_INTEGER(TD_DEFINE_SMALL)

TD_INLINE int td_any_vi8(vi8 mask) { return td_any_vi32((vi32)((vi32)mask != 0)); }
TD_INLINE int td_any_vi16(vi16 mask) { return td_any_vi8((vi8)mask); }

TD_BULKY vu16 td_floordiv_vu16(vu16 x, vu16 divisor) { return x / divisor[0]; }

#if defined(TD_X86) && defined(__SSE4_1__)
#define TD_PICK_SMALL(T, comparison, x86, neon, shape) TD_X86_2(v##T, x86, a, b)
#elif defined(TD_NEON)
#define TD_PICK_SMALL(T, comparison, x86, neon, shape) TD_NEON_2(v##T, neon, shape, shape, a, b)
#else
#define TD_PICK_SMALL(T, comparison, x86, neon, shape) td_select_v##T(td_##comparison##_v##T(a, b), a, b)
#endif
#define TD_DEFINE_SMALL_MIN_MAX(T, sign, size, shape)                                                                 \
    TD_INLINE v##T td_min_v##T(v##T a, v##T b) { return TD_PICK_SMALL(T, lt, "pmin" sign size, sign "min", shape); }  \
    TD_INLINE v##T td_max_v##T(v##T a, v##T b) { return TD_PICK_SMALL(T, gt, "pmax" sign size, sign "max", shape); }
TD_DEFINE_SMALL_MIN_MAX(i8, "s", "b", "16b")
TD_DEFINE_SMALL_MIN_MAX(u8, "u", "b", "16b")
TD_DEFINE_SMALL_MIN_MAX(i16, "s", "w", "8h")
TD_DEFINE_SMALL_MIN_MAX(u16, "u", "w", "8h")

/* ---- Conversions, which wrap. Between widths only the first half of the bytes counts. ---- */

TD_INLINE vi8 td_vi8_from_vu8(vu8 x) { return (vi8)x; }
TD_INLINE vu8 td_vu8_from_vi8(vi8 x) { return (vu8)x; }
TD_INLINE vi16 td_vi16_from_vu16(vu16 x) { return (vi16)x; }
TD_INLINE vu16 td_vu16_from_vi16(vi16 x) { return (vu16)x; }

#if defined(TD_X86) && defined(__SSE4_1__)
#define TD_WIDEN_BYTES(T, x86, neon) TD_ASM(v##T, "=" TD_REGISTER, TD_X86_NAME(x86) " %" TD_HALF "1, %0", TD_REGISTER(x))
#elif defined(TD_X86)
#define TD_WIDEN_BYTES(T, x86, neon) (TD_X86_2(v##T, "punpcklbw", x, x) >> 8)
#elif defined(TD_NEON)
#define TD_WIDEN_BYTES(T, x86, neon) TD_NEON_1(v##T, neon, "8h", "8b", x)
#else
#define TD_WIDEN_BYTES(T, x86, neon) TD_LANEWISE(T, x[l])
#endif
TD_BULKY vi16 td_vi16_from_vi8(vi8 x) { return TD_WIDEN_BYTES(i16, "pmovsxbw", "sxtl"); }
TD_BULKY vu16 td_vu16_from_vu8(vu8 x) { return TD_WIDEN_BYTES(u16, "pmovzxbw", "uxtl"); }

TD_BULKY vu8 td_vu8_from_vu16(vu16 x) {
#if defined(TD_X86)
    x &= 255;
    vu64 in_blocks = TD_X86_2(vu64, "packuswb", x, x);
    return (vu8)td_permute_vu64(in_blocks, td_iota_vi64() * 2 & (TD_LANES(u64) - 1));
#elif defined(TD_NEON)
    return TD_NEON_1(vu8, "xtn", "8b", "8h", x);
#else
    return TD_LANEWISE(u8, (u8)x[l % TD_LANES(u16)]);
#endif
}

/* ---- Strided loads into 16-bit lanes ---- */

#if defined(TD_AVX512) && defined(__AVX512VBMI__) && !defined(__clang__)
/* Bytes that lie three or four apart fill two vectors of memory, the second of which is moved back to fit. */
#define TD_TRY_PICKING_BYTES(S)                                                                          \
    if (sizeof(S) == 1 && TD_KNOWN(n, 32) && td_is_short_step(step) && step > 2) {                       \
        const i16 second = 31 * step + 1 - 64;                                                           \
        vi16 at = td_iota_vi16() * (i16)step;                                                            \
        at += (vi16)(at >= 64) & (i16)(64 - second);                                                     \
        vu8 high = __builtin_shuffle(td_load_vu8(p, 64), td_load_vu8((const u8 *)p + second, 64), (vu8)(at << 8)); \
        return (S)-1 < (S)1 ? (vu16)((vi16)high >> 8) : (vu16)high >> 8;                                 \
    }
#else
#define TD_TRY_PICKING_BYTES(S)
#endif

#define TD_DEFINE_STRIDED_16(S, N)                                                                       \
    TD_INLINE vu16 td_load_step16_##S(const void *p, ptrdiff_t step, int n) {                            \
        const int half = TD_LANES(i32);                                                                  \
        TD_TRY_PICKING_BYTES(S);                                                                         \
        vu16 low = (vu16)td_load_step_##S(p, step, n < half ? n : half), high = {0};                     \
        if (n > half) high = (vu16)td_load_step_##S((const S *)p + half * step, step, n - half);         \
        vi16 from = td_iota_vi16() * 2;                                                                  \
        return TD_SHUFFLE(u16, low, high, from);                                                         \
    }
TD_EACH_SMALL_INTEGER(TD_DEFINE_STRIDED_16)

/* ---- Sums of all lanes, added to the lanes of `sum` as in simd_bytes.h. ---- */

TD_INLINE vi32 td_total_u8(vi32 sum, vu8 v) { return sum + td_distances((vu32)v, (vu32){0}); }
TD_INLINE vi32 td_total_i16(vi32 sum, vi16 v) { return sum + td_dot_i16((vu32)v, td_splat_vu32(0x00010001)); }
TD_INLINE vi64 td_total_i32(vi64 sum, vi32 v) { return sum + ((vi64)((vu64)v << 32) >> 32) + ((vi64)v >> 32); }

/* ---- Likewise the sums of their products ---- */

TD_INLINE vi32 td_dot_vu8_vi8(vi32 sum, vu8 a, vi8 b) { return td_dot_u8_i8(sum, (vu32)a, (vu32)b); }
TD_INLINE vi32 td_dot_vi8_vi8(vi32 sum, vi8 a, vi8 b) { return td_dot_i8_i8(sum, (vu32)a, (vu32)b); }
TD_INLINE vi32 td_dot_vu8_vu8(vi32 sum, vu8 a, vu8 b) { return td_dot_u8_u8(sum, (vu32)a, (vu32)b); }

/* Every lane of `a` is below 128, so pmaddubsw cannot saturate. */
TD_INLINE vi32 td_dot_vu7_vi8(vi32 sum, vu8 a, vi8 b) {
#if defined(TD_VNNI)
    return td_dot_vu8_vi8(sum, a, b);
#elif defined(TD_SSSE3)
    return td_total_i16(sum, TD_X86_2(vi16, "pmaddubsw", a, b));
#else
    return td_dot_vi8_vi8(sum, (vi8)a, b);
#endif
}

TD_INLINE vi32 td_dot_vi16_vi16(vi32 sum, vi16 a, vi16 b) {
#ifdef TD_VNNI
    return TD_VNNI_DOT("vpdpwssd", sum, a, b);
#else
    return sum + td_dot_i16((vu32)a, (vu32)b);
#endif
}

#endif
