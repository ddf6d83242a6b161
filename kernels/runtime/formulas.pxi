# Part of runtime.pyx: evaluates a call's checks and lengths from its arguments' shapes and integer scalars.
# tdsl/backends/cpu/formulas.py writes the steps.

cdef enum Operation:
    NUMBER, LENGTH, SCALAR, REQUIRE, CHOOSE, ADD, SUB, MUL, FLOORDIV, MOD, MIN, MAX, LT, LE, EQ, NE, AND, OR

ctypedef struct Step:
    int64_t operation
    int64_t a, b, c  # mostly the numbers of earlier steps

OPERATIONS = "number length scalar require choose add sub mul floordiv mod min max lt le eq ne bitand bitor".split()


@cython.final
cdef class Formulas:
    """`steps` is an array of `Step`, and `wanted` has the numbers of those whose values are given back."""

    cdef bytes steps
    cdef list wanted

    def __init__(self, bytes steps, list wanted):
        self.steps, self.wanted = steps, wanted

    cdef list evaluate(self, tuple arguments):
        """None if a requirement fails or a value overflows. Python then finds out why, and says so."""
        cdef Py_ssize_t i, count = len(self.steps) // sizeof(Step)
        cdef const Step *steps = <const Step *><char *>self.steps
        cdef list owned = []
        cdef int64_t *values = <int64_t *>own(owned, count * sizeof(int64_t))
        cdef td_scalar scalar
        for i in range(count):
            if steps[i].operation == NUMBER:
                values[i] = steps[i].a
            elif steps[i].operation == LENGTH:
                values[i] = PyArray_DIMS(<PyArrayObject *>arguments[steps[i].a])[steps[i].b]
            elif steps[i].operation == SCALAR:
                if not store_scalar(Input(SIGNED, 64), arguments[steps[i].a], &scalar):
                    return None
                values[i] = scalar.i64
            elif steps[i].operation == CHOOSE:
                values[i] = values[steps[i].b if values[steps[i].a] else steps[i].c]
            elif not combine(steps[i].operation, values[steps[i].a], values[steps[i].b], &values[i]):
                return None
        return [values[<Py_ssize_t>number] for number in self.wanted]


cdef inline bint combine(int64_t operation, int64_t a, int64_t b, int64_t *result) noexcept:
    cdef bint rounds_up
    if operation == REQUIRE:
        return a != 0
    if operation == ADD:
        return not add_overflows(a, b, result)
    if operation == SUB:
        return not sub_overflows(a, b, result)
    if operation == MUL:
        return not mul_overflows(a, b, result)
    if operation == FLOORDIV or operation == MOD:
        if b == 0 or a == INT64_MIN:
            return False
        rounds_up = a % b != 0 and (a < 0) != (b < 0)  # C truncates
        result[0] = a // b - rounds_up if operation == FLOORDIV else a % b + b * rounds_up
    elif operation == MIN or operation == MAX:
        result[0] = min(a, b) if operation == MIN else max(a, b)
    elif operation == LT or operation == LE:
        result[0] = a < b if operation == LT else a <= b
    elif operation == EQ or operation == NE:
        result[0] = (a == b) == (operation == EQ)
    else:
        result[0] = a & b if operation == AND else a | b
    return True
