"""The gradient of a running maximum or minimum, such as  y[t] = max_{s<=t} x[s],  in linear time.

The peak never falls, so the results that a value wins form one run, in which the peak stays the same. A scan counts the
ties along each run, and a scan the other way adds up the shares that the run's results hand out.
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


def into_running_extreme(totals: Totals, expr: Expr, scope: Scope, gradient: Expr) -> tuple[Expr, Scope, Expr] | None:
    """If `expr` is one: its body, the scope of the values that win somewhere, and the gradient that each gets."""
    if not (isinstance(expr, Reduce) and REDUCERS[expr.op].selects and len(expr.ranges) == 1):
        return None
    axes, (span,), op = tuple(loops(scope)), expr.ranges, expr.op
    found = next(((n, *way) for n, axis in enumerate(axes) if (way := _direction(span, axis))), None)
    body = with_padding(expr.body, span.index)
    if found is None or not all(map(is_plain, axes)) or axes[found[0]].index in body.free or is_risky(body):
        return None
    place, back, lag = found
    mover = axes[place]
    if not totals.sizes.exceeds(mover.stop, _SHORT):
        return None

    def stored(label: str, value: Expr) -> Tensor:
        own = tuple(replace(axis, index=new_index(axis.index.name)) for axis in axes)
        return totals.stored(label, own, transplant(value, {a.index: b.index for a, b in zip(axes, own, strict=True)}))

    def near(tensor: Tensor, at: tuple[Expr, ...], offset: int, fill: Expr | None = None) -> Expr:
        moved = (*at[:place], plus(at[place], offset), *at[place + 1 :])
        return Read(tensor.dtype, tensor, moved, frozenset({place}), fill or constant(0, tensor.dtype))

    def scan(label: str, dtype: DType, backwards: bool, step: Callable[[Tensor, tuple[Expr, ...]], Expr]) -> Tensor:
        target = totals.builder.tensor(label, dtype, members.shape)
        own = axes_of(target, indices_of(axes))
        at = indices_of(own)
        return totals.builder.add(Define(target, own, at, step(target, at), (Step(own[place].index, backwards),)))

    def wins(at: tuple[Expr, ...]) -> Expr:
        is_peak = apply("bitor", apply("eq", read(members, at), read(peak, at)), apply("isnan", read(members, at)))
        return is_peak if taken is None else apply("bitand", read(taken, at), is_peak)

    def same_run(earlier: Expr, later: Expr) -> Expr:
        return apply("bitor", apply("eq", earlier, later), apply("isnan", earlier))

    def next_peak(own: Tensor, at: tuple[Expr, ...]) -> Expr:
        return apply(op, near(own, at, -back, REDUCERS[op].identity(expr.dtype)), read(members, at))

    def next_count(own: Tensor, at: tuple[Expr, ...]) -> Expr:
        before = only_if(same_run(near(peak, at, -back), read(peak, at)), near(own, at, -back))
        return apply("add", before, cast(wins(at), DType.float64))

    def next_share(own: Tensor, at: tuple[Expr, ...]) -> Expr:
        after = only_if(same_run(read(peak, at), near(peak, at, back)), near(own, at, back))
        return apply("add", after, apply("div", cast(near(given, at, back * lag), DType.float64), read(ties, at)))

    members = stored("candidate", transplant(body, {span.index: mover.index}))
    is_taken = transplant(filter_of(replace(expr, body=body)), {span.index: mover.index})
    taken = None if is_taken == TRUE else stored("taken", is_taken)
    given = stored("g", only_if(all_of(conditions(scope)), gradient))
    peak = scan("peak", expr.dtype, back < 0, next_peak)
    ties = scan("ties", DType.float64, back < 0, next_count)
    shares = scan("g", DType.float64, back > 0, next_share)  # a run may be too long to add up in float32
    inner = tuple(replace(axis, index=span.index) if axis == mover else axis for axis in axes)
    return body, (*inner, wins(indices_of(inner))), cast(read(shares, indices_of(inner)), expr.dtype)


def _direction(span: Range, axis: Range) -> tuple[int, int] | None:
    """1 if the range is a prefix of the axis up to its index, or -1 for a suffix; then 1 if it leaves the index out."""
    for lag in (0, 1):
        if span.start == ZERO and minus(span.stop, axis.index) == integer(1 - lag):
            return 1, lag
        if span.stop == axis.stop and minus(span.start, axis.index) == integer(lag):
            return -1, lag
    return None
