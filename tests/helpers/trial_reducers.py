"""Reducers that the language does not have, to show that a new one needs only its row. Each has a NumPy formula."""

from contextlib import contextmanager
from unittest import mock

import numpy as np

from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import FALSE, TRUE, Where, cast, integer
from tdsl.ir.reducers import REDUCERS, Reducer, Share, Typing, folding

REAL = frozenset({Kind.BOOL, Kind.INTEGER, Kind.FLOAT})

# One primitive, which no header can apply across lanes.
XOR = folding("xor", Typing.SAME, frozenset({Kind.BOOL, Kind.INTEGER}), "bitxor", np.bitwise_xor, lambda dtype: 0)

# One value of state, but no primitive to `combine` by: hypot(0, x) is not x.
NORM = Reducer(
    "euclid",
    Typing.FLOATING,
    REAL,
    start=lambda dtype, first: (constant(0, dtype),),
    step=lambda state, value, position: (apply("hypot", state[0], value),),
    merge=lambda a, b: (apply("hypot", a[0], b[0]),),
    derivative=lambda x: Share(apply("div", constant(1, x.value.dtype), x.fold("euclid", "euclid", x.value)), x.value),
)


def _welford_step(state, value, position):
    count, mean, squares = state
    count, gap = apply("add", count, integer(1)), apply("sub", value, mean)
    mean = apply("add", mean, apply("div", gap, cast(count, value.dtype)))
    return count, mean, apply("add", squares, apply("mul", gap, apply("sub", value, mean)))


def _welford_merge(a, b):
    dtype, count, gap = a[1].dtype, apply("add", a[0], b[0]), apply("sub", b[1], a[1])
    shift = apply("mul", gap, apply("div", cast(b[0], dtype), cast(apply("max", count, integer(1)), dtype)))
    between = apply("mul", apply("mul", gap, shift), cast(a[0], dtype))
    return count, apply("add", a[1], shift), apply("add", apply("add", a[2], b[2]), between)


def _share_of_variance(members):
    value, fold, dtype = members.value, members.fold, members.value.dtype
    count = fold("count", "sum", constant(1, dtype))
    mean = apply("div", fold("total", "sum", value), count)
    return Share(apply("div", constant(2, dtype), count), apply("sub", value, mean))


# Three values of state, of two widths.
VARIANCE = Reducer(
    "welford",
    Typing.FLOATING,
    REAL,
    start=lambda dtype, first: (integer(0), constant(0, dtype), constant(0, dtype)),
    step=_welford_step,
    merge=_welford_merge,
    finish=lambda state: apply("div", state[2], cast(state[0], state[2].dtype)),
    derivative=_share_of_variance,
)


def _merge_best_two(a, b):
    """A state is whether any value was seen, the runner-up, and the best."""
    runner_up = apply("max", apply("min", a[2], b[2]), apply("max", a[1], b[1]))
    return apply("bitor", a[0], b[0]), runner_up, apply("max", a[2], b[2])


# The second largest value, or 0 over none. Its state has a bool, and a new value that reads an overwritten one.
SECOND = Reducer(
    "second",
    Typing.FLOATING,
    REAL,
    start=lambda dtype, first: (FALSE, constant(-np.inf, dtype), constant(-np.inf, dtype)),
    step=lambda state, x, position: (
        TRUE,
        apply("max", state[1], apply("min", state[2], x)),
        apply("max", state[2], x),
    ),
    merge=_merge_best_two,
    finish=lambda state: Where(state[1].dtype, state[0], state[1], constant(0, state[1].dtype)),
)

FORMULAS = {
    "xor": np.bitwise_xor.reduce,
    "euclid": lambda x: np.sqrt(np.sum(x.astype(float) ** 2)),
    "welford": lambda x: np.var(x.astype(float)) if x.size else np.nan,
    "second": lambda x: np.sort(np.r_[-np.inf, x])[-2] if x.size else 0,
}

# The text with OP for the reducer, the shape of x, and the values that each result reduces.
PROGRAMS = {
    "rows": ("y[i] = OP_j x[i,j]", (21, 67), list),
    "long rows": ("y[i] = OP_j x[i,j]", (17, 3001), list),
    "columns": ("y[j] = OP_i x[i,j]", (37, 29), lambda x: list(x.T)),
    "split": ("y[k<1] = OP_j x[j]", (70_001,), lambda x: [x]),
    "split columns": ("y[j] = OP_i x[i,j]", (20_011, 19), lambda x: list(x.T)),
    "ragged": ("y[i<shape(x,0)] = OP_{j<i} x[j]", (45,), lambda x: [x[:i] for i in range(len(x))]),
    "triangle": ("y[k<1] = OP_{i,j<i} x[i,j]", (23, 23), lambda x: [x[np.tril_indices(len(x), -1)]]),
    "one value": ("y[i] = OP_j x[i,j]", (20, 1), list),
    "no values": ("y[i] = OP_j x[i,j]", (20, 0), list),
}


@contextmanager
def registered():
    """Parsed programs stay cached afterwards, so the rows have names that no other test uses."""
    with mock.patch.dict(REDUCERS, {row.name: row for row in (XOR, NORM, VARIANCE, SECOND)}):
        yield


def case(op, program, dtype):
    """A program's text, its input x, and a function that checks its result."""
    text, shape, members = PROGRAMS[program]
    rng = np.random.default_rng(0)
    x = rng.integers(0, 2 if dtype == "bool" else 2**30, shape) if op == "xor" else rng.normal(1, 2, shape)
    x = x.astype(dtype)

    def check(found):
        assert found.dtype == dtype
        expected = np.array([FORMULAS[op](each) for each in members(x)], dtype)
        tolerance = {"float32": 1e-4, "float64": 1e-11}.get(dtype, 0) * (op != "second")
        np.testing.assert_allclose(found.astype(float), expected.astype(float), rtol=tolerance, strict=True)

    return text.replace("OP", op), x, check


TYPED = [
    ("xor", "int32"),
    ("xor", "int64"),
    ("xor", "bool"),
    *[(op, dtype.name) for op in ("euclid", "welford", "second") for dtype in (DType.float32, DType.float64)],
]
