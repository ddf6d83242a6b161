"""Symbolic arithmetic on lengths, and the record of which ones are equal."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Self

from tdsl.errors import ProgramError
from tdsl.ir import index as ir
from tdsl.ir.analysis.linear import Linear, apply
from tdsl.ir.binding import unbound
from tdsl.ir.constants import fits
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Expr, Literal, Size, Where, integer
from tdsl.ir.limits import MOST_DEPTH


def _literal(value: int) -> Literal:
    if not fits(value, DType.int64):
        raise ProgramError(f"a length or a subscript reaches {value}, which is too large for int64")
    return integer(value)


class Sum(Linear):
    """A linear form of lengths and scalars. Its numbers are exact: one that int64 cannot hold is an error."""

    @classmethod
    def _of_product(cls, product: Apply) -> Self:
        return cls.of(product.args[0]) * cls.of(product.args[1])

    @classmethod
    def _normalised(cls, terms: dict[Expr, int], constant: int) -> Self:
        return cls({term: factor for term, factor in terms.items() if factor}, constant)

    @property
    def value(self) -> int | None:
        return None if self.terms else self.constant

    def __mul__(self, other: Self | int) -> Self:
        if isinstance(other, int):
            return super().__mul__(other)
        if other.value is not None:
            return self * other.value
        if self.value is not None:
            return other * self.value
        return type(self)({apply("mul", self.expr(), other.expr()): 1})

    def __floordiv__(self, other: Sum) -> Sum:
        if other.value and all(count % other.value == 0 for count in self.terms.values()):
            terms = {atom: count // other.value for atom, count in self.terms.items()}
            return Sum(terms, self.constant // other.value)
        return Sum.of(apply("floordiv", self.expr(), other.expr()))

    @property
    def never_negative(self) -> bool:
        return self.constant >= 0 and all(count > 0 and _never_negative(atom) for atom, count in self.terms.items())

    def map(self, change: Callable[[Expr], Expr]) -> Sum:
        return sum((Sum.of(change(atom)) * count for atom, count in self.terms.items()), Sum(constant=self.constant))

    def expr(self) -> Expr:
        """As people write it, since messages show it: `3 - n`, not `-1*n + 3`."""
        pieces = [
            (atom if abs(count) == 1 else apply("mul", _literal(abs(count)), atom), count > 0)
            for atom, count in self.terms.items()
        ]
        if not pieces:
            return _literal(self.constant)
        if self.constant:
            pieces.append((_literal(abs(self.constant)), self.constant > 0))
        (total, positive), *rest = sorted(pieces, key=lambda piece: not piece[1])
        total = total if positive else apply("neg", total)
        for piece, positive in rest:
            total = apply("add" if positive else "sub", total, piece)
        return total

    @property
    def size(self) -> Expr:
        """This as a length, where it is known or checked not to be negative. One that follows a loop is no `Size`."""
        expr = self.expr()
        return expr if isinstance(expr, Literal | Size) or expr.free else Size(DType.int64, expr)

    @property
    def clipped(self) -> Expr:
        """This as a length, or 0 if it is negative."""
        if self.value is not None:
            return _literal(max(0, self.value))
        return (self if self.never_negative else Sum.of(apply("max", integer(0), self.expr()))).size


def _never_negative(atom: Expr) -> bool:
    if isinstance(atom, Apply) and atom.op in ("mul", "floordiv", "min"):
        return all(Sum.of(arg).never_negative for arg in atom.args)
    return isinstance(atom, Size) or bool(
        atom.free and isinstance(atom, Apply) and atom.op == "max" and integer(0) in atom.args
    )


def by_sign(test: Sum, then: Sum, otherwise: Sum) -> Sum:
    """`then` if `test` is not negative, else `otherwise`."""
    if test.never_negative or then == otherwise:
        return then
    if (test * -1 - 1).never_negative:
        return otherwise
    condition = Apply(DType.bool, "ge", (test.expr(), integer(0)))
    return Sum.of(Where(DType.int64, condition, then.expr(), otherwise.expr()))


Stride = tuple[Sum, Expr, Expr]  # an index's factor in a subscript, and the start and stop of that index


def extremes(offset: Sum, strides: Iterable[Stride]) -> tuple[Sum, Sum]:
    """The lowest and highest value of a linear subscript: 1 and 2*n - 1 for `2*i + 1` with `i < n`."""
    lowest = highest = offset
    for factor, start, stop in strides:
        first, last = factor * Sum.of(start), factor * (Sum.of(stop) - 1)
        lowest += by_sign(factor, first, last)
        highest += by_sign(factor, last, first)
    return lowest, highest


def least(sums: Iterable[Sum]) -> Sum:
    kept: list[Sum] = []
    for candidate in sums:
        if not any((candidate - other).never_negative for other in kept):
            kept = [*(other for other in kept if not (other - candidate).never_negative), candidate]
    return reduce(lambda a, b: Sum.of(apply("min", a.expr(), b.expr())), kept)


def product(lengths: Iterable[Expr]) -> Expr:
    return reduce(lambda total, length: total * Sum.of(length), lengths, Sum(constant=1)).size


class EqualLengths:
    """Sets of lengths that every valid call makes equal. The simplest of each set stands for it."""

    def __init__(self) -> None:
        self._simpler: dict[Expr, Expr] = {}
        self._depths: dict[Expr, int] = {}
        self._canonical: dict[Expr, Expr] = {}

    def find(self, length: Expr) -> Expr:
        while length in self._simpler:
            length = self._simpler[length]
        return length

    def merge(self, a: Expr, b: Expr) -> None:
        # The shallower one cannot be defined by the other, so `canonical` never goes round in a circle.
        simpler, other = sorted((self.find(a), self.find(b)), key=self.depth)
        if simpler != other and isinstance(simpler, Size | Literal) and isinstance(other, Size):
            self._simpler[other] = simpler
            self._canonical.clear()

    def depth(self, expr: Expr) -> int:
        if expr not in self._depths:
            parts = (expr.definition,) if isinstance(expr, Size) else expr.children
            self._depths[expr] = 1 + max([self.depth(part) for part in parts], default=0)
            if self._depths[expr] > MOST_DEPTH:
                raise ProgramError(f"a length may be worked out from others in at most {MOST_DEPTH:,} operations")
        return self._depths[expr]

    def canonical(self, expr: Expr) -> Expr:
        """`expr` with each length, inside other lengths too, replaced by the one that stands for it."""
        if expr not in self._canonical:
            found = self.find(expr)
            if isinstance(found, Size):
                definition = self.canonical(found.definition)
                if all(isinstance(part, Literal) or part.children for part in ir.walk(definition)):
                    found = integer(unbound({}, {}).exact(definition))
                elif definition is not found.definition:
                    found = definition if isinstance(definition, Size) else Size(DType.int64, definition)
            self._canonical[expr] = found.map(self.canonical)
        return self._canonical[expr]
