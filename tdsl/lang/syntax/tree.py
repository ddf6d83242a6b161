"""The syntax tree. Trees compare equal when they differ only in spacing and comments."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field

from tdsl.errors import Span
from tdsl.ir import index as ir
from tdsl.support.lazily import cached_property
from tdsl.support.records import record


@record
class SyntaxNode:
    span: Span = field(compare=False, repr=False, kw_only=True)

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return ()

    @cached_property
    def names(self) -> frozenset[str]:
        """The bare names in it, `...` among them, that no reduction inside it binds."""
        return frozenset().union(*[child.names for child in self.children])


@record
class Number(SyntaxNode):
    text: str
    value: ir.Number = field(compare=False)


@record
class Name(SyntaxNode):
    """An identifier, or `...`, which is scoped as an index is."""

    text: str

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset({self.text})


@record
class Subscripted(SyntaxNode):
    tensor: Name
    subscripts: tuple[SyntaxNode, ...]

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return self.subscripts


@record
class FunctionCall(SyntaxNode):
    function: Name
    arguments: tuple[SyntaxNode, ...]
    keywords: tuple[tuple[Name, SyntaxNode], ...]

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        values = self.arguments[1:] if self.function.text == "shape" else self.arguments
        return (*values, *[value for _, value in self.keywords])


@record
class Bracketed(SyntaxNode):
    """Parentheses. Several items make a merged axis."""

    items: tuple[SyntaxNode, ...]

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return self.items


@record
class Unary(SyntaxNode):
    symbol: str
    operand: SyntaxNode

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return (self.operand,)


@record
class Binary(SyntaxNode):
    symbol: str
    left: SyntaxNode
    right: SyntaxNode

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return (self.left, self.right)


@record
class Comparison(SyntaxNode):
    symbols: tuple[str, ...]
    operands: tuple[SyntaxNode, ...]

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return self.operands


@record
class Choice(SyntaxNode):
    then: SyntaxNode
    condition: SyntaxNode
    otherwise: SyntaxNode

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return (self.then, self.condition, self.otherwise)


@record
class Limit:
    value: SyntaxNode
    inclusive: bool


@record
class IndexDeclaration:
    """One index of a reduction."""

    index: Name
    lower: Limit | None = None
    upper: Limit | None = None

    @property
    def limits(self) -> tuple[SyntaxNode, ...]:
        return tuple(limit.value for limit in (self.lower, self.upper) if limit)


@record
class Reduction(SyntaxNode):
    op: str
    binders: tuple[IndexDeclaration, ...]
    body: SyntaxNode
    is_call: bool  # written as `sum_k(...)`, so it covers only those parentheses
    head: Span = field(compare=False, repr=False)  # `sum_k` or `sum_{...}`
    factors: int = 1  # how many factors of a product it covers

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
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
class Assignment(SyntaxNode):
    """`y[i] = ...`, an update such as `y[i] += ...`, or a call of a def."""

    targets: tuple[SyntaxNode, ...]
    symbol: str
    value: SyntaxNode

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return (*self.targets, self.value)


@record
class Return(SyntaxNode):
    values: tuple[SyntaxNode, ...]


@record
class Body:
    doc: str | None
    statements: tuple[Assignment | Return, ...]


@record
class Parameter:
    name: Name
    default: SyntaxNode | None


@record
class Definition:
    name: Name
    parameters: tuple[Parameter, ...]


@record
class Fn(Definition):
    body: SyntaxNode


@record
class Def(Definition):
    body: Body


@record
class Module:
    definitions: tuple[Fn | Def, ...]
    body: Body


def unwrapped(node: SyntaxNode) -> SyntaxNode:
    """`node` without the brackets around it."""
    while isinstance(node, Bracketed) and len(node.items) == 1:
        node = node.items[0]
    return node


def written_number(node: SyntaxNode) -> ir.Number | None:
    """The value of a number, with or without a sign."""
    match unwrapped(node):
        case Number(value=value):
            return value
        case Unary(symbol="-" | "+" as sign, operand=operand) if isinstance(number := unwrapped(operand), Number):
            return -number.value if sign == "-" else number.value
    return None


def walk(root: SyntaxNode) -> Iterator[SyntaxNode]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def across(first: Span, last: Span) -> Span:
    return Span(first.text, first.start, last.end, first.filename)
