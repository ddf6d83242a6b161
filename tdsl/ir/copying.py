"""Copies of expressions and statements, with other indices, tensors or lengths."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from tdsl.errors import ProgramError, ShapeError
from tdsl.ir.analysis.facts import has_read, has_reduction, map_statement
from tdsl.ir.analysis.linear import ZERO, place_at
from tdsl.ir.binding import unbound
from tdsl.ir.index import (
    Define,
    Expr,
    Index,
    Literal,
    Range,
    Ranked,
    Read,
    Reduce,
    Scalar,
    Shape,
    Size,
    Statement,
    Tensor,
    Update,
    cast,
    integer,
    new_index,
    read,
    rewrite,
    walk,
)


def transplant(value: Expr, positions: dict[Index, Expr]) -> Expr:
    """A copy of `value` at `positions`, whose reductions have indices of their own."""
    if not has_reduction(value):
        return place_at(value, positions)
    bound = [r.index for expr in walk(value) if isinstance(expr, Reduce | Ranked) for r in expr.ranges]
    own = {index: new_index(index.name) for index in bound}

    def rebind(expr: Expr) -> Expr:
        if not isinstance(expr, Reduce | Ranked):
            return expr
        return replace(expr, ranges=tuple(replace(r, index=own[r.index]) for r in expr.ranges))

    return place_at(rewrite(value, rebind), positions | own)


def copy_of(source: Tensor, target: Tensor, like: tuple[Expr, ...]) -> Define:
    """The statement `target = source`.

    Its indices take their names from the subscripts `like`, where those are indices.
    """
    indices = tuple(new_index(s.name if isinstance(s, Index) else f"axis{axis}") for axis, s in enumerate(like))
    ranges = tuple(Range(index, ZERO, length) for index, length in zip(indices, source.shape, strict=True))
    return Define(target, ranges, indices, cast(read(source, indices), target.dtype.computed))


def could_be_assignment(statement: Statement) -> bool:
    is_plain_definition = isinstance(statement, Define) and not statement.steps
    return is_plain_definition and all(isinstance(each, Index | Literal) for each in statement.subscripts)


def as_assignment(definition: Statement) -> Update:
    """The definition as a statement that overwrites its target."""
    target, value = definition.target, definition.value
    return Update(target, definition.ranges, definition.subscripts, value, None, target, span=definition.span)


def with_indices(statement: Statement, positions: Mapping[Index, Expr] = {}) -> Statement:
    """A copy of an update that has indices of its own. `positions` replace any that its ranges do not bind."""
    own = {r.index: new_index(r.index.name) for r in statement.ranges}
    moved = {**own, **{index: place_at(at, own) for index, at in positions.items()}}
    new = map_statement(statement, lambda expr: transplant(expr, moved))
    return replace(new, ranges=tuple(replace(r, index=own[r.index]) for r in new.ranges))


def rename(statement: Statement, tensors: dict[Tensor, Tensor]) -> Statement:
    """The statement with each tensor that is a key of `tensors` replaced."""

    def rule(expr: Expr) -> Expr:
        return replace(expr, tensor=tensors[expr.tensor]) if isinstance(expr, Read) and expr.tensor in tensors else expr

    new = map_statement(statement, lambda expr: rewrite(expr, rule))
    new = replace(new, target=tensors.get(new.target, new.target))
    return replace(new, base=tensors.get(new.base, new.base)) if isinstance(new, Update) else new


def with_definitions(roots: Iterable[Expr]) -> list[Expr]:
    """Each distinct node under `roots`, and under the definitions of the lengths among them."""
    found: dict[Expr, None] = {}
    while new := [part for part in walk(*roots) if part not in found]:
        found |= dict.fromkeys(new)
        roots = [part.definition for part in new if isinstance(part, Size)]
    return list(found)


class LengthSubstitution:
    """A function that replaces scalars and lengths in an expression, and inside the definitions of its lengths."""

    def __init__(self, values: Mapping[Expr, Expr]) -> None:
        self._known = dict(values)

    def __call__(self, expr: Expr) -> Expr:
        if expr not in self._known:
            self._known[expr] = self._length(expr) if isinstance(expr, Size) else expr.map(self)
        return self._known[expr]

    def _length(self, old: Size) -> Expr:
        definition = self(old.definition)
        if definition == old.definition:
            return old
        if has_read(definition):
            raise ProgramError("a shape may depend on shapes and integer scalars, never on array data")
        if any(isinstance(part, Scalar | Shape) for part in with_definitions([definition])):
            return definition if isinstance(definition, Size) else replace(old, definition=definition)
        if (length := unbound({}, {}).exact(definition)) < 0:
            raise ShapeError(f"an axis would have the negative length {length}")
        return integer(length)
