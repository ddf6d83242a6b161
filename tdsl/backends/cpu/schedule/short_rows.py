"""Transposes the short rows of a group into tiles, so that its vectors run across the rows and are full.

With 7 values of k, a vector along k is half empty, and a sum over k ends in a horizontal fold. So in each tile of n,

    m[n] = max_k x[n,k]; y[n,k] = x[n,k] - m[n]

becomes

    xt[k,n] = x[n,k]; m[n] = max_k xt[k,n]; yt[k,n] = xt[k,n] - m[n]; y[n,k] = yt[k,n]

Whatever the program does along k is then scalar: a border, a recurrence, a reversal. Only the two copies shuffle.
"""

import math
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace

from tdsl.backends.cpu.schedule.decisions import Schedule
from tdsl.backends.cpu.target import Target
from tdsl.codegen.shuffle import BLOCK
from tdsl.codegen.strides import step_along
from tdsl.codegen.tiling import Prefetch, Tiling
from tdsl.ir.analysis.facts import counts_parts, is_plain
from tdsl.ir.analysis.linear import ONE, ZERO, plus, times
from tdsl.ir.analysis.signature import NARROW, TINY, at_most, layout, most
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Define, Expr, Index, Range, Read, Tensor, integer, is_guard, new_index, read
from tdsl.ir.nest import Nest
from tdsl.ir.vector import Lanes
from tdsl.lower.groups import Group, Member
from tdsl.lower.nests import to_nest
from tdsl.lower.order import allowed_order
from tdsl.support.records import entity, record

_LONGEST_ROW = 512  # elements, so that a tile stays small
LONGEST_PART = 256  # rows of a split reduction, since a tile holds whole parts
_VECTORS_AHEAD = 4  # of rows, to prefetch


@entity
class TransposedGroup:
    group: Group
    copies: dict[Nest, Schedule]  # the members that fill and empty its tiles


@record
class _Rows:
    """How a group cuts `tensor`: `axes` has the group's axis, if any, for each of its own."""

    tensor: Tensor
    axes: tuple[int | None, ...]
    across: int  # the axis that numbers the rows
    task: int  # the group's number: each group that transposes a tensor has a tile of its own

    @property
    def within(self) -> tuple[int, ...]:
        """The axes of one row, which have shorter strides."""
        order = layout(self.tensor).order
        return order[order.index(self.across) + 1 :]

    @property
    def order(self) -> tuple[int, ...]:
        """Of the axes in the tile."""
        return (*(axis for axis in layout(self.tensor).order if axis != self.across), self.across)

    @property
    def tile(self) -> Tensor:
        old = self.tensor
        shape = tuple(old.shape[axis] for axis in self.order)
        return Tensor(f"{old.name} transposed in {self.task}", old.dtype, shape, f"{old.label} transposed")

    def in_tile(self, element: Read) -> Read:
        return replace(element, tensor=self.tile, subscripts=tuple(element.subscripts[axis] for axis in self.order))


def transpose_short_rows(group: Group, task: int, target: Target) -> TransposedGroup | None:
    """None if the group has no short rows."""
    if group.times or any(member.cut and at_most(member.cut.length) > LONGEST_PART for member in group.members):
        return None
    if not all(map(is_plain, group.axes)):
        return None  # its tiles have no fixed length
    long = [axis for axis, span in enumerate(group.axes) if most(span) > NARROW]
    if not long or counts_parts(group.axes[long[-1]]):
        return None
    group, axis = _with_whole_rows(group, long[-1])
    found = _short_rows(group, axis, task, target)
    if not found:
        return None
    written = {member.nest.target for member in group.members}
    outside = [rows for tensor, rows in found.items() if tensor not in group.private]
    before = [_copy(group, rows, to_tile=True) for rows in outside if rows.tensor not in written]
    after = [_copy(group, rows, to_tile=False) for rows in outside if rows.tensor in written]
    members = (*before, *(_on_tiles(member, found, axis) for member in group.members), *after)
    private = {tensor: axes for tensor, axes in group.private.items() if tensor not in found}
    private |= {rows.tile: tuple(rows.axes[each] for each in rows.order) for rows in found.values()}
    copies = {each.nest: _copy_schedule(each.nest, each.shared[axis], private, target) for each in (*before, *after)}
    return TransposedGroup(replace(group, members=members, private=private), copies)


def _with_whole_rows(group: Group, axis: int) -> tuple[Group, int]:
    """The group without the short axes that would cut its rows, and the new position of `axis`."""
    inside: set[int | None] = set()
    for member in group.members:
        for each in member.nest.accesses:
            axes = member.axes_of(tuple(each.subscripts[a] for a in layout(each.tensor).order))
            inside.update(axes[axes.index(axis) :] if axis in axes else ())
    kept = [n for n, span in enumerate(group.axes) if most(span) > NARROW or n not in inside]
    members = tuple(replace(member, shared=tuple(member.shared[n] for n in kept)) for member in group.members)
    private = {t: tuple(kept.index(n) if n in kept else None for n in axes) for t, axes in group.private.items()}
    return replace(group, axes=tuple(group.axes[n] for n in kept), members=members, private=private), kept.index(axis)


def _short_rows(group: Group, axis: int, task: int, target: Target) -> dict[Tensor, _Rows]:
    """The tensors of which a tile uses its own rows only, if those are short."""
    cuts: dict[Tensor, set[tuple[int | None, ...]]] = defaultdict(set)
    writers: dict[Tensor, Nest] = {}
    for member in group.members:
        writers.setdefault(member.nest.target, member.nest)
        for each in member.nest.accesses:
            cuts[each.tensor].add(member.axes_of(each.subscripts))
    found = {}
    for tensor, (axes, *others) in cuts.items():
        if others or axes.count(axis) != 1 or tensor.dtype.kind is Kind.COMPLEX:
            continue
        rows = _Rows(tensor, axes, axes.index(axis), task)
        is_whole = _is_whole(rows, group) and (tensor not in writers or _overwrites(writers[tensor], group))
        if is_whole and _is_short(rows, _lanes(tensor, target)):
            found[tensor] = rows
    return found


def _is_whole(rows: _Rows, group: Group) -> bool:
    """Whether the tiles divide the tensor between them, in whole rows."""
    shape, cut = rows.tensor.shape, sorted(n for n in rows.axes if n is not None)
    lines_up = all(n is None or length == group.axes[n].stop for length, n in zip(shape, rows.axes, strict=True))
    if not lines_up or cut != list(range(len(group.axes))) or ZERO in shape or layout(rows.tensor).repeated:
        return False
    return all(rows.axes[axis] is None for axis in rows.within)


def _is_short(rows: _Rows, lanes: Lanes) -> bool:
    """Two whole vectors do well along the row, and up to `TINY` elements across the rows, with a compiled-in step."""
    shape = rows.tensor.shape
    lengths = [at_most(length) for length, n in zip(shape, rows.axes, strict=True) if n is None]
    is_small = max(lengths, default=1) < 2 * lanes.count and math.prod(lengths) <= _LONGEST_ROW
    return is_small and math.prod(at_most(shape[axis]) for axis in rows.within) > TINY


def _lanes(tensor: Tensor, target: Target) -> Lanes:
    size = max(tensor.dtype.size, 4)
    return Lanes(target.vector_bytes // size, size)


def _overwrites(nest: Nest, group: Group) -> bool:
    """Whether nothing that the target held before this nest is needed, in the group or after it."""
    statement, target = nest.statement, nest.target
    if not isinstance(statement, Define) or is_guard(nest.body):
        return False
    stops = {r.index: r.stop for r in statement.ranges if is_plain(r)}
    covered = tuple(stops.get(s) if isinstance(s, Index) else ONE for s in statement.subscripts)
    earlier = group.members[: [member.nest for member in group.members].index(nest)]
    is_read_earlier = any(each.tensor == target for member in earlier for each in member.nest.accesses)
    return not is_read_earlier and (target in group.private or covered == target.shape)


def _on_tiles(member: Member, found: dict[Tensor, _Rows], axis: int) -> Member:
    def rule(expr: Expr) -> Expr:
        return found[expr.tensor].in_tile(expr) if isinstance(expr, Read) and expr.tensor in found else expr

    nest = member.nest
    ranges = allowed_order(nest, sorted(nest.ranges, key=lambda span: span.index == member.shared[axis]))
    return replace(member, nest=replace(nest, ranges=ranges).rewritten(rule))


def _copy(group: Group, rows: _Rows, *, to_tile: bool) -> Member:
    tensor, shared = rows.tensor, tuple(new_index(span.index.name) for span in group.axes)
    indices = tuple(new_index("column") if n is None else shared[n] for n in rows.axes)
    subscripts = tuple(ZERO if length == ONE else index for index, length in zip(indices, tensor.shape, strict=True))
    ranges = tuple(Range(indices[a], ZERO, tensor.shape[a]) for a in layout(tensor).order if subscripts[a] != ZERO)
    element = read(tensor, subscripts)
    source, place = (element, rows.in_tile(element)) if to_tile else (rows.in_tile(element), element)
    span = group.members[0 if to_tile else -1].nest.statement.span
    return Member(to_nest(Define(place.tensor, ranges, place.subscripts, source, span=span)), shared)


def _copy_schedule(copy: Nest, across: Index, tiles: Container[Tensor], target: Target) -> Schedule:
    """A vector of rows and a block of columns at a time, which `codegen/shuffle.py` transposes in registers."""
    lanes = _lanes(copy.target, target)
    tilings = (across, Tiling(1, lanes)), (copy.ranges[-1].index, Tiling(BLOCK // lanes.size, overlaps=True))
    (element,) = (each for each in copy.accesses if each.tensor not in tiles)
    return Schedule(Schedule.plain(copy).order, tilings, prefetches=tuple(_later_rows(copy, element, across, target)))


def _later_rows(copy: Nest, element: Read, across: Index, target: Target) -> Iterator[Prefetch]:
    """Memory would idle between the copies. So each step asks for as many bytes as it moves, some rows further on."""
    lanes, size = _lanes(element.tensor, target), element.tensor.dtype.size
    within = copy.ranges[[span.index for span in copy.ranges].index(across) + 1 :]
    ahead = times(step_along(element, across) or ZERO, integer(_VECTORS_AHEAD * lanes.count))
    for span in within:  # a step's share of the memory follows those of the steps before it
        ahead = plus(ahead, times(times(span.index, step_along(element, span.index) or ZERO), integer(lanes.count - 1)))
    for start in range(0, lanes.count * BLOCK // lanes.size, target.line_bytes // size):
        yield Prefetch(element, within[-1].index, plus(ahead, start), line_bytes=None)
