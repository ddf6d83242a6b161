"""Runs generated kernels.

`Code` holds a kernel's tasks, interpreted or compiled. A `Blueprint` fits them to a call's lengths, as a `Launch`, which
lays out the call and hands its tasks to the pool. `Shortcuts` remembers calls, and plans those with new shapes. An
`XlaPlan` runs a launch inside a computation that JAX has compiled.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.pythread cimport PyThread_get_thread_ident
from libc.math cimport rint
from libc.stdint cimport INT64_MIN, int64_t, intptr_t, uint64_t
from libc.stdlib cimport llabs
from libc.string cimport memcpy, memset
from posix.time cimport CLOCK_MONOTONIC, clockid_t

import os
import threading

import numpy

from tdsl.backends import memory
from tdsl.errors import ArgumentError


cdef extern from "Python.h":
    void *PyEval_SaveThread() noexcept nogil
    void PyEval_RestoreThread(void *) noexcept nogil
    int PyErr_CheckSignals() noexcept nogil
    bint Py_IsInitialized() noexcept nogil
    long long PyLong_AsLongLongAndOverflow(object, int *) except? -1

cdef extern from "pool.h" nogil:
    enum:
        TD_DONE, TD_FAULTED, TD_STOPPED, TD_VIEW_AXES, TD_MOST_THREADS, TD_MOST_CHUNKS
    ctypedef struct td_array:
        char *data
        const Py_ssize_t *shape
        const Py_ssize_t *strides
        int rank
    ctypedef union td_scalar:
        int64_t i64
        uint64_t u64
        double f64[2]
    ctypedef struct td_fault:
        int64_t site
        int64_t value
    ctypedef struct td_work:
        const td_array *arrays
        const td_scalar *scalars
        const int64_t *sizes
        int (*should_stop)(td_work *) noexcept nogil
    ctypedef struct td_call
    ctypedef struct td_routine
    ctypedef struct td_seat:
        td_work work
        td_call *call
    ctypedef struct td_call:
        td_seat *seats
        td_routine *task
        td_fault fault
        int64_t chunks
        int seat_count
    ctypedef void *td_task
    ctypedef struct td_instruction:
        pass
    ctypedef struct td_bytecode:
        const td_instruction *instructions
        const char *constants
        size_t constant_bytes
    ctypedef struct td_routine:
        td_bytecode bytecode
    ctypedef int (*td_interrupted)(void *) noexcept nogil
    void td_pool_init()
    void td_begin(td_call *, td_seat *)
    void td_watch(td_call *, td_interrupted, void *)
    bint td_is_interrupted(td_call *)
    void td_furnish(td_call *, int, const td_array *, const td_scalar *, const int64_t *, char *)
    void td_set_compiled(td_routine *, td_task)
    bint td_is_compiled(td_routine *)
    int td_run_routine(td_routine *, td_seat *, int64_t)
    int td_run(td_call *, td_routine *, int64_t, int)
    int td_run_timed(td_call *, td_routine *, int64_t, int64_t *)
    int64_t td_now(clockid_t)

cdef extern from "stack.h" nogil:
    ctypedef int (*td_body)(void *, td_call *) noexcept nogil
    bint td_stack_has_room(size_t)
    int td_run_on_large_stack(td_body, void *, td_call *)

cdef extern from "allocate.h":
    enum:
        TD_ALIGNMENT
    ctypedef struct PyArrayObject:
        pass
    bint PyArray_Check(object)
    bint PyArray_CheckExact(object)
    bint PyArray_ISBEHAVED_RO(PyArrayObject *)
    char *PyArray_BYTES(PyArrayObject *)
    Py_ssize_t PyArray_NBYTES(PyArrayObject *)
    Py_ssize_t PyArray_ITEMSIZE(PyArrayObject *)
    int PyArray_NDIM(PyArrayObject *)
    int PyArray_TYPE(PyArrayObject *)
    Py_ssize_t *PyArray_DIMS(PyArrayObject *)
    Py_ssize_t *PyArray_STRIDES(PyArrayObject *)
    int td_allocate_init() except -1
    object td_empty(object, int, const Py_ssize_t *)
    object td_empty_aligned(object, int, const Py_ssize_t *)
    char *td_take_scratch(size_t, bint) nogil
    void td_return_scratch(char *, size_t, bint) nogil
    bint td_is_untouched(PyArrayObject *)
    void td_fence(char *, size_t) nogil
    void td_unfence(char *, size_t) nogil

cdef extern from * nogil:
    void *alloca "__builtin_alloca"(size_t)
    bint add_overflows "__builtin_add_overflow"(int64_t, int64_t, int64_t *)
    bint sub_overflows "__builtin_sub_overflow"(int64_t, int64_t, int64_t *)
    bint mul_overflows "__builtin_mul_overflow"(int64_t, int64_t, int64_t *)

td_allocate_init()
td_pool_init()

include "scratch.pxi"
include "code.pxi"
include "launch.pxi"
include "tiles.pxi"
include "wavefront.pxi"
include "blueprint.pxi"
include "formulas.pxi"
include "shortcuts.pxi"
include "xla.pxi"
