"""The derivatives of a running maximum or minimum, such as  y[t] = max_{s<=t} x[s],  in linear time.

The peak never falls, so the results that a value wins form one run, in which the peak stays the same. A scan counts the
ties along each run, and a scan the other way adds up the shares that the run's results hand out. For a tangent,
the second scan goes the same way, and adds up the tangents of the ties.
"""

from collections.abc import Callable
from dataclasses import replace

from tdsl.autodiff.scopes import Scope, conditions, filter_of, loops
from tdsl.autodiff.solving import with_padding
from tdsl.autodiff.totals import Totals
from tdsl.ir.analysis.facts import is_plain, is_risky
from tdsl.ir.analysis.linear import ZERO, apply, minus, plus
from tdsl.ir.builder import axes_of, indices_of
from tdsl.ir.conditions import all_of, only_if
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import TRUE, Define, Expr, Range, Read, Reduce, Step, Tensor, cast, integer, new_index, read
from tdsl.ir.reducers import REDUCERS

_SHORT = integer(32)  # positions, up to which comparing every pair in vectors is as quick as the scans

_At = tuple[Expr, ...]


def running_extreme(totals: Totals, expr: Expr, scope: Scope) -> "RunningExtreme | None":
    """If `expr` is one that is long enough to scan."""
    if not (isinstance(expr, Reduce) and REDUCERS[expr.op].selects and len(expr.ranges) == 1):
        return None
    axes, (span,) = tuple(loops(scope)), expr.ranges
    found = next(((n, *way) for n, axis in enumerate(axes) if (way := _direction(span, axis))), None)
    body = with_padding(expr.body, span.index)
    if found is None or not all(map(is_plain, axes)) or axes[found[0]].index in body.free or is_risky(body):
        return None
    if not totals.sizes.exceeds(axes[found[0]].stop, _SHORT):
        return None
    return RunningExtreme(totals, replace(expr, body=body), axes, *found)


class RunningExtreme:
    """Its values, the `body`, lie on `axes`: those of the results, but for the reduction's own index at `place`."""

    def __init__(self, totals: Totals, expr: Reduce, outer: tuple[Range, ...], place: int, back: int, lag: int) -> None:
        self.body = expr.body
        self.axes = (*outer[:place], replace(outer[place], index=expr.ranges[0].index), *outer[place + 1 :])
        self._totals, self._outer, self._place, self._back, self._lag = totals, outer, place, back, lag
        self._members = members = self._stored("candidate", self.axes, expr.body)
        self._taken = None if filter_of(expr) == TRUE else self._stored("taken", self.axes, filter_of(expr))

        def next_peak(own: Tensor, at: _At) -> Expr:
            return apply(expr.op, self._near(own, at, -back, REDUCERS[expr.op].identity(expr.dtype)), read(members, at))

        self._peak = self._scan("peak", expr.dtype, back, next_peak)
        self._ties = self._along_runs("ties", back, lambda at: cast(self._wins(at), DType.float64))

    def gradients(self, scope: Scope, gradient: Expr) -> tuple[Scope, Expr]:
        """The scope of the values that win somewhere, and the gradient that each gets."""
        given = self._stored("g", self._outer, only_if(all_of(conditions(scope)), gradient))

        def share(at: _At) -> Expr:
            whole = cast(self._near(given, at, self._back * self._lag), DType.float64)
            return apply("div", whole, read(self._ties, at))

        at = indices_of(self.axes)
        return (*self.axes, self._wins(at)), cast(read(self._along_runs("g", -self._back, share), at), self.body.dtype)

    def tangent(self, of_body: Expr) -> Expr:
        given = self._stored("d", self.axes, of_body)
        sums = self._along_runs(
            "d", self._back, lambda at: only_if(self._wins(at), cast(read(given, at), DType.float64))
        )
        parts = [self._near(each, indices_of(self._outer), -self._back * self._lag) for each in (sums, self._ties)]
        return cast(apply("xdivy", *parts), self.body.dtype)

    def _wins(self, at: _At) -> Expr:
        value = read(self._members, at)
        is_peak = apply("bitor", apply("eq", value, read(self._peak, at)), apply("isnan", value))
        return is_peak if self._taken is None else apply("bitand", read(self._taken, at), is_peak)

    def _along_runs(self, label: str, way: int, term: Callable[[_At], Expr]) -> Tensor:
        """Sums that start again with each run. One may be too long to add up in float32."""

        def step(own: Tensor, at: _At) -> Expr:
            peaks = self._near(self._peak, at, -way), read(self._peak, at)
            earlier, later = peaks if way == self._back else reversed(peaks)
            is_same_run = apply("bitor", apply("eq", earlier, later), apply("isnan", earlier))
            return apply("add", only_if(is_same_run, self._near(own, at, -way)), term(at))

        return self._scan(label, DType.float64, way, step)

    def _scan(self, label: str, dtype: DType, way: int, step: Callable[[Tensor, _At], Expr]) -> Tensor:
        target = self._totals.builder.tensor(label, dtype, self._members.shape)
        own = axes_of(target, indices_of(self._outer))
        at, steps = indices_of(own), (Step(own[self._place].index, way < 0),)
        return self._totals.builder.add(Define(target, own, at, step(target, at), steps))

    def _stored(self, label: str, axes: tuple[Range, ...], value: Expr) -> Tensor:
        own = tuple(replace(axis, index=new_index(axis.index.name)) for axis in self._outer)
        moved = transplant(value, {a.index: b.index for a, b in zip(axes, own, strict=True)})
        return self._totals.stored(label, own, moved)

    def _near(self, tensor: Tensor, at: _At, offset: int, fill: Expr | None = None) -> Expr:
        place = self._place
        moved = (*at[:place], plus(at[place], offset), *at[place + 1 :])
        return Read(tensor.dtype, tensor, moved, frozenset({place}), fill or constant(0, tensor.dtype))


def _direction(span: Range, axis: Range) -> tuple[int, int] | None:
    """1 if the range is a prefix of the axis up to its index, or -1 for a suffix; then 1 if it leaves the index out."""
    for lag in (0, 1):
        if span.start == ZERO and minus(span.stop, axis.index) == integer(1 - lag):
            return 1, lag
        if span.stop == axis.stop and minus(span.start, axis.index) == integer(lag):
            return -1, lag
    return None
