"""The terms of a stretch as a table, from which scans and windows are made."""

from collections.abc import Sequence
from dataclasses import replace

from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import ZERO, apply, ceiling, minus, place_at, plus, times
from tdsl.ir.conditions import all_of
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import TRUE, Expr, Literal, Range, Read, Size, Where, cast, integer
from tdsl.ir.reducers import Reducer, State
from tdsl.passes.overlaps.storing import Store, padded
from tdsl.passes.overlaps.stretches import Stretch

FARTHEST = 2**40  # that a position may be from 0

_NOWHERE = integer(2**62)  # as the position of no value, it loses every tie


class Terms:
    """A table has a state for each position from `first`, and is written as a state of reads at the index `at`.

    The states are those of `row` over values of `dtype`. The reduction stands in `loops`.
    """

    def __init__(self, row: Reducer, dtype: DType, stretch: Stretch, loops: Sequence[Range], store: Store) -> None:
        self.row, self.dtype, self.stretch, self.store = row, dtype, stretch, store
        self.neutral = row.start(dtype, _NOWHERE)
        self.at = stretch.position
        self.first, stop = stretch.hull
        self.length = minus(stop, self.first)
        # Both arms of a branch may be computed, so a table that serves one arm is then read outside its bounds.
        self.is_narrowed = stretch.mover not in loops
        self._batch = [r for r in loops if r.index in stretch.term.free]

    def round_up(self, multiple: int, *, at_the_front: bool) -> None:
        """Adds positions that do not count, until the length is such a multiple."""
        (floor, top), stop = self.stretch.counted, self.stretch.hull[1]
        self.length = times(ceiling(self.length, integer(multiple)), integer(multiple))
        if at_the_front:
            self.first, self.stretch = minus(stop, self.length), replace(self.stretch, floor=floor)
        else:
            self.stretch = replace(self.stretch, ceiling=top)

    def table(self) -> State:
        """That of each position alone."""
        row, stretch, position, axes = self.row, self.stretch, plus(self.at, self.first), self.axes(self.length)
        tests = [apply("le", stretch.floor, position)] if stretch.floor else []
        counts = all_of([*tests, apply("lt", position, stretch.ceiling) if stretch.ceiling else TRUE])
        term, is_own_state = place_at(stretch.term, {self.at: position}), row.combine or row.ufunc
        if counts != TRUE:
            inside = padded(term, self.at)
            outside = row.identity(term.dtype) if is_own_state else constant(0, term.dtype)
            if isinstance(inside, Read) and _is_clipped_to_its_axis(stretch):
                term = replace(inside, fill=outside)
            else:
                term = Where(term.dtype, counts, inside, outside)
        value = cast(self.store.table(axes, term), self.dtype)
        # The program's own index differs from this position by a multiple of the mover, which is added in the end.
        state = row.of_one(value, place_at(stretch.written_index, {self.at: position, stretch.mover.index: ZERO}))
        if is_own_state:
            return state
        if counts != TRUE:
            state = tuple(Where(a.dtype, counts, a, b) for a, b in zip(state, self.neutral, strict=True))
        return tuple(self.store.table(axes, value) for value in state)

    def read(self, table: State, at: Expr) -> State:
        return tuple(place_at(value, {self.at: at}) for value in table)

    def axes(self, length: Expr) -> tuple[Range, ...]:
        """Of a table with that many positions. They are in the order of the largest operand's."""
        own = Range(self.at, ZERO, length if isinstance(length, Size | Literal) else Size(DType.int64, length))
        operand = max(reads(self.stretch.term), key=lambda each: len(each.free), default=None)
        places = {index: axis for axis, at in enumerate(operand.subscripts if operand else ()) for index in at.free}
        return tuple(sorted([*self._batch, own], key=lambda r: places.get(r.index, -1)))


def _is_clipped_to_its_axis(stretch: Stretch) -> bool:
    """Whether the term is one element, such as x[u], that is out of bounds just where the position does not count."""
    term, u = stretch.term, stretch.position
    if not isinstance(term, Read) or term.unproven or stretch.floor not in (None, ZERO):
        return False
    axes = [(at, length) for at, length in zip(term.subscripts, term.tensor.shape, strict=True) if u in at.free]
    return len(axes) == 1 and axes[0][0] == u and stretch.ceiling in (None, axes[0][1])
