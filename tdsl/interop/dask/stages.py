"""Turns a program into stages, each one statement or one loop that runs block by block."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tdsl.interop.dask.batches import batches_of, self_contained, with_one_index
from tdsl.interop.dask.windows import BlockSpan, Edges, choose_edges, is_known, known_ranges, window_of
from tdsl.ir.analysis.dataflow import map_statements, nested_statements, tensors_made, written_by
from tdsl.ir.analysis.facts import Site, expressions, has_reduction, is_plain, is_risky, map_statement, reads
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder
from tdsl.ir.conditions import all_of
from tdsl.ir.constants import constant
from tdsl.ir.copying import copy_of
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    Body,
    Boundary,
    Define,
    Expr,
    Index,
    Literal,
    Loop,
    Range,
    Ranked,
    Read,
    Reduce,
    Statement,
    Tensor,
    Update,
    cast,
    new_index,
    read,
    rewrite,
    walk,
)
from tdsl.ir.limits import deep_stack
from tdsl.ir.reducers import REDUCERS, State, partial_state
from tdsl.passes.placement.inline import value_at
from tdsl.passes.simplify import may_copy
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity

Chunks = tuple[tuple[int, ...], ...]
Windows = tuple[BlockSpan, ...]  # one for each axis


@dataclass(eq=False)
class Operand:
    """The part of a tensor that some reads need."""

    tensor: Tensor
    windows: Windows
    reads: list[Read] = field(default_factory=list)


@entity
class Stage:
    """Each block runs `body` on its own windows of the tensors in `made`.

    With an `op`, blocks that differ only in `merged` indices give parts of the same elements, which it then combines.
    Without one, they give the same values. An update outside a loop begins from `start`, an operand or a literal.
    """

    body: Body
    made: dict[Tensor, Windows]
    operands: list[Operand]
    edges: dict[Index, Edges]  # of the indices that have several blocks
    op: str | None = None
    start: Operand | Expr | None = None

    @property
    def results(self) -> list[Tensor]:
        return written_by(self.body[-1])

    @property
    def statement(self) -> Statement:
        """Of a stage that has no loop."""
        (only,) = self.body
        assert isinstance(only, Statement)
        return only

    @property
    def merged(self) -> list[Index]:
        own = {window.index for window in self.made[self.results[0]]}
        return [index for index in self.edges if index not in own] if self.op else []

    @cached_property
    def state(self) -> State:
        """The state that a block of a reduction gives in place of a result. It is empty if results can be merged."""
        if not (self.op and self.merged) or REDUCERS[self.op].ufunc:
            return ()
        assert isinstance(self.statement.value, Reduce)
        return partial_state(self.statement.value)

    @property
    def combined_type(self) -> DType:
        """Of the values that `op` combines."""
        value = self.statement.value
        return value.body.dtype if isinstance(value, Reduce) and self.state else self.statement.target.dtype

    def edges_of(self, window: BlockSpan) -> Edges:
        uncut = window.values.start, window.values.stop
        return self.edges.get(window.index, uncut) if window.index else uncut

    def chunks(self, windows: Windows) -> Chunks:
        return tuple(tuple(map(len, window.cores(self.edges_of(window)))) for window in windows)


@deep_stack()
def stages_of(binding: Binding, chunks: Mapping[str, Chunks]) -> list[Stage]:
    """Workers repeat this from the program's text, so it must not depend on a process's hashes or serials."""
    planner = _Planner(binding, dict(chunks))
    for item in binding.program.body:
        if isinstance(item, Loop):
            planner.add_loop(item)
        else:
            planner.add(item)
    return planner.stages


class _Planner:
    def __init__(self, binding: Binding, chunks: dict[str, Chunks]) -> None:
        self.stages: list[Stage] = []
        self._binding, self._chunks = binding, chunks
        self._builder = Builder.beside(binding.program)
        self._formulas: dict[Tensor, Statement] = {}  # of the tensors that read no other

    def add(self, statement: Statement) -> None:
        statement = self._with_formulas(statement)
        statement = replace(statement, value=self._extract(statement.value, Site.of(statement), statement, {}))
        if isinstance(statement, Update):
            (self._add_update if statement.op else self._add_assignment)(statement)
            return
        is_plain_box = all(isinstance(each, Index) for each in statement.subscripts)
        if is_plain_box and _is_a_formula(statement.value):
            self._formulas[statement.target] = statement
        self._keep(self._stage(statement))

    def add_loop(self, loop: Loop) -> None:
        """Its state is cut along its batch axes. Each block has the whole of every other axis."""
        body = map_statements(self_contained(loop, self._builder), lambda each, _: self._with_formulas(each))
        made = {each: list(map(BlockSpan.whole, self._binding.shape(each))) for each in tensors_made(body)}
        free_to_cut = []
        for batch in batches_of(body, written_by(loop), self._binding):
            body, index = with_one_index(body, batch)
            free_to_cut.append(index)
            for tensor, axis in batch.items():
                length = made[tensor][axis].length
                made[tensor][axis] = BlockSpan(length, 0, 0, index, range(length), stride=1)
        self._keep(self._cut(body, {tensor: tuple(windows) for tensor, windows in made.items()}, free_to_cut))

    def _add_update(self, update: Update) -> None:
        """y[at[n]] += x[n]   becomes   t[at[n]] += x[n]; y1[i] = y[i] + t[i]"""
        target, changes = update.target, replace(update.target, name=self._builder.fresh())
        update = self._along_fixed_subscripts(update)
        self._keep(self._stage(replace(update, target=changes), update.op, _neutral(update)))
        copy = copy_of(update.base, target, update.subscripts)
        old, change = cast(copy.value, target.dtype), read(changes, copy.subscripts)
        (changed,) = REDUCERS[update.reducer].merge((old,), (change,))
        self.add(replace(copy, value=changed, span=update.span))

    def _add_assignment(self, update: Update) -> None:
        update = self._along_fixed_subscripts(update)
        formula = self._formulas.get(update.base)
        if formula and isinstance(formula.value, Literal):
            start: Operand | Expr = constant(formula.value.value, update.target.dtype)
        else:
            start = Operand(update.base, self._written(update))
        self._keep(self._stage(update, None, start))

    def _along_fixed_subscripts(self, update: Update) -> Update:
        """y[0,j] := 0   becomes   y[i,j] := 0 where i == 0,   so that the first axis can stay chunked."""
        if len(update.ranges) > sum(bool(window.index) for window in self._written(update)):
            return update  # each element would be tested many times
        for axis, (at, length) in enumerate(zip(update.subscripts, update.target.shape, strict=True)):
            is_chunked = len(self._chunks[update.base.name][axis]) > 1
            if is_chunked and is_known(at) and not isinstance(at, Boundary) and _cannot_fail(update, axis):
                span = Range(new_index("row"), ZERO, length)
                subscripts = (*update.subscripts[:axis], span.index, *update.subscripts[axis + 1 :])
                condition = all_of([apply("eq", span.index, at), update.condition])
                update = replace(update, ranges=(span, *update.ranges), subscripts=subscripts, condition=condition)
        return update

    def _with_formulas(self, statement: Statement) -> Statement:
        """Nothing would cut a tensor that reads nothing, such as a random mask. So its readers compute it."""

        def rule(expr: Expr) -> Expr:
            if isinstance(expr, Read) and expr.tensor in self._formulas and not expr.unproven:
                return value_at(self._formulas[expr.tensor], expr)
            return expr

        return map_statement(statement, lambda expr: rewrite(expr, rule))

    def _keep(self, stage: Stage) -> None:
        self.stages.append(stage)
        self._chunks |= {result.name: stage.chunks(stage.made[result]) for result in stage.results}

    def _extract(self, expr: Expr, site: Site, origin: Statement, stored: dict[Expr, Read]) -> Expr:
        """Gives each reduction along a chunked axis a stage of its own."""
        children = zip(expr.children, site.of_children(expr), strict=True)
        expr = expr.with_children(tuple([self._extract(child, at, origin, stored) for child, at in children]))
        if isinstance(expr, Reduce) and expr not in stored and self._may_store(expr, site, origin):
            definition, element = self._builder.hoisted(
                tuple(r for r in site.loops if r.index in expr.free), expr, origin
            )
            if (stage := self._stage(definition, expr.op)).merged:
                self._keep(stage)
                stored[expr] = element
        return stored.get(expr, expr)

    def _may_store(self, expr: Reduce, site: Site, origin: Statement) -> bool:
        known = known_ranges(site.loops, self._binding)
        is_reached = not site.in_branch and all(r.index in known for r in site.loops)
        return (
            all(is_plain(r) and r.index in known for r in site.loops if r.index in expr.free)
            and (is_reached or not is_risky(expr))
            and all(each.tensor != origin.target for each in reads(expr))
        )

    def _stage(self, statement: Statement, op: str | None = None, start: Operand | Expr | None = None) -> Stage:
        """With an `op`, the indices that it combines over may be cut too."""
        target = self._written(statement)
        free_to_cut = [window.index for window in target if window.index]
        if op:
            value = statement.value
            combined = value.ranges if isinstance(statement, Define) and isinstance(value, Reduce) else statement.ranges
            free_to_cut = list(dict.fromkeys([*free_to_cut, *known_ranges(combined, self._binding)]))
        return replace(self._cut((statement,), {statement.target: target}, free_to_cut, start), op=op)

    def _cut(
        self, body: Body, made: dict[Tensor, Windows], free_to_cut: list[Index], start: Operand | Expr | None = None
    ) -> Stage:
        binding, box = self._binding, dict[Index, range]()
        operands: dict[object, Operand] = {None: start} if isinstance(start, Operand) else {}
        for statement, _ in nested_statements(body):
            box |= self._box(statement)
            for each in reads(*expressions(statement)):
                if each.tensor not in made:
                    axes = zip(each.subscripts, binding.shape(each.tensor), strict=True)
                    windows = tuple(window_of(at, length, box, free_to_cut, binding) for at, length in axes)
                    key = (each.tensor, *[window.pattern for window in windows])
                    operand = operands.setdefault(key, Operand(each.tensor, windows))
                    operand.windows = tuple(map(BlockSpan.joined, operand.windows, windows))
                    operand.reads.append(each)
        axes_read = [pair for o in operands.values() for pair in zip(o.windows, self._chunks[o.tensor.name])]
        # A target's windows limit where it can be cut, but have no chunks of their own to follow.
        axes_read += [(window, ()) for windows in made.values() for window in windows]
        edges = {i: choose_edges(box[i], [pair for pair in axes_read if pair[0].index == i]) for i in free_to_cut}
        return Stage(body, made, list(operands.values()), {i: e for i, e in edges.items() if len(e) > 2}, start=start)

    def _box(self, statement: Statement) -> dict[Index, range]:
        inner = [r for expr in walk(*expressions(statement)) if isinstance(expr, Reduce | Ranked) for r in expr.ranges]
        return known_ranges([*statement.ranges, *inner], self._binding)

    def _written(self, statement: Statement) -> Windows:
        """An axis of the target can be cut if each block fills a part that no other block touches."""
        box, found = known_ranges(statement.ranges, self._binding), list[BlockSpan]()
        self_reads = [each for each in reads(statement.value) if each.tensor == statement.target]
        for axis, (at, length) in enumerate(zip(statement.subscripts, self._binding.shape(statement.target))):
            window = window_of(at, length, box, list(box), self._binding)
            is_apart = window.index and all(window.index != other.index for other in found)
            is_apart = is_apart and all(each.subscripts[axis] == at for each in self_reads)
            if isinstance(statement, Update):
                is_apart = is_apart and not (window.mode or any(window.halo)) and _cannot_fail(statement, axis)
            found.append(replace(window, reaches_ends=True) if is_apart else BlockSpan.whole(length))
        return tuple(found)


def _cannot_fail(update: Update, axis: int) -> bool:
    """An error must name a position in the whole target, which a block of that axis could not."""
    return update.padded or axis not in update.unproven


def _is_a_formula(value: Expr) -> bool:
    return not (reads(value) or has_reduction(value) or is_risky(value)) and may_copy(value)


def _neutral(update: Update) -> Expr:
    """The value that changes no element. Adding 0.0 would lose the sign of a -0.0."""
    dtype = update.target.dtype
    if update.op == "sum" and dtype.kind >= Kind.FLOAT:
        return constant(complex(-0.0, -0.0) if dtype.kind is Kind.COMPLEX else -0.0, dtype)
    return REDUCERS[update.reducer].identity(dtype)
