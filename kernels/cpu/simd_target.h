/* Which instructions the vectors may use, and how to spell one.

   Single instructions are inline assembly, which GCC and Clang read alike: immintrin.h and arm_neon.h
   take longer to compile than a whole kernel. A width that the target lacks uses none of them. */
#ifndef TD_SIMD_TARGET_H
#define TD_SIMD_TARGET_H

#if TD_VECTOR_BYTES != 16 && TD_VECTOR_BYTES != 32 && TD_VECTOR_BYTES != 64
#error "TD_VECTOR_BYTES must be 16, 32 or 64"
#endif

#if defined(__AVX2__) && defined(__FMA__) && defined(__F16C__)
#if TD_VECTOR_BYTES < 64
#define TD_AVX2
#elif defined(__AVX512F__) && defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#define TD_AVX512
#endif
#endif

#if defined(TD_AVX2) || defined(TD_AVX512)
#define TD_AVX
#define TD_X86
#elif defined(__x86_64__) && TD_VECTOR_BYTES == 16
#define TD_X86
#elif defined(__aarch64__) && TD_VECTOR_BYTES == 16
#define TD_NEON
#else
#define TD_GENERIC
#endif

#if defined(__FMA__) || defined(__aarch64__) || defined(__FP_FAST_FMA)
#define TD_HAS_FMA
#endif

#define TD_INLINE static inline __attribute__((always_inline))
#define TD_OUTLINE static __attribute__((noinline, unused))
#ifdef TD_GENERIC
/* These may become a run of code for each lane, which is too slow to compile at every use. */
#define TD_BULKY TD_OUTLINE
/* No vector crosses between modules, so how a wide one is passed does not matter. */
#pragma GCC diagnostic ignored "-Wpsabi"
#else
#define TD_BULKY TD_INLINE
#endif

#define TD_RARELY(condition) __builtin_expect(!!(condition), 0)
/* Whether the compiler can see that x has this value. */
#define TD_KNOWN(x, value) (__builtin_constant_p(x) && (x) == (value))

#ifdef __clang__
#define TD_UNROLL _Pragma("unroll")
#else
#define TD_UNROLL _Pragma("GCC unroll 16")
#endif

#ifdef TD_AVX512
#define TD_REGISTER "v"
#else
#define TD_REGISTER "x"
#endif

/* Given the choice, Clang always takes memory. */
#ifdef __clang__
#define TD_SOURCE TD_REGISTER
#else
#define TD_SOURCE TD_REGISTER "m"
#endif

/* The operand modifier that names the low half of a vector register. */
#if TD_VECTOR_BYTES == 64
#define TD_HALF "t"
#else
#define TD_HALF "x"
#endif

/* The V that `text` leaves in operand 0. */
#define TD_ASM(V, output, text, ...)                       \
    __extension__({                                        \
        V td_result;                                       \
        __asm__(text : output(td_result) : __VA_ARGS__);   \
        td_result;                                         \
    })

/* An x86 instruction by its SSE name, with operands in Intel's order. */
#ifdef __AVX__
#define TD_X86_NAME(op) "v" op
#define TD_X86_2(V, op, a, b) TD_ASM(V, "=" TD_REGISTER, "v" op " %2, %1, %0", TD_REGISTER(a), TD_SOURCE(b))
#else
#define TD_X86_NAME(op) op
#define TD_X86_2(V, op, a, b) TD_ASM(V, "=x", op " %2, %0", "0"((V)(a)), "x"(b))
#endif
#define TD_X86_1(V, op, a) TD_ASM(V, "=" TD_REGISTER, TD_X86_NAME(op) " %1, %0", TD_REGISTER(a))

/* A NEON instruction, with the shape of its result and of its operands. */
#define TD_NEON_1(V, op, to, from, a) TD_ASM(V, "=w", op " %0." to ", %1." from, "w"(a))
#define TD_NEON_2(V, op, to, from, a, b) TD_ASM(V, "=w", op " %0." to ", %1." from ", %2." from, "w"(a), "w"(b))
#define TD_NEON_ACCUMULATE(V, op, to, from, sum, a, b) \
    TD_ASM(V, "=w", op " %0." to ", %2." from ", %3." from, "0"(sum), "w"(a), "w"(b))

#endif
