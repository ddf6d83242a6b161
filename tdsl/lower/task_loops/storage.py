"""Copy coalescing: a tensor and its copy get one buffer, unless one changes while the other is still to be read."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from tdsl.ir.analysis.facts import expressions, reads, tensors_read
from tdsl.ir.analysis.signature import CallerArray
from tdsl.ir.builder import Builder
from tdsl.ir.copying import rename
from tdsl.ir.index import Define, Read, Statement, Tensor, Update
from tdsl.ir.task_loops import TaskLoop, Verdict
from tdsl.lower.task_loops.flat import Placed, map_placed
from tdsl.passes.in_place.borders import writes_most
from tdsl.passes.in_place.conflicts import needs_a_temporary, without_conflicts


def updating_in_place(placed: Sequence[Placed]) -> list[Placed]:
    """An update follows a copy of its base. It now reads that copy where it can, so that the base may be dead.

    Not a stencil, which would save all its values first: that is left to swap two buffers.
    """
    sources = {each.target: source for each in placed if (source := copied(each.statement))}
    builder = Builder(each.target.name for each in placed)

    def changed(statement: Statement) -> list[Statement]:
        target, old = statement.target, sources.get(statement.target)
        if not (isinstance(statement, Update) and old) or old not in tensors_read(statement):
            return [statement]
        if writes_most(statement) and needs_a_temporary(statement, old):
            return [statement]
        return [rename(each, {old: target}) for each in without_conflicts(statement, old, builder)] or [statement]

    return map_placed(placed, changed)


def coalesce(placed: Sequence[Placed], may_be_a_result: Callable[[Tensor], bool]) -> list[Placed]:
    """new[i] = 2*h[i]; h[i] = new[i]   becomes   h[i] = 2*h[i]

    The copies that would cost most go first: those in inner loops, and those made for an update of a few elements.
    """
    clashes, updated = _clashes(placed), {each.target for each in placed if isinstance(each.statement, Update)}
    written = {each.target for each in placed}
    homes: dict[Tensor, Tensor] = {}

    def home(tensor: Tensor) -> Tensor:
        return home(homes[tensor]) if tensor in homes else tensor

    for each in sorted(placed, key=lambda each: (-len(each.around), each.target not in updated)):
        if not (source := copied(each.statement)) or source not in written:
            continue
        gone, kept = sorted((home(each.target), home(source)), key=lambda tensor: isinstance(tensor, CallerArray))
        is_allowed = not isinstance(kept, CallerArray) or (not isinstance(gone, CallerArray) and may_be_a_result(gone))
        if gone != kept and is_allowed and kept not in map(home, clashes[gone]):
            homes[gone] = kept
            clashes[kept] |= clashes[gone]
    names = {tensor: home(tensor) for tensor in homes}
    renamed = map_placed(placed, lambda statement: [rename(statement, names)])
    return [each for each in renamed if copied(each.statement) != each.target]


def copied(statement: Statement) -> Tensor | None:
    """The tensor that the statement copies whole and unchanged, if that is all it does."""
    value, target = statement.value, statement.target
    if not (isinstance(statement, Define) and isinstance(value, Read)) or isinstance(target, Verdict) or value.unproven:
        return None
    is_alike = (value.tensor.dtype, value.tensor.shape) == (target.dtype, target.shape)
    return value.tensor if is_alike and value.subscripts == statement.subscripts else None


def _clashes(placed: Sequence[Placed]) -> dict[Tensor, set[Tensor]]:
    """The interference graph. A definition may overwrite an operand of which it reads only the element written."""
    found: dict[Tensor, set[Tensor]] = defaultdict(set)
    for each, live in zip(placed, live_after(placed), strict=True):
        statement = each.statement
        is_pointwise = isinstance(statement, Define) and not statement.steps
        elements = reads(*expressions(statement))
        operands = {e.tensor for e in elements if not (is_pointwise and e.subscripts == statement.subscripts)}
        for other in (live - {copied(statement)} | operands) - {each.target}:
            found[each.target].add(other)
            found[other].add(each.target)
    return found


def live_after(placed: Sequence[Placed]) -> list[set[Tensor]]:
    """For each statement, the tensors whose values may be read after it."""
    successors = _successors(placed)
    before: dict[int | TaskLoop, set[Tensor]] = defaultdict(set)
    before[len(placed)] = {each.target for each in placed if isinstance(each.target, CallerArray)}
    used = [set(tensors_read(each.statement)) - _killed(each.statement) for each in placed]

    def after(point: int | TaskLoop) -> set[Tensor]:
        return set().union(*[before[each] for each in successors[point]])

    is_settled = False
    while not is_settled:
        is_settled = True
        for point in reversed(successors):
            live = after(point)
            if isinstance(point, int):
                live = live - _killed(placed[point].statement) | used[point]
            is_settled &= live == before[point]
            before[point] = live
    return [after(n) for n in range(len(placed))]


def _killed(statement: Statement) -> set[Tensor]:
    """A definition that reads its own target, and is no recurrence, has taken over the buffer of an operand."""
    is_afresh = isinstance(statement, Define) and (statement.steps or statement.target not in tensors_read(statement))
    return {statement.target} if is_afresh else set()


def _successors(placed: Sequence[Placed]) -> dict[int | TaskLoop, list[int | TaskLoop]]:
    """The flow graph. A statement is its position, and a loop stands for the test of its bounds."""
    found: dict[int | TaskLoop, list[int | TaskLoop]] = {}
    exits: dict[TaskLoop, int | TaskLoop] = {}

    def visit(positions: Sequence[int], depth: int, last: int | TaskLoop) -> int | TaskLoop:
        parts: dict[int | TaskLoop, list[int]] = defaultdict(list)
        for n in positions:
            parts[placed[n].around[depth] if len(placed[n].around) > depth else n].append(n)
        for point, following in pairwise([*parts, last]):
            found[point] = [following]
            if isinstance(point, TaskLoop):
                exits[point] = following
                found[point].append(visit(parts[point], depth + 1, point))
            elif isinstance(placed[point].target, Verdict):
                found[point].append(exits[placed[point].around[-1]])
        return next(iter(parts), last)

    visit(range(len(placed)), 0, len(placed))
    return found
