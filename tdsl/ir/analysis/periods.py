"""Subscripts such as `j // 32` and `(j + 1) % n`, which are linear in their index between the divisor's multiples."""

from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, plus, slope
from tdsl.ir.analysis.signature import HUGE, SHORT, at_most
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Expr, Index, Literal, Reduce, Size, Where, integer, new_index, rewrite
from tdsl.support.records import record


@record
class Division:
    """A quotient or a remainder, by a positive number or a length."""

    dividend: Expr
    divisor: Expr
    is_remainder: bool

    @property
    def remainder(self) -> Expr:
        return apply("mod", self.dividend, self.divisor)

    def is_steady_for(self, count: int) -> list[Expr]:
        """The conditions under which `count` consecutive dividends, from this one on, have the same quotient."""
        last = plus(self.divisor, -count)
        return [apply("le", self.remainder, last), apply("le", self.dividend, integer(HUGE - count))]


def runs_in_vectors(subscript: Expr, index: Index) -> bool:
    """Whether `subscript` divides `index`, in one of the ways that need no gather."""
    if found := short_quotient(subscript, index):
        return slope(found[0], found[1]) is not None
    straight, divisions = within_a_period(subscript, index)
    return bool(divisions) and slope(straight, index) is not None


def within_a_period(root: Expr, index: Index) -> tuple[Expr, list[Division]]:
    """An expression that changes with `index` as `root` does, as long as these divisions keep their quotients.

    A new index stands for each quotient.
    """
    divisions: list[Division] = []

    def visit(expr: Expr) -> Expr:
        if index not in expr.free or isinstance(expr, Reduce | Where):
            return expr
        division = as_division(expr)
        if not division or at_most(division.divisor) <= SHORT:
            return expr.map(visit)
        dividend, unknown = visit(division.dividend), new_index("period")
        rise = slope(dividend, index)
        if rise == ONE:
            divisions.append(division)
            return minus(dividend, unknown) if division.is_remainder else unknown
        return unknown if rise == ZERO else expr

    return visit(root), divisions


def short_quotient(root: Expr, index: Index) -> tuple[Expr, Index, Division] | None:
    """If `root` changes only with some `(index + c) // 2` or the like: `root` with a new index for that, and both."""
    quotient = new_index("quotient")
    divisions: set[Division] = set()

    def rule(expr: Expr) -> Expr:
        found = as_division(expr)
        if not found or found.is_remainder or not isinstance(found.divisor, Literal):
            return expr
        if at_most(found.divisor) > SHORT or slope(found.dividend, index) != ONE:
            return expr
        divisions.add(found)
        return quotient

    plain = rewrite(root, rule)
    return (plain, quotient, divisions.pop()) if len(divisions) == 1 and index not in plain.free else None


def as_division(expr: Expr) -> Division | None:
    if expr.dtype is not DType.int64:
        return None
    match expr:
        case Apply(op="floordiv" | "mod", args=(dividend, Literal() | Size(most=int()) as divisor)):
            pass
        case Apply(op="shr", args=(dividend, Literal(value=int(bits)))) if 0 < bits < 63:
            divisor = integer(1 << bits)
        case Apply(op="bitand", args=(dividend, Literal(value=int(mask)))) if 0 < mask < HUGE and not mask & mask + 1:
            divisor = integer(mask + 1)
        case _:
            return None
    return Division(dividend, divisor, expr.op in ("mod", "bitand")) if at_most(divisor) > 0 else None
