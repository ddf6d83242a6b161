"""Cuts loops short where masks leave nothing to do (see tdsl/passes/masks/).

The unrolled copies and the lanes of a step each have bounds of their own. With 6 rows from i on, and the mask  j <= i:

    j < i+1          all rows take their terms, with no mask
    i+1 <= j < i+6   each row takes its term or the neutral one, as the program says
    i+6 <= j         is skipped
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce

from tdsl.codegen.evaluate import Evaluator
from tdsl.codegen.instructions import literal
from tdsl.codegen.tiling import ScheduledNest
from tdsl.ir.analysis.extremes import limit
from tdsl.ir.analysis.facts import has_read, has_reduction
from tdsl.ir.analysis.linear import ZERO, apply, ceiling, minus, plus, times
from tdsl.ir.analysis.signature import SHORT, most
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Cast, Expr, Index, Range, Reduce, Where, cast, integer, rewrite, walk
from tdsl.ir.loops import Value, operate
from tdsl.ir.regions import Region, margins, neutral, solved
from tdsl.ir.value_ranges import ValueRanges
from tdsl.ir.vector import varies
from tdsl.lower.groups import Group
from tdsl.lower.guards import conjuncts, has_guard, is_speculable
from tdsl.lower.order import all_ranges
from tdsl.support.records import record


@record
class Mask:
    """A reduction takes its terms only from each of `starts` on, and before each of `stops`, along its last range."""

    starts: tuple[Expr, ...]
    stops: tuple[Expr, ...]

    @property
    def free(self) -> frozenset[Index]:
        return frozenset[Index]().union(*[bound.free for bound in (*self.starts, *self.stops)])


def mask_of(reduction: Reduce) -> Mask | None:
    span, choice = reduction.ranges[-1], _choice(reduction)
    if choice is None or most(span) <= SHORT or has_guard(choice):
        return None
    positions = [span.index, *[cast(span.index, DType.int32)] * ValueRanges(()).fits(span.stop, DType.int32)]
    starts, stops = list[Expr](), list[Expr]()
    for test in conjuncts(choice.condition):
        match test:
            case Apply(op="le", args=(start, at)) if at in positions and span.index not in start.free:
                starts.append(start)
            case Apply(op="lt", args=(at, stop)) if at in positions and span.index not in stop.free:
                stops.append(stop)
            case _:
                return None
    return None if has_read(choice.condition) or has_reduction(choice.condition) else Mask(tuple(starts), tuple(stops))


def unmasked(reduction: Reduce) -> Reduce:
    """The reduction as most of its steps run."""
    if not (mask_of(reduction) and (choice := _choice(reduction))):
        return reduction
    return replace(reduction, body=cast(choice.then, reduction.body.dtype))


def _choice(reduction: Reduce) -> Where | None:
    """Between a term and the neutral one. Integers may have been narrowed, and widened again after it."""
    body, idle = reduction.body, neutral(reduction)
    if isinstance(body, Cast) and (body.to, body.operand.dtype, idle) == (DType.int64, DType.int32, ZERO):
        body, idle = body.operand, replace(ZERO, dtype=DType.int32)
    return body if isinstance(body, Where) and body.otherwise == idle else None


@record
class Stretches:
    """Of a masked loop: outside `live` no copy or lane has a term, and inside `common` all have."""

    live: Range
    common: Range
    terms: list[Expr]  # the loop's roots without their masks

    @staticmethod
    def of(masks: Iterable[Mask], terms: list[Expr], whole: Range, step: int, evaluator: Evaluator) -> "Stretches":
        """`live` starts a whole number of steps after `whole` does, so each term has the lane that it had."""

        def extreme(op: str, bounds: Iterable[Expr]) -> Expr:
            return _extreme(op, [_across_lanes(op, bound, evaluator) for bound in bounds])

        distinct = list(dict.fromkeys(masks))
        first = _extreme(
            "min", [_extreme("max", [whole.start, *[extreme("min", [x]) for x in m.starts]]) for m in distinct]
        )
        last = _extreme(
            "max", [_extreme("min", [whole.stop, *[extreme("max", [x]) for x in m.stops]]) for m in distinct]
        )
        ends = (
            _in_steps(_extreme("min", [first, whole.stop]), whole.start, step, "down"),
            last,
            extreme("max", [whole.start, *[x for mask in distinct for x in mask.starts]]),
            extreme("min", [whole.stop, *[x for mask in distinct for x in mask.stops]]),
        )
        start, stop, *common = map(evaluator.alias, evaluator.values(ends))
        return Stretches(Range(whole.index, start, stop), Range(whole.index, *common), terms)


def overlap(a: Range, b: Range) -> Range:
    return Range(a.index, _extreme("max", [a.start, b.start]), _extreme("min", [a.stop, b.stop]))


class NestMasks:
    """What may be skipped of one scheduled nest. That is decided once, so that all its steps round alike."""

    def __init__(self, scheduled: ScheduledNest) -> None:
        nest, self._scheduled = scheduled.nest, scheduled
        found: dict[Index, list[Mask | None]] = defaultdict(list)
        for each in (each for each in walk(nest.body) if isinstance(each, Reduce)):
            found[each.ranges[-1].index].append(mask_of(each))
        in_small_lanes = any(tiling.lanes and tiling.lanes.size < 4 for tiling in scheduled.tilings.values())
        self._masks = {
            index: {*filter(None, each)} for index, each in found.items() if all(each) and not in_small_lanes
        }
        self._regions = {span.index: nest.statement.needed for span in nest.ranges if most(span) > SHORT}
        for index, (mask, *others) in self._masks.items():
            self._regions[index] = () if others else _region(mask, index, ValueRanges(all_ranges(nest)))

    def of(self, reductions: Sequence[Reduce]) -> list[Mask]:
        """For reductions that share a loop: one for each, or none."""
        masks = [mask for each in reductions if each.ranges[-1].index in self._masks and (mask := mask_of(each))]
        return masks if len(masks) == len(reductions) else []

    def is_shared(self, reduction: Reduce) -> bool:
        """Whether the stretches of its loop depend on more than a row's own bounds, which no result may."""
        masks, scheduled = self._masks.get(reduction.ranges[-1].index, ()), self._scheduled
        return any(scheduled.blocking or any(scheduled.tiling(i).width > 1 for i in mask.free) for mask in masks)

    def tapers(self, index: Index) -> bool:
        """Whether the work only grows, or only shrinks, along a loop: as in a triangle, but not in a band."""
        edges = {edge for region in self._regions.values() for edge in region if {index} < edge.free}
        return len({bool(bounds[0]) for edge in edges if (bounds := solved((edge,), index))}) == 1

    def needed_part(self, span: Range, step: int, others: Mapping[Index, Range]) -> Range:
        """The whole steps of a loop that have work to do for some values of the `others`."""

        def farthest(bounds: Sequence[Expr], upper: bool) -> list[Expr]:
            found = (limit(x, others, upper=upper, is_known=lambda part: part.free.isdisjoint(others)) for x in bounds)
            return [each.expr() for each in found if each]

        starts, stops = list[Expr](), list[Expr]()
        for margin in self._regions.get(span.index, ()):
            if margin.free - others.keys() == {span.index} and (bounds := solved((margin,), span.index)):
                starts += farthest(bounds[0], upper=False)
                stops += farthest(bounds[1], upper=True)
        start = _in_steps(_extreme("max", [span.start, *starts]), span.start, step, "down")
        stop = _extreme("min", [span.stop, *[_in_steps(each, span.start, step, "up") for each in stops]])
        return Range(span.index, start, stop)


def tapering_axis(group: Group, nests: Sequence[ScheduledNest]) -> int | None:
    """The last axis whose tiles are best taken `from_both_ends`. Checks need them in order, to tell the first fault."""
    if not all(is_speculable(each.nest.body) for each in nests):
        return None
    pairs = [(member, NestMasks(each)) for member, each in zip(group.members, nests, strict=True)]
    return max((n for member, masks in pairs for n, i in enumerate(member.shared) if masks.tapers(i)), default=None)


def from_both_ends(turn: Value, count: Value, evaluator: Evaluator) -> Value:
    """The last tile, the first, the last but one, and so on. Then each thread's run of tiles has as much work."""
    half = evaluator.code.let(operate(turn, "//", 2))
    is_odd = operate(operate(turn, "%", 2), "==", 1)
    return evaluator.ops.select(is_odd, half, operate(operate(count, "-", 1), "-", half))


def _region(mask: Mask, index: Index, values: ValueRanges) -> Region:
    """The margins of a mask, in int64 again. A bound that may have wrapped in int32 gives none."""

    def widened(expr: Expr) -> Expr:
        if isinstance(expr, Cast) and expr.to is DType.int32:
            return cast(expr.operand, DType.int64)
        return replace(expr, dtype=DType.int64) if expr.dtype is DType.int32 and not isinstance(expr, Cast) else expr

    def wide(bounds: Sequence[Expr]) -> list[Expr]:
        found = [(bound, rewrite(bound, widened)) for bound in bounds]
        return [new for old, new in found if old == new or all(values.fits(x, DType.int32) for x in walk(new))]

    tests = [apply("le", x, index) for x in wide(mask.starts)] + [apply("lt", index, x) for x in wide(mask.stops)]
    return tuple([each for test in tests for each in margins(test)])


def _across_lanes(op: str, bound: Expr, evaluator: Evaluator) -> Expr:
    """The `min` or `max` of a bound that may be a vector, as an int64."""
    if not varies(bound):
        return cast(bound, DType.int64)
    ops, idle = evaluator.ops, literal(bound.dtype.limits[op == "min"], bound.dtype)
    folded = ops.fold(op, ops.select(ops.first_lanes(), evaluator.value(bound), idle))
    return evaluator.alias(evaluator.code.let(ops.convert(folded, DType.int64)))


def _extreme(op: str, values: Sequence[Expr]) -> Expr:
    return reduce(lambda a, b: apply(op, a, b), dict.fromkeys(values))


def _in_steps(position: Expr, origin: Expr, step: int, way: str) -> Expr:
    if step == 1 or position == origin:
        return position
    distance, size = minus(position, origin), integer(step)
    return plus(origin, times(ceiling(distance, size) if way == "up" else apply("floordiv", distance, size), size))
