# Part of runtime.pyx: one call of a kernel.

cdef enum:
    RETAINED_BYTES = 32 << 20  # the scratch memory kept between calls, beside each thread's tiles
    RETAINED_BYTES_A_THREAD = 2 << 20

cdef enum Kind:
    ARRAY, BOOL, SIGNED, UNSIGNED, FLOAT, COMPLEX

ctypedef struct Input:
    Kind kind
    int bits

ctypedef struct Task:
    td_task function
    int64_t chunks
    bint threaded

ctypedef struct Job:
    const Task *tasks
    Py_ssize_t task_count
    int seats

ctypedef struct Buffer:
    td_array array
    Py_ssize_t offset
    Py_ssize_t bytes

cdef object BYTE = numpy.dtype(numpy.uint8)
cdef Py_ssize_t MEMORY = memory.capacity()
cdef double LARGE_BYTES = memory.large_size()
cdef dict KINDS = {"b": BOOL, "i": SIGNED, "u": UNSIGNED, "f": FLOAT, "bf": FLOAT, "c": COMPLEX}

cdef unsigned long main_thread = threading.main_thread().ident


def _adopt_main_thread():
    global main_thread
    main_thread = PyThread_get_thread_ident()


os.register_at_fork(after_in_child=_adopt_main_thread)


cdef int run_signal_handlers(void *thread_state) noexcept nogil:
    """Gives non-zero if one raised, and leaves its exception set."""
    PyEval_RestoreThread(thread_state)
    cdef int raised = PyErr_CheckSignals()
    PyEval_SaveThread()
    return raised


cdef int run_job(void *argument, td_call *call) noexcept nogil:
    cdef const Job *job = <const Job *>argument
    cdef int status = TD_DONE
    cdef Py_ssize_t i = 0
    while status == TD_DONE and i < job.task_count:
        status = td_run(call, job.tasks[i].function, job.tasks[i].chunks, job.seats if job.tasks[i].threaded else 1)
        i += 1
    return status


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


cdef bint store_scalar(Input wanted, value, td_scalar *slot) except -1:
    """Gives whether the value fits the type."""
    cdef int64_t highest
    try:
        if wanted.kind == FLOAT:
            slot.f64[0] = value
        elif wanted.kind == COMPLEX:
            value = complex(value)
            slot.f64[0], slot.f64[1] = value.real, value.imag
        elif wanted.kind == BOOL:
            slot.i64 = <bint>value
        elif wanted.kind == UNSIGNED:
            slot.u64 = int(value)
            return wanted.bits == 64 or slot.u64 >> wanted.bits == 0
        else:
            slot.i64 = int(value)
            highest = (<uint64_t>1 << (wanted.bits - 1)) - 1
            return -highest - 1 <= slot.i64 <= highest
    except OverflowError:
        return False
    return True


cdef Py_ssize_t *describe(array, td_array *entry, Py_ssize_t *axes) noexcept:
    """Copies the axes, which another thread may free by assigning to `array.shape`. Gives the next free place."""
    cdef PyArrayObject *source = <PyArrayObject *>array
    cdef int axis, rank = PyArray_NDIM(source)
    for axis in range(rank):
        axes[axis] = PyArray_DIMS(source)[axis]
        axes[rank + axis] = PyArray_STRIDES(source)[axis]
    entry[0] = td_array(PyArray_BYTES(source), axes, axes + rank, rank)
    return axes + 2 * rank


@cython.final
cdef class Buffers:
    """C-contiguous arrays, one after another in scratch memory."""

    cdef Buffer *buffers
    cdef Py_ssize_t count
    cdef double size  # a float, because it may be absurd
    cdef list owned

    def __init__(self, layouts):
        cdef Py_ssize_t *axes
        self.owned = []
        self.count = len(layouts)
        self.buffers = <Buffer *>own(self.owned, self.count * sizeof(Buffer))
        for place, (shape, itemsize) in enumerate(layouts):
            size, rank = math.prod(shape) * itemsize, len(shape)
            if size > MEMORY:
                self.size += min(size, 1e30)
                continue  # the call is refused
            axes = <Py_ssize_t *>own(self.owned, (2 * rank + TD_VIEW_AXES) * sizeof(Py_ssize_t))
            for axis in range(rank):
                axes[axis] = shape[axis]
                axes[rank + axis] = math.prod(shape[axis + 1 :]) * itemsize if size else 0
            self.buffers[place] = Buffer(
                td_array(NULL, axes, axes + <int>rank, rank), <Py_ssize_t>min(self.size, MEMORY), size
            )
            self.size += padded(size)

    cdef inline char *place(self, td_array *entries, char *start) noexcept:
        """Gives the next free place."""
        cdef Py_ssize_t i
        td_fence(start, <Py_ssize_t>self.size)
        for i in range(self.count):
            entries[i] = self.buffers[i].array
            entries[i].data = start + self.buffers[i].offset
            td_unfence(entries[i].data, self.buffers[i].bytes)
        return start + <Py_ssize_t>self.size


cdef char *own(list owned, size) except NULL:
    """Zeroed memory that lives as long as `owned`."""
    block = numpy.zeros(size + 1, BYTE)
    owned.append(block)
    return data_of(block)


@cython.final
cdef class Launch:
    """A kernel's tasks, with the sizes and the buffers for one shape of call."""

    cdef Task *tasks
    cdef Input *inputs
    cdef int64_t *sizes
    cdef Py_ssize_t task_count, input_count, array_count
    cdef int64_t most_threads
    cdef size_t stack_bytes
    cdef Buffers temporaries, tiles
    cdef object on_fault
    cdef list owned

    def __init__(self, tasks, sizes, temporaries, tiles, inputs, on_fault, stack_bytes=0):
        cdef Py_ssize_t i
        self.owned = []
        self.on_fault, self.stack_bytes = on_fault, stack_bytes
        self.temporaries, self.tiles = Buffers(temporaries), Buffers(tiles)

        self.task_count = len(tasks)
        self.tasks = <Task *>own(self.owned, self.task_count * sizeof(Task))
        self.most_threads = 1
        for i, (address, chunks, threaded) in enumerate(tasks):
            if chunks > TD_MOST_CHUNKS:
                raise ArgumentError("this call is too large to finish", hint="call it on smaller pieces of the inputs")
            self.tasks[i] = Task(<td_task><size_t>address, max(chunks, 0), threaded)
            if threaded:
                self.most_threads = min(max(self.most_threads, self.tasks[i].chunks), TD_MOST_THREADS)

        self.sizes = <int64_t *>own(self.owned, len(sizes) * sizeof(int64_t))
        for i, size in enumerate(sizes):
            self.sizes[i] = size

        self.input_count = len(inputs)
        self.inputs = <Input *>own(self.owned, self.input_count * sizeof(Input))
        for i, code in enumerate(inputs):
            if code == "array":
                self.inputs[i] = Input(ARRAY, 0)
                self.array_count += 1
            else:
                letters = code.rstrip("0123456789")
                self.inputs[i] = Input(KINDS[letters], int(code[len(letters) :]))

    def run(self, arguments, results, int threads):
        """Fill `results`. The arrays must have the types and the layout that the kernel was generated for."""
        if not self.attempt(tuple(arguments), tuple(results), threads):
            raise ArgumentError("a scalar argument does not fit its type")

    cdef bint attempt(self, tuple arguments, tuple results, int threads) except -1:
        """Runs the kernel, unless a scalar does not fit its type."""
        cdef int seats = max(1, min(threads, self.most_threads))
        cdef Py_ssize_t shared = self.array_count + len(results) + self.temporaries.count
        cdef Py_ssize_t each = shared + self.tiles.count
        cdef Py_ssize_t tables = padded(
            seats * (sizeof(td_seat) + each * sizeof(td_array))
            + self.input_count * sizeof(td_scalar)
            + (2 * self.count_axes(arguments, results) + TD_VIEW_AXES) * sizeof(Py_ssize_t)
        )
        cdef double size = tables + self.temporaries.size + seats * self.tiles.size
        check_memory(size, results)

        scratch = take_scratch(<Py_ssize_t>size)
        cdef td_seat *seating = <td_seat *>data_of(scratch)
        cdef td_array *arrays = <td_array *>(seating + seats)
        cdef td_scalar *scalars = <td_scalar *>(arrays + seats * each)
        cdef char *free = data_of(scratch) + tables
        cdef td_call call
        cdef int seat
        try:
            if not self.lay_out(arguments, results, arrays, scalars):
                return False
            free = self.temporaries.place(arrays + shared - self.temporaries.count, free)
            td_begin(&call, seating)
            for seat in range(seats):
                if seat:
                    memcpy(arrays + seat * each, arrays, shared * sizeof(td_array))
                free = self.tiles.place(arrays + seat * each + shared, free)
                td_furnish(&call, seat, arrays + seat * each, scalars, self.sizes)
            if self.run_tasks(&call, seats) == TD_FAULTED:
                raise self.on_fault(call.fault.site, call.fault.value)
        finally:
            keep_scratch(scratch, seats)
        return True

    cdef Py_ssize_t count_axes(self, tuple arguments, tuple results) except -1:
        cdef Py_ssize_t i, axes = 0
        if len(arguments) != self.input_count:
            raise TypeError(f"expected {self.input_count} arguments, not {len(arguments)}")
        for i in range(self.input_count):
            if self.inputs[i].kind == ARRAY:
                axes += rank_of(arguments[i])
        for result in results:
            axes += rank_of(result)
        return axes

    cdef bint lay_out(self, tuple arguments, tuple results, td_array *arrays, td_scalar *scalars) except -1:
        """The arrays' axes go after the scalars. Gives whether every scalar fits."""
        cdef Py_ssize_t *axes = <Py_ssize_t *>(scalars + self.input_count)
        cdef Py_ssize_t i
        for i in range(self.input_count):
            if self.inputs[i].kind == ARRAY:
                axes = describe(arguments[i], arrays, axes)
                arrays += 1
            elif store_scalar(self.inputs[i], arguments[i], scalars):
                scalars += 1
            else:
                return False
        for result in results:
            axes = describe(result, arrays, axes)
            arrays += 1
        return True

    cdef int run_tasks(self, td_call *call, int seats) except -1:
        """Gives TD_DONE or TD_FAULTED. The GIL is released by hand, as the signal check needs the thread's state."""
        cdef int status
        cdef Job job = Job(self.tasks, self.task_count, seats)
        cdef bint handles_signals = <unsigned long>PyThread_get_thread_ident() == main_thread
        cdef void *thread_state = PyEval_SaveThread()
        if handles_signals:
            td_watch(call, run_signal_handlers, thread_state)
        if td_stack_has_room(self.stack_bytes):
            status = run_job(&job, call)
        else:
            status = td_run_on_large_stack(run_job, &job, call)
        PyEval_RestoreThread(thread_state)
        if status == -1:
            raise ArgumentError(
                "this kernel needs a larger stack than this thread has, and no other thread can be started",
                hint="call it from the main thread, or raise threading.stack_size",
            )
        return -1 if status == TD_STOPPED else status


cdef inline int rank_of(array) except -1:
    if not PyArray_Check(array):
        raise TypeError(f"expected an array, not {type(array).__name__}")
    return PyArray_NDIM(<PyArrayObject *>array)
