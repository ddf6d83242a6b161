"""The boundary functions (edge, wrap, reflect and symmetric) as arithmetic."""

from tdsl.ir.analysis.linear import ZERO, apply, minus, plus
from tdsl.ir.index import Boundary, Expr


def without_boundary(subscript: Expr) -> Expr:
    """wrap(i + 1)  on an axis of n  becomes  (i + 1) % n.  Any other subscript is left as it is."""
    if not isinstance(subscript, Boundary):
        return subscript
    position, length = subscript.position, subscript.length
    if subscript.mode == "edge":
        return apply("clamp", position, ZERO, plus(length, -1))
    if subscript.mode == "wrap":
        return apply("mod", position, length)
    repeats_the_edge = subscript.mode == "symmetric"
    period = plus(plus(length, length), 0 if repeats_the_edge else -2)
    phase = apply("mod", position, period)
    return apply("min", phase, minus(plus(period, -1 if repeats_the_edge else 0), phase))
