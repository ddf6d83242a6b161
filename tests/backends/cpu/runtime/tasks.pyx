# Hand-written tasks, with which the runtime is tested apart from the generator.
from libc.stdint cimport int64_t, uintptr_t
from libc.string cimport memcpy
from posix.unistd cimport usleep

cdef extern from "call.h" nogil:
    ctypedef struct td_array:
        char *data
        const Py_ssize_t *shape
        const Py_ssize_t *strides
        int rank
    ctypedef union td_scalar:
        double f64[2]
    ctypedef struct td_fault:
        int64_t site
        int64_t value
    ctypedef struct td_work:
        const td_array *arrays
        const td_scalar *scalars
        const int64_t *sizes
        td_fault fault
        int (*should_stop)(td_work *) noexcept nogil
    enum:
        TD_DONE, TD_FAULTED, TD_STOPPED

cdef extern from "view.h" nogil:
    const double[:, :] read_matrix "TD_VIEW"(const td_array *) noexcept
    double[:, ::1] matrix "TD_VIEW"(const td_array *) noexcept
    int64_t[::1] integers "TD_VIEW"(const td_array *) noexcept
    int64_t[:, ::1] table "TD_VIEW"(const td_array *) noexcept

cdef extern from *:
    """
    #include <pthread.h>
    #define this_thread() ((int64_t)pthread_self())
    #define add_atomically(place, amount) __atomic_add_fetch(place, amount, __ATOMIC_SEQ_CST)
    """
    int64_t this_thread() noexcept nogil
    int64_t add_atomically(int64_t *, int64_t) noexcept nogil


cdef int scale(td_work *work, int64_t row) noexcept nogil:
    """arrays[1] = arrays[0] * scalars[0]"""
    cdef const double[:, :] x = read_matrix(&work.arrays[0])
    cdef double[:, ::1] y = matrix(&work.arrays[1])
    cdef int64_t j
    for j in range(x.shape[1]):
        y[row, j] = x[row, j] * work.scalars[0].f64[0]
    return TD_DONE


cdef int count(td_work *work, int64_t chunk) noexcept nogil:
    cdef int64_t[::1] runs = integers(&work.arrays[0])
    add_atomically(&runs[chunk], 1)
    return TD_DONE


cdef int echo_scalars(td_work *work, int64_t chunk) noexcept nogil:
    memcpy(work.arrays[0].data, work.scalars, work.sizes[0] * sizeof(td_scalar))
    return TD_DONE


cdef int check(td_work *work, int64_t chunk) noexcept nogil:
    """Sleeps for abs(arrays[0][chunk]) microseconds, and faults if that is negative."""
    cdef int64_t[::1] delays = integers(&work.arrays[0])
    if delays[chunk]:
        usleep(max(delays[chunk], -delays[chunk]))
    if delays[chunk] < 0:
        work.fault.site = chunk
        work.fault.value = delays[chunk]
        return TD_FAULTED
    return TD_DONE


cdef int endless(td_work *work, int64_t chunk) noexcept nogil:
    """Chunks below sizes[0] end after a moment. The others count themselves in arrays[0], and go on until stopped."""
    cdef int64_t[::1] started = integers(&work.arrays[0])
    if chunk < work.sizes[0]:
        while not add_atomically(&started[0], 0):
            usleep(100)
        return TD_DONE
    add_atomically(&started[0], 1)
    while not work.should_stop(work):
        usleep(100)
    return TD_STOPPED


cdef int meet(td_work *work, int64_t chunk) noexcept nogil:
    """Waits up to 20 s until sizes[0] chunks have begun, counting in arrays[0]. They must run at the same time."""
    cdef int64_t[::1] arrived = integers(&work.arrays[0])
    cdef int64_t[:, ::1] seen = table(&work.arrays[1])
    cdef double third = 1.0 / work.sizes[1]
    cdef int waited = 0
    add_atomically(&arrived[0], 1)
    while add_atomically(&arrived[0], 0) < work.sizes[0] and waited < 20000:
        usleep(1000)
        waited += 1
    seen[chunk, 0] = this_thread()
    seen[chunk, 1] = <int64_t>work.arrays[2].data
    seen[chunk, 2] = <int64_t>work.arrays[3].data
    memcpy(&seen[chunk, 3], &third, 8)
    return TD_DONE


cdef int fill_temporary(td_work *work, int64_t row) noexcept nogil:
    """Row `row` of the temporary arrays[1] counts on from the row above, by way of the tile arrays[2]."""
    cdef int64_t[:, ::1] temporary = table(&work.arrays[1])
    cdef int64_t[::1] tile = integers(&work.arrays[2])
    cdef int64_t j
    for j in range(tile.shape[0]):
        tile[j] = row * tile.shape[0] + j
    for j in range(temporary.shape[1]):
        temporary[row, j] = tile[j]
    return TD_DONE


cdef int flip_temporary(td_work *work, int64_t row) noexcept nogil:
    cdef int64_t[:, ::1] result = table(&work.arrays[0])
    cdef int64_t[:, ::1] temporary = table(&work.arrays[1])
    cdef int64_t j
    for j in range(result.shape[1]):
        result[row, j] = temporary[result.shape[0] - 1 - row, j]
    return TD_DONE


cdef int fill_stack(td_work *work, int64_t chunk) noexcept nogil:
    """Adds 65,536 ones to arrays[0][chunk], by way of 512 KiB of stack."""
    cdef int64_t[::1] totals = integers(&work.arrays[0])
    cdef int64_t[65536] frame
    cdef int64_t j
    for j in reversed(range(65536)):
        frame[j] = 0
        add_atomically(&totals[chunk], add_atomically(&frame[j], 1))
    return TD_DONE


FILL_STACK = <uintptr_t>fill_stack
SCALE, COUNT, ECHO_SCALARS, CHECK, ENDLESS, MEET, FILL_TEMPORARY, FLIP_TEMPORARY = (
    <uintptr_t>scale,
    <uintptr_t>count,
    <uintptr_t>echo_scalars,
    <uintptr_t>check,
    <uintptr_t>endless,
    <uintptr_t>meet,
    <uintptr_t>fill_temporary,
    <uintptr_t>flip_temporary,
)
