# Part of runtime.pyx: one call of a kernel.

cdef enum:
    RESTART = TD_STOPPED + 1  # a status: the call was stopped, to run again as compiled code
    LEFT = TD_STOPPED + 2  # another: an exit has ended the repeat around it
    NO_MEMORY = TD_STOPPED + 3
    NO_STACK = -1  # see td_run_on_large_stack

cdef enum Action:
    RUN, REPEAT, ONCE, EXIT, SWAP

cdef enum Kind:
    ARRAY, BOOL, SIGNED, UNSIGNED, FLOAT, COMPLEX

ctypedef struct Input:
    Kind kind
    int bits

ctypedef struct Entry:  # see Launch
    Action action
    td_routine *routine
    const int64_t *sizes
    int64_t chunks
    bint threaded
    Py_ssize_t span, slot
    int64_t first, stop, step
    Py_ssize_t array, spare
    int64_t steps_a_pass, band  # see `set_wavefront`

ctypedef struct Job:  # one run of a launch
    const Entry *entries
    Py_ssize_t entry_count
    int seats
    td_scalar *counters  # of the repeats, by their slots. To a task they are scalars that follow the inputs
    const Buffer *tiles  # each thread's own, which are its arrays from `first_tile` on
    Py_ssize_t tile_count, first_tile
    void *log  # for `log_chunks`, or NULL
    double bytes  # of its scratch memory, without the interpreter's frames
    Py_ssize_t table_bytes  # at the start of that: the seats, each seat's arrays, the scalars, and the arrays' axes
    bint interprets
    char *scratch
    td_array *arrays  # the first seat's
    td_scalar *scalars

ctypedef struct Watch:
    void *thread_state
    void *launch  # if it began interpreted
    td_call *call
    int64_t start
    bint may_restart
    bint restarts

cdef dict ACTIONS = {"repeat": REPEAT, "once": ONCE, "exit": EXIT, "swap": SWAP}
cdef dict INPUTS = {"array": (ARRAY, 0), "b8": (BOOL, 8), "bf16": (FLOAT, 16)} | {
    f"{letter}{bits}": (kind, bits)
    for letter, kind in zip("iufc", (SIGNED, UNSIGNED, FLOAT, COMPLEX))
    for bits in (8, 16, 32, 64, 128)
}

cdef unsigned long main_thread = threading.main_thread().ident
cdef list chunk_log = None


def log_chunks(list log):
    """For benchmarks. Until it is given None, chunks run on the calling thread.

    For each task, `log` gets bytes that start with the nanoseconds of each chunk, as int64.
    """
    global chunk_log
    chunk_log = log


def _adopt_main_thread():
    global main_thread
    main_thread = PyThread_get_thread_ident()


os.register_at_fork(after_in_child=_adopt_main_thread)


cdef int look_up(void *context) noexcept nogil:
    """Runs signal handlers, and lets a long interpreted call think again. Gives non-zero to stop the call."""
    cdef Watch *watch = <Watch *>context
    if not Py_IsInitialized():
        return 0  # a daemon thread that took the GIL now would end, under the feet of the pool
    PyEval_RestoreThread(watch.thread_state)
    cdef int stops = PyErr_CheckSignals() or (watch.launch != NULL and reconsider_holding_gil(watch))
    PyEval_SaveThread()
    return stops


cdef int reconsider(Watch *watch) except -1:
    """The estimate of a call's work can be far out, where data decide the lengths of its loops."""
    cdef Launch launch = <Launch>watch.launch
    if not launch.code.is_compiled and launch.on_call is not None:
        launch.on_call(seconds_since(watch.start), 1)
    return restarts_as_compiled(watch)


cdef int restarts_as_compiled(void *context) noexcept nogil:
    cdef Watch *watch = <Watch *>context
    if watch.launch != NULL and (<Launch>watch.launch).code.runs_compiled():
        # With no chunk left to take up compiled code, starting again costs less than going on.
        watch.restarts = watch.may_restart and watch.call.chunks <= watch.call.seat_count
        watch.launch = NULL  # from here on, it would be compiled work that is lost
    return watch.restarts


ctypedef int (*Reconsider)(Watch *) noexcept nogil
cdef Reconsider reconsider_holding_gil = <Reconsider><void *>reconsider


cdef inline double seconds_since(int64_t start) noexcept:
    return (td_now(CLOCK_MONOTONIC) - start) * 1e-9


cdef int run_job(void *argument, td_call *call) noexcept nogil:
    cdef const Job *job = <const Job *>argument
    return run_entries(job, call, job.entries, job.entries + job.entry_count, True)


cdef int run_entries(const Job *job, td_call *call, const Entry *entry, const Entry *end, bint is_first) noexcept nogil:
    cdef int seat, status = TD_DONE
    while status == TD_DONE and entry < end:
        if entry.action == RUN:
            status = run_task(job, call, entry)
        elif entry.action == REPEAT:
            status = run_repeat(job, call, entry)
        elif entry.action == ONCE:
            status = run_entries(job, call, entry + 1, entry + 1 + entry.span * is_first, True)
        elif entry.action == SWAP:
            for seat in range(job.seats):
                swap(<td_array *>call.seats[seat].work.arrays, entry)
        elif not call.seats[0].work.arrays[entry.array].data[0]:
            status = LEFT
        entry += 1 + entry.span
    return status


cdef int run_repeat(const Job *job, td_call *call, const Entry *entry) noexcept nogil:
    cdef int seat, status = TD_DONE
    cdef int64_t counter = entry.first, stop = entry.stop, steps
    cdef const int64_t *bounds
    cdef bint is_first = True
    if entry.array >= 0:
        bounds = <const int64_t *>call.seats[0].work.arrays[entry.array].data
        counter, stop = bounds[0], bounds[1]
    while status == TD_DONE and counter < stop:
        if td_is_interrupted(call):
            return TD_STOPPED
        steps = min(<uint64_t>stop - <uint64_t>counter, <uint64_t>entry.steps_a_pass) // 2 * 2
        if steps and not is_first and job.log == NULL:
            status = run_pass(job, call, entry, counter, steps)
            counter += steps
            continue
        job.counters[entry.slot].i64 = counter
        for seat in range(job.seats):
            clear(job.tiles, job.tile_count, call.seats[seat].work.arrays + job.first_tile)
        status = run_entries(job, call, entry + 1, entry + 1 + entry.span, is_first)
        counter, is_first = counter + entry.step, False
    return TD_DONE if status == LEFT else status


cdef inline void swap(td_array *arrays, const Entry *entry) noexcept nogil:
    arrays[entry.array].data, arrays[entry.spare].data = arrays[entry.spare].data, arrays[entry.array].data


cdef inline void bring_home(const td_array *result, char *home, Py_ssize_t bytes) noexcept nogil:
    """An odd number of swaps has left a result in its spare buffer. Only a contiguous one is ever swapped."""
    if result.data != home:
        memcpy(home, result.data, bytes)


cdef inline void release(const Job *job, bint has_gil) noexcept nogil:
    td_return_scratch(job.scratch, RETAINED_BYTES + job.seats * RETAINED_BYTES_A_THREAD, has_gil)


cdef int run_task(const Job *job, td_call *call, const Entry *entry) noexcept nogil:
    cdef int seat, seats = job.seats if entry.threaded else 1
    for seat in range(seats):
        call.seats[seat].work.sizes = entry.sizes
    if job.log != NULL:
        return time_holding_gil(job.log, call, entry)
    return td_run(call, entry.routine, entry.chunks, seats)


cdef int time_chunks(void *log, td_call *call, const Entry *entry) except -1:
    """Runs every chunk on this thread."""
    return td_run_timed(call, entry.routine, entry.chunks, <int64_t *>own(<list>log, entry.chunks * sizeof(int64_t)))


cdef int run_timed(Job *job, td_call *call) except -1:
    return run_job(job, call)


ctypedef int (*TimeChunks)(void *, td_call *, const Entry *) noexcept nogil
cdef TimeChunks time_holding_gil = <TimeChunks><void *>time_chunks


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
    """Copies the axes, which another thread may free by assigning to `array.shape`. Gives the next free place.

    An axis of length 1 gets the stride that it would have in a contiguous array, as in the layout that code is made for.
    """
    cdef PyArrayObject *source = <PyArrayObject *>array
    cdef int axis, rank = PyArray_NDIM(source)
    cdef Py_ssize_t itemsize = PyArray_ITEMSIZE(source), following = itemsize
    for axis in reversed(range(rank)):
        axes[axis] = PyArray_DIMS(source)[axis]
        axes[rank + axis] = following if axes[axis] == 1 else PyArray_STRIDES(source)[axis]
        following = max(llabs(axes[rank + axis]), itemsize) * axes[axis]
    entry[0] = td_array(PyArray_BYTES(source), axes, axes + rank, rank)
    return axes + 2 * rank


cdef too_large():
    return ArgumentError("this call is too large to finish", hint="call it on smaller pieces of the inputs")


cdef unfit_scalar():
    return ArgumentError("a scalar argument does not fit its type")


@cython.final
cdef class Launch:
    """A kernel's tasks, with the sizes and the buffers for one shape of call.

    It runs its `entries` in order. A run is (task, the first of its `sizes`, chunks, whether threads share them). The others
    start with their names, and know an array by its position among those of a task:

        ("repeat", span, slot, array, first, stop, step)   runs the next `span` entries for each value of a counter. Unless
                                                           `array` is -1, that holds `first` and `stop`
        ("once", span)                                     runs the next `span` only in the first turn of their repeat
        ("exit", array)                                    ends the repeat around it, unless the bool in `array` is true
        ("swap", array, spare)                             exchanges the memory of two arrays

    `on_call(seconds, threads)` is told what interpreting will take: before the first run, and then before each for which
    the code is not compiled. It must leave the code with a form to run. Without `on_fault`, `attempt` fails on a fault.

    More `threads` than it was made for may need smaller tiles. A launch with the `blueprint` for those makes a `wider` one.

    The steps of a run need no GIL, and change nothing in the launch, so any threads may take them at once: `job`, `reserve`,
    filling in the inputs and the results, `furnish`, `run_tasks`, `bring_home` and `release`.
    """

    cdef Code code
    cdef Entry *entries
    cdef Input *inputs
    cdef int64_t *sizes
    cdef Py_ssize_t entry_count, input_count, array_count, counter_count
    cdef int64_t most_threads
    cdef double seconds
    cdef bint has_run
    cdef Buffers temporaries, tiles
    cdef object on_fault, on_call
    cdef list owned, lengths
    cdef Blueprint blueprint
    cdef Launch wider
    cdef int threads

    def __init__(self, Code code not None, entries, sizes, temporaries, tiles, inputs, on_fault, on_call=None, seconds=0):
        self.set_up(code, entries, sizes, temporaries, tiles, inputs)
        self.on_fault, self.on_call, self.seconds = on_fault, on_call, seconds

    cdef int set_up(self, Code code, list entries, list sizes, list temporaries, list tiles, list inputs) except -1:
        cdef Py_ssize_t i
        self.code, self.owned = code, []
        self.temporaries, self.tiles = buffers_for(self.owned, temporaries), buffers_for(self.owned, tiles)

        self.sizes = <int64_t *>own(self.owned, len(sizes) * sizeof(int64_t))
        for i in range(len(sizes)):
            self.sizes[i] = sizes[i]

        self.entry_count = len(entries)
        self.entries = <Entry *>own(self.owned, self.entry_count * sizeof(Entry))
        self.most_threads = 1
        for i in range(self.entry_count):
            self.set_entry(&self.entries[i], entries[i])

        self.input_count = len(inputs)
        self.inputs = <Input *>own(self.owned, self.input_count * sizeof(Input))
        for i in range(self.input_count):
            self.inputs[i].kind, self.inputs[i].bits = INPUTS[inputs[i]]
            self.array_count += self.inputs[i].kind == ARRAY
        return 0

    cdef int set_entry(self, Entry *entry, tuple fields) except -1:
        entry.action = ACTIONS.get(fields[0], RUN)
        if entry.action == REPEAT:
            _, entry.span, entry.slot, entry.array, entry.first, entry.stop, entry.step = fields
            self.counter_count = max(self.counter_count, entry.slot + 1)
        elif entry.action == ONCE:
            _, entry.span = fields
        elif entry.action == EXIT:
            _, entry.array = fields
        elif entry.action == SWAP:
            _, entry.array, entry.spare = fields
        if entry.action != RUN:
            return 0
        task, first_size, chunks, entry.threaded = fields
        if chunks > TD_MOST_CHUNKS:
            raise too_large()
        entry.routine, entry.sizes = &self.code.routines[<Py_ssize_t>task], self.sizes + <Py_ssize_t>first_size
        entry.chunks = chunks
        if entry.threaded:
            self.most_threads = min(max(self.most_threads, entry.chunks), TD_MOST_THREADS)
        return 0

    cdef int set_wavefront(self, Wavefront front) except -1:
        """A repeat's `band` is the number of bands, and its `chunks` that of shares. A run's `band` is the one that has
        its row, or -1 if it has a chunk for each.
        """
        cdef Entry *entry = &self.entries[front.entry]
        entry.steps_a_pass, entry.band, entry.chunks = front.steps, front.bands, front.shares
        self.most_threads = min(max(self.most_threads, front.shares), TD_MOST_THREADS)
        entry += 1
        for row in front.rows.values():
            while entry.action != RUN:
                entry += 1 + entry.span
            entry.band = -1 if row is None else max(row, 0) // front.band
            entry += 1
        return 0

    def run(self, arguments, results, int threads):
        """Fill `results`. The arrays must have the types and the layout that the kernel was generated for."""
        if not self.attempt(tuple(arguments), tuple(results), threads):
            raise unfit_scalar()

    cdef bint attempt(self, tuple arguments, tuple results, int threads) except -1:
        """Runs the kernel, unless a scalar does not fit its type."""
        if self.needs_wider(threads):
            return self.for_threads(threads).attempt(arguments, results, threads)
        cdef Job job = self.job(threads, len(results), self.count_axes(arguments, results))
        cdef td_call call
        cdef Py_ssize_t i
        cdef int status
        check_memory(job.bytes, results)
        if not (self.has_run and self.code.is_compiled) and self.on_call is not None:
            self.on_call(self.seconds, job.seats)
            self.has_run = True
        self.check_is_runnable()
        if not self.reserve(&job, True):
            raise no_memory(job.bytes, "intermediate values")
        try:
            if not self.lay_out(arguments, results, job.arrays, job.scalars):
                return False
            self.furnish(&job, &call)
            if chunk_log is None:
                status = self.run_watched(&job, &call, job.interprets and not self.is_in_place(job.arrays, len(results)))
            else:
                job.log = <void *>chunk_log
                status = run_timed(&job, &call)
            if status == TD_DONE:
                for i in range(len(results)):
                    result = results[i]
                    bring_home(job.arrays + self.array_count + i, data_of(result), PyArray_NBYTES(<PyArrayObject *>result))
        finally:
            release(&job, True)
        if status == RESTART:
            return self.attempt(arguments, results, threads)
        if status == TD_FAULTED and self.on_fault is not None:
            raise self.on_fault(call.fault.site, call.fault.value)
        return status == TD_DONE

    cdef inline bint needs_wider(self, int threads) noexcept:
        return self.blueprint is not None and threads > self.threads

    @cython.critical_section
    cdef Launch for_threads(self, int threads):
        if not self.needs_wider(threads):
            return self
        if self.wider is None or self.wider.threads != threads:
            self.wider = self.blueprint.launch(self.lengths[:], self.code, self.on_call, self.on_fault, threads)
        return self.wider

    cdef inline int check_is_runnable(self) except -1:
        if not (self.code.is_compiled or self.code.has_bytecode):
            raise TypeError("expected code that is compiled or has bytecode")
        return 0

    cdef inline Job job(self, int threads, Py_ssize_t result_count, Py_ssize_t axis_count) noexcept nogil:
        """It has room after the scalars for the lengths and the strides of so many axes."""
        cdef Job job
        memset(&job, 0, sizeof(Job))
        job.entries, job.entry_count = self.entries, self.entry_count
        job.seats = max(1, min(threads, self.most_threads))
        job.tiles, job.tile_count = self.tiles.buffers, self.tiles.count
        job.first_tile = self.array_count + result_count + self.temporaries.count
        job.table_bytes = padded(
            job.seats * (sizeof(td_seat) + (job.first_tile + job.tile_count) * sizeof(td_array))
            + (self.input_count + self.counter_count) * sizeof(td_scalar)
            + (2 * axis_count + TD_VIEW_AXES) * sizeof(Py_ssize_t)
        )
        job.bytes = job.table_bytes + self.temporaries.size + job.seats * self.tiles.size
        return job

    cdef inline Py_ssize_t frame_bytes(self, const Job *job) noexcept nogil:
        return self.code.constant_bytes + self.code.variable_bytes if job.interprets else 0

    cdef inline bint reserve(self, Job *job, bint has_gil) noexcept nogil:
        """Takes the job's scratch memory, if the system has it."""
        job.interprets = not self.code.runs_compiled()
        job.scratch = td_take_scratch(<Py_ssize_t>job.bytes + job.seats * self.frame_bytes(job), has_gil)
        if job.scratch == NULL:
            return False
        job.arrays = <td_array *>(<td_seat *>job.scratch + job.seats)
        job.scalars = <td_scalar *>(job.arrays + job.seats * (job.first_tile + job.tile_count))
        job.counters = job.scalars + self.input_count - self.array_count
        return True

    cdef inline void furnish(self, const Job *job, td_call *call) noexcept nogil:
        """Places the buffers, and gives each seat the inputs and the results that the first has."""
        cdef td_array *arrays = job.arrays
        cdef char *free = job.scratch + job.table_bytes
        cdef int seat
        free = self.temporaries.place(arrays + job.first_tile - self.temporaries.count, free)
        td_begin(call, <td_seat *>job.scratch)
        for seat in range(job.seats):
            if seat:
                memcpy(arrays, job.arrays, job.first_tile * sizeof(td_array))
            free = self.tiles.place(arrays + job.first_tile, free)
            td_furnish(call, seat, arrays, job.scalars, self.sizes, free + self.code.constant_bytes)
            free += self.frame_bytes(job)
            arrays += job.first_tile + job.tile_count

    cdef inline int run_tasks(self, Job *job, td_call *call) noexcept nogil:
        if td_stack_has_room(self.code.stack_bytes + job.interprets * INTERPRETER_STACK_BYTES):
            return run_job(job, call)
        return td_run_on_large_stack(run_job, job, call)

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
        cdef Py_ssize_t *axes = <Py_ssize_t *>(scalars + self.input_count + self.counter_count)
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

    cdef bint is_in_place(self, const td_array *arrays, Py_ssize_t result_count) noexcept:
        """A result that overlaps an input at all is the very same view."""
        cdef Py_ssize_t result, argument
        for result in range(self.array_count, self.array_count + result_count):
            for argument in range(self.array_count):
                if arrays[result].data == arrays[argument].data:
                    return True
        return False

    cdef int run_watched(self, Job *job, td_call *call, bint may_restart) except -1:
        """Gives TD_DONE, TD_FAULTED or RESTART. The GIL is released by hand, as `look_up` needs the thread's state."""
        cdef bint handles_signals = <unsigned long>PyThread_get_thread_ident() == main_thread
        cdef Watch watch = Watch(NULL, NULL, call, 0, may_restart, False)
        if job.interprets:
            watch.launch, watch.start = <void *>self, td_now(CLOCK_MONOTONIC)
        watch.thread_state = PyEval_SaveThread()
        if handles_signals or job.interprets:
            td_watch(call, look_up, &watch)
        cdef int status = self.run_tasks(job, call)
        PyEval_RestoreThread(watch.thread_state)
        if job.interprets:
            self.code.interpreted_seconds += seconds_since(watch.start)
        if status == NO_STACK:
            raise ArgumentError(
                "this kernel needs a larger stack than this thread has, and no other thread can be started",
                hint="call it from the main thread, or raise threading.stack_size",
            )
        return RESTART if watch.restarts else -1 if status == TD_STOPPED else status


cdef inline int rank_of(array) except -1:
    if not PyArray_Check(array):
        raise TypeError(f"expected an array, not {type(array).__name__}")
    return PyArray_NDIM(<PyArrayObject *>array)
