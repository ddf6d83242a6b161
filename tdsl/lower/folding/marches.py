"""Finds the statements that march with a recurrence, and how many steps each of their tensors must keep."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from tdsl.ir.analysis.facts import (
    Site,
    counts_parts,
    has_reduction,
    is_plain,
    is_risky,
    node_count,
    sites,
    tensors_read,
)
from tdsl.ir.analysis.linear import Linear
from tdsl.ir.analysis.signature import CallerArray, is_tiny
from tdsl.ir.index import Define, Expr, Folding, Index, Range, Read, Statement, Tensor, Update
from tdsl.lower.folding.timing import Clock, distance, earliest, latest
from tdsl.lower.groups import MOST_MEMBERS, MOST_NODES
from tdsl.lower.nests import to_nest
from tdsl.support.records import entity

_FARTHEST = 2**16  # steps that a statement may lag or look back
_MOST_LAST_STEPS = 256  # that a ring keeps for a statement that runs when the march is over


@entity
class MarchMember:
    """A statement of a march. Each element is computed in the block that holds its `time`.

    One with a `clock` *advances*, step by step: y[t] = sum_j h[t,j]. Any other *picks* steps: y[b] = h[b,n[b]].
    """

    statement: Define
    time: Linear
    shared: dict[Index, Index]  # its own index, for each of the recurrence's that threads can share
    clock: Clock | None
    is_inside: bool = True  # whether `time` is sure to fall within the march


@entity
class March:
    """`kept` has the steps to keep of each tensor that is folded. Without a `block`, the recurrence runs alone."""

    stages: tuple[MarchMember, ...]
    axes: tuple[Index, ...]
    block: int | None
    kept: dict[Tensor, int]


Part = Statement | March
# Gives a statement without its reads of `Marcher.tables`, after those that now make them; or nothing.
Tapper = Callable[[Statement, "Marcher"], list[Statement]]


def find_marches(statements: Sequence[Statement], *, in_blocks: bool, tap: Tapper | None = None) -> list[Part]:
    """The statements in an order that may run, with those of each march taken together."""
    parts: list[Part] = list(statements)
    for root in statements:
        if isinstance(root, Define) and root.steps and (folding := root.steps[0].folding) and root in parts:
            parts = Marcher(root, folding if in_blocks else Folding(), parts).arranged(tap) or parts
    return parts


def statements_in(parts: Iterable[Part]) -> list[Statement]:
    return [s for part in parts for s in ([e.statement for e in part.stages] if isinstance(part, March) else [part])]


def long_indices(loops: Iterable[Range]) -> set[Index]:
    return {r.index for r in loops if not is_tiny(r) and not counts_parts(r)}


class Marcher:
    """Grows a march from the recurrence `root`: forwards through its readers, then back through their operands."""

    def __init__(self, root: Define, folding: Folding, parts: Sequence[Part]) -> None:
        self.root = root
        self._folding = folding
        self._parts = parts
        self._updated = {part.target for part in parts if isinstance(part, Update)}
        self._direction = -1 if root.steps[0].backwards else 1
        independent = to_nest(root).independent
        self.axes = {r.index: r for r in root.ranges if r.index in independent and r.index in root.subscripts}
        self.stages: dict[Tensor, MarchMember] = {}
        self._late: set[Tensor] = set()  # what is not whole until the march is over

    @property
    def tables(self) -> set[Tensor]:
        """The tensors that are worth rewriting a reader for: recurrences, and whatever is as large as the first."""
        return {
            tensor
            for tensor, stage in self.stages.items()
            if self._may_fold(stage) and (stage.statement.steps or rank(stage.statement) >= rank(self.root))
        }

    def arranged(self, tap: Tapper | None) -> list[Part] | None:
        """All the parts, with the march among them. None if the recurrence must be kept whole."""
        root, at = self.root, self._parts.index(self.root)
        first = self._advancing(root, root.steps[0].index, 0, {index: index for index in self.axes})
        if not (first and self._may_fold(first)):
            return None
        self.stages[root.target] = first
        before, after = list(self._parts[:at]), list[Part]()
        pending = deque((part, tap) for part in self._parts[at + 1 :])
        while pending and not isinstance(pending[0][0], Update):  # nothing may be moved past a change in place
            part, tapper = pending.popleft()
            if _inputs(part).isdisjoint({*self.stages, *self._late}):
                before.append(part)
            elif isinstance(part, Statement) and (stage := self.consumer(part)):
                self._add(stage)
            elif tapper and isinstance(part, Statement) and (pieces := tapper(part, self)):
                pending.extendleft((piece, None) for piece in reversed(pieces))
            else:
                after.append(part)
                self._late |= {each.target for each in statements_in([part])}
        after += [part for part, _ in pending]
        before = self._without_producers(before, after)
        return self._finished(before, after)

    def consumer(self, statement: Statement) -> MarchMember | None:
        """The statement as a stage after those so far, if it can be one and that pays."""
        if not self._has_room_for(statement) or not self._late.isdisjoint(tensors_read(statement)):
            return None
        assert isinstance(statement, Define)
        uses = list(_uses(statement, self.stages))
        times = [latest(self._clock(each.tensor).of(each), site.inner) for each, site in uses]
        if not times:
            return None
        time = max(times, key=lambda each: distance(times[0], each) or 0)
        if not time.expr().free <= {r.index for r in statement.ranges} or None in [
            self._age(time, *use) for use in uses
        ]:
            return None
        shared = {}
        for axis, span in self.axes.items():
            found = {each.subscripts[self.axis_in(each.tensor, axis)] for each, _ in uses}
            if len(found) == 1 and (index := found.pop()) in _sharable(statement, span.stop):
                assert isinstance(index, Index)
                shared[axis] = index
        match list(time.terms.items()):
            case [(Index() as index, self._direction)] if self._folding.block and index not in shared.values():
                if stage := self._advancing(statement, index, time.constant, shared):
                    reads_a_table = any(each.tensor in self.tables for each, _ in uses)
                    return stage if self._keeps_threads(stage, may_lose=reads_a_table) else None
        return self._picking(statement, time, shared, uses)

    def axis_in(self, tensor: Tensor, shared: Index) -> int:
        stage = self.stages[tensor]
        return stage.statement.subscripts.index(stage.shared[shared])

    def _clock(self, tensor: Tensor) -> Clock:
        clock = self.stages[tensor].clock
        assert clock
        return clock

    def _add(self, stage: MarchMember) -> None:
        self.stages[stage.statement.target] = stage
        self.axes = {axis: span for axis, span in self.axes.items() if axis in stage.shared}
        if not stage.clock:
            self._late.add(stage.statement.target)

    def _has_room_for(self, statement: Statement) -> bool:
        nodes = sum(node_count(each.value) for each in (statement, *(s.statement for s in self.stages.values())))
        is_plain_definition = isinstance(statement, Define) and not statement.padded
        fits = len(self.stages) < MOST_MEMBERS and nodes <= MOST_NODES
        return is_plain_definition and fits and all(map(is_plain, statement.ranges))

    def _may_fold(self, stage: MarchMember) -> bool:
        target = stage.statement.target
        return bool(stage.clock) and target not in self._updated and not isinstance(target, CallerArray)

    def _advancing(self, statement: Define, index: Index, lag: int, shared: dict[Index, Index]) -> MarchMember | None:
        """None unless the statement can run along `index` a block at a time, in the march's direction."""
        first = statement.steps[0] if statement.steps else None
        runs_along = first and (first.index, first.backwards) == (index, self._direction < 0)
        if index not in statement.subscripts or abs(lag) > _FARTHEST or not all(map(is_plain, statement.ranges)):
            return None
        if not (runs_along or index in _independent(statement)):
            return None
        clock = Clock(statement.subscripts.index(index), self._direction, lag)
        return MarchMember(statement, clock.at(index), shared, clock)

    def _picking(
        self, statement: Define, time: Linear, shared: dict[Index, Index], uses: list[tuple[Read, Site]]
    ) -> MarchMember | None:
        """A computed time is tested for each element in each block, so the elements may not outnumber a step's."""
        if statement.steps or len(shared) < len(self.axes) or reuses(statement, [each for each, _ in uses]):
            return None
        if is_risky(time.expr()) or has_reduction(time.expr()):
            return None
        if not self._folding.block and None in [self._last_steps(*use) for use in uses]:
            return None
        is_inside = not any(self._clock(each.tensor).axis in each.unproven for each, _ in uses)
        moving = [term for term in time.terms if term.free]
        is_strided = is_inside and len(moving) == 1 and isinstance(moving[0], Index)
        if not is_strided and not all(time.expr().free <= set(each.subscripts) for each, _ in uses):
            return None
        if is_strided and not (long_indices(self.axes.values()) or self._folding.stalls_others):
            return None
        return MarchMember(statement, time, shared, None, is_inside)

    def _keeps_threads(self, stage: MarchMember, *, may_lose: bool) -> bool:
        """Whether threads can still share the march, or it is worth their loss.

        y[t] = sum_b h[b,t] takes b from them. Where there is no b, a stage loses the threads that it would have had by
        itself. `may_lose` says that a table is saved by it; if none is, it may have no more loops than the recurrence.
        """
        loses = len(stage.shared) < len(self.axes)
        if long_indices(self.axes[axis] for axis in stage.shared):
            return may_lose or not loses
        if long_indices(self.axes.values()):
            return may_lose and self._folding.stalls_itself
        is_light = not loses and _depth(stage.statement) <= _depth(self.root)
        return self._folding.stalls_others and (may_lose or is_light)

    def _without_producers(self, before: list[Part], after: list[Part]) -> list[Part]:
        """Moves into the march each large operand that only its advancing stages read."""
        left, read_outside = list[Part](), {each for part in after for each in _inputs(part)}
        is_open = bool(self._folding.block)
        for part in reversed(before):
            is_open = is_open and not isinstance(part, Update)
            is_own = is_open and isinstance(part, Define) and part.target not in read_outside
            if is_own and isinstance(part, Define) and (stage := self._producer(part)):
                self.stages = {part.target: stage, **self.stages}
            else:
                left.append(part)
                read_outside |= _inputs(part)
        return left[::-1]

    def _producer(self, statement: Define) -> MarchMember | None:
        target = statement.target
        uses = [(stage, *use) for stage in self.stages.values() for use in _uses(stage.statement, {target})]
        if not (uses and self._has_room_for(statement)) or rank(statement) < min(rank(self.root), 2):
            return None
        shared = {}
        for axis, span in self.axes.items():
            own = _sharable(statement, span.stop)
            lined_up = (
                index
                for n, index in enumerate(statement.subscripts)
                if index in own and all(each.subscripts[n] == reader.shared[axis] for reader, each, _ in uses)
            )
            if not isinstance(index := next(lined_up, None), Index):
                return None
            shared[axis] = index
        for n, index in enumerate(statement.subscripts):
            clock = Clock(n, self._direction, 0)
            slacks = [reader.time - latest(clock.of(each), site.inner) for reader, each, site in uses]
            if not isinstance(index, Index) or index in shared.values() or any(each.terms for each in slacks):
                continue
            stage = self._advancing(statement, index, min(each.constant for each in slacks), shared)
            if stage and self._may_fold(stage) and all(reader.clock for reader, _, _ in uses):
                return stage if self._keeps_threads(stage, may_lose=True) else None
        return None

    def _age(self, time: Linear, element: Read, site: Site) -> int | None:
        """How long before `time` the oldest element that it reads was written, if that is steady and none is later."""
        written = self._clock(element.tensor).of(element)
        youngest, oldest = (distance(bound(written, site.inner), time) for bound in (latest, earliest))
        return oldest if youngest is not None and oldest is not None and 0 <= youngest <= oldest <= _FARTHEST else None

    def _last_steps(self, element: Read, site: Site) -> int | None:
        """How many of a tensor's last steps hold all that is read, if those are few."""
        clock = self._clock(element.tensor)
        age = distance(earliest(clock.of(element), site.loops), clock.ends(element.tensor.shape)[1])
        return max(age, 0) + 1 if age is not None and age < _MOST_LAST_STEPS else None

    def _finished(self, before: list[Part], after: list[Part]) -> list[Part] | None:
        stages, block = list(self.stages.values()), self._folding.block
        picks = [stage.statement for stage in stages if not stage.clock]
        at_the_end = all(self._last_steps(*use) for each in picks for use in _uses(each, self.stages))
        if len(picks) == len(stages) - 1 and at_the_end:
            stages, block, after = [self.stages[self.root.target]], None, [*picks, *after]
        folded = {stage.statement.target for stage in stages if self._may_fold(stage)}
        needs: dict[Tensor, list[int | None]] = defaultdict(list)
        for stage in stages:
            for each, site in _uses(stage.statement, folded):
                age = self._age(stage.time, each, site)
                needs[each.tensor].append(None if age is None else age + (block or 1))
        for statement in statements_in(after):
            for each, site in _uses(statement, folded):
                needs[each.tensor].append(self._last_steps(each, site))
        kept = {tensor: max(block or 1, *filter(None, found)) for tensor, found in needs.items() if None not in found}
        if self.root.target not in kept:
            return None
        stages = [replace(stage, shared={axis: stage.shared[axis] for axis in self.axes}) for stage in stages]
        return [*before, March(tuple(stages), tuple(self.axes), block, kept), *after]


def rank(statement: Statement) -> int:
    """The long axes of its target."""
    return len(long_indices(statement.ranges))


def reuses(statement: Statement, elements: Iterable[Read]) -> bool:
    """Whether it has more loops than any of `elements` uses, as a product of matrices has, which needs whole tiles."""
    long = {index for _, site in sites(statement) for index in long_indices(site.loops)}
    return _depth(statement) > max(len(each.free & long) for each in elements)


def _depth(statement: Statement) -> int:
    """The most long loops that stand one inside another."""
    return max(len(long_indices(loops)) for loops in {site.loops for _, site in sites(statement)})


def _inputs(part: Part) -> set[Tensor]:
    return {tensor for statement in statements_in([part]) for tensor in tensors_read(statement)}


def _uses(statement: Statement, tensors: Iterable[Tensor]) -> Iterator[tuple[Read, Site]]:
    if wanted := set(tensors).intersection(tensors_read(statement)):
        yield from ((expr, site) for expr, site in sites(statement) if isinstance(expr, Read) and expr.tensor in wanted)


def _independent(statement: Define) -> Sequence[Index]:
    return to_nest(statement).independent if statement.steps else [r.index for r in statement.ranges]


def _sharable(statement: Define, length: Expr) -> set[Expr]:
    """The indices that are whole subscripts of its target, of that length, and may run on any thread."""
    independent = set(_independent(statement)).intersection(statement.subscripts)
    return {r.index for r in statement.ranges if r.stop == length and r.index in independent}
