"""A statement as one write inside loops, with what it allows of their order."""

from dataclasses import replace
from typing import Self

from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import COMBINES, minus, place_at, plus
from tdsl.ir.dtype import DType
from tdsl.ir.index import Define, Expr, Index, Range, Read, Statement, Tensor, Update, read
from tdsl.lower.guards import FALSE, TRUE, Guard, add_guards, check_subscripts, inside_condition
from tdsl.support.lazily import cached_property
from tdsl.support.records import entity, node


@node
class Write(Expr):
    """Stores `value` in `place`, or with `op` combines it with what is there.

    It is an expression so that guards, unrolling and vectors treat it like any other. Its own value
    means nothing, and `at` holds every loop's index, so that it is never moved or shared.
    """

    place: Expr
    value: Expr
    op: str | None
    at: tuple[Expr, ...]

    @property
    def children(self) -> tuple[Expr, ...]:
        return (self.place, self.value, *self.at)

    def with_children(self, children: tuple[Expr, ...]) -> Self:
        return replace(self, place=children[0], value=children[1], at=children[2:])


@entity
class Nest:
    """`body`, a `Write` or a guard around one, for every point of `ranges`.

    `independent` indices may be cut up, reordered and run on any thread. `ordered` ones keep their
    order and run forwards. Any other index is free to move, but only inside all the ordered ones.
    """

    ranges: tuple[Range, ...]
    body: Expr
    independent: tuple[Index, ...]
    ordered: tuple[Index, ...]
    statement: Statement

    @property
    def write(self) -> Write:
        found = self.body.then if isinstance(self.body, Guard) else self.body
        assert isinstance(found, Write)
        return found

    @property
    def place(self) -> Read:
        found = self.write.place
        assert isinstance(found, Read)
        return found

    @property
    def target(self) -> Tensor:
        return self.place.tensor

    @cached_property
    def accesses(self) -> list[Read]:
        """Each element that is read or written."""
        return reads(self.body)

    @property
    def description(self) -> str:
        """The user's statement, and what part of it this is."""
        statement, text = self.statement, " ".join(str(self.statement.span or "").split())
        own = text.partition("=")[0].partition("[")[0].strip().removeprefix("pad(") == statement.target.label
        return text if own else f"{statement.target.label}, for {text}" if text else statement.target.label

    @property
    def is_recurrence(self) -> bool:
        return bool(self.ordered) and self.write.op is None


def to_nest(statement: Statement) -> Nest:
    indices = tuple(r.index for r in statement.ranges)
    place = replace(read(statement.target, tuple(map(add_guards, statement.subscripts))), span=statement.span)
    value = add_guards(statement.value)
    if isinstance(statement, Update):
        place = replace(place, unproven=statement.unproven)
        inside = inside_condition(place) if statement.padded else TRUE
        place = replace(place, unproven=frozenset()) if statement.padded else check_subscripts(place)
        write = Write(DType.bool, place, value, COMBINES[statement.op], indices)
        apart = tuple(i for i in indices if i in place.subscripts)
        body = write if inside is TRUE else Guard(DType.bool, inside, write, FALSE)
        return Nest(statement.ranges, body, apart, tuple(i for i in indices if i not in apart), statement)

    assert isinstance(statement, Define)
    stepped = tuple(step.index for step in statement.steps)
    earlier = [each for each in reads(statement.value) if each.tensor == statement.target]
    moved = [
        s for each in earlier for s, other in zip(statement.subscripts, each.subscripts, strict=True) if s != other
    ]
    apart = tuple(i for i in indices if i not in stepped and not (stepped and any(i in s.free for s in moved)))
    backwards = {step.index for step in statement.steps if step.backwards}
    flipped = {r.index: minus(plus(r.stop, -1), r.index) for r in statement.ranges if r.index in backwards}
    write = Write(DType.bool, place, value, None, indices)
    return Nest(statement.ranges, place_at(write, flipped) if flipped else write, apart, stepped, statement)
