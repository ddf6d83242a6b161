# Part of runtime.pyx: what a kernel runs.

cdef enum:
    INTERPRETER_STACK_BYTES = 32 << 10  # for a run of handlers, where the C compiler made no tail calls


@cython.final
cdef class Code:
    """A kernel's tasks. They may gain their compiled form at any moment, also while threads interpret them."""

    cdef td_routine *routines
    cdef Py_ssize_t task_count
    cdef size_t stack_bytes  # that a compiled task may need
    cdef Py_ssize_t constant_bytes, variable_bytes  # of an interpreter's frame, below and above its address
    cdef list owned
    cdef readonly bint is_compiled, has_bytecode
    cdef readonly double interpreted_seconds

    def __init__(self, Py_ssize_t task_count, size_t stack_bytes=0):
        self.owned = []
        self.task_count, self.stack_bytes = task_count, stack_bytes
        self.routines = <td_routine *>own(self.owned, task_count * sizeof(td_routine))

    def set_compiled(self, addresses):
        cdef Py_ssize_t i
        for i in range(self.task_count):
            td_set_compiled(&self.routines[i], <td_task><size_t>addresses[i])
        self.is_compiled = True

    cdef inline bint runs_compiled(self) noexcept nogil:
        """As `is_compiled`, for a thread without the GIL."""
        return self.task_count == 0 or td_is_compiled(&self.routines[self.task_count - 1])

    @cython.critical_section
    def set_bytecode(self, list tasks):
        """For each task: its instructions, its constants, and the bytes of its variables. Only the first call counts."""
        cdef Py_ssize_t i
        cdef bytes instructions, constants
        if self.has_bytecode:
            return
        self.owned.append(tasks)
        for i in range(self.task_count):
            instructions, constants, variable_bytes = <tuple>tasks[i]
            self.routines[i].bytecode = td_bytecode(<const td_instruction *><char *>instructions, constants, len(constants))
            self.constant_bytes = max(self.constant_bytes, padded(len(constants)))
            self.variable_bytes = max(self.variable_bytes, padded(variable_bytes))
        self.has_bytecode = True
