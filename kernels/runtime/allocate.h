/* The runtime's memory: NumPy arrays whose data starts on a cache line, so that no vector straddles two. */
#ifndef TD_ALLOCATE_H
#define TD_ALLOCATE_H

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>
#include <stdatomic.h>
#include <stdint.h>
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

/* NumPy's own, which asks for huge pages. posix_memalign does not, and reuses freed memory badly. */
static PyDataMemAllocator *td_plain;
static PyObject *td_aligned_handler;

static void *td_malloc(void *context, size_t bytes) {
    void *block = bytes > SIZE_MAX - TD_SLACK ? NULL : td_plain->malloc(td_plain->ctx, bytes + TD_SLACK);
    if (!block) return NULL;
    td_header *data = (td_header *)(((uintptr_t)block + TD_SLACK) / TD_ALIGNMENT * TD_ALIGNMENT);
    data[-1] = (td_header){block, bytes};
    return data;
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

/* The last call's scratch memory: its pages are mapped, and each thread's tiles are in that thread's cache.
   Stores `array` and gives the one before, or None, in one step, since there may be no GIL. */
static inline PyObject *td_swap_spare(PyObject *array) {
    static _Atomic(PyObject *) spare;
    PyObject *before = atomic_exchange(&spare, array == Py_None ? NULL : Py_NewRef(array));
    return before ? before : Py_NewRef(Py_None);
}

/* Whether filling the array will take more memory: it is no view or mapped file, and has not been written yet. */
static int td_is_untouched(PyArrayObject *array) {
    uintptr_t page = sysconf(_SC_PAGESIZE), middle = (uintptr_t)PyArray_BYTES(array) + PyArray_NBYTES(array) / 2;
    unsigned char resident = 0;
    mincore((void *)(middle / page * page), 1, (void *)&resident);
    return PyArray_CHKFLAGS(array, NPY_ARRAY_OWNDATA) && !(resident & 1);
}

#endif
