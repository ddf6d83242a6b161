/* The fastest that this machine moves bytes and multiplies and adds, with no other work in the way. */
#include <omp.h>

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

/* Enough independent chains to fill the multiply-add pipes, and few enough to stay in registers. */
#if defined(__AVX512F__) || defined(__aarch64__)
#define CHAINS 24
#else
#define CHAINS 12
#endif

#define BLOCK_BYTES 256
#define BLOCK (BLOCK_BYTES / VECTOR_BYTES)

typedef float floats __attribute__((vector_size(VECTOR_BYTES)));
typedef unsigned words __attribute__((vector_size(VECTOR_BYTES)));

static _Thread_local volatile floats float_sink;
static _Thread_local volatile words word_sink;

/* Reads one aligned buffer and writes another, evenly interleaved, `passes` times. */
void stream(const words *source, long source_bytes, words *target, long target_bytes, long passes) {
#pragma omp parallel
    {
        long reads = source_bytes / BLOCK_BYTES / omp_get_num_threads();
        long writes = target_bytes / BLOCK_BYTES / omp_get_num_threads();
        long steps = reads > writes ? reads : writes;
        words seen[4] = {{0}};
        for (long pass = 0; pass < passes; pass++) {
            const words *from = source + omp_get_thread_num() * reads * BLOCK;
            words *to = target + omp_get_thread_num() * writes * BLOCK;
            for (long step = 0, reads_due = 0, writes_due = 0; step < steps; step++) {
                if ((reads_due += reads) >= steps) {
                    reads_due -= steps;
                    for (int v = 0; v < BLOCK; v++) seen[v % 4] += *from++;
                }
                if ((writes_due += writes) >= steps) {
                    writes_due -= steps;
                    for (int v = 0; v < BLOCK; v++) *to++ = seen[v % 4];
                }
            }
        }
        word_sink = seen[0] + seen[1] + seen[2] + seen[3];
    }
}

/* Runs float32 multiply-adds in registers, and returns how many operations that was. */
long multiply_add(long steps, float factor) {
    long operations = 0;
#pragma omp parallel reduction(+ : operations)
    {
        floats chains[CHAINS];
        for (int c = 0; c < CHAINS; c++) chains[c] = (floats){0} + factor * c;
        for (long step = 0; step < steps; step++) {
#pragma GCC unroll 24
            for (int c = 0; c < CHAINS; c++) chains[c] = chains[c] * factor + factor;
        }
        for (int c = 0; c < CHAINS; c++) float_sink = chains[c];
        operations += steps * CHAINS * 2 * (VECTOR_BYTES / sizeof(float));
    }
    return operations;
}
