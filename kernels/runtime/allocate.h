/* The runtime's memory: scratch blocks and NumPy arrays. Both start on a cache line, so that no vector straddles two. */
#ifndef TD_ALLOCATE_H
#define TD_ALLOCATE_H

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Buffers share one block. Under AddressSanitizer the gaps between them are fenced off. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer) && !defined(__SANITIZE_ADDRESS__)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define td_fence ASAN_POISON_MEMORY_REGION
#define td_unfence ASAN_UNPOISON_MEMORY_REGION
#else
#define td_fence(start, bytes) ((void)0)
#define td_unfence(start, bytes) ((void)0)
#endif

enum { TD_ALIGNMENT = 128 };

/* Stands just before the aligned data. */
typedef struct {
    void *block;
    size_t bytes;
} td_header;

enum { TD_SLACK = TD_ALIGNMENT + sizeof(td_header) };

static inline void *td_aligned_in(void *block, size_t bytes) {
    if (!block) return NULL;
    td_header *data = (td_header *)(((uintptr_t)block + TD_SLACK) / TD_ALIGNMENT * TD_ALIGNMENT);
    data[-1] = (td_header){block, bytes};
    return data;
}

/* NumPy's own, which asks for huge pages. posix_memalign does not, and reuses freed memory badly. */
static PyDataMemAllocator *td_plain;
static PyObject *td_aligned_handler;

static void *td_malloc(void *context, size_t bytes) {
    return bytes > SIZE_MAX - TD_SLACK ? NULL : td_aligned_in(td_plain->malloc(td_plain->ctx, bytes + TD_SLACK), bytes);
}

static void td_free(void *context, void *data, size_t bytes) {
    if (!data) return;
    td_header header = ((td_header *)data)[-1];
    td_plain->free(td_plain->ctx, header.block, header.bytes + TD_SLACK);
}

static void *td_calloc(void *context, size_t count, size_t size) {
    void *data = td_malloc(context, count * size);
    return data ? memset(data, 0, count * size) : NULL;
}

static void *td_realloc(void *context, void *old, size_t bytes) {
    void *data = td_malloc(context, bytes);
    if (!data || !old) return data;
    size_t old_bytes = ((td_header *)old)[-1].bytes;
    memcpy(data, old, old_bytes < bytes ? old_bytes : bytes);
    td_free(context, old, old_bytes);
    return data;
}

static int td_allocate_init(void) {
    static PyDataMem_Handler aligned = {"tdsl_aligned", 1, {NULL, td_malloc, td_calloc, td_realloc, td_free}};
    if (PyArray_ImportNumPyAPI() < 0) return -1;
    PyDataMem_Handler *plain = PyCapsule_GetPointer(PyDataMem_DefaultHandler, "mem_handler");
    if (!plain) return -1;
    td_plain = &plain->allocator;
    td_aligned_handler = PyCapsule_New(&aligned, "mem_handler", NULL);
    return td_aligned_handler ? 0 : -1;
}

static inline PyObject *td_empty(PyObject *dtype, int rank, const Py_ssize_t *shape) {
    return PyArray_NewFromDescr(&PyArray_Type, (PyArray_Descr *)Py_NewRef(dtype), rank, shape, NULL, NULL, 0, NULL);
}

static PyObject *td_empty_aligned(PyObject *dtype, int rank, const Py_ssize_t *shape) {
    PyObject *before = PyDataMem_SetHandler(td_aligned_handler);
    if (!before) return NULL;
    PyObject *array = td_empty(dtype, rank, shape);
    PyObject *ours = PyDataMem_SetHandler(before);
    Py_DECREF(before);
    if (!ours) Py_CLEAR(array);
    Py_XDECREF(ours);
    return array;
}

/* Scratch memory needs no Python. But a caller that has the GIL says so, and then tracemalloc is told. */

enum { TD_TRACEMALLOC_DOMAIN = 0x7d51, TD_HUGE_PAGES_FROM = 4 << 20 };

/* The last call's: its pages are mapped, and each thread's tiles are in that thread's cache. */
static _Atomic(char *) td_spare;

static inline size_t td_scratch_bytes(char *scratch) { return ((td_header *)scratch)[-1].bytes; }

static inline void td_free_scratch(char *scratch, int has_gil) {
    if (!scratch) return;
    if (has_gil) PyTraceMalloc_Untrack(TD_TRACEMALLOC_DOMAIN, (uintptr_t)scratch);
    free(((td_header *)scratch)[-1].block);
}

/* Gives NULL if the system refuses. */
static char *td_take_scratch(size_t bytes, int has_gil) {
    char *scratch = atomic_exchange(&td_spare, NULL);
    if (scratch && td_scratch_bytes(scratch) >= bytes) return scratch;
    td_free_scratch(scratch, has_gil);
    if (!(scratch = td_aligned_in(malloc(bytes + TD_SLACK), bytes))) return NULL;
    if (has_gil) PyTraceMalloc_Track(TD_TRACEMALLOC_DOMAIN, (uintptr_t)scratch, bytes);
#ifdef MADV_HUGEPAGE
    if (bytes >= TD_HUGE_PAGES_FROM) {
        size_t page = sysconf(_SC_PAGESIZE), skipped = page - (uintptr_t)scratch % page;
        madvise(scratch + skipped, bytes - skipped, MADV_HUGEPAGE);
    }
#endif
    return scratch;
}

/* Keeps it for the next call, unless it has more than `most` bytes. */
static inline void td_return_scratch(char *scratch, size_t most, int has_gil) {
    td_unfence(scratch, td_scratch_bytes(scratch));
    td_free_scratch(td_scratch_bytes(scratch) <= most ? atomic_exchange(&td_spare, scratch) : scratch, has_gil);
}

/* Whether filling the array will take more memory: it is no view or mapped file, and has not been written yet. */
static int td_is_untouched(PyArrayObject *array) {
    uintptr_t page = sysconf(_SC_PAGESIZE), middle = (uintptr_t)PyArray_BYTES(array) + PyArray_NBYTES(array) / 2;
    unsigned char resident = 0;
    mincore((void *)(middle / page * page), 1, (void *)&resident);
    return PyArray_CHKFLAGS(array, NPY_ARRAY_OWNDATA) && !(resident & 1);
}

#endif
