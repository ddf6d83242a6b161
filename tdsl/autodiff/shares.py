"""How a reduction or an update shares its gradient among the values that it combines."""

import math
from collections.abc import Callable

from tdsl.ir.analysis.linear import apply
from tdsl.ir.conditions import FALSE, TRUE, any_of, only_if
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Scalar, Where, substitute
from tdsl.support.records import record

# Given a label, a reduction's name and an expression of `member`, gives that combined over the members.
Fold = Callable[[str, str, Expr], Expr]


@record
class Share:
    """Where `condition` holds, a member's gradient is the result's, times `of_all`, times `of_member`."""

    of_all: Expr
    of_member: Expr
    condition: Expr = TRUE


def member(dtype: DType) -> Expr:
    """Stands for any one of the values."""
    return Scalar(dtype, "#member")


def with_member(expr: Expr, value: Expr) -> Expr:
    return substitute(expr, {member(value.dtype): value})


def share(op: str, dtype: DType, fold: Fold, is_best: Expr = FALSE) -> Share:
    """`is_best` marks members that win a max or a min whatever a comparison says."""
    value, one = member(dtype), constant(1, dtype)
    match op:
        case "max" | "min":
            ties = apply("bitor", apply("eq", value, fold("peak", op, value)), apply("isnan", value))
            wins = ties if is_best == FALSE else any_of([ties, is_best])
            return Share(apply("div", one, fold("ties", "sum", only_if(wins, one))), one, wins)
        case "prod":
            is_zero = apply("eq", value, constant(0, dtype))
            zero, factor = only_if(is_zero, one), Where(dtype, is_zero, one, value)
            no_other_zero = apply("eq", fold("zeros", "sum", zero), zero)
            return Share(fold("nonzero", "prod", factor), apply("div", one, factor), no_other_zero)
        case "logsumexp":
            peak = fold("peak", "max", value)
            weight = apply("exp", apply("sub", value, peak))
            has_mass = apply("ne", peak, constant(-math.inf, dtype))
            return Share(apply("div", one, fold("mass", "sum", weight)), weight, has_mass)
    assert op == "sum"
    return Share(one, one)
