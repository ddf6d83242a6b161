/* Conversions, td_<to>_from_<from>. Integers wrap; a float to an integer truncates and saturates, and NaN gives 0.
   Between widths only the low half of the 32-bit lanes counts, and a result's other half is zero. */
#ifndef TD_SIMD_CONVERT_H
#define TD_SIMD_CONVERT_H

#include "simd_float.h"

/* ---- Scalars ---- */

#define TD_DEFINE_CAST(To, From) \
    TD_INLINE To td_##To##_from_##From(From x) { return (To)x; }
#define TD_DEFINE_CASTS_FROM_INTEGER(T, N)                                 \
    TD_DEFINE_CAST(i32, T) TD_DEFINE_CAST(u32, T) TD_DEFINE_CAST(f32, T)   \
    TD_DEFINE_CAST(i64, T) TD_DEFINE_CAST(u64, T) TD_DEFINE_CAST(f64, T)
TD_EACH_INTEGER(TD_DEFINE_CASTS_FROM_INTEGER)

/* F(integer, float, the integer's lowest and highest value, the power of two past that). */
#define TD_EACH_RANGE_32(F, T) F(i32, T, INT32_MIN, INT32_MAX, 0x1p31f) F(u32, T, 0, UINT32_MAX, 0x1p32f)
#define TD_EACH_RANGE_64(F, T) F(i64, T, INT64_MIN, INT64_MAX, 0x1p63f) F(u64, T, 0, UINT64_MAX, 0x1p64f)

/* The result is hidden, or GCC 12 would turn a cast to an integer and back into trunc, which keeps a zero's sign. */
#define TD_DEFINE_SATURATING_CAST(To, From, lowest, highest, past)                            \
    TD_INLINE To td_##To##_from_##From(From x) {                                              \
        if (!(x > (From)lowest && x < past)) return x > 0 ? highest : x < 0 ? lowest : 0;     \
        To whole = (To)x;                                                                     \
        __asm__("" : "+r"(whole));                                                            \
        return whole;                                                                         \
    }
#define TD_DEFINE_CASTS_FROM_FLOAT(T, N)             \
    TD_DEFINE_CAST(f32, T) TD_DEFINE_CAST(f64, T)    \
    TD_EACH_RANGE_32(TD_DEFINE_SATURATING_CAST, T)   \
    TD_EACH_RANGE_64(TD_DEFINE_SATURATING_CAST, T)
TD_EACH_FLOAT(TD_DEFINE_CASTS_FROM_FLOAT)

TD_DEFINE_CAST(c64, c128)
TD_DEFINE_CAST(c128, c64)

/* ---- Vectors of one width ---- */

#define TD_DEFINE_VECTOR_CAST(To, From, result) \
    TD_INLINE v##To td_v##To##_from_v##From(v##From x) { return result; }
#define TD_DEFINE_SAME_BITS(To, From) TD_DEFINE_VECTOR_CAST(To, From, (v##To)x)
#define TD_DEFINE_SAME_WIDTH(N)                                       \
    TD_DEFINE_SAME_BITS(i##N, i##N) TD_DEFINE_SAME_BITS(i##N, u##N)   \
    TD_DEFINE_SAME_BITS(u##N, i##N) TD_DEFINE_SAME_BITS(u##N, u##N)   \
    TD_DEFINE_SAME_BITS(f##N, f##N)
TD_DEFINE_SAME_WIDTH(32)
TD_DEFINE_SAME_WIDTH(64)

TD_INLINE vf32 td_as_float_vi32(vi32 bits) { return (vf32)bits; }

TD_DEFINE_VECTOR_CAST(f32, i32, __builtin_convertvector(x, vf32))
TD_DEFINE_VECTOR_CAST(f32, u32, __builtin_convertvector(x, vf32))

#if defined(TD_AVX512) || defined(TD_NEON)
TD_DEFINE_VECTOR_CAST(f64, i64, __builtin_convertvector(x, vf64))
TD_DEFINE_VECTOR_CAST(f64, u64, __builtin_convertvector(x, vf64))
#else
/* x - offset. Each half of x becomes the fraction of a float, so only the last addition rounds. */
TD_INLINE vf64 td_join_halves(vu64 x, f64 offset) {
    vf64 high = (vf64)(x >> 32 | (vu64)td_splat_vf64(0x1p84));
    vf64 low = (vf64)((x & 0xFFFFFFFF) | (vu64)td_splat_vf64(0x1p52));
    return (high - (0x1p84 + 0x1p52 + offset)) + low;
}
TD_DEFINE_VECTOR_CAST(f64, i64, td_join_halves((vu64)(x ^ INT64_MIN), 0x1p63))
TD_DEFINE_VECTOR_CAST(f64, u64, td_join_halves(x, 0))
#endif

#ifdef TD_NEON
TD_DEFINE_VECTOR_CAST(i32, f32, (vi32)TD_NEON_FLOAT_1(32, "fcvtzs", x))
TD_DEFINE_VECTOR_CAST(u32, f32, (vu32)TD_NEON_FLOAT_1(32, "fcvtzu", x))
TD_DEFINE_VECTOR_CAST(i64, f64, (vi64)TD_NEON_FLOAT_1(64, "fcvtzs", x))
TD_DEFINE_VECTOR_CAST(u64, f64, (vu64)TD_NEON_FLOAT_1(64, "fcvtzu", x))
#else
#define TD_DEFINE_SATURATING_VECTOR_CAST(To, From, lowest, highest, past)                                \
    TD_BULKY v##To td_v##To##_from_v##From(v##From x) {                                                  \
        v##To high = (v##To)(x >= past), number = (v##To)(x == x);                                       \
        v##From inside = (v##From)((v##To)td_at_least_v##From(x, lowest) & number & ~high);              \
        return __builtin_convertvector(inside, v##To) | (high & highest);                                \
    }
TD_EACH_RANGE_32(TD_DEFINE_SATURATING_VECTOR_CAST, f32)
TD_EACH_RANGE_64(TD_DEFINE_SATURATING_VECTOR_CAST, f64)
#endif

/* ---- Vectors between widths. GCC 12 would convert many of these a lane at a time. ---- */

#if defined(TD_X86) && defined(__SSE4_1__)
#define TD_WIDEN(To, x86, neon) TD_ASM(v##To, "=" TD_REGISTER, TD_X86_NAME(x86) " %" TD_HALF "1, %0", TD_REGISTER(x))
#elif defined(TD_NEON)
#define TD_WIDEN(To, x86, neon) TD_NEON_1(v##To, neon, "2d", "2s", x)
#else
#define TD_LANE_OF_X(l) x[l]
#define TD_WIDEN(To, x86, neon) ((v##To){TD_EACH_LANE_64(TD_LANE_OF_X)})
#endif
TD_DEFINE_VECTOR_CAST(i64, i32, TD_WIDEN(i64, "pmovsxdq", "sxtl"))
TD_DEFINE_VECTOR_CAST(u64, u32, TD_WIDEN(u64, "pmovzxdq", "uxtl"))
TD_DEFINE_VECTOR_CAST(f64, f32, TD_WIDEN(f64, "cvtps2pd", "fcvtl"))
#ifdef TD_NEON
TD_DEFINE_VECTOR_CAST(f64, i32, td_vf64_from_vi64(td_vi64_from_vi32(x)))
#else
TD_DEFINE_VECTOR_CAST(f64, i32, TD_WIDEN(f64, "cvtdq2pd", ))
#endif
TD_DEFINE_VECTOR_CAST(u64, i32, (vu64)td_vi64_from_vi32(x))
TD_DEFINE_VECTOR_CAST(i64, u32, (vi64)td_vu64_from_vu32(x))
TD_DEFINE_VECTOR_CAST(f64, u32, td_vf64_from_vi32((vi32)x ^ INT32_MIN) + 0x1p31)
TD_DEFINE_VECTOR_CAST(i64, f32, td_vi64_from_vf64(td_vf64_from_vf32(x)))
TD_DEFINE_VECTOR_CAST(u64, f32, td_vu64_from_vf64(td_vf64_from_vf32(x)))

#define TD_LANE_AS_F32(l) (f32)x[l]
#define TD_NARROW_LANES ((vf32){TD_EACH_LANE_64(TD_LANE_AS_F32)})
/* Writing the low half of a register clears the rest. */
#define TD_X86_NARROW(op) TD_ASM(vf32, "=" TD_REGISTER, TD_X86_NAME(op) " %1, %" TD_HALF "0", TD_REGISTER(x))

#if defined(TD_X86)
TD_DEFINE_VECTOR_CAST(f32, f64, TD_X86_NARROW("cvtpd2ps"))
#elif defined(TD_NEON)
TD_DEFINE_VECTOR_CAST(f32, f64, TD_NEON_1(vf32, "fcvtn", "2s", "2d", x))
#else
TD_DEFINE_VECTOR_CAST(f32, f64, TD_NARROW_LANES)
#endif

#ifdef TD_AVX512
TD_DEFINE_VECTOR_CAST(f32, i64, TD_X86_NARROW("cvtqq2ps"))
TD_DEFINE_VECTOR_CAST(f32, u64, TD_X86_NARROW("cvtuqq2ps"))
#else
/* Through float64, a number past 2**53 would round twice. */
TD_BULKY vf32 td_vf32_from_vi64(vi64 x) {
    if (TD_RARELY(td_any_vi64((vi64)((vu64)(x + ((i64)1 << 51)) >> 52 != 0)))) return TD_NARROW_LANES;
    vf64 origin = td_splat_vf64(0x1.8p52);
    return td_vf32_from_vf64((vf64)(x + (vi64)origin) - origin);
}
TD_BULKY vf32 td_vf32_from_vu64(vu64 x) { return TD_NARROW_LANES; }
#endif

TD_INLINE vu32 td_vu32_from_vu64(vu64 x) {
    vi32 l = td_iota_vi32();
    return td_permute_vu32((vu32)x, l * 2 & (TD_LANES(u32) - 1)) & (vu32)(l < TD_LANES(u64));
}
TD_DEFINE_VECTOR_CAST(u32, i64, td_vu32_from_vu64((vu64)x))
TD_DEFINE_VECTOR_CAST(i32, i64, (vi32)td_vu32_from_vu64((vu64)x))
TD_DEFINE_VECTOR_CAST(i32, u64, (vi32)td_vu32_from_vu64(x))

/* Adding 1.5 * 2**52 leaves a whole number in the low bits. */
#define TD_DEFINE_NARROWING_CAST(To, From, lowest, highest, past)                               \
    TD_INLINE v##To td_v##To##_from_vf64(vf64 x) {                                              \
        vf64 inside = td_at_most_vf64(td_at_least_vf64(x, lowest), highest);                    \
        return td_v##To##_from_vi64((vi64)(td_trunc_vf64(inside) + 0x1.8p52) & ~td_isnan_vf64(x)); \
    }
TD_EACH_RANGE_32(TD_DEFINE_NARROWING_CAST, f64)

#endif
