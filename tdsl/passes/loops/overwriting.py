"""Whether a step overwrites its state in place or writes it to a spare buffer, and where that needs a cut.

Either is always right. But the passes save a whole copy of a tensor that is wanted after it is overwritten.
"""

from collections.abc import Sequence

from tdsl.ir.analysis.dataflow import nested_statements, read_by
from tdsl.ir.analysis.facts import expressions, is_box, reads, tensors_read
from tdsl.ir.analysis.linear import ZERO, linear
from tdsl.ir.index import Body, Carry, Define, Loop, Statement, Tensor, Update
from tdsl.passes.in_place.borders import writes_most
from tdsl.passes.in_place.conflicts import needs_a_temporary


def stays_in_place(body: Body, old: Tensor, new: Tensor) -> bool:
    """Whether `new` is best made in the memory of `old`, which nothing needs after this stretch."""
    statements = [item for item in body if isinstance(item, Statement)]
    if len(statements) < len(body):
        return (old, new) in carried_in_place(body)
    positions = {each.target: n for n, each in enumerate(statements)}
    while new != old and new in positions:
        statement = statements[positions[new]]
        source = statement.base if isinstance(statement, Update) else old
        if _goes_elsewhere(statements, positions[new], source):
            return False
        new = source
    return new == old


def carried_in_place(body: Body) -> list[tuple[Tensor, Tensor]]:
    """The first and last versions of the state of its whole loops, where nothing else in it reads the first."""
    others = {tensor for statement, _ in nested_statements(body) for tensor in tensors_read(statement)}
    carries = [carry for item in body if isinstance(item, Loop) for carry in item.carries]
    return [(each.initial, each.final) for each in carries if each.initial not in others]


def ends_a_stretch(statements: Sequence[Statement], at: int) -> bool:
    """Whether the update there can work in place only if what follows is compiled apart from it.

    After  u[0,j] := 0,  a stencil on u goes to the spare buffer, and would take a copy of u for that edge with it.
    """
    update = statements[at]
    if not isinstance(update, Update):
        return False
    if not writes_most(update) and _is_read(_followers(statements[:at], update.base), statements[at + 1 :]):
        return True
    later = (n for n, each in enumerate(statements) if isinstance(each, Update) and each.base == update.target)
    return any(_goes_elsewhere(statements, n, update.target) for n in later)


def is_only_filled(carry: Carry, loop: Loop) -> bool:
    """Whether the loop assigns every element and reads none, as  y[b,t] := h[b]  does. It then needs no start."""
    update = next((each for each in loop.body if isinstance(each, Update) and each.target == carry.updated), None)
    if loop.running or not (update and update.base == carry.current and update.op is None and is_box(update)):
        return False
    own = {carry.current, carry.updated}
    others = [tensor for item in loop.body if item is not update for tensor in read_by(item)]
    others += [each.tensor for each in reads(*expressions(update))]
    if update.unproven or not own.isdisjoint([*others, *(each.updated for each in loop.carries if each != carry)]):
        return False
    spans = {r.index: r for r in (loop.steps, *update.ranges)}
    for subscript, length in zip(update.subscripts, update.target.shape, strict=True):
        span = spans.pop(next(iter(subscript.free)), None) if len(subscript.free) == 1 else None
        if not (span and span.start == ZERO and span.stop == length):
            return False
        if subscript != span.index and linear(subscript) != linear(length) - linear(span.index) - 1:
            return False
    return not spans


def _goes_elsewhere(statements: Sequence[Statement], at: int, old: Tensor) -> bool:
    if not writes_most(statements[at]):
        return False
    is_wanted = _is_read({old}, statements[at + 1 :]) or _is_read(_followers(statements[:at], old), statements[at:])
    return is_wanted or needs_a_temporary(statements[at], old)


def _followers(statements: Sequence[Statement], old: Tensor) -> set[Tensor]:
    """The definitions that would read `old` wherever they were inlined. Those of lower rank never are."""
    found = {old}
    for each in statements:
        if isinstance(each, Define) and len(each.target.shape) >= len(old.shape) and _is_read(found, [each]):
            found.add(each.target)
    return found - {old}


def _is_read(tensors: set[Tensor], statements: Sequence[Statement]) -> bool:
    return bool(tensors) and any(not tensors.isdisjoint(tensors_read(each)) for each in statements)
