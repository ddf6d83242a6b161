"""Builds the products and sums of an adjoint, dropping terms of 0 and factors of 1."""

import math
from collections.abc import Iterable
from functools import reduce

from tdsl.ir.analysis.extremes import is_static
from tdsl.ir.analysis.linear import apply
from tdsl.ir.conditions import only_if, opposite
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Cast, Expr, Literal, Where
from tdsl.support.records import record


def is_number(expr: Expr, value: int) -> bool:
    return isinstance(expr, Literal) and expr.value == value


def negated(expr: Expr) -> Expr:
    match expr:
        case Apply(op="neg", args=(operand,)):
            return operand
        case Literal(value=float(value)):
            return constant(-value, expr.dtype)
    return apply("neg", expr)


def product(gradient: Expr, slope: Expr, *, zero_wins: bool = True) -> Expr:
    """Where a branch makes one factor 0, the other is not computed, since it may be infinite exactly there.

    With `zero_wins`, the product is also 0 where the gradient turns out to be 0 at run time.
    """
    for one, other in ((slope, gradient), (gradient, slope)):

        def with_part(part: Expr, is_slope: bool = one is slope) -> Expr:
            return product(*((gradient, part) if is_slope else (part, slope)), zero_wins=zero_wins)

        match one:
            case Literal(value=1):
                return other
            case Literal(value=-1):
                return negated(other)
            case Where() if is_number(one.otherwise, 0):
                return only_if(one.condition, with_part(one.then))
            case Where() if is_number(one.then, 0):
                return only_if(opposite(one.condition), with_part(one.otherwise))
            case Apply(op="neg", args=(operand,)):
                return negated(with_part(operand))
    may_win = zero_wins and not isinstance(gradient, Literal)
    if isinstance(slope, Apply) and slope.op == "div":
        dividend, divisor = product(gradient, slope.args[0], zero_wins=zero_wins), slope.args[1]
        is_safe = _is_finite(divisor) and is_static(divisor) and not is_number(divisor, 0)
        return apply("xdivy" if may_win and not is_safe else "div", dividend, divisor)
    return apply("xmuly" if may_win and not _is_finite(slope) else "mul", gradient, slope)


def _is_finite(expr: Expr) -> bool:
    match expr:
        case Literal():
            return math.isfinite(expr.value.real)
        case Where():
            return _is_finite(expr.then) and _is_finite(expr.otherwise)
    return isinstance(expr, Cast) and expr.operand.dtype.kind < Kind.FLOAT and expr.to is expr.dtype


def total(terms: Iterable[Expr], dtype: DType) -> Expr:
    def add(a: Expr, b: Expr) -> Expr:
        return apply("sub", a, b.args[0]) if isinstance(b, Apply) and b.op == "neg" else apply("add", a, b)

    present = [term for term in terms if not is_number(term, 0)]
    return reduce(add, present) if present else constant(0, dtype)


@record
class Factors:
    """A product: its sign, and the factors of its numerator and of its denominator."""

    is_negative: bool = False
    above: tuple[Expr, ...] = ()
    below: tuple[Expr, ...] = ()

    @staticmethod
    def of(expr: Expr) -> "Factors":
        match expr:
            case Apply(op="neg", args=(operand,)):
                inner = Factors.of(operand)
                return Factors(not inner.is_negative, inner.above, inner.below)
            case Apply(op="mul", args=(a, b)):
                left, right = Factors.of(a), Factors.of(b)
                sign = left.is_negative != right.is_negative
                return Factors(sign, left.above + right.above, left.below + right.below)
            case Apply(op="div", args=(a, b)):
                left = Factors.of(a)
                return Factors(left.is_negative, left.above, (*left.below, b))
        return Factors(above=(expr,))

    def expr(self, dtype: DType) -> Expr:
        value = reduce(lambda a, b: apply("mul", a, b), self.above) if self.above else constant(1, dtype)
        value = reduce(lambda a, b: apply("div", a, b), self.below, value)
        return negated(value) if self.is_negative else value
