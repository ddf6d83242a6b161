"""New tensors and indices for passes that add statements."""

from dataclasses import replace
from itertools import count

from tdsl.ir.analysis.facts import has_reduction, map_statement
from tdsl.ir.analysis.linear import ZERO, place_at
from tdsl.ir.index import (
    Define,
    Expr,
    Index,
    Program,
    Range,
    Read,
    Reduce,
    Statement,
    Tensor,
    Update,
    cast,
    new_index,
    read,
    rewrite,
    walk,
)


class Names:
    """Hands out tensor names that a program does not use yet."""

    def __init__(self, program: Program) -> None:
        self._taken = {x.name for x in program.inputs} | {s.target.name for s in program.statements}
        self._numbers = count()

    def fresh(self, wanted: str | None = None) -> str:
        name = wanted
        while name is None or name in self._taken:
            name = f"{wanted or 't'}{next(self._numbers)}"
        self._taken.add(name)
        return name

    def define(self, ranges: tuple[Range, ...], value: Expr, origin: Statement) -> tuple[Define, Read]:
        """A new statement that stores `value` over `ranges`, and the read that stands for it."""
        name = self.fresh()
        target = Tensor(name, value.dtype, tuple(r.stop for r in ranges), name)
        own = {r.index: new_index(r.index.name) for r in ranges}
        statement = Define(
            target,
            tuple(replace(r, index=own[r.index]) for r in ranges),
            tuple(own.values()),
            transplant(value, dict(own)),
            span=origin.span,
        )
        return statement, read(target, tuple(own))


def transplant(value: Expr, positions: dict[Index, Expr]) -> Expr:
    """A copy of `value` at `positions`, whose reductions have indices of their own."""
    if not has_reduction(value):
        return place_at(value, positions)
    bound = [r.index for expr in walk(value) if isinstance(expr, Reduce) for r in expr.ranges]
    own = {index: new_index(index.name) for index in bound}

    def rebind(expr: Expr) -> Expr:
        if not isinstance(expr, Reduce):
            return expr
        return replace(expr, ranges=tuple(replace(r, index=own[r.index]) for r in expr.ranges))

    return place_at(rewrite(value, rebind), positions | own)


def copy_of(source: Tensor, target: Tensor, like: tuple[Expr, ...]) -> Define:
    """Its indices take their names from the subscripts `like`, where those are indices."""
    indices = tuple(new_index(s.name if isinstance(s, Index) else f"axis{axis}") for axis, s in enumerate(like))
    ranges = tuple(Range(index, ZERO, length) for index, length in zip(indices, source.shape, strict=True))
    return Define(target, ranges, indices, cast(read(source, indices), target.dtype.computed))


def rename(statement: Statement, tensors: dict[Tensor, Tensor]) -> Statement:
    """The statement with some tensors standing in for others."""

    def rule(expr: Expr) -> Expr:
        return replace(expr, tensor=tensors[expr.tensor]) if isinstance(expr, Read) and expr.tensor in tensors else expr

    new = map_statement(statement, lambda expr: rewrite(expr, rule))
    new = replace(new, target=tensors.get(new.target, new.target))
    return replace(new, base=tensors.get(new.base, new.base)) if isinstance(new, Update) else new
