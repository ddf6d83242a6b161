# Part of runtime.pyx: makes a kernel's launch from a call's lengths. tdsl/backends/cpu/blueprint.py says how.


@cython.final
cdef class Blueprint:
    """A kernel's launches, for any lengths.

    Each tiler in turn adds to the call's lengths: its tiles in a chunk, their number, their number along each axis, a
    tile's length along each, and that length in whole steps. `sizes` and the buffers' shapes are places among all these.
    A buffer has a shape for each way in which it is used, and is as long as the longest along each axis. `cleared` has the
    positions among `tiles` of the buffers that start as zeros in each call, and in each turn of a repeat.

    `order` has the entries of a `Launch`, but that a run has only its first two numbers, and takes the next tiler, and
    that a repeat has places for its last three. Where an array has its bounds, they are only estimates.
    """

    cdef list tilers, skewers, order, sizes, temporaries, tiles, cleared, inputs
    cdef readonly double seconds_a_cycle  # of the estimate, when interpreted

    def __init__(self, tilers, skewers, order, sizes, temporaries, tiles, cleared, inputs, seconds_a_cycle):
        self.tilers, self.order, self.sizes, self.temporaries, self.tiles = tilers, order, sizes, temporaries, tiles
        self.skewers, self.cleared, self.inputs, self.seconds_a_cycle = skewers, cleared, inputs, seconds_a_cycle

    cpdef list wavefronts(self, list lengths, int threads):
        """One for each skewer, or None where it would not pay."""
        return [(<Skewer>skewer).fitted(self.tilers, lengths, threads) for skewer in self.skewers]

    cpdef tuple fit(self, list lengths, int threads):
        """Each run's tiles, and the layouts of the shared and of the private buffers. It extends `lengths`."""
        cdef Tiler tiler
        cdef Tiles tiles
        cdef list found = []
        cdef dict bands = {}
        cdef Wavefront front
        for front in self.wavefronts(lengths, threads):
            if front is not None:
                bands.update({run: front.band if row is None else 0 for run, row in front.rows.items()})
        for tiler in self.tilers:
            tiles = tiler.tiles(lengths, threads)
            if len(found) in bands:
                tiles = tiler.in_bands(tiles, lengths, bands[len(found)])
            found.append(tiles)
            lengths.append(tiles.per_chunk)
            lengths.append(tiles.count)
            lengths.extend(tiles.counts)
            lengths.extend(tiles.lengths)
            for axis in tiler.in_order:
                lengths.append(ceiling(tiles.lengths[axis], tiler.steps[axis]) * <int64_t>tiler.steps[axis])
        return found, largest_layouts(lengths, self.temporaries), largest_layouts(lengths, self.tiles)

    cpdef Launch launch(self, list lengths, Code code, on_call, on_fault, int threads=USUAL_THREADS):
        cdef Tiles tiles
        cdef Launch made = Launch.__new__(Launch)
        cdef Py_ssize_t given = len(lengths), runs = 0
        cdef tuple entry
        cdef bint is_shared = False
        found, temporaries, private = self.fit(lengths, threads)
        entries = []
        for entry in self.order:
            if entry[0] in ACTIONS:
                entries.append(entry[:4] + tuple(at_places(lengths, entry[4:])))
                continue
            tiles = (<list>found)[runs]
            runs += 1
            entries.append((entry[0], entry[1], tiles.chunks, tiles.threaded))
            is_shared |= tiles.is_worth_threads
        made.set_up(code, entries, [lengths[<Py_ssize_t>place] for place in self.sizes], temporaries, private, self.inputs)
        for front in self.wavefronts(lengths, threads):
            if front is not None:
                made.set_wavefront(front)
                is_shared = True
        if is_shared and threads == USUAL_THREADS:
            made.blueprint, made.lengths = self, lengths[:given]
        for position in self.cleared:
            made.tiles.buffers[<Py_ssize_t>position].is_cleared = True
        made.on_call, made.on_fault, made.threads = on_call, on_fault, threads
        made.seconds = self.seconds(lengths, found)
        return made

    cpdef double seconds(self, list lengths, list found) except -1:
        """What one thread would take to interpret a call, given what `fit` found."""
        cdef list times = [1.0] * len(self.order)
        cdef Py_ssize_t i, inner, runs = 0
        cdef double cycles = 0
        for i in range(len(times)):
            entry = <tuple>self.order[i]
            if entry[0] == "repeat":
                first, stop, step = at_places(lengths, entry[4:])
                for inner in range(i + 1, i + 1 + <Py_ssize_t>entry[1]):
                    times[inner] = min(times[inner] * max((stop - first) / max(step, 1), 0), MOST_POINTS)
            elif entry[0] not in ACTIONS:
                cycles += <double>times[i] * (<Tiles>found[runs]).cycles
                runs += 1
        return cycles * self.seconds_a_cycle


cdef list at_places(list lengths, tuple places):
    return [lengths[<Py_ssize_t>place] for place in places]


cdef list layouts_at(list lengths, list buffers):
    return [(at_places(lengths, shape), itemsize) for shape, itemsize in buffers]


cdef list largest_layouts(list lengths, list buffers):
    cdef list layouts = [], largest
    cdef Py_ssize_t i
    for shapes, itemsize in buffers:
        largest = at_places(lengths, (<tuple>shapes)[0])
        for i in range(1, len(<tuple>shapes)):
            largest = list(map(max, largest, at_places(lengths, (<tuple>shapes)[i])))
        layouts.append((largest, itemsize))
    return layouts
