"""Finds which statements can share a loop over the blocks of an axis, and along which of their indices."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import Enum, auto

from tdsl.ir.analysis.extremes import always_holds
from tdsl.ir.analysis.facts import expressions, has_read, is_assignment, is_plain, reads, tensors_read
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.index import Define, Expr, Index, Range, Read, Reduce, Sharing, Statement, Tensor, Update, new_index
from tdsl.ir.reducers import REDUCERS
from tdsl.passes.streaming.running import NotProportional, Scale, Scales, is_peak
from tdsl.support.records import entity

_MOST_SWEEPS = 64  # each has code of its own


class Role(Enum):
    """What a statement does with one block of its index `i`."""

    STREAMED = auto()  # s[i,j] = ...: it computes a block of a large tensor, which is then forgotten
    MAPPED = auto()  # y[i] = sum_j s[i,j]: it finishes the elements of its target that lie in the block
    FOLDED = auto()  # y[j] = sum_i s[i,j]: it combines the block's share into its target, finished only after the loop


@entity
class SweepMember:
    statement: Statement
    role: Role
    span: Range  # whose index runs along the sweep's axis
    axis: int | None  # of its target, that is cut. None if it is folded
    axes: dict[Read, int]  # for each read of what the sweep computes, the axis whose subscript is that index
    scale: Scale | None  # if it uses a running maximum


@entity
class Sweep:
    """One loop over an axis of length `whole`. Its members run in order on each block."""

    whole: Expr
    members: list[SweepMember]
    streamed: list[tuple[Tensor, int]]  # with the axis that is cut. s[i,j] + s[j,i] takes blocks along both
    mapped: dict[Tensor, int]

    def copy(self) -> Sweep:
        return Sweep(self.whole, [*self.members], [*self.streamed], {**self.mapped})

    @property
    def peaks(self) -> dict[Tensor, Statement]:
        folds = (each.statement for each in self.members if each.role is Role.FOLDED)
        return {each.target: each for each in folds if is_peak(each)}

    def scale_of(self, statement: Statement, along: Index) -> Scale | None:
        streamed = (each for each in self.members if each.role is Role.STREAMED)
        scaled = {each.statement.target: (each.statement, each.scale) for each in streamed if each.scale}
        return Scales(self.peaks, scaled).of(statement, along)


_Price = Callable[[Sweep, Sequence[Statement]], float]


def find_sweeps(
    statements: Sequence[Statement], large: Collection[Tensor], price: _Price, unfoldable: Collection[Tensor] = ()
) -> list[Statement | Sweep]:
    """The statements in an order that they may run in. Those of large tensors are in each sweep that needs them.

    A large tensor is stored after all if some statement cannot read it by blocks, as a recurrence cannot. No statement
    is folded into one of `unfoldable`.
    """
    large = set(large) - _outlasting_operands(statements, large)
    while True:
        planner = _Planner(statements, large, unfoldable)
        steps = planner.steps(price)
        if not planner.pending:
            return steps if sum(isinstance(each, Sweep) for each in steps) <= _MOST_SWEEPS else list(statements)
        large -= set(tensors_read(statements[planner.pending[0]]))


def _outlasting_operands(statements: Sequence[Statement], large: Collection[Tensor]) -> set[Tensor]:
    """The tensors that are overwritten after a read, or are still needed when one of their operands is."""
    needed_until: dict[Tensor, int] = defaultdict(int)
    next_write: dict[Tensor, int] = {}
    found = set()
    for n, statement in reversed(list(enumerate(statements))):
        target = statement.target
        until = max(needed_until[target], n) if target in large else n
        for source in set(tensors_read(statement)) - {target}:
            needed_until[source] = max(needed_until[source], until)
            if next_write.get(source, len(statements)) <= until:
                found.add(target)
            if source in next_write:
                found.add(source)
        next_write[target] = n
    return found


class _Planner:
    """Statements are known by their numbers. `pending` has those that are still to run, but for the large ones."""

    def __init__(
        self, statements: Sequence[Statement], large: Collection[Tensor], unfoldable: Collection[Tensor]
    ) -> None:
        self._statements, self._large, self._unfoldable = statements, large, unfoldable
        self._swept: set[Statement] = set()
        self._sources = [set(tensors_read(each)) for each in statements]
        self._writers: dict[Tensor, list[int]] = defaultdict(list)
        self._readers: dict[Tensor, list[int]] = defaultdict(list)
        operands: dict[Tensor, set[Tensor]] = defaultdict(set)  # of a large tensor, which its readers read in effect
        for n, statement in enumerate(statements):
            self._writers[statement.target].append(n)
            sources = self._sources[n].union(*[operands[each] for each in self._sources[n] if each in large])
            operands[statement.target] |= sources
            for tensor in sources - {statement.target}:
                self._readers[tensor].append(n)
        self.pending = [n for n, each in enumerate(statements) if each.target not in large]

    def steps(self, price: _Price) -> list[Statement | Sweep]:
        """It stops short at a statement that can be in no sweep, which is then the first of `pending`."""
        steps: list[Statement | Sweep] = []
        while True:
            for n in self.pending[:]:
                if self._sources[n].isdisjoint(self._large) and self._may_run(n):
                    steps.append(self._statements[n])
                    self.pending.remove(n)
            options = list(self._sweeps_from(self.pending[0])) if self.pending else []
            if not options:
                return steps
            sweep, taken = min(options, key=lambda option: price(option[0], self._repeated(*option)))
            steps.append(sweep)
            self._swept.update(each.statement for each in sweep.members)
            self.pending = [n for n in self.pending if n not in taken]

    def _repeated(self, sweep: Sweep, taken: list[int]) -> list[Statement]:
        """Those of its statements that a later sweep will need too."""
        later = [n for n in self.pending if n not in taken]
        needed = {tensor for n in later for tensor in self._sources[n]}
        for n in reversed(range(len(self._statements))):
            if (target := self._statements[n].target) in needed and target in self._large:
                needed |= self._sources[n]
        return [m.statement for m in sweep.members if m.role is Role.STREAMED and m.statement.target in needed]

    def _waits(self, n: int, others: list[int]) -> bool:
        """Whether one of `others` comes before statement `n`, and is still to run."""
        return any(other < n and other in self.pending for other in others)

    def _may_run(self, n: int) -> bool:
        target = self._statements[n].target
        before = [*self._readers[target], *(m for each in {*self._sources[n], target} for m in self._writers[each])]
        return not self._waits(n, before)

    def _sweeps_from(self, first: int) -> Iterator[tuple[Sweep, list[int]]]:
        """For each index that the statement can be cut along, the sweep with all the others that can join it."""
        statement = self._statements[first]
        for span, role, axis in _cuts(statement):
            for whole in dict.fromkeys(self._lengths_along(statement, span)):
                sweep, taken = Sweep(whole, [], [], {}), [first]
                if not self._admit(sweep, first, span, role, axis, []):
                    continue
                for n in self.pending[1:]:
                    if grown := self._joined(sweep, n, taken):
                        sweep = grown
                        taken.append(n)
                yield sweep, taken

    def _lengths_along(self, statement: Statement, span: Range) -> Iterator[Expr]:
        for each in reads(*expressions(statement)):
            if each.tensor in self._large:
                yield from (n for n, at in zip(each.tensor.shape, each.subscripts, strict=True) if at == span.index)

    def _joined(self, sweep: Sweep, n: int, taken: list[int]) -> Sweep | None:
        """A statement joins only a sweep that has computed some of what it needs."""
        best, fewest = None, None
        for span, role, own_axis in _cuts(self._statements[n]):
            trial = sweep.copy()
            if self._admit(trial, n, span, role, own_axis, taken):
                new = trial.members[len(sweep.members) :]
                used = {(element.tensor, axis) for each in new for element, axis in each.axes.items()}
                is_related = not used.isdisjoint([*sweep.streamed, *sweep.mapped.items()])
                is_needed = role is Role.MAPPED or not self._sources[n].isdisjoint(self._large)
                if is_related and is_needed and (fewest is None or len(new) < fewest):
                    best, fewest = trial, len(new)
        return best

    def _admit(self, sweep: Sweep, n: int, span: Range, role: Role, own_axis: int | None, taken: list[int]) -> bool:
        """Adds the statement, after the blocks of large tensors that it reads. On failure the sweep is spoilt."""
        statement, target = self._statements[n], self._statements[n].target
        if role is Role.FOLDED and target in self._unfoldable:
            return False
        if not _lies_on(span, sweep.whole, statement) or (own_axis is not None and target.shape[own_axis] != span.stop):
            return False
        if role is not Role.STREAMED:
            is_carried_on = own_axis is not None and sweep.mapped.get(target) == own_axis
            writers = [m for m in self._writers[target] if not (is_carried_on and m in taken)]
            if self._waits(n, [*self._readers[target], *writers]):
                return False
        axes: dict[Read, int] = {}
        for element in reads(*expressions(statement)):
            tensor = element.tensor
            along = [a for a, at in enumerate(element.subscripts) if (at, tensor.shape[a]) == (span.index, sweep.whole)]
            if tensor in self._large:
                axis = min(along, key=lambda a: (tensor, a) not in sweep.streamed, default=None)
                if axis is None or not self._stream(sweep, tensor, axis, taken):
                    return False
                axes[element] = axis
            elif self._waits(n, self._writers[tensor]) and not self._is_running(tensor, sweep):
                if sweep.mapped.get(tensor) not in along or self._waits(n, [*{*self._writers[tensor]} - {*taken}]):
                    return False
                axes[element] = sweep.mapped[tensor]
        try:
            scale = sweep.scale_of(statement, span.index)
        except NotProportional:
            return False
        if scale and (role is Role.MAPPED or self._writers[target] != [n]):
            return False
        sweep.members.append(SweepMember(statement, role, span, own_axis, axes, scale))
        if role is Role.MAPPED and own_axis is not None:
            sweep.mapped[target] = own_axis
        return True

    def _is_running(self, tensor: Tensor, sweep: Sweep) -> bool:
        return tensor in sweep.peaks and len(self._writers[tensor]) == 1

    def _stream(self, sweep: Sweep, tensor: Tensor, axis: int, taken: list[int]) -> bool:
        if (tensor, axis) in sweep.streamed:
            return True
        for n in self._writers[tensor]:
            writer = self._statements[n]
            span = next((r for r, _, along in _cuts(writer) if along == axis), None)
            if span is None and self._may_drop_values(writer, axis):
                span = Range(new_index("block"), ZERO, sweep.whole)
            if span is None or not self._admit(sweep, n, span, Role.STREAMED, axis, taken):
                return False
        sweep.streamed.append((tensor, axis))
        return True

    def _may_drop_values(self, writer: Statement, axis: int) -> bool:
        """Along t[i], all of s[i,t[i]] += g can run for each block, if an earlier sweep has checked its subscripts."""
        is_scatter = isinstance(writer, Update) and writer.sharing is Sharing.OWN_AXES and any(_cuts(writer))
        return is_scatter and has_read(writer.subscripts[axis]) and writer in self._swept


def _cuts(statement: Statement) -> Iterator[tuple[Range, Role, int | None]]:
    """The ranges along which the statement can run a block at a time, each with its axis of the target."""
    if is_assignment(statement) or any(each.tensor == statement.target for each in reads(*expressions(statement))):
        return
    if all(map(is_plain, statement.ranges)):
        for span in statement.ranges:
            if span.index in statement.subscripts:
                yield span, Role.MAPPED, statement.subscripts.index(span.index)
            elif isinstance(statement, Update):
                yield span, Role.FOLDED, None
        if isinstance(statement, Define) and isinstance(value := statement.value, Reduce) and not value.in_order:
            row = REDUCERS[value.op]
            spans = (r for r in value.ranges if row.combine or (row.position_of and is_plain(r)))
            yield from ((span, Role.FOLDED, None) for span in spans)


def _lies_on(span: Range, whole: Expr, statement: Statement) -> bool:
    """Whether the range is the whole axis or, for a reduction such as sum_{j<i}, is sure to stay on it."""
    if is_plain(span) or not isinstance(statement.value, Reduce):
        return span.stop == whole and is_plain(span)
    ranges = {r.index: r for r in (*statement.ranges, *statement.value.ranges)}
    tests = apply("ge", span.index, ZERO), apply("lt", span.index, whole)
    return not (has_read(span.start) or has_read(span.stop)) and all(always_holds(each, ranges) for each in tests)
