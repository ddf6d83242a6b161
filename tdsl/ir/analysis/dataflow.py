"""What the statements and loops of a body read and write."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from tdsl.ir.analysis.facts import tensors_read
from tdsl.ir.index import Body, Loop, Statement, Tensor


def nested_statements(body: Body) -> Iterator[tuple[Statement, tuple[Loop, ...]]]:
    """Every statement at any depth, in order, with the loops around it, outermost first."""
    for item in body:
        if isinstance(item, Loop):
            yield from ((each, (item, *around)) for each, around in nested_statements(item.test + item.body))
        else:
            yield item, ()


def loops_in(body: Body) -> Iterator[Loop]:
    """Every loop at any depth, outer ones first."""
    for item in body:
        if isinstance(item, Loop):
            yield item
            yield from loops_in(item.test + item.body)


def tensors_made(body: Body) -> Iterator[Tensor]:
    """Every tensor that it names, at any depth, but for those from before it."""
    yield from (statement.target for statement, _ in nested_statements(body))
    yield from (each for loop in loops_in(body) for carry in loop.carries for each in (carry.current, carry.final))


def map_statements(
    body: Body, change: Callable[[Statement, tuple[Loop, ...]], Statement], around: tuple[Loop, ...] = ()
) -> Body:
    """`change` is given each statement with the loops around it."""

    def changed(item: Statement | Loop) -> Statement | Loop:
        if isinstance(item, Statement):
            return change(item, around)
        test, inner = (map_statements(part, change, (*around, item)) for part in (item.test, item.body))
        return replace(item, test=test, body=inner)

    return tuple(map(changed, body))


def written_by(item: Statement | Loop) -> list[Tensor]:
    """What can be read after it."""
    return [carry.final for carry in item.carries] if isinstance(item, Loop) else [item.target]


def read_by(item: Statement | Loop) -> list[Tensor]:
    """What it needs from before it, and a recurrence's own target."""
    if isinstance(item, Statement):
        return tensors_read(item)
    inside = item.test + item.body
    own = {*(carry.current for carry in item.carries), *(tensor for each in inside for tensor in written_by(each))}
    found = [*(carry.initial for carry in item.carries), *(tensor for each in inside for tensor in read_by(each))]
    return [tensor for tensor in dict.fromkeys(found) if tensor not in own]


def needed_for(body: Body, wanted: Iterable[Tensor]) -> Body:
    """The body without the statements, loops and carries that `wanted` do not depend on."""
    sources = {statement.target: tensors_read(statement) for statement, _ in nested_statements(body)}
    for loop in loops_in(body):
        for carry in loop.carries:
            sources[carry.current] = [carry.initial, carry.updated]
            sources[carry.final] = [carry.current, *filter(None, [loop.running])]
    return _only(body, _reached(list(wanted), sources))


def _only(body: Body, live: set[Tensor]) -> Body:
    def trimmed(loop: Loop) -> Loop:
        carries = tuple(carry for carry in loop.carries if carry.current in live)
        return replace(loop, carries=carries, body=_only(loop.body, live), test=_only(loop.test, live))

    kept = [item for item in body if not live.isdisjoint(written_by(item))]
    return tuple([trimmed(item) if isinstance(item, Loop) else item for item in kept])


def _reached(roots: list[Tensor], sources: dict[Tensor, list[Tensor]]) -> set[Tensor]:
    found: set[Tensor] = set()
    while roots:
        if (tensor := roots.pop()) not in found:
            found.add(tensor)
            roots += sources.get(tensor, ())
    return found
