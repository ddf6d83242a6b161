/* The scalar and vector types. */
#ifndef TD_SIMD_TYPES_H
#define TD_SIMD_TYPES_H

#include <stddef.h>
#include <stdint.h>

#include "simd_target.h"

typedef uint8_t b8;
typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef uint16_t f16; /* the half types are bit patterns */
typedef uint16_t bf16;
typedef float f32;
typedef double f64;
typedef float _Complex c64;
typedef double _Complex c128;

#define TD_VECTOR __attribute__((vector_size(TD_VECTOR_BYTES)))
typedef i32 vi32 TD_VECTOR;
typedef u32 vu32 TD_VECTOR;
typedef f32 vf32 TD_VECTOR;
typedef i64 vi64 TD_VECTOR;
typedef u64 vu64 TD_VECTOR;
typedef f64 vf64 TD_VECTOR;
typedef i8 vi8 TD_VECTOR;
typedef u8 vu8 TD_VECTOR;
typedef i16 vi16 TD_VECTOR;
typedef u16 vu16 TD_VECTOR;

#define TD_LANES(T) (TD_VECTOR_BYTES / (int)sizeof(T))

/* F(lane) for every lane of a vector of 32- or 64-bit elements, separated by commas. */
#define TD_LIST_2(F) F(0), F(1)
#define TD_LIST_4(F) TD_LIST_2(F), F(2), F(3)
#define TD_LIST_8(F) TD_LIST_4(F), F(4), F(5), F(6), F(7)
#define TD_LIST_16(F) TD_LIST_8(F), F(8), F(9), F(10), F(11), F(12), F(13), F(14), F(15)
#if TD_VECTOR_BYTES == 16
#define TD_EACH_LANE_32 TD_LIST_4
#define TD_EACH_LANE_64 TD_LIST_2
#elif TD_VECTOR_BYTES == 32
#define TD_EACH_LANE_32 TD_LIST_8
#define TD_EACH_LANE_64 TD_LIST_4
#else
#define TD_EACH_LANE_32 TD_LIST_16
#define TD_EACH_LANE_64 TD_LIST_8
#endif

/* The vT whose lane `l` is `value`, by a loop. */
#define TD_LANEWISE(T, value)                                       \
    __extension__({                                                 \
        v##T td_lanes = {0};                                        \
        for (int l = 0; l < TD_LANES(T); l++) td_lanes[l] = value;  \
        td_lanes;                                                   \
    })

/* F(type, bits) for each type that is computed in, and for those that only vectors are. */
#define TD_EACH_INTEGER(F) F(i32, 32) F(u32, 32) F(i64, 64) F(u64, 64)
#define TD_EACH_FLOAT(F) F(f32, 32) F(f64, 64)
#define TD_EACH_TYPE(F) TD_EACH_INTEGER(F) TD_EACH_FLOAT(F)
#define TD_EACH_SMALL_INTEGER(F) F(i8, 8) F(u8, 8) F(i16, 16) F(u16, 16)

#endif
