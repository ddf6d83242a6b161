"""Carries marches out on nests: a folded tensor becomes a ring, and a march in blocks becomes one group."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import groupby

from tdsl.ir.analysis.linear import Linear, apply, linear, place_at, plus
from tdsl.ir.analysis.signature import StandIn, layout
from tdsl.ir.dtype import DType
from tdsl.ir.index import FALSE, Expr, Guard, Index, Range, Read, Tensor, Where, integer
from tdsl.ir.nest import NOW, MarchWindow, Nest
from tdsl.lower.casts import expand_casts
from tdsl.lower.folding.marches import March, MarchMember, Part
from tdsl.lower.folding.timing import Clock
from tdsl.lower.groups import Group, Member, Times, with_own_tiles
from tdsl.lower.guards import add_guards, all_of
from tdsl.lower.interior import where_inside
from tdsl.support.records import record

# Unused places after a ring whose steps are adjacent. Else its rows would share cache sets, or pass for short ones.
_GAP = 32


@record
class Ring:
    """Holds the element that is written at time t in place t % `length`, which is a power of two.

    For a march that runs backwards, places are counted from the end, so that neighbours keep their order in memory.
    """

    original: Tensor
    clock: Clock
    length: int
    along: Index

    @property
    def tensor(self) -> Tensor:
        shape = list(self.original.shape)
        shape[self.clock.axis] = integer(self.length + _GAP * (self.clock.axis == layout(self.original).unit))
        return replace(self.original, shape=tuple(shape))

    def element(self, old: Read, *, is_in_block: bool) -> Read:
        """A block does not wrap round the ring, so within it the subscript stays linear, and vectors can follow it."""
        mask, time = integer(self.length - 1), self.clock.of(old)
        if is_in_block:
            place = time - linear(NOW) + linear(apply("bitand", NOW, mask))
        else:
            place = linear(apply("bitand", time.expr(), mask))
        subscripts = list(old.subscripts)
        subscripts[self.clock.axis] = (place if self.clock.direction > 0 else linear(mask) - place).expr()
        return replace(old, tensor=self.tensor, subscripts=tuple(subscripts))


def rings_of(parts: Iterable[Part]) -> Iterator[Ring]:
    for march in (part for part in parts if isinstance(part, March)):
        for stage in march.stages:
            if (clock := stage.clock) and (kept := march.kept.get(stage.statement.target)):
                (along,) = stage.statement.subscripts[clock.axis].free
                yield Ring(stage.statement.target, clock, 1 << max(kept - 1, 1).bit_length(), along)


def describe_rings(parts: Sequence[Part]) -> list[str]:
    """For `explain`."""
    lines = [
        f"in turns, {part.block} step{'s' * (part.block > 1)} at a time: "
        + ", ".join(stage.statement.target.label for stage in part.stages)
        for part in parts
        if isinstance(part, March) and part.block
    ]
    kept = [f"{ring.length} of {ring.original.label} along {ring.along.name}" for ring in rings_of(parts)]
    return [*lines, f"steps kept: {', '.join(kept)}"] if kept else []


def group_marches(
    nests: Sequence[Nest], parts: Sequence[Part], fuse: Callable[[Sequence[Nest]], list[Group]]
) -> list[Group]:
    """`nests` are those of `parts`, in order. `fuse` groups the ones between marches."""
    rings = {ring.original: ring for ring in rings_of(parts)}
    if not rings:
        return fuse(nests)
    in_blocks = [part for part in parts if isinstance(part, March) and part.block]
    march_of = {stage.statement.target: march for march in in_blocks for stage in march.stages}
    groups: list[Group] = []
    for march, run in groupby(nests, lambda nest: None if nest.is_update else march_of.get(nest.target)):
        members = list(run)
        groups += [_group(march, members, rings)] if march else fuse([_folded(nest, rings) for nest in members])
    return with_own_tiles(groups)


def _folded(nest: Nest, rings: dict[Tensor, Ring], time: Linear | None = None, own: Iterable[Tensor] = ()) -> Nest:
    """`time` is that of a nest which advances in a march, whose tensors are `own`."""
    at_time = set(own) & set(rings) if time else set()
    at_time -= {e.tensor for e in nest.accesses if e.tensor in at_time and rings[e.tensor].clock.of(e) != time}

    def rule(expr: Expr) -> Expr:
        if isinstance(expr, Read) and expr.tensor in rings:
            return rings[expr.tensor].element(expr, is_in_block=expr.tensor in at_time)
        return expr

    if nest.is_recurrence and nest.target in rings and isinstance(nest.target, StandIn):
        nest = _with_steps_innermost(nest)
    if (ring := rings.get(nest.target)) and not nest.window:
        nest = replace(nest, window=MarchWindow(next(r for r in nest.ranges if r.index == ring.along), ring.length))
    return nest.rewritten(rule) if any(e.tensor in rings for e in nest.accesses) else nest


def _with_steps_innermost(nest: Nest) -> Nest:
    """A table that was transposed to d[i,j,p] need not be written in that order once it stays in cache.

    With the vectors of p outermost, each step finds the one before it in a register, and borders are tested once a row.
    """
    return replace(nest, ranges=tuple(sorted(nest.ranges, key=lambda r: r.index not in nest.independent)))


def _group(march: March, nests: list[Nest], rings: dict[Tensor, Ring]) -> Group:
    assert march.block
    ends = [stage.clock.ends(stage.statement.target.shape) for stage in march.stages if stage.clock]
    first, last = (
        reduce(partial(apply, op), dict.fromkeys(each.expr() for each in times))
        for op, times in zip(("min", "max"), zip(*ends, strict=True), strict=True)
    )
    recurrence = next(nest for nest in nests if {r.index for r in nest.ranges}.issuperset(march.axes))
    axes = tuple(r for r in Group.alone(recurrence).axes if r.index in march.axes)
    members, private = [], {}
    for stage, nest in zip(march.stages, nests, strict=True):
        shared = tuple(stage.shared[r.index] for r in axes)
        time = _time(stage, nest, first, last)
        nest = _within_block(nest, time, march.block, shared)
        nest = _folded(nest, rings, linear(time) if stage.clock else None, march.kept)
        members.append(Member(nest, shared))
        if axes and stage.statement.target in rings:  # with no axes, each thread would be given a tile that one uses
            private[nest.target] = members[-1].axes_of(nest.place.subscripts)
    folded = {rings[tensor].tensor: tensor for tensor in march.kept}
    return Group(axes, tuple(members), private, Times(first, plus(last, 1), march.block), folded)


def _time(stage: MarchMember, nest: Nest, first: Expr, last: Expr) -> Expr:
    """In the nest's indices, which run forwards. A read outside the march fails, or is filled, at its nearer end."""
    if stage.clock:
        return stage.clock.of(nest.place).expr()
    time = place_at(add_guards(stage.time.expr()), {})
    return time if stage.is_inside else apply("clamp", time, first, last)


def _within_block(nest: Nest, time: Expr, block: int, shared: Sequence[Index]) -> Nest:
    """The nest with a window on one of its loops, or else under a guard."""
    inside = all_of([apply("ge", time, NOW), apply("lt", time, plus(NOW, block))])
    for span in nest.ranges if time.free.isdisjoint(shared) else ():
        if time.free <= {span.index} and (found := where_inside(inside, span)):
            return replace(nest, window=MarchWindow(Range(span.index, *found), block))
    return expand_casts(replace(nest, body=Where(DType.bool, inside, nest.body, FALSE, Guard.BOUNDS)))
