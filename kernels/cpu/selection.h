/* Selects the values at some places of an order, from values that generated code offers a chunk at a time.

   Each value becomes an entry: a key, then its serial number, then its sign bit. Keys order the values, with NaNs
   first and both zeros alike. So entries are distinct, and any unstable algorithm gives the stable order.

   A pass keeps the entries that lie in a window. When there is no room for more:
   - if the wanted places are among the first few, the worst entries are dropped, and the window shrinks to match;
   - otherwise the pass only counts entries in buckets, and the next has the bucket with the wanted place as its window.
   Either takes linear time. tdsl/codegen/selections.py generates the calls. */
#ifndef TD_SELECTION_H
#define TD_SELECTION_H

#include "simd_float.h"
#include "simd_integer.h"
#include "simd_memory.h"

/* These repeat tdsl/codegen/selections.py. */
enum { TD_CHUNK = 2048, TD_SELECTION_WORDS = 2304, TD_LEAST_ROOM = 64, TD_SLACK = 32 };
enum { TD_DESCENDING = 1, TD_OF_FLOATS = 2, TD_OF_UNSIGNED = 4, TD_FILTERED = 8 };
enum { TD_SELECTED, TD_OFFER_AGAIN, TD_STILL_SORTING };

enum {
    TD_BUCKET_BITS = 11,
    TD_MOST_RUNS = 66,           /* that wait: the shorter half goes first, so there is one for each halving */
    TD_MOST_GROUPS = 256,        /* whose best keys bound those that a chunk can contribute */
    TD_SORTED_AT_ONCE = 1 << 24, /* entries visited between polls for an interrupt */
};

typedef unsigned __int128 td_u128 __attribute__((aligned(8)));
typedef vu64 td_entries __attribute__((aligned(8))); /* a vector of them, wherever it starts */

typedef struct {
    i64 start, stop;
    int is_lopsided; /* it came from a poor pivot */
} td_run;

/* It takes TD_SELECTION_WORDS of a thread's buffer, and `capacity` + TD_SLACK entries follow those. */
typedef struct {
    i64 kind, capacity;
    i64 skipped;     /* the entries before the window */
    i64 first, stop; /* the wanted places, counted from the window's start */
    i64 held, seen;
    td_u128 low, high;       /* the window, with both ends */
    td_u128 least, greatest; /* of the entries that were counted */
    int shift;               /* from an entry's offset in the window to its bucket; negative unless counting */
    int is_crowded;          /* the last chunk overflowed, so the window's end is a poor guide to the next */
    int runs;                /* negative until the pass is over */
    td_run waiting[TD_MOST_RUNS];
    i64 counts[1 << TD_BUCKET_BITS];
} td_selection;
_Static_assert(sizeof(td_selection) <= 8 * TD_SELECTION_WORDS, "the entries would overlap the state");

TD_INLINE void td_begin_pass(td_selection *s) {
    s->held = s->seen = 0;
    s->shift = s->runs = -1;
    s->is_crowded = 1;
}

/* If more than one place is wanted, `capacity` must be twice `stop`, or hold all the values. */
TD_INLINE void td_begin_selection(void *state, i64 kind, i64 capacity, i64 first, i64 stop) {
    td_selection *s = state;
    s->kind = kind, s->capacity = capacity, s->first = first, s->stop = stop;
    s->skipped = 0, s->low = 0, s->high = -1;
    td_begin_pass(s);
}

/* A bit for each lane of 4 bytes. */
TD_BULKY u32 td_bits_of_vi32(vi32 mask) {
#if defined(TD_AVX512)
    return TD_ASM(u16, "=k", "vpmovd2m %1, %0", "v"(mask));
#elif defined(TD_X86)
    return TD_ASM(u32, "=r", TD_X86_NAME("movmskps") " %1, %0", "x"(mask));
#else
    u32 bits = 0;
    if (td_any_vi32(mask))
        for (int l = 0; l < TD_LANES(i32); l++) bits |= (u32)(mask[l] & 1) << l;
    return bits;
#endif
}

/* For selection networks: `a < b ? a : b` and `a > b ? a : b`, which take one instruction on x86. */
#ifdef TD_X86
#define TD_DEFINE_ORDERING(T, N, name, op, comparison) \
    TD_INLINE v##T td_##name##_v##T(v##T a, v##T b) { return TD_X86_2(v##T, op TD_X86_FLOATS_##N, a, b); }
#else
#define TD_DEFINE_ORDERING(T, N, name, op, comparison) \
    TD_INLINE v##T td_##name##_v##T(v##T a, v##T b) { return td_select_v##T(td_##comparison##_v##T(a, b), a, b); }
#endif
#ifdef TD_AVX512
#define TD_ANY_ZERO_OR_INFINITE(T, N) (TD_ASM(u16, "=k", "vfpclass" TD_X86_FLOATS_##N " $0x1e, %1, %0", "v"(x)) != 0)
#else
#define TD_ANY_ZERO_OR_INFINITE(T, N) td_any_vi##N(td_eq_v##T(x + x, x))
#endif
#define TD_DEFINE_ORDERINGS(T, N)                                       \
    TD_DEFINE_ORDERING(T, N, lesser, "min", lt)                         \
    TD_DEFINE_ORDERING(T, N, greater, "max", gt)                        \
    TD_INLINE int td_any_zero_or_infinite_v##T(v##T x) {                \
        return TD_RARELY(TD_ANY_ZERO_OR_INFINITE(T, N));                \
    }                                                                   \
    TD_INLINE vi##N td_is_nan_or_minus_zero_v##T(v##T x) {              \
        return td_isnan_v##T(x) | (vi##N)((vi##N)x == INT##N##_MIN);    \
    }
TD_EACH_FLOAT(TD_DEFINE_ORDERINGS)

#define TD_BITS 32
#include "selection_by_width.h"
#undef TD_BITS
#define TD_BITS 64
#include "selection_by_width.h"
#undef TD_BITS

#define TD_DEFINE_SELECTED(T, N)                                                     \
    TD_INLINE T td_selected_##T(void *state, i64 place) {                            \
        union { i##N bits; T value; } found = {td_selected_bits_##N(state, place)};  \
        return found.value;                                                          \
    }
TD_EACH_TYPE(TD_DEFINE_SELECTED)

#endif
