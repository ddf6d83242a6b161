# Part of runtime.pyx: the path of a call like one seen before, which runs no Python code.

cdef enum:
    MOST_SHORTCUTS = 1024
    KEY_WORDS = 1024
    ALIGNED_FROM_BYTES = 16 << 10  # below this, aligning a result costs more than it saves

cdef object NumpyScalar = numpy.generic
cdef object NumpyInteger = numpy.integer
cdef object NumpyUnsigned = numpy.unsignedinteger


cdef bytes key_of(tuple values):
    """All that a plan can depend on but the scalars' values, or None if some value is unusual."""
    cdef intptr_t[KEY_WORDS] words
    cdef PyArrayObject *array
    cdef int axis, rank, overflow, used = 0
    for value in values:
        if PyArray_CheckExact(value):
            array = <PyArrayObject *>value
            rank = PyArray_NDIM(array)
            if not PyArray_ISBEHAVED_RO(array) or used + 2 + 2 * rank > KEY_WORDS:
                return None
            words[used], words[used + 1] = rank, PyArray_TYPE(array)
            used += 2
            for axis in range(rank):
                words[used], words[used + 1] = PyArray_DIMS(array)[axis], PyArray_STRIDES(array)[axis]
                used += 2
            continue
        kind = type(value)
        overflow = 0
        if kind is int:
            PyLong_AsLongLongAndOverflow(value, &overflow)
            if overflow:
                return None
        elif not (kind is float or kind is bool or kind is complex):
            if not isinstance(value, NumpyScalar):
                return None
            if isinstance(value, NumpyUnsigned):  # it is an int64 where it fits one, and otherwise a uint64
                PyLong_AsLongLongAndOverflow(value, &overflow)
        if used == KEY_WORDS:
            return None
        words[used] = <intptr_t><void *>kind + overflow  # no address is odd, or as small as a rank
        used += 1
    return PyBytes_FromStringAndSize(<char *>words, used * sizeof(intptr_t))


cdef inline value_key(value):
    """-0.0 equals 0.0 but may give another length, so all but integers go by their bits."""
    if isinstance(value, int) or isinstance(value, NumpyInteger):
        return value
    cdef td_scalar bits
    store_scalar(Input(COMPLEX, 128), value, &bits)
    return PyBytes_FromStringAndSize(<char *>&bits, sizeof(bits))


@cython.final
cdef class Result:
    """How to allocate one result."""

    cdef object dtype
    cdef Py_ssize_t *shape
    cdef int rank
    cdef double size
    cdef list owned

    def __init__(self, shape, dtype):
        self.owned = []
        self.dtype = numpy.dtype(dtype)
        self.rank = len(shape)
        self.size = math.prod(shape) * self.dtype.itemsize
        self.shape = <Py_ssize_t *>own(self.owned, self.rank * sizeof(Py_ssize_t))
        for axis, length in enumerate(shape):
            self.shape[axis] = length

    cdef allocate(self):
        if self.size < ALIGNED_FROM_BYTES:
            return td_empty(self.dtype, self.rank, self.shape)
        try:
            return td_empty_aligned(self.dtype, self.rank, self.shape)
        except MemoryError:
            raise no_memory(self.size, "a result") from None


@cython.final
cdef class Shortcut:
    """One remembered call."""

    cdef Launch launch
    cdef tuple results
    cdef object pack
    cdef tuple watched  # the places of the scalars whose values the plan depends on
    cdef list types  # kept alive, because the key holds their addresses

    cdef tuple with_watched(self, bytes key, tuple values):
        return key, self.watched, tuple([value_key(values[<Py_ssize_t>place]) for place in self.watched])

    cdef run(self, tuple values, int threads):
        cdef tuple results
        if len(self.results) == 1:
            results = ((<Result>self.results[0]).allocate(),)
        else:
            results = tuple([(<Result>result).allocate() for result in self.results])
        if not self.launch.attempt(values, results, threads):
            return None
        return results[0] if len(results) == 1 else self.pack(*results)


@cython.final
cdef class Shortcuts:
    """The calls that one kernel has answered, by the types and the layouts of their arguments."""

    cdef tuple keywords
    cdef dict defaults
    cdef dict memo

    def __init__(self, tuple names, dict defaults):
        self.keywords = tuple([None if name == "out" else name for name in names])
        self.defaults = dict(defaults)
        self.memo = {}

    def add(self, tuple values, tuple watched, Launch launch not None, results, pack):
        """Remember a call, unless its values cannot go to `launch` as they are."""
        cdef Py_ssize_t i
        key = key_of(values)
        if key is None or not len(values) == len(watched) == launch.input_count:
            return
        for i in range(len(values)):
            if PyArray_CheckExact(values[i]) and (watched[i] or launch.inputs[i].kind != ARRAY):
                return
            if not PyArray_CheckExact(values[i]) and launch.inputs[i].kind == ARRAY:
                return
        cdef Shortcut shortcut = Shortcut()
        shortcut.launch = launch
        shortcut.results = tuple([Result(shape, dtype) for shape, dtype in results])
        shortcut.pack = pack
        shortcut.watched = tuple([i for i in range(len(watched)) if watched[i]])
        shortcut.types = [type(value) for value in values]
        if len(self.memo) >= MOST_SHORTCUTS:
            self.memo.clear()  # in one step, since other threads may be adding too
        # With watched scalars, the plain key only tells which they are.
        self.memo[key] = shortcut
        if shortcut.watched:
            self.memo[shortcut.with_watched(key, values)] = shortcut

    def call(self, tuple args not None, dict kwargs not None, int threads):
        """The kernel's results, or None if this is not a call like a remembered one."""
        values = args if len(args) == len(self.keywords) and not kwargs else self.in_order(args, kwargs)
        if values is None:
            return None
        key = key_of(values)
        cdef Shortcut shortcut = <Shortcut>self.memo.get(key)
        if shortcut is not None and shortcut.watched:
            shortcut = <Shortcut>self.memo.get(shortcut.with_watched(key, values))
        return None if shortcut is None else shortcut.run(values, threads)

    cdef tuple in_order(self, tuple args, dict kwargs):
        """One value for each input, or None if an argument is left over. A missing one is None, which has no key."""
        cdef Py_ssize_t i, unused = len(kwargs)
        if len(args) > len(self.keywords):
            return None
        values = list(args)
        for i in range(len(args), len(self.keywords)):
            value = kwargs.get(self.keywords[i])
            if value is None:
                value = self.defaults.get(self.keywords[i])
            else:
                unused -= 1
            values.append(value)
        return None if unused else tuple(values)
