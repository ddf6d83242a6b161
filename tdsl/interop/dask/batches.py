"""Finds the axes of a loop's state along which points never meet, so that each block can run the whole loop."""

from collections.abc import Iterator
from dataclasses import replace

from tdsl.ir.analysis.dataflow import loops_in, map_statements, nested_statements, tensors_made
from tdsl.ir.analysis.facts import expressions, is_from_zero, map_statement, reads
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder
from tdsl.ir.copying import copy_of
from tdsl.ir.index import Body, Expr, Index, Loop, Statement, Tensor, Update, new_index, substitute

Batch = dict[Tensor, int]  # the axis of each tensor that has it
_Axis = tuple[Tensor, int]


def self_contained(loop: Loop, builder: Builder) -> Body:
    """The loop, after a copy of each tensor from outside that it starts from. All else from outside is only read."""
    made = set(tensors_made((loop,)))
    copies: dict[Tensor, Statement] = {}

    def own(start: Tensor) -> Tensor:
        if start not in made and start not in copies:
            copies[start] = copy_of(start, builder.tensor(start.label, start.dtype, start.shape), start.shape)
        return copies[start].target if start in copies else start

    def changed(item: Statement | Loop) -> Statement | Loop:
        if not isinstance(item, Loop):
            return replace(item, base=own(item.base)) if isinstance(item, Update) else item
        carries = tuple(replace(carry, initial=own(carry.initial)) for carry in item.carries)
        return replace(item, carries=carries, test=tuple(map(changed, item.test)), body=tuple(map(changed, item.body)))

    last = changed(loop)
    return (*copies.values(), last)


def batches_of(body: Body, state: list[Tensor], binding: Binding) -> list[Batch]:
    """Those that every array of `state` has. Every block would repeat the work on one that lacked it."""
    made = list(tensors_made(body))
    joined = {(tensor, axis): [(tensor, axis)] for tensor in made for axis in range(len(tensor.shape))}
    mixed: set[_Axis] = set()
    for axis, other in _links(body, set(made), binding):
        if other is None:
            mixed.add(axis)
        elif joined[axis] is not joined[other]:
            smaller, larger = sorted((joined[axis], joined[other]), key=len)
            larger += smaller
            joined |= dict.fromkeys(smaller, larger)

    found: list[tuple[int, Batch]] = []
    for axes in {id(each): each for each in joined.values()}.values():
        batch, length = dict(axes), binding.shape(axes[0][0])[axes[0][1]]
        if len(batch) == len(axes) and mixed.isdisjoint(axes) and length:
            # Arrays that have nothing to do with each other can be cut alike.
            if alike := [other for its, other in found if its == length and other.keys().isdisjoint(batch)]:
                alike[0] |= batch
            else:
                found.append((length, batch))
    arrays = [tensor for tensor in state if tensor.shape]
    return [batch for _, batch in found if arrays and all(tensor in batch for tensor in arrays)]


def with_one_index(body: Body, batch: Batch) -> tuple[Body, Index]:
    """Every statement walks the batch by the same index."""
    shared = new_index("batch")

    def changed(statement: Statement, _: object) -> Statement:
        if statement.target not in batch:
            return statement
        own = statement.subscripts[batch[statement.target]]
        ranges = tuple(replace(r, index=shared) if r.index == own else r for r in statement.ranges)
        return map_statement(replace(statement, ranges=ranges), lambda expr: substitute(expr, {own: shared}))

    return map_statements(body, changed), shared


def _links(body: Body, made: set[Tensor], binding: Binding) -> Iterator[tuple[_Axis, _Axis | None]]:
    """Pairs of axes that can be cut only together. An axis that is paired with None cannot be cut."""
    for loop in loops_in(body):
        for carry in loop.carries:
            for other in (carry.initial, carry.updated, carry.final):
                yield from _alike(carry.current, other)
    for statement, _ in nested_statements(body):
        target = statement.target
        if isinstance(statement, Update):
            yield from _alike(target, statement.base)
        lengths: dict[Expr, int] = {r.index: binding.value(r.stop) for r in statement.ranges if is_from_zero(r)}
        written = {at: (target, axis) for axis, at in enumerate(statement.subscripts) if at in lengths}
        uses = [(each.tensor, each.subscripts) for each in reads(*expressions(statement)) if each.tensor in made]
        for tensor, subscripts in [(target, statement.subscripts), *uses]:
            for axis, (at, length) in enumerate(zip(subscripts, binding.shape(tensor), strict=True)):
                yield (tensor, axis), written.get(at) if lengths.get(at) == length else None


def _alike(one: Tensor, other: Tensor) -> list[tuple[_Axis, _Axis]]:
    return [((one, axis), (other, axis)) for axis in range(len(one.shape))]
