"""Subscripts such as `j // 32` and `(j + 1) % n`, which are linear in their index between the divisor's multiples."""

from tdsl.lang.dtype import DType
from tdsl.lang.ir import Apply, Expr, Index, Literal, Reduce, Where, integer, new_index
from tdsl.passes.algebra import ONE, ZERO, apply, minus, plus, slope
from tdsl.passes.signature import HUGE, SHORT, Extent, at_most
from tdsl.records import record


@record
class Division:
    """A quotient or a remainder by a divisor that is longer than a few values."""

    dividend: Expr
    divisor: Expr
    is_remainder: bool

    def is_steady_for(self, count: int) -> list[Expr]:
        """The conditions under which `count` consecutive dividends, from this one on, have the same quotient."""
        remainder = apply("mod", self.dividend, self.divisor)
        return [apply("le", remainder, plus(self.divisor, -count)), apply("le", self.dividend, integer(HUGE - count))]


def within_a_period(root: Expr, index: Index) -> tuple[Expr, list[Division]]:
    """An expression that changes with `index` as `root` does, as long as these divisions keep their quotients.

    A new index stands for each quotient.
    """
    divisions: list[Division] = []

    def visit(expr: Expr) -> Expr:
        if index not in expr.free or isinstance(expr, Reduce | Where):
            return expr
        division = _division(expr)
        if not division:
            return expr.map(visit)
        dividend, unknown = visit(division.dividend), new_index("period")
        rise = slope(dividend, index)
        if rise == ONE:
            divisions.append(division)
            return minus(dividend, unknown) if division.is_remainder else unknown
        return unknown if rise == ZERO else expr

    return visit(root), divisions


def _division(expr: Expr) -> Division | None:
    if expr.dtype is not DType.int64:
        return None
    match expr:
        case Apply(op="floordiv" | "mod", args=(dividend, Literal() | Extent() as divisor)):
            pass
        case Apply(op="shr", args=(dividend, Literal(value=int(bits)))) if 0 < bits < 63:
            divisor = integer(1 << bits)
        case Apply(op="bitand", args=(dividend, Literal(value=int(mask)))) if 0 < mask < HUGE and not mask & mask + 1:
            divisor = integer(mask + 1)
        case _:
            return None
    return Division(dividend, divisor, expr.op in ("mod", "bitand")) if at_most(divisor) > SHORT else None
