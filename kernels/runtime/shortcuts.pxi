# Part of runtime.pyx: the path of a call like one seen before, which runs no Python code even if its shapes are new.

cdef enum:
    MOST_SHORTCUTS = 1024
    MOST_TEMPLATES = 16  # of one pattern
    KEY_WORDS = 1024
    MOST_AXES = 64  # of a NumPy array
    ALIGNED_FROM_BYTES = 16 << 10  # below this, aligning a result costs more than it saves

cdef extern from *:
    bint PyArray_ISBEHAVED(PyArrayObject *)

cdef object NumpyScalar = numpy.generic
cdef object NumpyInteger = numpy.integer
cdef object NumpyUnsigned = numpy.unsignedinteger


cdef bytes key_of(tuple values, tuple outs):
    """All that a plan can depend on but the scalars' values, or None if some value or `out=` buffer is unusual."""
    cdef intptr_t[KEY_WORDS] words
    cdef PyArrayObject *array
    cdef int axis, rank, overflow, used = 0
    for value in values:
        if PyArray_CheckExact(value):
            array = <PyArrayObject *>value
            rank = PyArray_NDIM(array)
            if not PyArray_ISBEHAVED_RO(array) or not PyArray_ITEMSIZE(array) or used + 2 + 2 * rank > KEY_WORDS:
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
    for out in outs:
        if used == KEY_WORDS:
            return None
        words[used] = -1 if out is None else input_under(out, values)
        if out is not None and words[used] < 0:
            return None
        used += 1
    return PyBytes_FromStringAndSize(<char *>words, used * sizeof(intptr_t))


cdef Py_ssize_t input_under(out, tuple values) noexcept:
    """The place of the input that is the same view as a writeable, row-major `out`. -1 if any other may overlap it."""
    cdef PyArrayObject *buffer = <PyArrayObject *>out
    cdef Py_ssize_t place, found = -1
    if not (PyArray_CheckExact(out) and PyArray_ISBEHAVED(buffer) and is_row_major(buffer)):
        return -1
    for place in range(len(values)):
        value = values[place]
        if PyArray_CheckExact(value) and may_overlap(<PyArrayObject *>value, buffer):
            if found >= 0 or not is_same_view(<PyArrayObject *>value, buffer):
                return -1
            found = place
    return found


cdef bint is_row_major(PyArrayObject *array) noexcept:
    """Whether it could be a slice of a contiguous array, so that no two of its elements overlap."""
    cdef Py_ssize_t reach = PyArray_ITEMSIZE(array)
    cdef int axis
    for axis in reversed(range(PyArray_NDIM(array))):
        if PyArray_DIMS(array)[axis] > 1:
            if PyArray_STRIDES(array)[axis] < reach:
                return False
            reach += PyArray_STRIDES(array)[axis] * (PyArray_DIMS(array)[axis] - 1)
    return True


cdef bint may_overlap(PyArrayObject *a, PyArrayObject *b) noexcept:
    return edge_of(a, False) < edge_of(b, True) and edge_of(b, False) < edge_of(a, True)


cdef intptr_t edge_of(PyArrayObject *array, bint is_end) noexcept:
    """The address of its first byte in memory, or the one after its last."""
    cdef intptr_t reach, edge = <intptr_t>PyArray_BYTES(array) + is_end * PyArray_ITEMSIZE(array)
    cdef int axis
    for axis in range(PyArray_NDIM(array)):
        reach = PyArray_STRIDES(array)[axis] * max(PyArray_DIMS(array)[axis] - 1, 0)
        edge += reach if (reach > 0) == is_end else 0
    return edge


cdef bint is_same_view(PyArrayObject *a, PyArrayObject *b) noexcept:
    cdef int axis
    if PyArray_BYTES(a) != PyArray_BYTES(b) or PyArray_TYPE(a) != PyArray_TYPE(b) or PyArray_NDIM(a) != PyArray_NDIM(b):
        return False
    for axis in range(PyArray_NDIM(a)):
        if PyArray_DIMS(a)[axis] != PyArray_DIMS(b)[axis] or PyArray_STRIDES(a)[axis] != PyArray_STRIDES(b)[axis]:
            return False
    return True


cdef bytes pattern_of(bytes key, tuple values, tuple limits):
    """`key`, with only the class of each length and the kind of each stride. None if a stride splits an element.

    Calls of one pattern have the same `Layout`s (see tdsl/ir/analysis/signature.py). `limits` are those of the classes.
    """
    cdef intptr_t[KEY_WORDS] words
    cdef Py_ssize_t[2 * MOST_AXES] axes
    cdef td_array array
    cdef Py_ssize_t itemsize, contiguous, stride, kind, size_class
    cdef int axis, other, used = 0
    memcpy(words, <char *>key, len(key))
    for value in values:
        if not PyArray_CheckExact(value):
            used += 1
            continue
        describe(value, &array, axes)
        if array.rank != words[used]:
            return None  # another thread has reshaped it
        contiguous = itemsize = PyArray_ITEMSIZE(<PyArrayObject *>value)
        for axis in reversed(range(array.rank)):
            stride, size_class = array.strides[axis], 0
            if stride % itemsize or array.shape[axis] == 0:
                return None
            while array.shape[axis] > <int64_t>limits[size_class]:
                size_class += 1
            kind = (stride == 0) | (stride == itemsize) << 1 | (stride == contiguous) << 2
            for other in range(array.rank):  # its place in the order of the strides
                kind += 8 * (llabs(array.strides[other]) + (other < axis) > llabs(stride))
            words[used + 2 + 2 * axis], words[used + 3 + 2 * axis] = size_class, kind
            contiguous *= array.shape[axis]
        used += 2 + 2 * array.rank
    return PyBytes_FromStringAndSize(<char *>words, len(key))


cdef int keep(dict memo, key, value) except -1:
    """Forgets the oldest entry of a full memo."""
    if len(memo) >= MOST_SHORTCUTS:
        try:
            del memo[next(iter(memo))]
        except (KeyError, RuntimeError, StopIteration):  # another thread was quicker
            pass
    memo[key] = value
    return 0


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

    cdef allocate(self):
        if self.size < ALIGNED_FROM_BYTES:
            return td_empty(self.dtype, self.rank, self.shape)
        try:
            return td_empty_aligned(self.dtype, self.rank, self.shape)
        except MemoryError:
            raise no_memory(self.size, "a result") from None


cdef Result result_for(shape, dtype):
    """`size` counts an empty axis as 1 long, as NumPy's limit on an array's size does."""
    cdef Result made = Result.__new__(Result)
    cdef int axis
    made.owned, made.dtype, made.rank, made.size = [], dtype, len(shape), dtype.itemsize
    made.shape = <Py_ssize_t *>own(made.owned, made.rank * sizeof(Py_ssize_t))
    for axis in range(made.rank):
        made.shape[axis] = shape[axis]
        made.size *= max(made.shape[axis], 1)
    return made


@cython.final
cdef class Shortcut:
    """One remembered call."""

    cdef Launch launch
    cdef tuple results
    cdef object pack
    cdef tuple specialised_on  # the places of the scalars whose values the plan depends on
    cdef list types  # kept alive, because the key holds their addresses
    cdef Template template  # that plans calls like it, or None

    cdef tuple with_watched(self, bytes key, tuple values):
        return key, self.specialised_on, tuple([value_key(values[<Py_ssize_t>place]) for place in self.specialised_on])

    cdef run(self, tuple values, tuple outs, int threads):
        cdef tuple results
        if outs:
            results = tuple([(<Result>own).allocate() if out is None else out for own, out in zip(self.results, outs)])
        elif len(self.results) == 1:
            results = ((<Result>self.results[0]).allocate(),)
        else:
            results = tuple([(<Result>result).allocate() for result in self.results])
        if not self.launch.attempt(values, results, threads):
            return None
        return results[0] if len(results) == 1 else self.pack(*results)

    cdef Shortcut refitted(self, tuple values, tuple outs):
        """For a call of the same pattern, or None if that needs more than new lengths."""
        cdef Template template = self.template
        lengths = template.formulas.evaluate(values)
        if lengths is None:
            return None
        cdef Shortcut made = Shortcut.__new__(Shortcut)
        made.pack, made.specialised_on, made.types = self.pack, self.specialised_on, self.types
        layouts = layouts_at(lengths, template.results)
        made.results = tuple([result_for(shape, dtype) for shape, dtype in layouts])
        for place, (shape, _) in enumerate(layouts):
            if outs and outs[place] is not None:
                if outs[place].shape != tuple(shape):
                    return None
            elif (<Result>made.results[place]).size >= LARGE_BYTES:
                return None  # Python checks that it fits
        del lengths[template.blueprint_lengths :]
        made.launch = template.blueprint.launch(lengths, self.launch.code, self.launch.on_call, None)
        return made


@cython.final
cdef class Template:
    """How to plan a call without Python. `formulas` gives the lengths that `blueprint` takes, and then any others."""

    cdef Formulas formulas
    cdef Blueprint blueprint
    cdef Py_ssize_t blueprint_lengths
    cdef list results  # the places of each one's shape, and its dtype

    def __init__(self, Formulas formulas not None, Blueprint blueprint not None, blueprint_lengths, results):
        self.formulas, self.blueprint = formulas, blueprint
        self.blueprint_lengths, self.results = blueprint_lengths, results


@cython.final
cdef class Shortcuts:
    """The calls that one kernel has answered, by the types and the layouts of their arguments."""

    cdef tuple keywords
    cdef dict defaults
    cdef tuple limits
    cdef dict memo
    cdef dict by_pattern  # the shortcuts that have a template

    def __init__(self, tuple names, dict defaults, tuple limits not None):
        self.keywords = tuple([None if name == "out" else name for name in names])
        self.defaults = dict(defaults)
        self.limits = limits
        self.memo, self.by_pattern = {}, {}

    def add(
        self, tuple values, tuple specialised_on, Launch launch not None, results, pack, Template template=None,
        tuple outs=(),
    ):
        """Remember a call, unless its values cannot go to `launch` as they are. Each of `outs` is None, or an input."""
        cdef Py_ssize_t i
        key = key_of(values, outs)
        if key is None or not len(values) == len(specialised_on) == launch.input_count:
            return
        if outs and len(outs) != len(results):
            return
        for i in range(len(values)):
            if PyArray_CheckExact(values[i]) and (specialised_on[i] or launch.inputs[i].kind != ARRAY):
                return
            if not PyArray_CheckExact(values[i]) and launch.inputs[i].kind == ARRAY:
                return
        cdef Shortcut shortcut = Shortcut()
        shortcut.launch = launch
        shortcut.results = tuple([result_for(shape, numpy.dtype(dtype)) for shape, dtype in results])
        shortcut.pack = pack
        shortcut.specialised_on = tuple([i for i in range(len(specialised_on)) if specialised_on[i]])
        shortcut.types = [type(value) for value in values]
        shortcut.template = template
        self.remember(key, values, shortcut)
        pattern = None if template is None else pattern_of(key, values, self.limits)
        if pattern is not None:
            others = [each for each in self.by_pattern.get(pattern, ()) if (<Shortcut>each).template is not template]
            keep(self.by_pattern, pattern, [shortcut] + others[:MOST_TEMPLATES])

    cdef int remember(self, bytes key, tuple values, Shortcut shortcut) except -1:
        keep(self.memo, key, shortcut)  # with such scalars, the plain key only tells which they are
        if shortcut.specialised_on:
            keep(self.memo, shortcut.with_watched(key, values), shortcut)
        return 0

    cdef Shortcut plan(self, bytes key, tuple values, tuple outs):
        cdef Shortcut like, made
        for like in self.by_pattern.get(pattern_of(key, values, self.limits), ()):
            made = like.refitted(values, outs)
            if made is not None:
                self.remember(key, values, made)
                return made
        return None

    def call(self, tuple args not None, dict kwargs not None, int threads):
        """The kernel's results, or None if this is not a call like a remembered one."""
        values = args if len(args) == len(self.keywords) and not kwargs else self.in_order(args, kwargs)
        if values is None:
            return None
        out = kwargs.get("out") if kwargs else None
        cdef tuple outs = () if out is None else out if type(out) is tuple else (out,)
        key = key_of(values, outs) if outs or out is None else None
        cdef Shortcut shortcut = <Shortcut>self.memo.get(key)
        if shortcut is not None and shortcut.specialised_on:
            shortcut = <Shortcut>self.memo.get(shortcut.with_watched(key, values))
        if shortcut is None and key is not None and self.by_pattern:
            shortcut = self.plan(key, values, outs)
        return None if shortcut is None else shortcut.run(values, outs, threads)

    cdef tuple in_order(self, tuple args, dict kwargs):
        """One value for each input, or None if an argument is left over. A missing one is None, which has no key."""
        cdef Py_ssize_t i, unused = len(kwargs) - ("out" in kwargs)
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
