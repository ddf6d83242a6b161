# Part of runtime.pyx: takes several steps of a loop in one pass over its state, which then stays in cache.
# tdsl/backends/cpu/wavefronts.py says when that is right. No element's value depends on it.
#
# Every task is cut into bands of rows. A band depends only on itself and its two neighbours in the tasks before, so each
# task of a pass may lag one band behind the last. A thread first runs the trapezoid of its share that needs no other
# share. Then the triangles between those are filled in.
#
#     task 2   x x A A x x x x B B x x
#     task 1   x A A A A x x B B B B x
#     task 0   A A A A A A B B B B B B      bands ->

ctypedef struct Pass:
    td_routine routine  # first, so that a chunk finds the pass as its call's task
    const Job *job
    const Entry *repeat
    int64_t counter, steps  # the first, and how many
    int64_t lags  # how many tasks it runs, in all its steps
    bint fills_gaps


@cython.final
cdef class Skewer:
    """What the wavefront of one repeat depends on, but for the call. A "place" is as in tiles.pxi.

    It is for the repeat at position `entry` in a blueprint's order. Each of `runs` has a run's number, and the place of
    the one row that it works on, or None if its first axis runs along the rows. No two accesses to a buffer lie further
    apart than `reach` rows, each counted from its task's own row. `row_bytes` is the memory that a step uses for each row.

    A band should have `band_bytes`, and must be whole steps of the loops of the `rigid` runs. The bands in hand must fit
    the first of `budgets` that allows it. A later one is only for a state that is far larger.
    """

    cdef tuple runs, rigid, budgets
    cdef Py_ssize_t entry, reach, row_bytes
    cdef double band_bytes

    def __init__(self, *, entry, runs, rigid, reach, row_bytes, band_bytes, budgets):
        self.entry, self.runs, self.reach, self.row_bytes = entry, runs, reach, row_bytes
        self.rigid, self.band_bytes, self.budgets = rigid, band_bytes, budgets

    cdef Wavefront fitted(self, list tilers, list lengths, int threads):
        """None if it would not pay."""
        cdef Tiler tiler
        cdef int64_t step = 1, rows = 1, lags
        cdef double row_bytes = max(lengths[self.row_bytes], 1), cycles = 0, least_shared = 0
        for run, _ in self.runs:
            cycles += (<Tiler>tilers[run]).cycles(lengths)
        for run, row in self.runs:
            tiler = tilers[run]
            least_shared = tiler.least_shared
            rows = max(rows, lengths[tiler.axes[0]] if row is None else min(lengths[row], MOST_ROWS) + 1)
            if row is None and (run in self.rigid or tiler.cycles(lengths) * MINOR_PART > cycles):
                step = least_common_multiple(step, tiler.steps[0])
        if rows > MOST_ROWS or lengths[self.reach] > rows:
            return None
        cdef Wavefront made = Wavefront.__new__(Wavefront)
        made.band = ceiling(max(lengths[self.reach], <int64_t>(self.band_bytes / row_bytes), 1), step) * step
        made.bands, made.shares, made.entry = ceiling(rows, made.band), threads, self.entry
        made.rows = {run: None if row is None else lengths[row] for run, row in self.runs}
        for budget in self.budgets:
            lags = min(<int64_t>(budget / (made.band * row_bytes)) - 1, made.bands // (2 * threads), MOST_LAGS)
            # An even number, so that a pass leaves each pair of swapped buffers as it found them.
            made.steps = lags // len(self.runs) // 2 * 2
            if made.steps > 0:
                return made if cycles * made.steps >= 2 * least_shared else None
            if rows * row_bytes <= budget * threads * ROOM_TO_GAIN:
                break
        return None


cdef enum:
    MOST_ROWS = 1 << 30
    MOST_LAGS = 64
    MINOR_PART = 8  # a task with less than one in so many of a step's cycles may as well run in remainders
    ROOM_TO_GAIN = 16  # times a budget, that a state must take before it is worth keeping in the next larger one


@cython.final
cdef class Wavefront:
    cdef readonly int64_t band, bands  # the rows of one, and their number
    cdef readonly int64_t steps, shares  # of a pass
    cdef Py_ssize_t entry
    cdef dict rows  # as a skewer's `runs`, with the rows themselves


cdef int run_pass(const Job *job, td_call *call, const Entry *repeat, int64_t counter, int64_t steps) noexcept nogil:
    cdef Pass front
    cdef const Entry *entry = repeat + 1
    front.job, front.repeat, front.counter, front.steps = job, repeat, counter, steps
    front.lags, front.fills_gaps = 0, False
    td_set_compiled(&front.routine, <td_task>run_share)
    while entry <= repeat + repeat.span:
        front.lags += steps * (entry.action == RUN)
        entry += 1 + entry.span
    cdef int status = td_run(call, &front.routine, repeat.chunks, job.seats)
    front.fills_gaps = True
    return td_run(call, &front.routine, repeat.chunks, job.seats) if status == TD_DONE else status


cdef int run_share(td_work *work, int64_t share) noexcept nogil:
    """A trapezoid, or the triangle before it. The first triangle is in two halves, one at each end."""
    cdef const Pass *front = <const Pass *>(<td_seat *>work).call.task
    cdef int64_t bands = front.repeat.band, shares = front.repeat.chunks
    cdef int64_t first = bands * share // shares, end = bands * (share + 1) // shares
    if not front.fills_gaps:
        return run_bands(front, work, first, end, -1)
    cdef int status = run_bands(front, work, first, first, 1)
    return run_bands(front, work, bands, bands, 1) if status == TD_DONE and share == 0 else status


cdef int run_bands(const Pass *front, td_work *work, int64_t first, int64_t end, int64_t growth) noexcept nogil:
    """The bands from `first` to `end` of the first task. Each later one has `growth` more on either side."""
    cdef const Entry *repeat = front.repeat
    cdef const Entry *entry
    cdef const td_scalar *shared = work.scalars
    cdef Py_ssize_t counters = front.job.counters - shared, size = (counters + repeat.slot + 1) * sizeof(td_scalar)
    cdef td_scalar *scalars = <td_scalar *>memcpy(alloca(size), shared, size)  # each thread is at its own step
    cdef int64_t lead = first, step, lag, band
    cdef int status = TD_DONE
    work.scalars = scalars
    while status == TD_DONE and lead < end + (1 + growth) * front.lags:
        lag = 0
        for step in range(front.steps):
            scalars[counters + repeat.slot].i64 = front.counter + step
            entry = repeat + 1
            while entry <= repeat + repeat.span:
                if entry.action == SWAP:
                    swap(<td_array *>work.arrays, entry)
                elif entry.action == RUN:
                    band = lead - lag
                    if status == TD_DONE and max(first - growth * lag, 0) <= band < min(end + growth * lag, repeat.band):
                        status = run_band(entry, work, band)
                    lag += 1
                entry += 1 + entry.span
        if status == TD_DONE and work.should_stop(work):
            status = TD_STOPPED
        lead += 1
    work.scalars = shared
    return status


cdef inline int run_band(const Entry *entry, td_work *work, int64_t band) noexcept nogil:
    cdef int64_t chunk = band if entry.band < 0 else 0 if band == entry.band else entry.chunks
    if chunk >= entry.chunks:
        return TD_DONE
    work.sizes = entry.sizes
    return td_run_routine(entry.routine, <td_seat *>work, chunk)
