"""Works out quotients and remainders of an index that has been split into digits."""

import math
from collections.abc import Mapping

from tdsl.ir.analysis.linear import Linear, apply, linear, place_at
from tdsl.ir.analysis.periods import as_division
from tdsl.ir.analysis.signature import at_most
from tdsl.ir.index import Expr, Index, Literal, integer, rewrite
from tdsl.passes.simplify import simplified

_LONGEST_LOOP = 2**44  # that a call could finish


def at_digits(expr: Expr, index: Index, position: Expr, lengths: Mapping[Expr, int]) -> Expr:
    """`expr` at a `position` that is a sum of digits, some of which have known `lengths`.

    At e = 32*g + 2*l + 1, with l < 8:   e // 2 is 16*g + l,   e % 2 is 1,   and e // 128 is g // 4.
    """

    def rule(part: Expr) -> Expr:
        found = as_division(part)
        if not (found and isinstance(found.divisor, Literal)):
            return part
        if _reach(found.dividend) >= 2**63:  # it may wrap, as a hash of the index does
            return part
        return _divided(linear(found.dividend), int(found.divisor.value.real), lengths)[found.is_remainder].expr()

    return simplified(rewrite(place_at(expr, {index: position}), rule))


def _reach(expr: Expr) -> float:
    """A limit on the magnitude of a sum of indices and their quotients. Any other has none, and could even fail."""
    if isinstance(expr, Index):
        return _LONGEST_LOOP
    if found := as_division(expr):
        return max(_reach(found.dividend), at_most(found.divisor))
    total = linear(expr)
    if expr in total.terms:
        return math.inf
    return abs(total.constant) + sum(max(abs(factor), 1) * _reach(term) for term, factor in total.terms.items())


def _divided(dividend: Linear, divisor: int, lengths: Mapping[Expr, int]) -> tuple[Linear, Linear]:
    """The quotient and the remainder. Digits that never carry into the rest go straight to the remainder."""
    whole, rest = _multiples(dividend, divisor)
    units = [unit for unit in {divisor, *rest.terms.values()} if unit > 0 and divisor % unit == 0]
    for unit in sorted({1, *units}, reverse=True):
        high, low = _multiples(rest, unit)
        if _is_below(low, unit, lengths):
            break
    if not high.terms:
        return whole, rest
    quotient, remainder = (linear(apply(op, high.expr(), integer(divisor // unit))) for op in ("floordiv", "mod"))
    return whole + quotient, remainder * unit + low


def _multiples(total: Linear, unit: int) -> tuple[Linear, Linear]:
    """`high` and `low`, such that `total` is high*unit + low."""
    high = {term: factor // unit for term, factor in total.terms.items() if factor % unit == 0}
    low = {term: factor for term, factor in total.terms.items() if factor % unit}
    return Linear(high, total.constant // unit), Linear(low, total.constant % unit)


def _is_below(total: Linear, limit: int, lengths: Mapping[Expr, int]) -> bool:
    """Whether it is sure to lie in range(limit)."""
    highest = total.constant
    for term, factor in total.terms.items():
        found = as_division(term)
        is_remainder = found and found.is_remainder and isinstance(found.divisor, Literal)
        length = linear(found.divisor).constant if found and is_remainder else lengths.get(term)
        if length is None or factor < 0:
            return False
        highest += factor * (length - 1)
    return highest < limit
