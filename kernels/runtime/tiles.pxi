# Part of runtime.pyx: sizes a call's tiles, small enough for the caches and the threads, and no smaller.
# No element's value depends on these sizes. tdsl/backends/cpu/schedule/tiles.py says what each task needs.
# A "place" is a position in the list of a call's lengths.

cdef double LONGEST_CHUNK = 50e6  # cycles, so that an interrupt is noticed
cdef double MOST_POINTS = 2.0**60  # so that no count of tiles overflows
cdef double LONGEST_BLOCKED_TILE = 400e6  # cycles: its cache blocks notice interrupts themselves
cdef int USUAL_THREADS = 2  # that a launch is first made for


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
    cdef readonly bint threaded, is_worth_threads
    cdef readonly double cycles


@cython.final
cdef class Tiler:
    """What one task's tiles depend on, but for the call.

    `axes` has the places of the group's lengths, `steps` what its loops take along each, and `shortest` the runs worth
    keeping. `finest` has smaller steps, for when there would be fewer tiles than threads. `part_lengths` pairs an axis with
    the place of a length that its tiles must be multiples of.

    `work` has cycles for each point of some places. A footprint is memory that should stay within a budget: bytes for each
    point of some places, the tile's axes that multiply those, the budget, and the least tile along each axis.

    `line` is a cache line in 4-byte elements. Threads share a task of `least_shared` cycles or more. It is cut into
    `least_chunks`, or `chunks_a_thread` if that makes more, but none of fewer cycles than `least_chunk`.

    `operands` are those of register tiles in cache blocks, which a tile has to pack or fetch. Each has the cycles for a
    point of some places, the axes along which tiles share it, and perhaps the place that says whether a thread keeps it.
    Where one is too large for that, no footprint's budget is below `roomy`. Threads finish `slack` of such a tile apart.
    """

    cdef tuple axes, steps, finest, part_lengths, shortest, work, footprints, operands, in_order, split_floors, line_floors
    cdef bint has_reuse, revisits_rows
    cdef int64_t line
    cdef double least_shared, least_chunk, least_chunks, chunks_a_thread, roomy, slack

    def __init__(
        self, *, axes, steps, finest, part_lengths, shortest, work, footprints, has_reuse, revisits_rows,
        line, least_shared, least_chunk, least_chunks, chunks_a_thread, operands, roomy, slack,
    ):
        self.operands, self.roomy, self.slack = operands, roomy, slack
        self.axes, self.steps, self.finest, self.part_lengths, self.shortest = axes, steps, finest, part_lengths, shortest
        self.work, self.footprints, self.has_reuse, self.revisits_rows = work, footprints, has_reuse, revisits_rows
        self.line, self.least_shared, self.least_chunk = line, least_shared, least_chunk
        self.least_chunks, self.chunks_a_thread = least_chunks, chunks_a_thread
        self.in_order = tuple(range(len(axes)))
        self.split_floors = tuple([max(step, 2 * line) for step in steps])
        self.line_floors = tuple([max(fine, line) if run > step else fine for fine, step, run in zip(finest, steps, shortest)])

    cdef double cycles(self, list lengths) except -1:
        cdef double total = 1
        for each, places in self.work:
            total += <double>each * product_at(lengths, places)
        return total

    cdef Tiles in_bands(self, Tiles usual, list lengths, int64_t band):
        """Tiles with a chunk for each `band` values of the first axis. With a band of 0, one chunk has them all."""
        if band:
            usual.lengths[0] = band
            usual.counts = self.counts(usual.lengths, at_places(lengths, self.axes))
            usual.count = <int64_t>product(usual.counts)
        usual.chunks = usual.counts[0] if band else 1
        usual.per_chunk, usual.threaded = usual.count // usual.chunks, usual.is_worth_threads and usual.chunks > 1
        return usual

    cpdef Tiles tiles(self, list lengths, int threads):
        cdef list whole = [lengths[<Py_ssize_t>place] for place in self.axes], tile = whole[:]
        cdef tuple steps = self.in_whole_parts(self.steps, lengths)
        cdef double points = product(whole), cycles = self.cycles(lengths), size, wanted = 0
        if points > MOST_POINTS:
            raise too_large()
        cdef double least_budget = self.roomy if self.packs_for_each_tile(lengths) else 0
        for sizes, axes, budget, floors in self.footprints:
            size = 0
            for unit, places in <tuple>sizes:
                size += <double>unit * product_at(lengths, places)
            size *= product_at(tile, axes)
            self.shrink(tile, whole, axes, size / max(<double>budget, least_budget), steps, floors)

        cdef Tiles found = Tiles.__new__(Tiles)
        found.is_worth_threads = cycles >= self.least_shared
        if found.is_worth_threads:
            wanted = cycles / max(self.least_chunks, self.chunks_a_thread * threads)
            wanted = min(max(wanted, self.least_chunk), LONGEST_CHUNK)
            if self.operands:
                tile = self.share_blocks(tile, whole, cycles, wanted, steps, lengths, threads)
            else:
                self.share_out(tile, whole, cycles * product(tile) / points / wanted, steps)
            if threads > USUAL_THREADS:
                self.share_finely(tile, whole, min(threads, cycles / self.least_chunk), lengths)
        found.lengths, found.counts, found.cycles = tile, self.counts(tile, whole), cycles
        found.count = found.per_chunk = 1
        for count in found.counts:
            found.count *= <int64_t>count
        if found.is_worth_threads:
            found.per_chunk = <int64_t>max(1, rint(wanted / (cycles * product(tile) / points)))
        else:
            found.per_chunk = found.count
        found.chunks = ceiling(found.count, found.per_chunk)
        found.threaded = found.chunks > 1
        return found

    cdef list counts(self, list tile, list whole):
        return [ceiling(whole[axis], tile[axis]) for axis in self.in_order]

    cdef tuple in_whole_parts(self, tuple steps, list lengths):
        for axis, place in self.part_lengths:
            steps = (*steps[:axis], least_common_multiple(lengths[place], self.finest[axis]), *steps[axis + 1 :])
        return steps

    cdef tuple largest_first(self, list tile):
        by_steps = [(-<double>tile[axis] / <double>self.steps[axis], axis) for axis in self.in_order]
        by_steps.sort()
        return tuple([axis for _, axis in by_steps])

    cdef tuple apart(self, tuple axes, list whole):
        """The axes along which short runs cause no false sharing."""
        return tuple([axis for axis in axes if whole[axis] % self.line == 0 or not self.revisits_rows])

    cdef int share_out(self, list tile, list whole, double excess, tuple steps) except -1:
        cdef tuple axes = self.largest_first(tile)
        self.shrink(tile, whole, axes if self.has_reuse else self.in_order, excess, steps, self.shortest)
        if tile == whole:  # short runs are better than one thread
            self.shrink(tile, whole, self.apart(axes, whole), 2, steps, self.split_floors)
        return 0

    cdef list share_blocks(
        self, list tile, list whole, double cycles, double wanted, tuple steps, list lengths, int threads
    ):
        """Halves the tile again and again, each time where that adds least packing, and gives the quickest of these."""
        cdef list best = tile, half, cheapest
        cdef double least = 0, share, packing, time, count
        while tile is not None:
            share, count = product(tile) / product(whole), product(self.counts(tile, whole))
            time = (cycles + self.packing(tile, whole, lengths, threads)) * share
            time *= ceiling(<int64_t>count, threads) + self.slack
            if not least or time < least:
                best, least = tile, time if cycles * share <= LONGEST_BLOCKED_TILE else 0
            if cycles * share <= wanted:
                break
            cheapest = None
            for axis in self.in_order:
                half = tile[:]
                half[axis] = ceiling(whole[axis], 2 * ceiling(whole[axis], tile[axis]) * steps[axis]) * steps[axis]
                if half[axis] < tile[axis]:
                    time = self.packing(half, whole, lengths, threads)
                    if cheapest is None or time < packing:
                        cheapest, packing = half, time
            tile = cheapest
        return best

    cdef double packing(self, list tile, list whole, list lengths, int threads) except -1:
        """The cycles that all tiles spend on their operands. What a thread keeps, it packs only once."""
        cdef list counts = self.counts(tile, whole)
        cdef double total = 0, points, times, pieces
        for cycles, places, axes, kept in self.operands:
            points, times = product_at(lengths, places), product_at(counts, axes)
            pieces = product(counts) / times
            if kept is not None and lengths[<Py_ssize_t>kept]:
                times = min(times, 1 + (threads - 1) / pieces)
            total += <double>cycles * points * times
        return total

    cdef bint packs_for_each_tile(self, list lengths) except -1:
        for _, _, _, kept in self.operands:
            if kept is not None and not lengths[<Py_ssize_t>kept]:
                return True
        return False

    cdef int share_finely(self, list tile, list whole, double threads, list lengths) except -1:
        """Short runs and narrow steps cost each thread speed, so they make only enough tiles for none to be idle."""
        cdef double count = product(self.counts(tile, whole))
        cdef tuple steps = self.in_whole_parts(self.finest, lengths)
        return self.shrink(tile, whole, self.apart(self.in_order, whole), threads / count, steps, self.line_floors)

    cdef int shrink(self, list tile, list whole, tuple axes, double excess, tuple steps, tuple floors) except -1:
        """Divide the tile's points by `excess`, along the first axes that allow it."""
        cdef Py_ssize_t axis
        cdef int64_t step, floor, old, new, length, count
        for axis in axes:
            if excess <= 1:
                break
            step, floor, old, length = steps[axis], floors[axis], tile[axis], whole[axis]
            if self.revisits_rows and floor > step:
                step = least_common_multiple(step, self.line)
            # No tile is shorter than a step, which may be a vast part of a sum. So count * step cannot overflow.
            count = ceiling(length, max(<int64_t>(old / excess) // step * step, floor, step))
            count += count > 1 and count % 2  # three tiles on two threads take as long as four
            tile[axis] = new = min(old, ceiling(length, count * step) * step)
            excess *= <double>new / old
        return 0
