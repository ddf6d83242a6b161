/* The 8- and 16-bit storage types, to and from 32-bit lanes.
   A packed vector holds one narrow element for each lane, side by side from its first byte on. */
#ifndef TD_SIMD_NARROW_H
#define TD_SIMD_NARROW_H

#include "simd_float.h"

#if defined(TD_AVX)
#define TD_UNPACK_8(S, x86, neon) TD_ASM(vi32, "=" TD_REGISTER, "v" x86 " %x1, %0", TD_REGISTER(packed))
#define TD_UNPACK_16(S, x86, neon) TD_ASM(vi32, "=" TD_REGISTER, "v" x86 " %" TD_HALF "1, %0", TD_REGISTER(packed))
#elif defined(TD_X86)
/* Each element is repeated to fill its lane, then shifted down. */
#define TD_REPEAT(op, v) TD_X86_2(vu32, op, v, v)
#define TD_SHIFT_DOWN(S, v, count) ((S)-1 < (S)1 ? (vi32)(v) >> count : (vi32)((v) >> count))
#define TD_UNPACK_8(S, x86, neon) TD_SHIFT_DOWN(S, TD_REPEAT("punpcklwd", TD_REPEAT("punpcklbw", packed)), 24)
#define TD_UNPACK_16(S, x86, neon) TD_SHIFT_DOWN(S, TD_REPEAT("punpcklwd", packed), 16)
#elif defined(TD_NEON)
#define TD_UNPACK_8(S, x86, neon) TD_NEON_1(vi32, neon, "4s", "4h", TD_NEON_1(vi32, neon, "8h", "8b", packed))
#define TD_UNPACK_16(S, x86, neon) TD_NEON_1(vi32, neon, "4s", "4h", packed)
#else
#define TD_UNPACK_8(S, x86, neon) TD_LANEWISE(i32, (S)((vu8)packed)[l])
#define TD_UNPACK_16(S, x86, neon) TD_LANEWISE(i32, (S)((vu16)packed)[l])
#endif

/* F(type, bits, the instructions that widen it). */
#define TD_EACH_NARROW_INTEGER(F)                                 \
    F(i8, 8, "pmovsxbd", "sxtl") F(u8, 8, "pmovzxbd", "uxtl")     \
    F(i16, 16, "pmovsxwd", "sxtl") F(u16, 16, "pmovzxwd", "uxtl")

#define TD_DEFINE_UNPACK(S, N, x86, neon) \
    TD_BULKY vi32 td_unpack_##S(vu32 packed) { return TD_UNPACK_##N(S, x86, neon); }
TD_EACH_NARROW_INTEGER(TD_DEFINE_UNPACK)

/* Packing wraps, and leaves anything in the bytes after the last element. */
TD_BULKY vu32 td_pack_8(vi32 v) {
    vu32 in_blocks = td_permute_bytes((vu32)v, td_splat_vu32(0x0C080400));
    return TD_VECTOR_BYTES == 16 ? in_blocks : td_permute_vu32(in_blocks, td_iota_vi32() * 4 & (TD_LANES(u32) - 1));
}

TD_BULKY vu32 td_pack_16(vi32 v) {
    vu32 in_blocks = td_permute_bytes((vu32)v, (vu32)td_splat_vu64(0x0D0C090805040100));
    if (TD_VECTOR_BYTES == 16) return in_blocks;
    return (vu32)td_permute_vu64((vu64)in_blocks, td_iota_vi64() * 2 & (TD_LANES(u64) - 1));
}

TD_BULKY vf32 td_unpack_f16(vu32 packed) {
#if defined(TD_AVX)
    return (vf32)TD_UNPACK_16(f16, "cvtph2ps", );
#elif defined(TD_NEON)
    return TD_NEON_1(vf32, "fcvtl", "4s", "4h", packed);
#else
    vi32 half = td_unpack_i16(packed), magnitude = half & 0x7FFF;
    vf32 normal = (vf32)(((magnitude << 13) + ((127 - 15) << 23)) | ((magnitude >= 0x7C00) & 0x7F800000));
    vf32 subnormal = __builtin_convertvector(magnitude, vf32) * 0x1p-24f;
    return td_with_sign_vf32(td_select_vf32(magnitude < 0x400, subnormal, normal), (vf32)half);
#endif
}

TD_BULKY vu32 td_pack_f16(vf32 v) {
#if defined(TD_AVX)
    return TD_ASM(vu32, "=" TD_REGISTER, "vcvtps2ph $0, %1, %" TD_HALF "0", TD_REGISTER(v));
#elif defined(TD_NEON)
    return TD_NEON_1(vu32, "fcvtn", "4h", "4s", v);
#else
    vf32 magnitude = td_at_most_vf32(td_abs_vf32(v), 0x1p16f);
    vi32 bits = (vi32)magnitude - ((127 - 15) << 23);
    vi32 normal = (bits + 0xFFF + (bits >> 13 & 1)) >> 13;
    vi32 subnormal = (vi32)(magnitude + 0.5f) & 0x7FF; /* the last bit of 0.5 is worth 2**-24 */
    vi32 half = td_select_vi32(magnitude < 0x1p-14f, subnormal, normal);
    return td_pack_16((half & 0x7FFF) | (td_isnan_vf32(v) & 0x7E00) | ((vi32)v >> 16 & 0x8000));
#endif
}

TD_INLINE vf32 td_round_f16_vf32(vf32 v) { return td_unpack_f16(td_pack_f16(v)); }

TD_INLINE vf32 td_round_bf16_vf32(vf32 v) {
    vu32 bits = (vu32)v, nearest = bits + 0x7FFF + (bits >> 16 & 1);
    return (vf32)((nearest | (vu32)td_isnan_vf32(v)) & 0xFFFF0000);
}

/* Rounds to a float with `digits` bits of fraction, whose normal numbers run from `lowest` to under `past`.
   Adding a power of two pushes the unwanted bits out. */
TD_BULKY vf64 td_round_to_format(vf64 v, int digits, f64 lowest, f64 past) {
    vf64 magnitude = td_at_most_vf64(td_abs_vf64(v), past);
    vf64 binade = (vf64)((vi64)td_at_least_vf64(magnitude, lowest) & 0x7FF0000000000000);
    vf64 pusher = binade * (f64)((i64)1 << (52 - digits)), rounded = (magnitude + pusher) - pusher;
    return td_with_sign_vf64(td_select_vf64((vi64)(rounded == past), td_splat_vf64(__builtin_inf()), rounded), v);
}

TD_INLINE vf64 td_round_f16_vf64(vf64 v) { return td_round_to_format(v, 10, 0x1p-14, 0x1p16); }
TD_INLINE vf64 td_round_bf16_vf64(vf64 v) { return td_round_to_format(v, 7, 0x1p-126, 0x1p128); }

#define TD_DEFINE_SCALAR_HALF_ROUNDING(T, N)                                                   \
    TD_INLINE T td_round_f16_##T(T x) { return td_round_f16_v##T(td_splat_v##T(x))[0]; }       \
    TD_INLINE T td_round_bf16_##T(T x) { return td_round_bf16_v##T(td_splat_v##T(x))[0]; }
TD_EACH_FLOAT(TD_DEFINE_SCALAR_HALF_ROUNDING)

TD_INLINE f32 td_f32_from_f16(f16 x) { return td_unpack_f16((vu32){x})[0]; }
TD_INLINE f32 td_f32_from_bf16(bf16 x) { return ((vf32)(vu32){(u32)x << 16})[0]; }
TD_INLINE f16 td_f16_from_f32(f32 x) { return (f16)td_pack_f16(td_splat_vf32(x))[0]; }
TD_INLINE bf16 td_bf16_from_f32(f32 x) { return (bf16)(((vu32)td_round_bf16_vf32(td_splat_vf32(x)))[0] >> 16); }

#endif
