/* What the runtime hands a generated kernel. A kernel is a list of tasks, run one after another;
   a task is cut into chunks, which may run in any order on any thread. */
#ifndef TD_CALL_H
#define TD_CALL_H

#include <stddef.h>
#include <stdint.h>

/* Whatever the rank, TD_VIEW_AXES entries of `shape` and `strides` can be read. */
enum { TD_VIEW_AXES = 8 };

typedef struct {
    char *data;
    const ptrdiff_t *shape;
    const ptrdiff_t *strides; /* in bytes */
    int rank;
} td_array;

/* A bool is an i64 of 0 or 1. A float64 is `f64[0]`; a complex128 uses both. */
typedef union {
    int64_t i64;
    uint64_t u64;
    double f64[2];
} td_scalar;

/* A run-time check that failed: its number in the kernel, and the offending value. */
typedef struct {
    int64_t site;
    int64_t value;
} td_fault;

typedef struct td_work {
    /* Array inputs, results, shared temporaries, then this thread's own tiles. */
    const td_array *arrays;
    const td_scalar *scalars;
    const int64_t *sizes;
    td_fault fault;
    /* Long loops call this now and then, and return TD_STOPPED if it gives non-zero. */
    int (*should_stop)(struct td_work *work);
} td_work;

enum { TD_DONE, TD_FAULTED, TD_STOPPED };

/* Runs one chunk, without the GIL. Each thread has a td_work of its own. */
typedef int (*td_task)(td_work *work, int64_t chunk);

#endif
