"""Checks on values that follow a loop's index. They are made once for all steps, before anything runs."""

import math
from collections.abc import Sequence
from contextlib import suppress

from tdsl.errors import ShapeError, TdslError
from tdsl.ir.analysis.intervals import interval_in, point_where_false, value_outside
from tdsl.ir.analysis.linear import apply
from tdsl.ir.binding import Binding
from tdsl.ir.conditions import all_of, any_of, opposite
from tdsl.ir.index import Expr, Index, Range, integer
from tdsl.lang.rules.checks import Check, Fault, OtherPattern
from tdsl.support.records import record

_MOST_STEPS_TRIED = 1 << 18  # where intervals prove nothing; beyond that, the kernel checks as it runs
_LARGE = 1 << 61


def _hull(loops: Sequence[Range], binding: Binding) -> dict[Index, range]:
    """The values that each loop's index takes in any step of those around it. An index that takes none is left out."""
    box: dict[Index, range] = {}
    for loop in loops:
        if not loop.start.free | loop.stop.free <= box.keys():
            continue
        if values := range(interval_in(loop.start, box, binding)[0], interval_in(loop.stop, box, binding)[1]):
            box[loop.index] = values
    return box


def _bounds(loops: Sequence[Range]) -> list[Expr]:
    return [bound for loop in loops for bound in (loop.start, loop.stop)]


@record
class AtEveryStep(Check):
    """`check` must have `conditions`."""

    check: Check
    loops: tuple[Range, ...]

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (*self.check.uses, *_bounds(self.loops))

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        if len(box := _hull(self.loops, binding)) < len(self.loops):
            return
        holds = all_of(self.check.conditions() or ())
        dependent = [r for r in self.loops if r.index in holds.free and r.start.free | r.stop.free]
        runs = all_of(test for r in dependent for test in (apply("le", r.start, r.index), apply("lt", r.index, r.stop)))
        if step := point_where_false(any_of([opposite(runs), holds]), box, binding):
            self.check.run(binding.at(step), fault)


@record
class InsideAtEveryStep(Check):
    """No `margin` is ever negative, and no `bound` overflows; or else that could not be shown.

    Either is valid. A call that has the other outcome needs a program of its own, with or without a run-time check.
    """

    margins: tuple[Expr, ...]
    bounds: tuple[Expr, ...]
    loops: tuple[Range, ...]
    outcome: bool = True

    @property
    def uses(self) -> tuple[Expr, ...]:
        return (*self.margins, *self.bounds, *_bounds(self.loops))

    def run(self, binding: Binding, fault: Fault = ShapeError) -> None:
        if self.holds(binding) != self.outcome:
            raise OtherPattern

    def holds(self, binding: Binding) -> bool:
        with suppress(TdslError):  # such as an overflow, which is an error only in a step that runs
            # What does not follow a loop that never runs must still hold, since it may be moved out of that loop.
            box = _hull(self.loops, binding)
            shifted = [apply("add", bound, integer(_LARGE)) for bound in self.bounds]
            reached = [each for each in (*self.margins, *shifted) if each.free <= box.keys()]
            return all(_is_small_and_not_negative(each, box, binding) for each in reached)
        return False


def _is_small_and_not_negative(expr: Expr, box: dict[Index, range], binding: Binding) -> bool:
    own = {index: values for index, values in box.items() if index in expr.free}
    if math.prod(values.stop - values.start for values in own.values()) <= _MOST_STEPS_TRIED:
        return value_outside(expr, own, 2 * _LARGE, binding) is None
    lowest, highest = interval_in(expr, own, binding)
    return lowest >= 0 and highest < 2 * _LARGE
