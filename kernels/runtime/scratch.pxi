# Part of runtime.pyx: the memory that a call needs beside its inputs and results.

ctypedef struct Buffer:
    td_array array
    Py_ssize_t offset
    Py_ssize_t bytes
    bint is_cleared  # before each call, and each turn of a repeat

cdef Py_ssize_t MEMORY = memory.capacity()
cdef double LARGE_BYTES = memory.large_size()
# The scratch memory that is kept between calls, and besides that for each thread's tiles.
cdef Py_ssize_t RETAINED_BYTES = min(max(MEMORY // 64, 32 << 20), 128 << 20), RETAINED_BYTES_A_THREAD = 2 << 20


cdef inline char *data_of(array) noexcept:
    return PyArray_BYTES(<PyArrayObject *>array)


cdef inline Py_ssize_t padded(Py_ssize_t size) noexcept nogil:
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


cdef char *own(list owned, Py_ssize_t size) except NULL:
    """Zeroed memory that lives as long as `owned`."""
    block = PyBytes_FromStringAndSize(NULL, size + 1)
    owned.append(block)
    return <char *>memset(PyBytes_AS_STRING(block), 0, size)


cdef Py_ssize_t describe_contiguous(list owned, shape, Py_ssize_t itemsize, td_array *entry) except -1:
    """Sets all but its data, and gives its size in bytes."""
    cdef int axis, rank = len(shape)
    cdef Py_ssize_t *axes = <Py_ssize_t *>own(owned, (2 * rank + TD_VIEW_AXES) * sizeof(Py_ssize_t))
    cdef Py_ssize_t stride = 0 if 0 in shape else itemsize
    for axis in reversed(range(rank)):
        axes[axis], axes[rank + axis] = shape[axis], stride
        stride *= axes[axis]
    entry[0] = td_array(NULL, axes, axes + rank, rank)
    return stride


@cython.final
cdef class Buffers:
    """C-contiguous arrays, one after another in scratch memory."""

    cdef Buffer *buffers
    cdef Py_ssize_t count
    cdef double size  # a float, because it may be absurd

    cdef int add(self, list owned, shape, Py_ssize_t itemsize) except -1:
        cdef double size = itemsize
        cdef Buffer *buffer = &self.buffers[self.count]
        self.count += 1
        for length in shape:
            size = min(size * <double>length, 1e30)
        if size > MEMORY:
            self.size += size
            return 0  # the call is refused
        buffer.offset = <Py_ssize_t>min(self.size, MEMORY)
        buffer.bytes = describe_contiguous(owned, shape, itemsize, &buffer.array)
        self.size += padded(buffer.bytes)
        return 0

    cdef inline char *place(self, td_array *entries, char *start) noexcept nogil:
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
