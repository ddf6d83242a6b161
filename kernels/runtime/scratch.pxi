# Part of runtime.pyx: the memory that a call needs beside its inputs and results.

cdef enum:
    RETAINED_BYTES = 32 << 20  # the scratch memory kept between calls, beside each thread's tiles
    RETAINED_BYTES_A_THREAD = 2 << 20

ctypedef struct Buffer:
    td_array array
    Py_ssize_t offset
    Py_ssize_t bytes
    bint is_cleared  # before each call, and each turn of a repeat

cdef object BYTE = numpy.dtype(numpy.uint8)
cdef Py_ssize_t MEMORY = memory.capacity()
cdef double LARGE_BYTES = memory.large_size()


cdef inline char *data_of(array) noexcept:
    return PyArray_BYTES(<PyArrayObject *>array)


cdef inline Py_ssize_t padded(Py_ssize_t size) noexcept:
    """Always leaves a gap, so that buffers of a power-of-two size do not all fall into the same cache sets."""
    return (size // TD_ALIGNMENT + 1) * TD_ALIGNMENT


cdef no_memory(size, str purpose):
    return ArgumentError(
        f"this call needs {size / 1e9:,.2f} GB for {purpose}, "
        f"but {memory.shortage(size) or 'the system refuses that much memory'}",
        hint="call it on smaller pieces of the inputs",
    )


cdef int check_memory(double scratch, tuple results) except -1:
    """The system grants memory that it lacks, and kills the process when the pages are written."""
    cdef double size = scratch
    for result in results:
        size += PyArray_NBYTES(<PyArrayObject *>result)
    if size < LARGE_BYTES:
        return 0
    size = scratch + sum([result.nbytes for result in results if td_is_untouched(<PyArrayObject *>result)])
    if scratch > MEMORY or memory.shortage(size):
        raise no_memory(size, "intermediate values and results")
    return 0


cdef take_scratch(Py_ssize_t size):
    scratch = td_swap_spare(None)
    if scratch is not None and PyArray_DIMS(<PyArrayObject *>scratch)[0] >= size:
        return scratch
    scratch = None
    try:
        return td_empty_aligned(BYTE, 1, &size)
    except MemoryError:
        raise no_memory(size, "intermediate values") from None


cdef void keep_scratch(scratch, int seats) noexcept:
    cdef Py_ssize_t size = PyArray_DIMS(<PyArrayObject *>scratch)[0]
    td_unfence(data_of(scratch), size)
    if size <= RETAINED_BYTES + <Py_ssize_t>seats * RETAINED_BYTES_A_THREAD:
        td_swap_spare(scratch)


cdef char *own(list owned, Py_ssize_t size) except NULL:
    """Zeroed memory that lives as long as `owned`."""
    block = PyBytes_FromStringAndSize(NULL, size + 1)
    owned.append(block)
    return <char *>memset(PyBytes_AS_STRING(block), 0, size)


@cython.final
cdef class Buffers:
    """C-contiguous arrays, one after another in scratch memory."""

    cdef Buffer *buffers
    cdef Py_ssize_t count
    cdef double size  # a float, because it may be absurd

    cdef int add(self, list owned, shape, Py_ssize_t itemsize) except -1:
        cdef double size = itemsize
        cdef int axis, rank = len(shape)
        self.count += 1
        for length in shape:
            size = min(size * <double>length, 1e30)
        if size > MEMORY:
            self.size += size
            return 0  # the call is refused
        cdef Py_ssize_t *axes = <Py_ssize_t *>own(owned, (2 * rank + TD_VIEW_AXES) * sizeof(Py_ssize_t))
        cdef Py_ssize_t stride = itemsize if size else 0
        for axis in reversed(range(rank)):
            axes[axis], axes[rank + axis] = shape[axis], stride
            stride *= axes[axis]
        self.buffers[self.count - 1] = Buffer(
            td_array(NULL, axes, axes + rank, rank), <Py_ssize_t>min(self.size, MEMORY), stride, False
        )
        self.size += padded(stride)
        return 0

    cdef inline char *place(self, td_array *entries, char *start) noexcept:
        """Gives the next free place."""
        cdef Py_ssize_t i
        td_fence(start, <Py_ssize_t>self.size)
        for i in range(self.count):
            entries[i] = self.buffers[i].array
            entries[i].data = start + self.buffers[i].offset
            td_unfence(entries[i].data, self.buffers[i].bytes)
        clear(self.buffers, self.count, entries)
        return start + <Py_ssize_t>self.size


cdef inline void clear(const Buffer *buffers, Py_ssize_t count, const td_array *entries) noexcept nogil:
    """Makes one thread forget which panels it holds."""
    cdef Py_ssize_t i
    for i in range(count):
        if buffers[i].is_cleared:
            memset(entries[i].data, 0, buffers[i].bytes)


cdef Buffers buffers_for(list owned, list layouts):
    """Each layout is a shape and the size of an element."""
    cdef Buffers made = Buffers.__new__(Buffers)
    made.buffers = <Buffer *>own(owned, len(layouts) * sizeof(Buffer))
    for shape, itemsize in layouts:
        made.add(owned, shape, itemsize)
    return made
