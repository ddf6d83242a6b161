"""Runs a reducer's row on NumPy arrays, for the NumPy back end and for merging Dask's blocks."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Protocol

import numpy as np

from tdsl.ir.casts import converter
from tdsl.ir.dtype import DOUBLE, DType
from tdsl.ir.index import Apply, Cast, Expr, Literal, Reduce, Scalar, Where
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.reducers import REDUCERS, Reducer, formulas

State = tuple[Any, ...]
_Merge = Callable[[State, State], State]


class Groups(Protocol):
    """Which of a block's values belong to the same result."""

    def fold(self, combine: np.ufunc, values: Any, dtype: Any) -> Any: ...

    def spread(self, folded: Any) -> Any:
        """Each group's one value, lined up with the group's members."""

    def merge(self, merge: _Merge, states: State) -> State:
        """One state for each group, from one for each member. Each round merges pairs, and so halves their number."""


class LeadingAxes:
    """The members of a group lie along the first axes."""

    def __init__(self, axes: tuple[int, ...]) -> None:
        self._axes = axes

    def fold(self, combine: np.ufunc, values: Any, dtype: Any) -> Any:
        return combine.reduce(values, self._axes, dtype)

    def spread(self, folded: Any) -> Any:
        return folded

    def merge(self, merge: _Merge, states: State) -> State:
        shape, rank = states[0].shape, len(self._axes)
        states = tuple([each.reshape(math.prod(shape[:rank]), *shape[rank:]) for each in states])
        while half := len(states[0]) // 2:
            pairs = merge(tuple([each[:half] for each in states]), tuple([each[half : 2 * half] for each in states]))
            states = tuple([np.concatenate([new, old[2 * half :]]) for new, old in zip(pairs, states, strict=True)])
        return tuple([each[0] for each in states])


class Runs:
    """The members of a group are consecutive values of a list. No run is empty."""

    def __init__(self, lengths: Any) -> None:
        self._lengths = lengths
        self._starts = np.cumsum(lengths) - lengths

    def fold(self, combine: np.ufunc, values: Any, dtype: Any) -> Any:
        return combine.reduceat(values, self._starts, dtype=dtype)

    def spread(self, folded: Any) -> Any:
        return np.repeat(folded, self._lengths)

    def merge(self, merge: _Merge, states: State) -> State:
        place = np.arange(len(states[0])) - self.spread(self._starts)  # within its run
        while place.any():
            odd, is_even = np.flatnonzero(place % 2), place % 2 == 0
            pairs = merge(tuple([each[odd - 1] for each in states]), tuple([each[odd] for each in states]))
            states, place = tuple([each[is_even] for each in states]), place[is_even] // 2
            for each, new in zip(states, pairs, strict=True):
                each[odd - 1 - np.arange(len(odd))] = new
        return states


def record_type(types: Sequence[np.dtype[Any]]) -> np.dtype[Any]:
    return np.dtype([(f"f{n}", each) for n, each in enumerate(types)])


def packed(state: Sequence[Any]) -> Any:
    """A state as one array of records, which can be broadcast and cut into blocks as a whole."""
    result = np.empty(np.broadcast_shapes(*map(np.shape, state)), record_type([each.dtype for each in state]))
    for n, values in enumerate(state):
        result[f"f{n}"] = values
    return result


def unpacked(records: Any) -> State:
    return tuple([records[name] for name in records.dtype.names])


class ArrayReducer(Protocol):
    def start(self, first: Callable[[], Any]) -> State:
        """`first` gives the first position of each range, or -1 for an empty one."""

    def summarise(self, values: Any, groups: Groups, positions: Callable[[], Any] | None) -> State:
        """`values` may be `packed` states, which need no `positions`."""

    def merge(self, earlier: State, later: State) -> State: ...

    def finish(self, state: State) -> Any: ...


@cache
def array_reducer(row: Reducer, dtype: DType, component: int | None = None, *, widened: bool = True) -> ArrayReducer:
    """For values of type `dtype`. With `widened`, floats accumulate in double precision and are rounded once."""
    wide = DOUBLE.get(dtype, dtype) if widened and row.rounds_by_order(dtype) else dtype
    return _ByUfunc(row, dtype, wide) if row.ufunc else _ByFormulas(row, dtype, wide, component)


class _ByUfunc:
    def __init__(self, row: Reducer, dtype: DType, wide: DType) -> None:
        identity = row.identity(wide)
        assert row.ufunc
        assert isinstance(identity, Literal)
        self._combine, self._wide, self._dtype = row.ufunc, wide.numpy, dtype.numpy
        self._start = (self._wide.type(identity.value),)

    def start(self, first: Callable[[], Any]) -> State:
        return self._start

    def summarise(self, values: Any, groups: Groups, positions: Callable[[], Any] | None) -> State:
        return (groups.fold(self._combine, values, self._wide),)

    def merge(self, earlier: State, later: State) -> State:
        return (self._combine(earlier[0], later[0]),)

    def finish(self, state: State) -> Any:
        return state[0].astype(self._dtype, copy=False)


class _ByFormulas:
    def __init__(self, row: Reducer, dtype: DType, wide: DType, component: int | None) -> None:
        own, narrow = formulas(row, wide), formulas(row, dtype)
        result, rounded = [each.finish if component is None else each.state[component] for each in (own, narrow)]
        self._has_position, self._types = bool(row.position_of), [each.dtype.numpy for each in own.state]
        self._is_widened, self._wide, self._rounded = wide is not dtype, wide.numpy, rounded.dtype.numpy
        self._start = _function((own.position,), own.start)
        self._of_one = _function((own.value, own.position), own.of_one)
        self._merge = _function((*own.state, *own.other), own.merge)
        self._merge_all = _function(own.state, own.merge_all) if own.merge_all else None
        self._finish = _function(own.state, (result,))

    def start(self, first: Callable[[], Any]) -> State:
        return self._start(first())

    def summarise(self, values: Any, groups: Groups, positions: Callable[[], Any] | None) -> State:
        if values.dtype.names:
            states = tuple([each.astype(dtype) for each, dtype in zip(unpacked(values), self._types, strict=True)])
        else:
            at = positions() if positions and self._has_position else None
            states = self._of_one(values.astype(self._wide) if self._is_widened else values, at)
        if self._merge_all:
            return self._merge_all(*states, groups, values.shape)
        return groups.merge(self.merge, tuple([np.broadcast_to(each, values.shape) for each in states]))

    def merge(self, earlier: State, later: State) -> State:
        return self._merge(*earlier, *later)

    def finish(self, state: State) -> Any:
        (result,) = self._finish(*state)
        return result.astype(self._rounded) if self._is_widened else result


def _function(parameters: Sequence[Expr], roots: Sequence[Expr]) -> Callable[..., State]:
    """Expressions of a row as a Python function, so that a small call does not pay for walking them.

    It has one line for each NumPy call. That of a `merge_all` also takes the groups and the block's shape.
    """
    constants: dict[str, Any] = {"broadcast_to": np.broadcast_to}
    arguments = {each: f"argument{n}" for n, each in enumerate(parameters)}
    lines = [f"def function({', '.join(arguments.values())}, groups=None, shape=None):"]

    def constant(value: object) -> str:
        constants[name := f"constant{len(constants)}"] = value
        return name

    def assigned(text: str) -> str:
        lines.append(f"    value{len(lines)} = {text}")
        return f"value{len(lines) - 1}"

    @cache
    def spelled(expr: Expr, for_each_member: bool) -> str:
        function: Callable[..., Any] = np.where
        match expr:
            case Scalar():
                return arguments[expr]
            case Literal():
                return constant(expr.dtype.numpy.type(expr.value))
            case Reduce() if for_each_member:
                return assigned(f"groups.spread({spelled(expr, False)})")
            case Reduce():
                body, ufunc = spelled(expr.body, True), constant(REDUCERS[expr.op].ufunc)
                members = f"{body} if {body}.shape == shape else broadcast_to({body}, shape)"
                return assigned(f"groups.fold({ufunc}, {members}, {constant(expr.dtype.numpy)})")
            case Apply():
                function = PRIMITIVES[expr.op].numpy
            case Cast():
                function = converter(expr.operand.dtype, expr.to)
            case _:
                assert isinstance(expr, Where)
        return assigned(f"{constant(function)}({', '.join([spelled(x, for_each_member) for x in expr.children])})")

    results = [spelled(root, False) for root in roots]
    exec("\n".join([*lines, f"    return {', '.join(results)},"]), constants)
    made: Callable[..., State] = constants["function"]
    return made
