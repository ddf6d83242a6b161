/* How a GPU's threads work together. It follows cuda_math.h.

   A team is one row of a block: a lone thread, a warp, or several warps. A team of several warps is
   its block's only row. Every thread of a team makes each td_sync, td_any, td_from_* and td_team_* call. */
#define TD_WARP 0xFFFFFFFFu

/* A kernel's one parameter: addresses, strides, scalars and lengths. */
template <int N> struct td_call { i64 word[N]; };

/* The first run-time check that failed. `kernel` counts from 1, and is 0 if none has. */
struct td_fault { u64 kernel; i64 site, value; };

TD_INLINE void td_fail(td_fault *fault, u64 kernel, i64 site, i64 value) {
    if (atomicCAS(&fault->kernel, 0ull, kernel) == 0) fault->site = site, fault->value = value;
}

/* A kernel's own failure does not count, since only some of its threads would see it. */
TD_INLINE bool td_failed_before(const td_fault *fault, u64 kernel) { return fault->kernel - 1 < kernel - 1; }

TD_INLINE i64 td_thread() { return threadIdx.x; }
TD_INLINE i64 td_threads() { return blockDim.x; }
TD_INLINE i64 td_team() { return (i64)blockIdx.x * blockDim.y + threadIdx.y; }
TD_INLINE i64 td_teams() { return (i64)gridDim.x * blockDim.y; }

/* How many values a range has, capped so that stepping past the last cannot overflow. */
TD_INLINE i64 td_count(i64 start, i64 stop) { return start < stop ? td_min((u64)stop - (u64)start, 1ull << 62) : 0; }

TD_INLINE void td_sync() {
    if (blockDim.x > 32) __syncthreads();
    else __syncwarp();
}

TD_INLINE bool td_any(bool flag) { return blockDim.x > 32 ? __syncthreads_or(flag) : __any_sync(TD_WARP, flag); }

#ifdef __CUDACC__
extern __shared__ __align__(16) char td_shared[];
#endif

/* The team's own `bytes`: in shared memory, or in `spill` where they do not fit there. */
TD_INLINE char *td_team_memory(i64 spill, i64 bytes) {
    return spill ? (char *)spill + td_team() * bytes : td_shared + threadIdx.y * bytes;
}

/* ---- Reductions. Each thread gets the same bits, from an order that only the team's size decides. ---- */

template <class T> TD_INLINE T td_from_lane(T value, int lane) {
    struct Words { u32 at[sizeof(T) / 4]; } words = td_bits<Words>(value);
    for (u32 &word : words.at) word = __shfl_sync(TD_WARP, word, lane);
    return td_bits<T>(words);
}

TD_INLINE bool td_from_lane(bool value, int lane) { return td_from_lane((u32)value, lane); }

/* Lane l of each warp gets the value of warp l, or `spare` if the team has no such warp. */
template <class T, class Spare> TD_INLINE T td_from_warp(T value, Spare spare) {
    __shared__ T of_warp[32];
    if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
    __syncthreads();
    value = threadIdx.x % 32 < blockDim.x / 32 ? of_warp[threadIdx.x % 32] : (T)spare;
    __syncthreads();
    return value;
}

template <class T, class Combine> TD_INLINE T td_team_fold(T value, Combine combine) {
    for (int apart = 16; apart; apart /= 2) value = combine(value, td_from_lane(value, (threadIdx.x ^ apart) % 32));
    if (blockDim.x == 32) return td_from_lane(value, 0);
    __shared__ T of_warp[32];
    if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
    __syncthreads();
    value = of_warp[0];
    for (u32 warp = 1; warp < blockDim.x / 32; warp++) value = combine(value, of_warp[warp]);
    __syncthreads();
    return value;
}

/* ---- Scatters ---- */

template <int BYTES> struct td_word { typedef u32 type; };
template <> struct td_word<8> { typedef u64 type; };

template <class T, class Combine> TD_INLINE void td_atomic(T *place, T value, Combine combine) {
    typedef typename td_word<sizeof(T)>::type Word;
    for (Word seen = *(volatile Word *)place;;) {
        Word old = seen, wanted = td_bits<Word>(combine(td_bits<T>(old), value));
        if (wanted == old || (seen = atomicCAS((Word *)place, old, wanted)) == old) return;
    }
}

#define TD_DEFINE_COMBINING(op)                                                \
    template <class T> TD_INLINE T td_team_##op(T value) {                     \
        return td_team_fold(value, [](T a, T b) { return td_##op(a, b); });    \
    }                                                                          \
    template <class T> TD_INLINE void td_atomic_##op(T *place, T value) {      \
        td_atomic(place, value, [](T a, T b) { return td_##op(a, b); });       \
    }
TD_DEFINE_COMBINING(add)
TD_DEFINE_COMBINING(mul)
TD_DEFINE_COMBINING(min)
TD_DEFINE_COMBINING(max)

TD_INLINE void td_atomic_add(i32 *place, i32 value) { atomicAdd((u32 *)place, (u32)value); }
TD_INLINE void td_atomic_add(u32 *place, u32 value) { atomicAdd(place, value); }
TD_INLINE void td_atomic_add(i64 *place, i64 value) { atomicAdd((u64 *)place, (u64)value); }
TD_INLINE void td_atomic_add(u64 *place, u64 value) { atomicAdd(place, value); }
TD_INLINE void td_atomic_add(f64 *place, f64 value) { atomicAdd(place, value); }
/* The hardware's addition flushes subnormals, which can show only beside a value as small as this. */
TD_INLINE void td_atomic_add(f32 *place, f32 value) {
    if (td_abs(value) < 0x1p-100f) td_atomic_add<f32>(place, value);
    else atomicAdd(place, value);
}
/* Threads that meet here all write the same byte. */
TD_INLINE void td_atomic_bitor(b8 *place, bool value) { if (value) *place = 1; }
TD_INLINE void td_atomic_bitand(b8 *place, bool value) { if (!value) *place = 0; }

/* ---- Four neighbours in one access, where their address allows it ---- */

template <class T> struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) td_four { T at[4]; };

template <class T> TD_INLINE void td_load_four(const T *place, T &a, T &b, T &c, T &d) {
    if ((u64)place % alignof(td_four<T>) == 0) {
        td_four<T> four = *(const td_four<T> *)place;
        a = four.at[0], b = four.at[1], c = four.at[2], d = four.at[3];
    } else {
        a = place[0], b = place[1], c = place[2], d = place[3];
    }
}

template <class T> TD_INLINE void td_store_four(T *place, T a, T b, T c, T d) {
    if ((u64)place % alignof(td_four<T>) == 0) *(td_four<T> *)place = {{a, b, c, d}};
    else place[0] = a, place[1] = b, place[2] = c, place[3] = d;
}
