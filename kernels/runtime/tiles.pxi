# Part of runtime.pyx: sizes a call's tiles, small enough for the caches and the threads, and no smaller.
# No element's value depends on these sizes. tdsl/backends/cpu/schedule/tiles.py says what each task needs.
# A "place" is a position in the list of a call's lengths.

cdef double LONGEST_CHUNK = 50e6  # cycles, so that an interrupt is noticed
cdef double MOST_POINTS = 2.0**60  # so that no count of tiles overflows


cdef inline int64_t ceiling(int64_t a, int64_t b) noexcept:
    return (a + b - 1) // b


cdef inline double product(list numbers) except -1:
    cdef double total = 1
    for number in numbers:
        total *= <int64_t>number
    return total


cdef inline double product_at(list numbers, tuple places) except -1:
    cdef double total = 1
    for place in places:
        total *= <int64_t>numbers[<Py_ssize_t>place]
    return total


cdef int64_t least_common_multiple(int64_t a, int64_t b) noexcept:
    cdef int64_t multiple = a
    while multiple % b:
        multiple += a
    return multiple


@cython.final
cdef class Tiles:
    cdef readonly list lengths  # of a tile, along each of the group's axes
    cdef readonly list counts
    cdef readonly int64_t count, per_chunk, chunks
    cdef readonly bint threaded
    cdef readonly double cycles


@cython.final
cdef class Tiler:
    """What one task's tiles depend on, but for the call.

    `axes` has the places of the group's lengths, `steps` what its loops take along each, and `shortest` the runs worth
    keeping. `work` has cycles for each point of some places. A footprint is memory that should stay within a budget: bytes
    for each point of some places, the tile's axes that multiply those, the budget, and the least tile along each axis.

    `line` is a cache line in 4-byte elements. Threads share a task of `least_shared` cycles or more. It is cut into
    `least_chunks`, but none of fewer cycles than `least_chunk`.
    """

    cdef tuple axes, steps, shortest, work, footprints, in_order, split_floors
    cdef bint has_reuse, revisits_rows
    cdef int64_t line
    cdef double least_shared, least_chunk, least_chunks

    def __init__(
        self, axes, steps, shortest, work, footprints, has_reuse, revisits_rows, line, least_shared, least_chunk, least_chunks
    ):
        self.line, self.least_shared, self.least_chunk, self.least_chunks = line, least_shared, least_chunk, least_chunks
        self.axes, self.steps, self.shortest, self.work, self.footprints = axes, steps, shortest, work, footprints
        self.has_reuse, self.revisits_rows = has_reuse, revisits_rows
        self.in_order = tuple(range(len(axes)))
        self.split_floors = tuple([max(step, 2 * line) for step in steps])

    cpdef Tiles tiles(self, list lengths):
        cdef list whole = [lengths[<Py_ssize_t>place] for place in self.axes], tile = whole[:]
        cdef double points = product(whole), cycles = 1, size, wanted = 0
        if points > MOST_POINTS:
            raise too_large()
        for each, places in self.work:
            cycles += <double>each * product_at(lengths, places)
        for sizes, axes, budget, floors in self.footprints:
            size = 0
            for unit, places in <tuple>sizes:
                size += <double>unit * product_at(lengths, places)
            self.shrink(tile, whole, axes, size * product_at(tile, axes) / <double>budget, floors)

        cdef Tiles found = Tiles.__new__(Tiles)
        cdef bint is_worth_threads = cycles >= self.least_shared
        if is_worth_threads:
            wanted = min(max(cycles / self.least_chunks, self.least_chunk), LONGEST_CHUNK)
            self.share_out(tile, whole, cycles * product(tile) / points / wanted)
        found.lengths, found.counts, found.cycles = tile, [ceiling(whole[a], tile[a]) for a in self.in_order], cycles
        found.count = found.per_chunk = 1
        for count in found.counts:
            found.count *= <int64_t>count
        if is_worth_threads:
            found.per_chunk = <int64_t>max(1, rint(wanted / (cycles * product(tile) / points)))
        else:
            found.per_chunk = found.count
        found.chunks = ceiling(found.count, found.per_chunk)
        found.threaded = found.chunks > 1
        return found

    cdef int share_out(self, list tile, list whole, double excess) except -1:
        by_steps = [(-<double>tile[axis] / <double>self.steps[axis], axis) for axis in self.in_order]
        by_steps.sort()
        cdef tuple largest_first = tuple([axis for _, axis in by_steps])
        self.shrink(tile, whole, largest_first if self.has_reuse else self.in_order, excess, self.shortest)
        if tile == whole:  # short runs are better than one thread, unless they cause false sharing
            apart = [axis for axis in largest_first if whole[axis] % self.line == 0 or not self.revisits_rows]
            self.shrink(tile, whole, tuple(apart), 2, self.split_floors)
        return 0

    cdef int shrink(self, list tile, list whole, tuple axes, double excess, tuple floors) except -1:
        """Divide the tile's points by `excess`, along the first axes that allow it."""
        cdef Py_ssize_t axis
        cdef int64_t step, floor, old, new, length, count
        for axis in axes:
            if excess <= 1:
                break
            step, floor, old, length = self.steps[axis], floors[axis], tile[axis], whole[axis]
            if self.revisits_rows and floor > step:
                step = least_common_multiple(step, self.line)
            count = ceiling(length, max(<int64_t>(old / excess) // step * step, floor))
            count += count > 1 and count % 2  # three tiles on two threads take as long as four
            tile[axis] = new = min(old, ceiling(length, count * step) * step)
            excess *= <double>new / old
        return 0


@cython.final
cdef class Blueprint:
    """A kernel's launches, for any lengths.

    Each tiler in turn adds to the call's lengths: its tiles in a chunk, their number, their number along each axis, a
    tile's length along each, and that length in whole steps. `sizes` and the buffers' shapes are places among all these.
    """

    cdef list tilers, sizes, temporaries, tiles, inputs
    cdef readonly double seconds_a_cycle  # of the estimate, when interpreted

    def __init__(self, tilers, sizes, temporaries, tiles, inputs, seconds_a_cycle):
        self.tilers, self.sizes, self.temporaries, self.tiles, self.inputs = tilers, sizes, temporaries, tiles, inputs
        self.seconds_a_cycle = seconds_a_cycle

    cpdef tuple fit(self, list lengths):
        """Each task's tiles, and the layouts of the shared and of the private buffers. It extends `lengths`."""
        cdef Tiler tiler
        cdef Tiles tiles
        cdef list found = []
        for tiler in self.tilers:
            tiles = tiler.tiles(lengths)
            found.append(tiles)
            lengths.append(tiles.per_chunk)
            lengths.append(tiles.count)
            lengths.extend(tiles.counts)
            lengths.extend(tiles.lengths)
            for axis in tiler.in_order:
                lengths.append(ceiling(tiles.lengths[axis], tiler.steps[axis]) * <int64_t>tiler.steps[axis])
        return found, layouts_at(lengths, self.temporaries), layouts_at(lengths, self.tiles)

    cpdef Launch launch(self, list lengths, Code code, on_call, on_fault):
        cdef Tiles tiles
        cdef Launch made = Launch.__new__(Launch)
        found, temporaries, private = self.fit(lengths)
        tasks = []
        for tiles in <list>found:
            tasks.append((tiles.chunks, tiles.threaded))
            made.seconds += tiles.cycles * self.seconds_a_cycle
        made.set_up(code, tasks, [lengths[<Py_ssize_t>place] for place in self.sizes], temporaries, private, self.inputs)
        made.on_call, made.on_fault = on_call, on_fault
        return made


cdef list layouts_at(list lengths, list buffers):
    return [([lengths[<Py_ssize_t>place] for place in <tuple>shape], itemsize) for shape, itemsize in buffers]
