/* What generated Cython spells with C's own syntax, as functions, so that the interpreter gets a handler for each. */
#ifndef TD_OPERATORS_H
#define TD_OPERATORS_H

#include "call.h"
#include "simd.h"

#define TD_DEFINE_BINARY(R, T, name, symbol) TD_INLINE R td_c_##name##_##T(T a, T b) { return a symbol b; }
#define TD_DEFINE_UNARY(T, name, symbol) TD_INLINE T td_c_##name##_##T(T a) { return symbol a; }

#define TD_DEFINE_ADDITIVE(T)                                                     \
    TD_DEFINE_BINARY(T, T, add, +) TD_DEFINE_BINARY(T, T, sub, -)                 \
    TD_DEFINE_UNARY(T, neg, -) TD_DEFINE_UNARY(T, move, )                         \
    TD_INLINE T td_c_choose_##T(int condition, T a, T b) { return condition ? a : b; }

#define TD_DEFINE_BITWISE(T)                                                      \
    TD_DEFINE_BINARY(T, T, and, &) TD_DEFINE_BINARY(T, T, or, |)                  \
    TD_DEFINE_BINARY(T, T, xor, ^) TD_DEFINE_UNARY(T, invert, ~)

#define TD_DEFINE_REAL_OPERATORS(T, N)                                            \
    TD_DEFINE_ADDITIVE(T) TD_DEFINE_ADDITIVE(v##T)                                \
    TD_DEFINE_BINARY(T, T, mul, *) TD_DEFINE_BINARY(v##T, v##T, mul, *)           \
    TD_DEFINE_BINARY(int, T, lt, <) TD_DEFINE_BINARY(int, T, le, <=)              \
    TD_DEFINE_BINARY(int, T, gt, >) TD_DEFINE_BINARY(int, T, ge, >=)              \
    TD_DEFINE_BINARY(int, T, eq, ==) TD_DEFINE_BINARY(int, T, ne, !=)
#define TD_DEFINE_INTEGER_OPERATORS(T, N) TD_DEFINE_BITWISE(T) TD_DEFINE_BITWISE(v##T)
#define TD_DEFINE_FLOAT_OPERATORS(T, N) TD_DEFINE_BINARY(T, T, div, /) TD_DEFINE_BINARY(v##T, v##T, div, /)
#define TD_DEFINE_SMALL_OPERATORS(T, N) TD_DEFINE_ADDITIVE(v##T) TD_DEFINE_BITWISE(v##T) TD_DEFINE_BINARY(v##T, v##T, mul, *)

TD_EACH_SMALL_INTEGER(TD_DEFINE_SMALL_OPERATORS)
TD_EACH_TYPE(TD_DEFINE_REAL_OPERATORS)
TD_EACH_INTEGER(TD_DEFINE_INTEGER_OPERATORS)
TD_EACH_FLOAT(TD_DEFINE_FLOAT_OPERATORS)
TD_DEFINE_ADDITIVE(c64)
TD_DEFINE_ADDITIVE(c128)
TD_DEFINE_UNARY(i64, not, !)

/* Of positions. The interpreter may compute one ahead of a loop that never runs, where the divisor can be 0. */
TD_INLINE i64 td_c_quotient_i64(i64 a, i64 b) { return b > 0 ? a / b : 0; }
TD_INLINE i64 td_c_remainder_i64(i64 a, i64 b) { return b > 0 ? a % b : 0; }

#define TD_DEFINE_ELEMENT(T)                                    \
    TD_INLINE T td_c_read_##T(const T *p) { return *p; }        \
    TD_INLINE void td_c_write_##T(T *p, T x) { *p = x; }
#define TD_DEFINE_INTEGER_ELEMENT(T) TD_DEFINE_ELEMENT(T) TD_INLINE T td_c_cast_##T(i64 x) { return (T)x; }

TD_DEFINE_ELEMENT(b8) TD_DEFINE_ELEMENT(f16) TD_DEFINE_ELEMENT(bf16) TD_DEFINE_ELEMENT(f32) TD_DEFINE_ELEMENT(f64)
TD_DEFINE_ELEMENT(c64) TD_DEFINE_ELEMENT(c128)
TD_DEFINE_INTEGER_ELEMENT(i8) TD_DEFINE_INTEGER_ELEMENT(i16) TD_DEFINE_INTEGER_ELEMENT(i32) TD_DEFINE_INTEGER_ELEMENT(i64)
TD_DEFINE_INTEGER_ELEMENT(u8) TD_DEFINE_INTEGER_ELEMENT(u16) TD_DEFINE_INTEGER_ELEMENT(u32) TD_DEFINE_INTEGER_ELEMENT(u64)

/* The parts of a td_work, which is given by its address. */
#define TD_WORK ((td_work *)(intptr_t)work)
TD_INLINE i64 td_c_data(i64 work, i64 array) { return (intptr_t)TD_WORK->arrays[array].data; }
TD_INLINE i64 td_c_stride(i64 work, i64 array, i64 axis) { return TD_WORK->arrays[array].strides[axis]; }
TD_INLINE i64 td_c_size(i64 work, i64 position) { return TD_WORK->sizes[position]; }
TD_INLINE i64 td_c_scalar(i64 work, i64 position) { return (intptr_t)&TD_WORK->scalars[position]; }
TD_INLINE int td_c_should_stop(i64 work) { return TD_WORK->should_stop(TD_WORK); }
TD_INLINE void td_c_fault(i64 work, i64 site, i64 value) { TD_WORK->fault = (td_fault){site, value}; }

#endif
