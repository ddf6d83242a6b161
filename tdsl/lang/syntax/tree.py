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
        measures_a_name = self.function.text == "shape" and not any(map(_is_call, self.arguments[:1]))
        values = self.arguments[1:] if measures_a_name else self.arguments
        return (*values, *[value for _, value in self.keywords])


@record
class CallElement(SyntaxNode):
    """An element of what a def gives: `f(x)[i]`."""

    call: FunctionCall
    subscripts: tuple[SyntaxNode, ...]

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return (self.call, *self.subscripts)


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
    """One index of a reduction, a loop or a left side."""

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
    filter: SyntaxNode | None = None
    rank: SyntaxNode | None = None

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        limits = [limit for binder in self.binders for limit in binder.limits]
        return (*limits, *[part for part in (self.filter, self.rank) if part], self.body)

    @cached_property
    def bound(self) -> frozenset[str]:
        return frozenset(binder.index.text for binder in self.binders)

    @cached_property
    def names(self) -> frozenset[str]:
        names = self.body.names.union(*[part.names for part in (self.filter, self.rank) if part])
        for binder in reversed(self.binders):
            names = (names - {binder.index.text}).union(*[limit.names for limit in binder.limits])
        return names


@record
class Assignment(SyntaxNode):
    """`y[i] = ...`, `y[i] := ...`, an update such as `y[i] += ...`, or a call of a def."""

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
class Assert(SyntaxNode):
    condition: SyntaxNode
    message: str | None

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return (self.condition,)


@record
class Loop(SyntaxNode):
    """Its span is that of its header."""

    binder: IndexDeclaration
    condition: SyntaxNode | None
    statements: tuple[Statement, ...]

    @property
    def children(self) -> tuple[SyntaxNode, ...]:
        return (*self.binder.limits, *([self.condition] if self.condition else []), *self.statements)


Statement = Assignment | Return | Assert | Loop


@record
class Body:
    doc: str | None
    statements: tuple[Statement, ...]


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
class Import(SyntaxNode):
    """`from file import name as alias`, for one name."""

    file: Name
    name: Name
    alias: Name


@record
class Module:
    definitions: tuple[Fn | Def, ...]
    body: Body
    imports: tuple[Import, ...] = ()


def _is_call(node: SyntaxNode) -> bool:
    return isinstance(unwrapped(node), FunctionCall)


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
