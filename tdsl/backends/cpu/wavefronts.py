"""Time skewing: finds the loops whose steps the runtime may overlap (kernels/runtime/wavefront.pxi).

A stencil's state streams through the caches once in each step. But if each task touches only rows near its own, a band
of rows can go through several steps while it is in cache, with later steps lagging a few rows behind.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial, reduce

from tdsl.backends.cpu.blueprint import Bands, FirstStep, Order, swaps_in
from tdsl.backends.cpu.housed import HousedTask
from tdsl.codegen.masks import tapering_axis
from tdsl.ir.analysis.extremes import limit
from tdsl.ir.analysis.facts import is_plain
from tdsl.ir.analysis.linear import ZERO, apply, linear, minus, plus, times
from tdsl.ir.analysis.signature import element_count, is_tiny
from tdsl.ir.index import Apply, Expr, Guard, Index, Read, Size, Tensor, Where, integer
from tdsl.ir.nest import Nest
from tdsl.ir.stages import Swap
from tdsl.lower.guards import is_speculable
from tdsl.lower.order import all_ranges
from tdsl.support.records import record


@record
class _Access:
    task: int
    nest: Nest
    element: Read
    buffer: Tensor
    along: Index | None  # the nest's index for its task's first axis


def bands_of(body: Order, tasks: Sequence[HousedTask], opaque: set[int]) -> Bands | None:
    """None unless every task can be cut into bands of rows, or works on a single row."""
    numbers = [item for item in body if isinstance(item, int)]
    if not numbers or not all(isinstance(item, int | Swap | FirstStep) for item in body):
        return None
    if any(number in opaque or not _may_run_in_any_order(tasks[number]) for number in numbers):
        return None
    homes = {swap.spare: swap.home for swap in swaps_in(body)}
    changed = {homes.get(each, each) for number in numbers for each in tasks[number].written}
    every = [access for number in numbers for access in _accesses(number, tasks[number])]
    by_variable: dict[Tensor, list[_Access]] = defaultdict(list)
    for access in every:
        if (variable := homes.get(access.buffer, access.buffer)) in changed:
            by_variable[variable].append(access)

    rows: dict[int, Expr | None] = {}  # a task's first access says whether it runs along the rows
    reaches: list[Expr] = []
    for accesses in by_variable.values():
        shapes = {tuple(map(_defined, each.element.tensor.shape)) for each in accesses}  # a stretch may merge axes
        if (axis := _row_axis(accesses)) is None or len(shapes) > 1:
            return None
        offsets = [_offsets(access, access.element.subscripts[axis], rows) for access in accesses]
        known = [each for each in offsets if each]
        if len(known) < len(offsets):
            return None
        reaches.append(minus(_fold("max", [high for _, high in known]), _fold("min", [low for low, _ in known])))
    if rows.keys() != {*numbers} or None not in rows.values():
        return None
    banded = [access for access in every if rows[access.task] is None and access.along in access.element.free]
    return Bands(tuple(rows[number] for number in numbers), _fold("max", reaches), _row_bytes(banded))


def _may_run_in_any_order(task: HousedTask) -> bool:
    """Which check fails first would depend on the order. Blocks, parts and marches have tiles of their own choosing."""
    group, nests = task.scheduled.group, task.scheduled.nests
    if group.times or any(member.cut for member in group.members) or any(each.blocking for each in nests):
        return False
    has_plain_tiles = all(map(is_plain, group.axes)) and tapering_axis(group, nests) is None
    bounds = [bound for nest in task.nests for r in nest.ranges for bound in (r.start, r.stop)]
    return has_plain_tiles and all(map(is_speculable, [*(nest.body for nest in task.nests), *bounds]))


def _accesses(number: int, task: HousedTask) -> Iterable[_Access]:
    group = task.scheduled.group
    for member, nest in zip(group.members, task.nests, strict=True):
        along = member.shared[0] if group.axes and not is_tiny(group.axes[0]) else None
        yield from (_Access(number, nest, each, task.buffer(each.tensor), along) for each in task.shared(nest))


def _row_axis(accesses: Sequence[_Access]) -> int | None:
    """The first along which some task's first axis runs."""
    found = (axis for each in accesses for axis, at in enumerate(each.element.subscripts) if each.along in at.free)
    return min(found, default=None)


def _offsets(access: _Access, subscript: Expr, rows: dict[int, Expr | None]) -> tuple[Expr, Expr] | None:
    """The least and the most by which the row that it touches lies beyond its task's own, which `rows` remembers."""
    match subscript:
        case Where(guard=Guard.BOUNDARY, then=position, otherwise=Apply(op="clamp", args=(_, _, last))):
            span = next((r for r in access.nest.ranges if r.index == access.along and r.index in position.free), None)
            if not (span and (found := _offsets(access, position, rows))):
                return None
            return apply("min", found[0], minus(plus(last, 1), span.stop)), apply("max", found[1], ZERO)
    is_banded = access.along is not None and access.along in subscript.free
    form = linear(subscript) - linear(access.along) if access.along and is_banded else linear(subscript)
    ranges = {r.index: r for r in all_ranges(access.nest) if not is_banded or r.index != access.along}
    low, high = (limit(form.expr(), ranges, upper=upper, is_known=_is_a_length) for upper in (False, True))
    if low is None or high is None:
        return None
    row = rows.setdefault(access.task, None if is_banded else apply("max", low.expr(), ZERO))
    if is_banded != (row is None):
        return None
    return minus(low.expr(), row or ZERO), minus(high.expr(), row or ZERO)


def _defined(length: Expr) -> Expr:
    """Each stretch has size classes of its own."""
    return length.definition if isinstance(length, Size) else length


def _is_a_length(term: Expr) -> bool:
    return isinstance(term, Size)


def _row_bytes(banded: Sequence[_Access]) -> Expr:
    """Of a tape such as y[t,i,j], a step touches only the axes that have indices."""
    sizes: dict[Tensor, Expr] = {}
    for access in banded:
        pairs = zip(access.element.subscripts, access.element.tensor.shape, strict=True)
        count = element_count(tuple(length for at, length in pairs if at.free and access.along not in at.free))
        size = times(count, integer(access.buffer.dtype.size))
        sizes[access.buffer] = _fold("max", [sizes.get(access.buffer, size), size])
    return reduce(plus, [ZERO, *sizes.values()])


def _fold(op: str, values: Iterable[Expr]) -> Expr:
    return reduce(partial(apply, op), dict.fromkeys(values))
