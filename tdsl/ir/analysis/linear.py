"""Building expressions, and reading int64 ones as linear sums."""

from collections.abc import Mapping
from dataclasses import field
from typing import Self

from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Expr, Index, Literal, integer, rewrite
from tdsl.ir.primitives import PRIMITIVES, Rule
from tdsl.support.records import record

ZERO = integer(0)
ONE = integer(1)


def apply(op: str, *args: Expr) -> Apply:
    """A primitive whose result is a bool or has its operands' type."""
    return Apply(DType.bool if PRIMITIVES[op].rule is Rule.COMPARISON else args[0].dtype, op, args)


@record
class Linear:
    """A linear form: `constant` plus each term times its factor. A term is any int64 expression that is no such sum.

    The numbers wrap as int64's do, so that the form has the value of the expression that it was read from.
    """

    terms: dict[Expr, int] = field(default_factory=dict)
    constant: int = 0

    @classmethod
    def of(cls, expr: Expr) -> Self:
        match expr:
            case Literal(value=int(value)):
                return cls(constant=value)
            case Apply(op="add", args=(a, b)):
                return cls.of(a) + cls.of(b)
            case Apply(op="sub", args=(a, b)):
                return cls.of(a) - cls.of(b)
            case Apply(op="neg", args=(a,)):
                return cls.of(a) * -1
            case Apply(op="mul"):
                return cls._of_product(expr)
        return cls({expr: 1})

    @classmethod
    def _of_product(cls, product: Apply) -> Self:
        match product.args:
            case (Literal(value=int(factor)), other) | (other, Literal(value=int(factor))):
                return cls.of(other) * factor
        return cls({product: 1})

    @classmethod
    def _normalised(cls, terms: dict[Expr, int], constant: int) -> Self:
        # A term that cancels stays unless it is a leaf, because computing it may raise.
        kept = {term: _wrap(factor) for term, factor in terms.items() if _wrap(factor) or term.children}
        return cls(kept, _wrap(constant))

    def __add__(self, other: Self | int) -> Self:
        if isinstance(other, int):
            return self._normalised(self.terms, self.constant + other)
        terms = dict(self.terms)
        for term, factor in other.terms.items():
            terms[term] = terms.get(term, 0) + factor
        return self._normalised(terms, self.constant + other.constant)

    def __mul__(self, factor: int) -> Self:
        return self._normalised({term: own * factor for term, own in self.terms.items()}, self.constant * factor)

    def __sub__(self, other: Self | int) -> Self:
        return self + other * -1

    def without(self, term: Expr) -> Self:
        return type(self)({t: factor for t, factor in self.terms.items() if t != term}, self.constant)

    def expr(self) -> Expr:
        """The sum in one standard spelling, so that equal sums are equal expressions."""
        total: Expr | None = None
        for term, factor in sorted(self.terms.items(), key=lambda item: item[1] < 0):
            total = _extend(total, term, factor)
        if total is None:
            return integer(self.constant)
        return _extend(total, ONE, self.constant) if self.constant else total


linear = Linear.of


def plus(a: Expr, b: Expr | int) -> Expr:
    return (linear(a) + (b if isinstance(b, int) else linear(b))).expr()


def minus(a: Expr, b: Expr) -> Expr:
    return (linear(a) - linear(b)).expr()


def times(a: Expr, b: Expr) -> Expr:
    return linear(apply("mul", a, b)).expr()


def ceiling(a: Expr, b: Expr) -> Expr:
    """`a / b`, rounded up."""
    return apply("floordiv", plus(plus(a, b), -1), b)


def slope(expr: Expr, index: Index) -> Expr | None:
    """How much `expr` grows when `index` grows by one, or None if that depends on `index`."""
    total: Expr = ZERO
    for term, factor in linear(expr).terms.items():
        match term:
            case _ if index not in term.free:
                continue
            case Index():
                step: Expr | None = ONE
            case Apply(op="mul", args=(a, b)) if index not in a.free or index not in b.free:
                fixed, moving = (a, b) if index in b.free else (b, a)
                step = slope(moving, index)
                step = step and times(step, fixed)
            case _:
                step = None
        if step is None:
            return None
        total = plus(total, times(step, integer(factor)))
    return total


def place_at(root: Expr, positions: Mapping[Index, Expr]) -> Expr:
    """`root` with indices replaced, and the sums that held them tidied, so that equal reads are equal."""

    def rule(expr: Expr) -> Expr:
        if isinstance(expr, Index):
            return positions.get(expr, expr)
        if isinstance(expr, Apply) and expr.dtype is DType.int64 and expr.op in ("add", "sub", "neg", "mul"):
            return linear(expr).expr()
        return expr

    return rewrite(root, rule)


def _wrap(value: int) -> int:
    return (value + 2**63) % 2**64 - 2**63


def _extend(total: Expr | None, term: Expr, factor: int) -> Expr:
    size = factor if total is None else _wrap(abs(factor))
    scaled = term if size == 1 else integer(size) if term is ONE else apply("mul", integer(size), term)
    return scaled if total is None else apply("sub" if factor < 0 else "add", total, scaled)
