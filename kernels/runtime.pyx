"""Runs generated kernels: `Launch` lays out a call and hands its tasks to the pool; `Shortcuts` remembers calls."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.pythread cimport PyThread_get_thread_ident
from libc.stdint cimport int64_t, intptr_t, uint64_t
from libc.string cimport memcpy

import math
import os
import threading

import numpy

from tdsl.backends import memory
from tdsl.errors import ArgumentError


cdef extern from "Python.h":
    void *PyEval_SaveThread() noexcept nogil
    void PyEval_RestoreThread(void *) noexcept nogil
    int PyErr_CheckSignals() noexcept nogil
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
    ctypedef struct td_seat:
        pass
    ctypedef struct td_call:
        td_fault fault
    ctypedef void *td_task
    ctypedef int (*td_interrupted)(void *) noexcept nogil
    void td_pool_init()
    void td_begin(td_call *, td_seat *)
    void td_watch(td_call *, td_interrupted, void *)
    void td_furnish(td_call *, int, const td_array *, const td_scalar *, const int64_t *)
    int td_run(td_call *, td_task, int64_t, int)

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
    int PyArray_NDIM(PyArrayObject *)
    int PyArray_TYPE(PyArrayObject *)
    Py_ssize_t *PyArray_DIMS(PyArrayObject *)
    Py_ssize_t *PyArray_STRIDES(PyArrayObject *)
    int td_allocate_init() except -1
    object td_empty(object, int, const Py_ssize_t *)
    object td_empty_aligned(object, int, const Py_ssize_t *)
    object td_swap_spare(object)
    bint td_is_untouched(PyArrayObject *)
    void td_fence(char *, size_t)
    void td_unfence(char *, size_t)

td_allocate_init()
td_pool_init()

include "launch.pxi"
include "shortcuts.pxi"
