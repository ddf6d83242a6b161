"""Limits on how many values a range has, where both of its ends move."""

from itertools import product

from tdsl.ir.analysis.extremes import Ranges, at_least_zero, is_static, limit
from tdsl.ir.analysis.linear import Linear, apply, linear
from tdsl.ir.index import Apply, Expr, Range


def widest(span: Range, ranges: Ranges) -> Expr | None:
    """A length that the range never exceeds, if one is known before anything runs: w for  t*w <= i < (t+1)*w."""
    found = []
    for start, stop in product(operands(span.start, "max"), operands(span.stop, "min")):
        gap = _expanded(stop) - _expanded(start)
        gap = Linear({term: factor for term, factor in gap.terms.items() if factor}, gap.constant)
        if most := limit(gap.expr(), ranges, upper=True):
            found.append(most.expr())
    while len(found := list(dict.fromkeys(found))) > 1:
        found.append(apply("min", found.pop(), found.pop()))
    return at_least_zero(linear(found[0])) if found else None


def operands(bound: Expr, op: str) -> list[Expr]:
    if isinstance(bound, Apply) and bound.op == op:
        return [each for arg in bound.args for each in operands(arg, op)]
    return [bound]


def _expanded(expr: Expr) -> Linear:
    """With each product of a sum and a known factor multiplied out."""
    form = linear(expr)
    total = Linear(constant=form.constant)
    for term, count in form.terms.items():
        if isinstance(term, Apply) and term.op == "mul" and not is_static(term) and any(map(is_static, term.args)):
            moving, factor = sorted(term.args, key=is_static)
            inner = _expanded(moving)
            parts: dict[Expr, int] = {apply("mul", part, factor): each for part, each in inner.terms.items()}
            total += (Linear(parts) + linear(factor) * inner.constant) * count
        else:
            total += Linear({term: count})
    return total
