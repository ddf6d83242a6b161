"""A program as it is written. Trees compare equal when they differ only in spacing and comments."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field

from tdsl.errors import Span
from tdsl.lang import ir
from tdsl.lazily import cached_property
from tdsl.records import record


@record
class Node:
    span: Span = field(compare=False, repr=False, kw_only=True)

    @property
    def children(self) -> tuple[Node, ...]:
        return ()

    @cached_property
    def names(self) -> frozenset[str]:
        """The bare names in it, `...` among them, that no reduction inside it binds."""
        return frozenset().union(*[child.names for child in self.children])


@record
class Number(Node):
    text: str
    value: ir.Number = field(compare=False)


@record
class Name(Node):
    """An identifier, or `...`, which is scoped as an index is."""

    text: str

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset({self.text})


@record
class Element(Node):
    tensor: Name
    subscripts: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.subscripts


@record
class Call(Node):
    function: Name
    arguments: tuple[Node, ...]
    keywords: tuple[tuple[Name, Node], ...]

    @property
    def children(self) -> tuple[Node, ...]:
        values = self.arguments[1:] if self.function.text == "shape" else self.arguments
        return (*values, *[value for _, value in self.keywords])


@record
class Group(Node):
    """Round brackets. Several items make a merged axis."""

    items: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.items


@record
class Unary(Node):
    symbol: str
    operand: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.operand,)


@record
class Binary(Node):
    symbol: str
    left: Node
    right: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.left, self.right)


@record
class Comparison(Node):
    symbols: tuple[str, ...]
    operands: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.operands


@record
class Choice(Node):
    then: Node
    condition: Node
    otherwise: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.then, self.condition, self.otherwise)


@record
class Limit:
    value: Node
    inclusive: bool


@record
class Binder:
    """One index of a reduction."""

    index: Name
    lower: Limit | None = None
    upper: Limit | None = None

    @property
    def limits(self) -> tuple[Node, ...]:
        return tuple(limit.value for limit in (self.lower, self.upper) if limit)


@record
class Reduction(Node):
    op: str
    binders: tuple[Binder, ...]
    body: Node
    is_call: bool
    head: Span = field(compare=False, repr=False)  # `sum_k` or `sum_{...}`
    factors: int = 1  # how many factors of a product it covers

    @property
    def children(self) -> tuple[Node, ...]:
        return (*[limit for binder in self.binders for limit in binder.limits], self.body)

    @cached_property
    def bound(self) -> frozenset[str]:
        return frozenset(binder.index.text for binder in self.binders)

    @cached_property
    def names(self) -> frozenset[str]:
        names = self.body.names
        for binder in reversed(self.binders):
            names = (names - {binder.index.text}).union(*[limit.names for limit in binder.limits])
        return names


@record
class Assignment(Node):
    """A definition, an update, or a call of a def."""

    targets: tuple[Node, ...]
    symbol: str
    value: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (*self.targets, self.value)


@record
class Return(Node):
    values: tuple[Node, ...]


@record
class Block:
    doc: str | None
    statements: tuple[Assignment | Return, ...]


@record
class Parameter:
    name: Name
    default: Node | None


@record
class Definition:
    name: Name
    parameters: tuple[Parameter, ...]


@record
class Fn(Definition):
    body: Node


@record
class Def(Definition):
    body: Block


@record
class Module:
    definitions: tuple[Fn | Def, ...]
    body: Block


def unwrapped(node: Node) -> Node:
    """`node` without the brackets around it."""
    while isinstance(node, Group) and len(node.items) == 1:
        node = node.items[0]
    return node


def written_number(node: Node) -> ir.Number | None:
    """The value of a number, with or without a sign."""
    match unwrapped(node):
        case Number(value=value):
            return value
        case Unary(symbol="-" | "+" as sign, operand=operand) if isinstance(number := unwrapped(operand), Number):
            return -number.value if sign == "-" else number.value
    return None


def walk(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def across(first: Span, last: Span) -> Span:
    return Span(first.text, first.start, last.end, first.filename)
