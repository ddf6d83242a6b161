"""Each reduction as a start, a summary of one block, a merge of two summaries and a finish."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from tdsl.ir.dtype import DType, Kind

State = tuple[Any, ...]

COMBINE: dict[str, np.ufunc] = {
    "sum": np.add,
    "prod": np.multiply,
    "max": np.maximum,
    "min": np.minimum,
    "any": np.logical_or,
    "all": np.logical_and,
    "logsumexp": np.logaddexp,
}
_WIDEST = {Kind.FLOAT: DType.float64, Kind.COMPLEX: DType.complex128}


class Groups(Protocol):
    """Which of a block's values belong together."""

    def fold(self, combine: np.ufunc, values: Any, dtype: Any) -> Any: ...

    def spread(self, folded: Any) -> Any:
        """Each group's one value, lined up with the group's members."""


class LeadingAxes:
    def __init__(self, axes: tuple[int, ...]) -> None:
        self._axes = axes

    def fold(self, combine: np.ufunc, values: Any, dtype: Any) -> Any:
        return combine.reduce(values, self._axes, dtype)

    def spread(self, folded: Any) -> Any:
        return folded


class Runs:
    """Consecutive values of a list, none of the runs empty."""

    def __init__(self, lengths: Any) -> None:
        self._lengths = lengths
        self._starts = np.cumsum(lengths) - lengths

    def fold(self, combine: np.ufunc, values: Any, dtype: Any) -> Any:
        return combine.reduceat(values, self._starts, dtype=dtype)

    def spread(self, folded: Any) -> Any:
        return np.repeat(folded, self._lengths)


class Reducer(Protocol):
    start: State

    def summarise(self, values: Any, groups: Groups, positions: Callable[[], Any]) -> State: ...

    def merge(self, earlier: State, later: State) -> State: ...

    def finish(self, state: State) -> Any: ...


def reducer(op: str, dtype: DType) -> Reducer:
    """For values of type `dtype`."""
    return _Best(op.removeprefix("arg"), dtype) if op.startswith("arg") else _Fold(op, dtype)


def _identity(op: str, dtype: DType) -> Any:
    lowest, highest = dtype.limits if dtype.kind <= Kind.INTEGER else (-np.inf, np.inf)
    values = {"sum": 0, "prod": 1, "max": lowest, "min": highest, "any": False, "all": True, "logsumexp": lowest}
    return dtype.numpy.type(values[op])


class _Fold:
    """Floats accumulate in double precision, and are rounded once."""

    def __init__(self, op: str, dtype: DType) -> None:
        wide = dtype if op in ("max", "min") else _WIDEST.get(dtype.kind, dtype)
        self._combine, self._wide, self._dtype = COMBINE[op], wide.numpy, dtype.numpy
        self.start: State = (_identity(op, wide),)

    def summarise(self, values: Any, groups: Groups, positions: Callable[[], Any]) -> State:
        return (groups.fold(self._combine, values, self._wide),)

    def merge(self, earlier: State, later: State) -> State:
        return (self._combine(earlier[0], later[0]),)

    def finish(self, state: State) -> Any:
        return state[0].astype(self._dtype, copy=False)


class _Best:
    """The best value so far and its position: the first NaN, else the first best."""

    def __init__(self, op: str, dtype: DType) -> None:
        self._combine, self._dtype = COMBINE[op], dtype.numpy
        self.start: State = (_identity(op, dtype), np.int64(-1), np.False_)

    def summarise(self, values: Any, groups: Groups, positions: Callable[[], Any]) -> State:
        best = groups.fold(self._combine, values, self._dtype)
        is_best = (values == groups.spread(best)) | (values != values)
        first = groups.fold(np.minimum, np.where(is_best, positions(), DType.int64.limits[1]), np.int64)
        return best, first, np.True_

    def merge(self, earlier: State, later: State) -> State:
        so_far, position, any_seen = earlier
        best = self._combine(so_far, later[0])
        stands = any_seen & ((best == so_far) | (so_far != so_far))
        return best, np.where(stands, position, later[1]), np.True_

    def finish(self, state: State) -> Any:
        return state[1]
