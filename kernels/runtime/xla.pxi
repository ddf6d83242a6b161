# Part of runtime.pyx: runs a launch for XLA, on whichever thread that calls from, and never takes the GIL.

from cpython.pycapsule cimport PyCapsule_New
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int32_t
from libc.stdio cimport snprintf

cdef extern from "xla.h" nogil:
    enum:
        TD_XLA_BUFFER, TD_XLA_KEY_BYTES, TD_XLA_INVALID_ARGUMENT, TD_XLA_NOT_FOUND, TD_XLA_RESOURCE_EXHAUSTED
        TD_XLA_S32, TD_XLA_S64, TD_XLA_U64, TD_XLA_F32, TD_XLA_F64, TD_XLA_C64, TD_XLA_C128
    ctypedef struct td_xla_buffer:
        int dtype
        char *data
        int64_t rank
        int64_t *dims
    ctypedef struct td_xla_buffers:
        int64_t size
        int *types
        td_xla_buffer **buffers
    ctypedef struct td_xla_frame:
        td_xla_buffers args, rets
    ctypedef struct td_float_mode:
        pass
    void td_reset_float_mode(td_float_mode *)
    void td_set_float_mode(const td_float_mode *)
    bint td_xla_tell_version(const td_xla_frame *, int)
    void *td_xla_error(const td_xla_frame *, int, const char *)
    bint td_xla_add(const char *, void *)
    void *td_xla_find(const td_xla_frame *)

cdef enum:
    LONGEST_MESSAGE = 4096

ctypedef struct Operand:  # an input or a result
    int dtype  # XLA's code for the type of its buffer, or 0 if it has none
    td_array array  # without data
    Py_ssize_t bytes
    td_scalar value  # of a scalar with no buffer
    bint has_limits  # whether it is a result of 64-bit integers, each of which must be from `low` to `high`
    int64_t low, high

ctypedef struct Wording:  # of a fault at `site`, with a value from `low` to `high`
    int64_t site, low, high
    const char *before
    const char *after  # the value, or NULL if that is not shown

cdef int xla_minor_version = 0


def xla_handler(int minor_version):
    """A capsule for `jax.ffi.register_ffi_target`. A call has one attribute: the key of an `XlaPlan`."""
    global xla_minor_version
    xla_minor_version = minor_version
    return PyCapsule_New(<void *>handle_xla_call, NULL, NULL)


cdef void *handle_xla_call(const td_xla_frame *frame) noexcept nogil:
    """Gives an error, or NULL."""
    if td_xla_tell_version(frame, xla_minor_version):
        return NULL
    cdef void *plan = td_xla_find(frame)
    if plan == NULL:
        return td_xla_error(
            frame,
            TD_XLA_NOT_FOUND,
            "this computation calls a tdsl kernel that was lowered in another process: trace and compile it in this one",
        )
    cdef td_float_mode callers_mode
    td_reset_float_mode(&callers_mode)  # the pool copies this thread's mode
    cdef void *error = (<XlaPlan>plan).run(frame)
    td_set_float_mode(&callers_mode)
    return error


@cython.final
cdef class XlaPlan:
    """A launch on C-contiguous buffers. Once made it is never freed, since XLA may keep a computation for ever.

    Each of `inputs` is (XLA's code for its dtype, its shape, the size of an element), or the value of a scalar that is
    fixed. An array with the code 0 has no buffer, and must not be read. Each of `results` may go on with its limits,
    as in `Operand`. Each of `wordings` has the fields of a `Wording`; the site of the limits of result `n` is `-1 - n`.

    `on_call` stands in for the launch's own, and is called just once, now.
    """

    cdef Launch launch
    cdef Operand *operands
    cdef Wording *wordings
    cdef Py_ssize_t result_count, wording_count
    cdef int threads
    cdef list owned

    def __init__(self, bytes key, Launch launch not None, int threads, list inputs, list results, list wordings, on_call):
        cdef Py_ssize_t i
        if len(key) != TD_XLA_KEY_BYTES or len(inputs) != launch.input_count:
            raise TypeError(f"expected a key of {TD_XLA_KEY_BYTES} bytes, and {launch.input_count} inputs")
        self.launch, self.threads, self.owned = launch.for_threads(threads), threads, [wordings]
        self.result_count, self.wording_count = len(results), len(wordings)
        self.operands = <Operand *>own(self.owned, (len(inputs) + len(results)) * sizeof(Operand))
        for i, each in enumerate(inputs + results):
            if isinstance(each, tuple):
                self.set_operand(&self.operands[i], each)
            elif not store_scalar(launch.inputs[i], each, &self.operands[i].value):
                raise unfit_scalar()
        self.wordings = <Wording *>own(self.owned, len(wordings) * sizeof(Wording))
        for i, (site, low, high, before, after) in enumerate(wordings):
            self.wordings[i] = Wording(site, low, high, before, NULL)
            if after is not None:
                self.wordings[i].after = after
        cdef Job job = self.launch.job(threads, self.result_count, 0)
        check_memory(job.bytes, ())
        on_call(self.launch.seconds, job.seats)
        self.launch.check_is_runnable()
        if not td_xla_add(key, <void *>self):
            raise MemoryError
        Py_INCREF(self)

    cdef int set_operand(self, Operand *operand, tuple fields) except -1:
        operand.dtype, operand.has_limits = fields[0], len(fields) > 3
        if operand.has_limits:
            operand.low, operand.high = fields[3:]
        operand.bytes = describe_contiguous(self.owned, fields[1], fields[2], &operand.array)
        return 0

    cdef void *run(self, const td_xla_frame *frame) noexcept nogil:
        cdef Py_ssize_t i, first_result = self.launch.input_count
        if not (
            matches(&frame.args, self.operands, first_result)
            and matches(&frame.rets, self.operands + first_result, self.result_count)
        ):
            return td_xla_error(frame, TD_XLA_INVALID_ARGUMENT, "these are not the buffers that tdsl planned the call for")
        cdef td_fault fault
        cdef int status = RESTART
        while status == RESTART:
            status = self.attempt(frame, &fault)
        if status == NO_MEMORY:
            return td_xla_error(frame, TD_XLA_RESOURCE_EXHAUSTED, "no memory is left for a tdsl kernel's intermediate values")
        if status == NO_STACK:
            return td_xla_error(frame, TD_XLA_RESOURCE_EXHAUSTED, "a tdsl kernel needs a thread with a larger stack")
        if status == TD_FAULTED:
            return self.error(frame, fault, False)
        for i in range(self.result_count):
            fault.site = -1 - i
            if not is_within_limits(&self.operands[first_result + i], frame.rets.buffers[i].data, &fault.value):
                return self.error(frame, fault, self.operands[first_result + i].dtype == TD_XLA_U64)
        return NULL

    cdef int attempt(self, const td_xla_frame *frame, td_fault *fault) noexcept nogil:
        cdef Job job = self.launch.job(self.threads, self.result_count, 0)
        cdef td_call call
        cdef Py_ssize_t i
        if not self.launch.reserve(&job, False):
            return NO_MEMORY
        self.lay_out(frame, job.arrays, job.scalars)
        self.launch.furnish(&job, &call)
        cdef Watch watch = Watch(NULL, <void *>self.launch, &call, 0, True, False)
        if job.interprets:
            td_watch(&call, restarts_as_compiled, &watch)
        cdef int status = self.launch.run_tasks(&job, &call)
        if status == TD_DONE:
            for i in range(self.result_count):
                bring_home(
                    job.arrays + self.launch.array_count + i,
                    frame.rets.buffers[i].data,
                    self.operands[self.launch.input_count + i].bytes,
                )
        release(&job, False)
        fault[0] = call.fault
        return RESTART if watch.restarts else status

    cdef void lay_out(self, const td_xla_frame *frame, td_array *arrays, td_scalar *scalars) noexcept nogil:
        cdef td_xla_buffer **buffers = frame.args.buffers
        cdef const Operand *operand
        cdef char *data
        cdef Py_ssize_t i
        for i in range(self.launch.input_count + self.result_count):
            operand, data = &self.operands[i], NULL
            if i == self.launch.input_count:
                buffers = frame.rets.buffers
            if operand.dtype:
                data = buffers[0].data
                buffers += 1
            if i >= self.launch.input_count or self.launch.inputs[i].kind == ARRAY:
                arrays[0] = operand.array
                arrays.data = data
                arrays += 1
            else:
                scalars[0] = scalar_from(operand, data)
                scalars += 1

    cdef void *error(self, const td_xla_frame *frame, td_fault fault, bint is_unsigned) noexcept nogil:
        cdef const Wording *wording = self.wordings
        cdef const Wording *last = wording + self.wording_count - 1
        while wording < last and not (wording.site == fault.site and wording.low <= fault.value <= wording.high):
            wording += 1
        if wording.after == NULL:
            return td_xla_error(frame, TD_XLA_INVALID_ARGUMENT, wording.before)
        cdef char[LONGEST_MESSAGE] message
        if is_unsigned:
            snprintf(message, sizeof(message), "%s%llu%s", wording.before, <unsigned long long>fault.value, wording.after)
        else:
            snprintf(message, sizeof(message), "%s%lld%s", wording.before, <long long>fault.value, wording.after)
        return td_xla_error(frame, TD_XLA_INVALID_ARGUMENT, message)


cdef bint matches(const td_xla_buffers *given, const Operand *operands, Py_ssize_t count) noexcept nogil:
    """A saved computation may name a plan for which it was not made."""
    cdef const td_xla_buffer *buffer
    cdef Py_ssize_t i, axis, seen = 0
    for i in range(count):
        if not operands[i].dtype:
            continue
        if seen == given.size or given.types[seen] != TD_XLA_BUFFER:
            return False
        buffer = given.buffers[seen]
        seen += 1
        if buffer.dtype != operands[i].dtype or buffer.rank != operands[i].array.rank:
            return False
        for axis in range(buffer.rank):
            if buffer.dims[axis] != operands[i].array.shape[axis]:
                return False
    return seen == given.size


cdef inline td_scalar scalar_from(const Operand *operand, const char *data) noexcept nogil:
    cdef td_scalar scalar = operand.value
    if operand.dtype == TD_XLA_S32:
        scalar.i64 = (<const int32_t *>data)[0]
    elif operand.dtype == TD_XLA_F32:
        scalar.f64[0] = (<const float *>data)[0]
    elif operand.dtype == TD_XLA_C64:
        scalar.f64[0], scalar.f64[1] = (<const float *>data)[0], (<const float *>data)[1]
    elif operand.dtype == TD_XLA_S64 or operand.dtype == TD_XLA_F64 or operand.dtype == TD_XLA_C128:
        memcpy(&scalar, data, operand.bytes)
    return scalar


cdef bint is_within_limits(const Operand *result, const char *data, int64_t *culprit) noexcept nogil:
    cdef const int64_t *values = <const int64_t *>data
    cdef Py_ssize_t i
    for i in range(result.bytes // 8 if result.has_limits else 0):
        if not result.low <= values[i] <= result.high:
            culprit[0] = values[i]
            return False
    return True
