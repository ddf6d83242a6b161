"""Turns a program into stages, each one statement that runs block by block."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tdsl.interop.dask.windows import BlockSpan, Edges, choose_edges, known_ranges, window_of
from tdsl.ir.analysis.facts import Site, expressions, is_plain, is_risky, map_statement, reads
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder
from tdsl.ir.copying import copy_of
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Define,
    Expr,
    Index,
    Literal,
    Read,
    Reduce,
    Statement,
    Tensor,
    Update,
    cast,
    read,
    rewrite,
    walk,
)
from tdsl.ir.limits import deep_stack
from tdsl.ir.reducers import REDUCERS, State, partial_state
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity

Chunks = tuple[tuple[int, ...], ...]


@dataclass(eq=False)
class Operand:
    """The part of a tensor that some reads need."""

    tensor: Tensor
    windows: tuple[BlockSpan, ...]
    reads: list[Read] = field(default_factory=list)


@entity
class Stage:
    """Blocks that differ only in `merged` indices give parts of the same elements, which `op` then combines.

    An update here starts from its operator's identity, not from its base.
    """

    statement: Statement
    target: tuple[BlockSpan, ...]
    operands: list[Operand]
    edges: dict[Index, Edges]  # of the indices that have several blocks

    @property
    def merged(self) -> list[Index]:
        return [index for index in self.edges if all(window.index != index for window in self.target)]

    @property
    def op(self) -> str:
        combining = self.statement if isinstance(self.statement, Update) else self.statement.value
        assert isinstance(combining, Update | Reduce)
        return combining.reducer if isinstance(combining, Update) else combining.op

    @cached_property
    def state(self) -> State:
        """The state that a block of a reduction gives in place of a result. It is empty if results can be merged."""
        value = self.statement.value
        if not self.merged or REDUCERS[self.op].ufunc:
            return ()
        assert isinstance(value, Reduce)
        return partial_state(value)

    @property
    def combined_type(self) -> DType:
        """Of the values that `op` combines."""
        value = self.statement.value
        return value.body.dtype if isinstance(value, Reduce) and self.state else self.statement.target.dtype

    def edges_of(self, window: BlockSpan) -> Edges:
        uncut = window.values.start, window.values.stop
        return self.edges.get(window.index, uncut) if window.index else uncut

    def chunks(self, windows: tuple[BlockSpan, ...]) -> Chunks:
        return tuple(tuple(map(len, window.cores(self.edges_of(window)))) for window in windows)


@deep_stack()
def stages_of(binding: Binding, chunks: Mapping[str, Chunks]) -> list[Stage]:
    """Workers repeat this from the program's text, so it must not depend on a process's hashes or serials."""
    planner = _Planner(binding, dict(chunks))
    for statement in binding.program.statements:
        planner.add(statement)
    return planner.stages


class _Planner:
    def __init__(self, binding: Binding, chunks: dict[str, Chunks]) -> None:
        self.stages: list[Stage] = []
        self._binding, self._chunks = binding, chunks
        self._builder = Builder.beside(binding.program)
        self._constants: dict[Tensor, Literal] = {}

    def add(self, statement: Statement) -> None:
        """y[at[n]] += x[n]   becomes   t[at[n]] += x[n]; y1[i] = y[i] + t[i]"""
        statement = map_statement(statement, lambda expr: rewrite(expr, self._without_constant))
        statement = replace(statement, value=self._extract(statement.value, Site.of(statement), statement, {}))
        if not isinstance(statement, Update):
            if isinstance(statement.value, Literal):
                self._constants[statement.target] = statement.value
            self._keep(self._stage(statement))
            return
        target, changes = statement.target, replace(statement.target, name=self._builder.fresh())
        self._keep(self._stage(replace(statement, target=changes)))
        copy = copy_of(statement.base, target, statement.subscripts)
        old, change = cast(copy.value, target.dtype), read(changes, copy.subscripts)
        (changed,) = REDUCERS[statement.reducer].merge((old,), (change,))
        self.add(replace(copy, value=changed, span=statement.span))

    def _without_constant(self, expr: Expr) -> Expr:
        """Nothing would cut a tensor that reads nothing, such as the zeros that an update starts from."""
        return self._constants.get(expr.tensor, expr) if isinstance(expr, Read) and not expr.unproven else expr

    def _keep(self, stage: Stage) -> None:
        self.stages.append(stage)
        self._chunks[stage.statement.target.name] = stage.chunks(stage.target)

    def _extract(self, expr: Expr, site: Site, origin: Statement, stored: dict[Expr, Read]) -> Expr:
        """Gives each reduction along a chunked axis a stage of its own."""
        children = zip(expr.children, site.of_children(expr), strict=True)
        expr = expr.with_children(tuple([self._extract(child, at, origin, stored) for child, at in children]))
        if isinstance(expr, Reduce) and expr not in stored and self._may_store(expr, site, origin):
            definition, element = self._builder.hoisted(
                tuple(r for r in site.loops if r.index in expr.free), expr, origin
            )
            if (stage := self._stage(definition, is_reduction=True)).merged:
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

    def _stage(self, statement: Statement, is_reduction: bool = False) -> Stage:
        binding, roots = self._binding, expressions(statement)
        inner = [r for expr in walk(*roots) if isinstance(expr, Reduce) for r in expr.ranges]
        box = known_ranges([*statement.ranges, *inner], binding)
        own = [r.index for r in statement.ranges if r.index in box]
        target = tuple(self._written(statement, axis, box, own) for axis in range(len(statement.subscripts)))
        free_to_cut = own if isinstance(statement, Update) else [w.index for w in target if w.index]
        if is_reduction and isinstance(statement.value, Reduce):
            free_to_cut += [r.index for r in statement.value.ranges if r.index in box]

        operands: dict[object, Operand] = {}
        for each in reads(*roots):
            if each.tensor != statement.target:
                axes = zip(each.subscripts, binding.shape(each.tensor), strict=True)
                windows = tuple(window_of(subscript, length, box, free_to_cut, binding) for subscript, length in axes)
                operand = operands.setdefault(
                    (each.tensor, *[w.pattern for w in windows]), Operand(each.tensor, windows)
                )
                operand.windows = tuple(map(BlockSpan.joined, operand.windows, windows))
                operand.reads.append(each)
        axes_read = [pair for o in operands.values() for pair in zip(o.windows, self._chunks[o.tensor.name])]
        edges = {i: choose_edges(box[i], [pair for pair in axes_read if pair[0].index == i]) for i in free_to_cut}
        return Stage(statement, target, list(operands.values()), {i: e for i, e in edges.items() if len(e) > 2})

    def _written(self, statement: Statement, axis: int, box: dict[Index, range], own: list[Index]) -> BlockSpan:
        """An axis of the target can be cut if each block fills a part that no other block touches."""
        subscript, length = statement.subscripts[axis], self._binding.shape(statement.target)[axis]
        window = window_of(subscript, length, box, own, self._binding)
        if isinstance(statement, Define):
            self_reads = [each for each in reads(statement.value) if each.tensor == statement.target]
            is_apart = all(each.subscripts[axis] == subscript for each in self_reads)
        else:
            is_apart = window.index == subscript and statement.subscripts.index(subscript) == axis
            is_apart = is_apart and window.values == range(length)
        return window if window.index and is_apart else BlockSpan.whole(length)
