"""Batching: from a program to one that runs it for each member of a batch, which is a leading axis of some inputs.

    t[k] = exp(w[k]); y = sum_k t[k]*x[k]   becomes, for a batch of x,   t[k] = exp(w[k]); y[b] = sum_k t[k]*x[b,k]

Only the tensors that depend on the batch gain its axis. The members of a loop that stops early become its points.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from tdsl.autodiff.loops.tapes import RING_ELEMENTS
from tdsl.errors import ShapeError
from tdsl.ir.analysis.dataflow import loops_in, map_statements, needed_for, nested_statements
from tdsl.ir.analysis.facts import has_read, is_risky, map_statement, tensors_read
from tdsl.ir.analysis.linear import ONE, ZERO, apply
from tdsl.ir.builder import Builder, axes_of, indices_of, input_length
from tdsl.ir.conditions import all_of, only_if
from tdsl.ir.copying import LengthSubstitution
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    TRUE,
    Body,
    Carry,
    Define,
    Expr,
    Index,
    Loop,
    Program,
    Range,
    Read,
    Scalar,
    Shape,
    Size,
    Statement,
    Tensor,
    Update,
    cast,
    new_index,
    read,
    rewrite,
    substitute,
)
from tdsl.ir.limits import MOST_AXES, deep_stack


@deep_stack()
def batched(program: Program, places: Collection[int]) -> Program:
    """The arrays at `places` and all the results gain a leading axis. Names, spans and proofs of bounds stay valid."""
    arrays = [x for place, x in enumerate(program.inputs) if place in places and isinstance(x, Tensor)]
    assert arrays and len(arrays) == len(places), "only arrays have a batch axis, and some array must give its length"
    batcher = _Batcher(program, arrays)
    inputs = tuple(batcher.tensor(x) if isinstance(x, Tensor) else x for x in program.inputs)
    batcher.add(program.body, None)
    results = tuple(replace(result, tensor=batcher.for_each_member(result.tensor)) for result in program.results)
    return Program(inputs, needed_for(batcher.builder.body, [result.tensor for result in results]), results)


def with_arrays_for(program: Program, dtypes: Mapping[str, DType]) -> Program:
    """These scalar inputs become 0-d arrays, and no other type changes. No length or check may use them."""
    if not dtypes:
        return program
    arrays = {x: Tensor(x.name, dtypes[x.name], (), x.name) for x in program.inputs if x.name in dtypes}
    values: dict[Expr, Expr] = {x: cast(read(new, ()), x.dtype) for x, new in arrays.items() if isinstance(x, Scalar)}
    body = map_statements(program.body, lambda each, _: map_statement(each, lambda expr: substitute(expr, values)))
    return Program(tuple(arrays.get(x, x) for x in program.inputs), body, program.results)


def _depending_on(arrays: Collection[Tensor], body: Body) -> set[Tensor]:
    """The tensors whose values may differ between the members."""
    readers: dict[Tensor, list[Tensor]] = {}
    for source, reader in _dependences(body):
        readers.setdefault(source, []).append(reader)
    found, pending = set[Tensor](), list(arrays)
    while pending:
        if (tensor := pending.pop()) not in found:
            found.add(tensor)
            pending += readers.get(tensor, ())
    return found


def _dependences(body: Body) -> Iterator[tuple[Tensor, Tensor]]:
    for statement, _ in nested_statements(body):
        yield from ((source, statement.target) for source in tensors_read(statement))
    for loop in loops_in(body):
        for carry in loop.carries:
            yield from ((carry.initial, carry.current), (carry.updated, carry.current), (carry.current, carry.final))
            if loop.running and not loop.running.shape:  # it decides how many steps change the state
                yield loop.running, carry.current


def _changes_in_place(carry: Carry, body: Body) -> bool:
    """Whether only updates lead from a step's start to its end, so that skipping them leaves the state as it was."""
    bases = {each.target: each.base for each in body if isinstance(each, Update)}
    for loop in (each for each in body if isinstance(each, Loop)):
        bases |= {x.final: x.initial for x in loop.carries if _changes_in_place(x, loop.test + loop.body)}
    tensor = carry.updated
    while tensor in bases:
        tensor = bases[tensor]
    return tensor == carry.current


class _Batcher:
    """A `mask` has a bool for each member, and is false for those whose loop has stopped."""

    def __init__(self, program: Program, arrays: list[Tensor]) -> None:
        self.builder = Builder.beside(program)
        self._length = input_length(arrays[0].name, 0)
        self._varying = _depending_on(arrays, program.body)
        axes = [Shape(DType.int64, x.name, axis) for x in arrays for axis in range(len(x.shape))]
        shifted: dict[Expr, Expr] = {each: replace(each, axis=each.axis + 1) for each in axes}
        share = Size(DType.int64, apply("floordiv", RING_ELEMENTS, apply("max", self._length, ONE)))
        self._shifted = LengthSubstitution({**shifted, RING_ELEMENTS: share})
        self._tensors: dict[Tensor, Tensor] = {}
        taken = {r.index.name for statement, _ in nested_statements(program.body) for r in statement.ranges}
        self._index_name = next(name for n in range(len(taken) + 1) if (name := "batch" + "_" * n) not in taken)

    def tensor(self, old: Tensor) -> Tensor:
        if old not in self._tensors:
            shape = tuple(map(self._shifted, old.shape))
            self._tensors[old] = replace(old, shape=self._with_batch(old, shape) if old in self._varying else shape)
        return self._tensors[old]

    def for_each_member(self, old: Tensor) -> Tensor:
        """The new tensor, or a copy of it for each member if they all share it."""
        shared = self.tensor(old)
        if old in self._varying:
            return shared
        self._with_batch(old, shared.shape)
        axes = axes_of(shared)
        return self.builder.define(old.label, (self._members(), *axes), read(shared, indices_of(axes)))

    def add(self, body: Body, mask: Tensor | None) -> None:
        for item in body:
            if isinstance(item, Loop):
                self._add_loop(item, mask)
            else:
                self.builder.add(self._statement(item, mask))

    def _with_batch(self, tensor: Tensor, shape: tuple[Expr, ...]) -> tuple[Expr, ...]:
        if len(shape) == MOST_AXES:
            raise ShapeError(
                f"{tensor.label} has {MOST_AXES} axes, the most that a tensor may, so none is left for a batch"
            )
        return self._length, *shape

    def _members(self) -> Range:
        return Range(new_index(self._index_name), ZERO, self._length)

    def _expr(self, root: Expr, member: Index | None = None) -> Expr:
        def rule(expr: Expr) -> Expr:
            if not isinstance(expr, Read):
                return self._shifted(expr) if isinstance(expr, Size) else expr
            new = replace(expr, tensor=self.tensor(expr.tensor))
            if expr.tensor not in self._varying:
                return new
            assert member
            return replace(new, subscripts=(member, *new.subscripts), unproven=frozenset(n + 1 for n in new.unproven))

        return rewrite(root, rule)

    def _range(self, old: Range, member: Index | None = None) -> Range:
        return Range(old.index, self._expr(old.start, member), self._expr(old.stop, member))

    def _statement(self, old: Statement, mask: Tensor | None) -> Statement:
        members = self._members()
        member = members.index
        new = map_statement(replace(old, ranges=()), lambda expr: self._expr(expr, member))
        new = replace(new, target=self.tensor(old.target), ranges=tuple(self._range(r, member) for r in old.ranges))
        if old.target not in self._varying:
            return replace(new, base=self.tensor(new.base)) if isinstance(new, Update) else new
        runs = read(mask, (member,)) if mask else TRUE
        ranges = (members, *[_range_if(runs, each) for each in new.ranges])
        new = replace(new, ranges=ranges, subscripts=(member, *new.subscripts))
        if not isinstance(new, Update):
            # Even a value that nothing uses must be a branch, or its slope could add a NaN to a gradient.
            return replace(new, value=only_if(runs, new.value))
        unproven, condition = frozenset(n + 1 for n in new.unproven), all_of([runs, new.condition])
        return replace(new, base=self.for_each_member(new.base), unproven=unproven, condition=condition)

    def _add_loop(self, old: Loop, mask: Tensor | None) -> None:
        """Points that stop by themselves are left alone from then on, so a batch of them is just more points."""
        starts = [self._like(carry.initial, carry.current) for carry in old.carries]
        stops_members = old.running in self._varying and not old.running.shape
        carries: list[Carry] = []
        if stops_members:
            members = self._members()
            at_first = self.builder.define("running", (members,), read(mask, (members.index,)) if mask else TRUE)
            mask, at_last = (self.builder.tensor("running", DType.bool, at_first.shape) for _ in range(2))
        with self.builder.block() as test:
            self.add(old.test, mask)
            running = self._running(old, mask)
        if stops_members:
            assert mask and running
            carries.append(Carry(at_first, mask, running, at_last))
            mask = running
        with self.builder.block() as body:
            self.add(old.body, mask)
            for start, carry in zip(starts, old.carries, strict=True):
                current, end = self.tensor(carry.current), self._like(carry.updated, carry.current)
                if running and stops_members and not _changes_in_place(carry, old.body):
                    end = self._replaced_where(running, current, end)
                carries.append(Carry(start, current, end, self.tensor(carry.final)))
        self.builder.add_loop(
            Loop(self._range(old.steps), tuple(carries), tuple(body), tuple(test), running, span=old.span)
        )

    def _like(self, old: Tensor, other: Tensor) -> Tensor:
        """The new tensor, with a batch axis if `other` has one."""
        return self.for_each_member(old) if other in self._varying else self.tensor(old)

    def _running(self, loop: Loop, mask: Tensor | None) -> Tensor | None:
        """The loop's condition, which must be false outside the mask. A masked definition is so already."""
        if loop.running is None:
            return None
        running = self.tensor(loop.running)
        is_defined = any(isinstance(each, Define) and each.target == loop.running for each in loop.test)
        if mask is None or is_defined or loop.running not in self._varying:
            return running
        axes = axes_of(running)
        at = indices_of(axes)
        return self.builder.define(running.label, axes, only_if(read(mask, at[:1]), read(running, at)))

    def _replaced_where(self, mask: Tensor, old: Tensor, new: Tensor) -> Tensor:
        axes = axes_of(old)
        at, target = indices_of(axes), self.builder.tensor(old.label, old.dtype, old.shape)
        return self.builder.add(Update(target, axes, at, read(new, at), None, old, condition=read(mask, at[:1])))


def _range_if(condition: Expr, span: Range) -> Range:
    """An update's bounds come before its condition, so they must read and raise nothing where that is false."""
    start, stop = (only_if(condition, x) if has_read(x) or is_risky(x) else x for x in (span.start, span.stop))
    return Range(span.index, start, stop)
