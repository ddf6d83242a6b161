"""Writes statements as a `def` that the front end reads back with the same ranges and types."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tdsl.ir.analysis.facts import expressions, has_read, is_risky, map_statement, reads, tensors_read
from tdsl.ir.builder import Builder, indices_of
from tdsl.ir.conditions import inside, on_position, only_if
from tdsl.ir.copying import rename
from tdsl.ir.dtype import Kind
from tdsl.ir.index import (
    Cast,
    Expr,
    Index,
    Literal,
    Number,
    Range,
    Read,
    Reduce,
    Scalar,
    Shape,
    Size,
    Statement,
    Tensor,
    Update,
    Where,
    read,
    rewrite,
    walk,
)
from tdsl.ir.printer import show
from tdsl.ir.vocabulary import RESERVED


def needed(builder: Builder, results: Sequence[Tensor], given: Iterable[Tensor]) -> list[Statement]:
    """The statements that the results need beyond the given tensors, each after those that it reads."""
    ordered: list[Statement] = []
    seen = set(given)
    pending: list[Tensor | Statement] = [*reversed(results)]
    while pending:
        item = pending.pop()
        if isinstance(item, Statement):
            ordered.append(item)
        elif item not in seen and item in builder.statements:
            seen.add(item)
            statement = builder.statements[item]
            statement = _with_known_ranges(statement, builder) if isinstance(statement, Update) else statement
            pending += [statement, *reversed(tensors_read(statement))]
    return ordered


def mentioned(statements: Sequence[Statement]) -> tuple[set[str], set[str]]:
    """The names of what the statements read, and of what they take only a length from."""
    values = {tensor.name for statement in statements for tensor in tensors_read(statement)}
    lengths = set()
    roots = [expr for s in statements for expr in (*expressions(s), *[span.stop for span in s.ranges])]
    seen: set[Expr] = set()
    while found := set(walk(*roots)) - seen:
        seen |= found
        values |= {part.name for part in found if isinstance(part, Scalar)}
        lengths |= {part.name for part in found if isinstance(part, Shape)}
        roots = [part.definition for part in found if isinstance(part, Size)]
    return values, lengths


def written(
    statements: Sequence[Statement],
    names: Mapping[Tensor, str],
    parameters: Mapping[str, Number | None],
    results: Sequence[Tensor],
    taken: set[str],
) -> str:
    """`names` are settled already, and `taken` has those that no other tensor may have."""
    tensors = {tensor: replace(tensor, name=name) for tensor, name in names.items()}
    taken = taken | RESERVED
    for statement in statements:
        if statement.target not in tensors:
            name = label = statement.target.label
            serial = 1
            while name in taken:
                name, serial = f"{label}_{serial}", serial + 1
            taken.add(name)
            tensors[statement.target] = replace(statement.target, name=name)
    bare = set(parameters) | {tensor.name for tensor in tensors.values() if not tensor.shape}
    lines = [show(_with_indices_apart(_typed(rename(statement, tensors)), bare)) for statement in statements]
    listed = [name for name, default in parameters.items() if default is None]
    listed += [f"{name}={repr(default).lower()}" for name, default in parameters.items() if default is not None]
    body = [*lines, f"return {', '.join(tensors[result].name for result in results)}"]
    return "\n    ".join([f"def adjoint({', '.join(listed)}):", *body])


def _with_known_ranges(update: Update, builder: Builder) -> Update:
    """An index that is not on the left cannot be given a bound, so every axis that it subscripts must fit it."""
    found = reads(read(update.base, update.subscripts), update.value)
    places = [pair for each in found for pair in zip(each.subscripts, each.tensor.shape, strict=True)]
    unbounded = [span for span in update.ranges if span.index not in update.subscripts]
    if all({length for at, length in places if at == span.index} == {span.stop} for span in unbounded):
        return update

    def stored(label: str, value: Expr, ranges: tuple[Range, ...]) -> Expr:
        return read(builder.define(label, ranges, value), indices_of(ranges))

    def settled(at: Expr) -> Expr:
        return stored("at", at, tuple(span for span in update.ranges if span.index in at.free)) if has_read(at) else at

    subscripts = tuple(on_position(subscript, settled) for subscript in update.subscripts)
    value = update.value
    if update.padded and is_risky(value):
        value = only_if(inside(subscripts, update.target.shape, update.unproven), value)
    return replace(update, subscripts=subscripts, value=stored("term", value, update.ranges))


def _typed(statement: Statement) -> Statement:
    """Casts wherever the text would have another type: literals adapt, and narrow types stay narrow."""

    def settled(expr: Expr) -> Expr:
        return Cast(expr.dtype, expr.dtype, expr) if _adapts(expr, statement.target) else expr

    def rule(expr: Expr) -> Expr:
        stored = expr.tensor.dtype if isinstance(expr, Read) else expr.to if isinstance(expr, Cast) else expr.dtype
        if stored is not expr.dtype:
            return Cast(expr.dtype, expr.dtype, expr)
        return replace(expr, body=settled(expr.body)) if isinstance(expr, Reduce) else expr

    typed = map_statement(statement, lambda expr: rewrite(expr, rule))
    target = statement.target
    if target.dtype is not target.dtype.computed:
        return replace(typed, value=Cast(typed.value.dtype, target.dtype, typed.value))
    return typed if isinstance(typed, Update) else replace(typed, value=settled(typed.value))


def _adapts(expr: Expr, target: Tensor) -> bool:
    """Whether the text of `expr` would count as a literal."""
    match expr:
        case _ if expr.dtype.kind is Kind.BOOL:
            return False
        case Read():
            return expr.tensor == target
        case Where():
            return _adapts(expr.then, target) and _adapts(expr.otherwise, target)
        case Cast() | Reduce():
            return False
    return (
        all(_adapts(child, target) for child in expr.children) if expr.children else isinstance(expr, Literal | Scalar)
    )


def _with_indices_apart(statement: Statement, bare: set[str]) -> Statement:
    """No index may be called like a name that can stand without subscripts."""

    def own(index: Index) -> Index:
        name = index.name
        while name in bare or any(other.rstrip("0123456789") == name for other in bare):  # the printer adds digits
            name += "_"
        return replace(index, name=name)

    def renamed(ranges: tuple[Range, ...]) -> tuple[Range, ...]:
        return tuple(replace(span, index=own(span.index)) for span in ranges)

    def rule(expr: Expr) -> Expr:
        if isinstance(expr, Reduce):
            return replace(expr, ranges=renamed(expr.ranges))
        return own(expr) if isinstance(expr, Index) else expr

    return replace(map_statement(statement, lambda expr: rewrite(expr, rule)), ranges=renamed(statement.ranges))
