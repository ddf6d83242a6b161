/* Loads and stores of the first n lanes, at any alignment. None touches memory past its last element,
   and a load's other lanes are zero. */
#ifndef TD_SIMD_MEMORY_H
#define TD_SIMD_MEMORY_H

#include "simd_narrow.h"

typedef u32 td_unaligned_vector __attribute__((vector_size(TD_VECTOR_BYTES), aligned(1), may_alias));
typedef u64 td_unaligned_u64 __attribute__((aligned(1), may_alias));
typedef u32 td_unaligned_u32 __attribute__((aligned(1), may_alias));

/* The bytes at p, as an operand of assembly. */
#define TD_BYTES_AT(p, count) (*(struct { char bytes[count]; } *)(p))

/* Only a hint: an address outside the array is never read. */
TD_INLINE void td_prefetch(const void *p, i64 bytes_on) { __builtin_prefetch((const void *)((uintptr_t)p + bytes_on)); }

/* The same position, which the compiler can no longer relate to the one before. */
TD_INLINE i64 td_opaque(i64 position) {
    __asm__("" : "+r"(position));
    return position;
}

/* The same vector, which GCC can no longer take for memory, and so keeps in a register. */
#if defined(TD_X86) && !defined(__clang__)
#define TD_DEFINE_HELD(T, N) \
    TD_INLINE v##T td_held_v##T(v##T v) { return TD_ASM(v##T, "=" TD_REGISTER, "", "0"(v)); }
#else
#define TD_DEFINE_HELD(T, N) \
    TD_INLINE v##T td_held_v##T(v##T v) { return v; }
#endif
TD_EACH_TYPE(TD_DEFINE_HELD)
TD_EACH_SMALL_INTEGER(TD_DEFINE_HELD)

/* ---- Any number of bytes, for the tail of a loop ---- */

#ifdef TD_AVX512
TD_INLINE u64 td_first_bytes(int nbytes) { return ~(u64)0 >> (64 - nbytes); }

TD_INLINE vu32 td_load_tail(const u8 *p, int nbytes) {
    return TD_ASM(vu32, "=v", "vmovdqu8 %1, %0%{%2%}%{z%}", "m"(TD_BYTES_AT(p, 64)), "Yk"(td_first_bytes(nbytes)));
}

TD_INLINE void td_store_tail(u8 *p, vu32 v, int nbytes) {
    __asm__("vmovdqu8 %1, %0%{%2%}" : "+m"(TD_BYTES_AT(p, 64)) : "v"(v), "Yk"(td_first_bytes(nbytes)));
}
#else
#ifdef TD_AVX2
TD_INLINE vu32 td_load_words(const u8 *p, int count) {
    vi32 live = td_iota_vi32() < count;
    return TD_ASM(vu32, "=x", "vpmaskmovd %1, %2, %0", "m"(TD_BYTES_AT(p, TD_VECTOR_BYTES)), "x"(live));
}

/* In pieces, because AMD's cores take dozens of cycles over a masked store. */
TD_INLINE void td_store_words(u8 *p, vu32 v, int count) {
    typedef u64 half __attribute__((vector_size(16), aligned(1), may_alias));
    vu64 pairs = (vu64)v;
    half rest = {pairs[0], pairs[1]};
    if (count >= 4) {
        *(half *)p = rest;
        rest = (half){pairs[2 % TD_LANES(u64)], pairs[3 % TD_LANES(u64)]};
        p += 16;
    }
    if (count == 8) *(half *)p = rest;
    if (count & 2) *(td_unaligned_u64 *)p = rest[0];
    if (count & 1) *(td_unaligned_u32 *)(p + (count & 2) * 4) = (u32)(count & 2 ? rest[1] : rest[0]);
}
#else
TD_BULKY vu32 td_load_words(const u8 *p, int count) {
    vu32 v = {0};
    TD_UNROLL for (int l = 0; l < TD_LANES(u32); l++)
        if (l < count) v[l] = ((const td_unaligned_u32 *)p)[l];
    return v;
}

TD_BULKY void td_store_words(u8 *p, vu32 v, int count) {
    TD_UNROLL for (int l = 0; l < TD_LANES(u32); l++)
        if (l < count) ((td_unaligned_u32 *)p)[l] = v[l];
}
#endif

/* The first, middle and last of one to three odd bytes are all of them. */
TD_BULKY vu32 td_load_tail(const u8 *p, int nbytes) {
    int words = nbytes >> 2, odd = nbytes & 3;
    vu32 v = td_load_words(p, words);
    if (!odd) return v;
    p += 4 * words;
    u32 last = p[0] | p[odd / 2] << (odd / 2 * 8) | p[odd - 1] << ((odd - 1) * 8);
    return v | (last & (vu32)(td_iota_vi32() == words));
}

TD_BULKY void td_store_tail(u8 *p, vu32 v, int nbytes) {
    int words = nbytes >> 2, odd = nbytes & 3;
    td_store_words(p, v, words);
    if (!odd) return;
    p += 4 * words;
    u32 last = v[words & (TD_LANES(u32) - 1)];
    p[0] = (u8)last;
    p[odd / 2] = (u8)(last >> (odd / 2 * 8));
    p[odd - 1] = (u8)(last >> ((odd - 1) * 8));
}
#endif

/* ---- One plain move where the count is a constant that has one ---- */

#define TD_X86_LOAD(op, modifier, count) \
    TD_ASM(vu32, "=" TD_REGISTER, "v" op " %1, %" modifier "0", "m"(TD_BYTES_AT(p, count)))
#define TD_X86_STORE(op, modifier, count) \
    __asm__("v" op " %" modifier "1, %0" : "=m"(TD_BYTES_AT(p, count)) : TD_REGISTER(v))

TD_INLINE vu32 td_load_bytes(const void *p, int nbytes) {
    if (TD_KNOWN(nbytes, TD_VECTOR_BYTES)) return *(const td_unaligned_vector *)p;
#ifdef TD_AVX
    if (TD_VECTOR_BYTES > 32 && TD_KNOWN(nbytes, 32)) return TD_X86_LOAD("movups", TD_HALF, 32);
    if (TD_KNOWN(nbytes, 16)) return TD_X86_LOAD("movups", "x", 16);
#endif
    if (TD_KNOWN(nbytes, 8)) return (vu32)(vu64){*(const td_unaligned_u64 *)p};
    if (TD_KNOWN(nbytes, 4)) return (vu32){*(const td_unaligned_u32 *)p};
    return td_load_tail(p, nbytes);
}

TD_INLINE void td_store_bytes(void *p, vu32 v, int nbytes) {
    if (TD_KNOWN(nbytes, TD_VECTOR_BYTES)) *(td_unaligned_vector *)p = v;
#ifdef TD_AVX
    else if (TD_VECTOR_BYTES > 32 && TD_KNOWN(nbytes, 32)) TD_X86_STORE("movups", TD_HALF, 32);
    else if (TD_KNOWN(nbytes, 16)) TD_X86_STORE("movups", "x", 16);
#endif
    else if (TD_KNOWN(nbytes, 8)) *(td_unaligned_u64 *)p = ((vu64)v)[0];
    else if (TD_KNOWN(nbytes, 4)) *(td_unaligned_u32 *)p = v[0];
    else td_store_tail(p, v, nbytes);
}

/* ---- By storage type ---- */

#define TD_DEFINE_WIDE_MOVES(T, N)                                                                \
    TD_INLINE v##T td_load_##T(const T *p, int n) { return (v##T)td_load_bytes(p, n * (N / 8)); } \
    TD_INLINE void td_store_##T(T *p, v##T v, int n) { td_store_bytes(p, (vu32)v, n * (N / 8)); }
TD_EACH_TYPE(TD_DEFINE_WIDE_MOVES)

/* Returns from a load if one instruction can widen straight from memory. */
#ifdef TD_AVX
#define TD_TRY_WIDENING_LOAD(V, op)                                                            \
    if (TD_KNOWN(n, TD_LANES(i32))) return (V)TD_X86_LOAD(op, "", TD_LANES(i32) * sizeof *p);  \
    if (TD_VECTOR_BYTES > 16 && TD_KNOWN(n, TD_LANES(i64)))                                    \
        return (V)TD_X86_LOAD(op, TD_HALF, TD_LANES(i64) * sizeof *p)
#else
#define TD_TRY_WIDENING_LOAD(V, op)
#endif

#define TD_DEFINE_NARROW_MOVES(S, N, x86, neon)                \
    TD_INLINE vi32 td_load_##S(const S *p, int n) {            \
        TD_TRY_WIDENING_LOAD(vi32, x86);                       \
        return td_unpack_##S(td_load_bytes(p, n * (N / 8)));   \
    }                                                          \
    TD_INLINE void td_store_##S(S *p, vi32 v, int n) { td_store_bytes(p, td_pack_##N(v), n * (N / 8)); }
TD_EACH_NARROW_INTEGER(TD_DEFINE_NARROW_MOVES)

/* A bool is loaded as its byte, and stored as 1 from any lane that is not zero, so from a mask too. */
TD_INLINE vi32 td_bits_of_b8(vi32 v) { return td_ne_vi32(v, (vi32){0}) & 1; }
TD_INLINE vi32 td_load_b8(const b8 *p, int n) { return td_load_u8(p, n); }
TD_INLINE void td_store_b8(b8 *p, vi32 v, int n) { td_store_u8(p, td_bits_of_b8(v), n); }

TD_INLINE vi32 td_bits_of_bf16(vf32 v) { return (vi32)td_round_bf16_vf32(v) >> 16; }
TD_INLINE vf32 td_bf16_from_bits(vi32 bits) { return (vf32)((vu32)bits << 16); }
TD_INLINE vf32 td_load_bf16(const bf16 *p, int n) { return td_bf16_from_bits(td_load_u16(p, n)); }
TD_INLINE void td_store_bf16(bf16 *p, vf32 v, int n) { td_store_u16(p, td_bits_of_bf16(v), n); }

TD_INLINE vf32 td_f16_from_bits(vi32 bits) { return td_unpack_f16(td_pack_16(bits)); }
TD_INLINE vf32 td_load_f16(const f16 *p, int n) {
    TD_TRY_WIDENING_LOAD(vf32, "cvtph2ps");
    return td_unpack_f16(td_load_bytes(p, n * 2));
}
TD_INLINE void td_store_f16(f16 *p, vf32 v, int n) { td_store_bytes(p, td_pack_f16(v), n * 2); }

#endif
