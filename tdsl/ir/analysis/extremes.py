"""Symbolic limits of integer expressions over the ranges of their indices."""

from collections.abc import Callable, Mapping
from functools import partial

from tdsl.ir.analysis.facts import has_read, has_reduction, is_risky
from tdsl.ir.analysis.linear import ONE, ZERO, Linear, apply, linear
from tdsl.ir.binding import unbound
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Expr, Index, Literal, Range, Size, integer, walk

Ranges = Mapping[Index, Range]


def is_static(expr: Expr) -> bool:
    """Whether it can be evaluated before the call, and may be even where a branch would skip it."""
    return not (expr.free or has_read(expr) or has_reduction(expr) or is_risky(expr))


def is_fixed(span: Range) -> bool:
    """Whether the range depends on no index and no data."""
    return is_static(span.start) and is_static(span.stop)


def limit(expr: Expr, ranges: Ranges, *, upper: bool, is_known: Callable[[Expr], bool] = is_static) -> Linear | None:
    """A value that `expr` never passes, if one can be found. By default it is known before anything runs."""
    form = linear(expr)
    found = Linear(constant=form.constant)
    for term, factor in form.terms.items():
        part = _term_limit(term, ranges, upper == (factor > 0), is_known)
        if part is None:
            return None
        found += part * factor
    return found


def _term_limit(term: Expr, ranges: Ranges, upper: bool, is_known: Callable[[Expr], bool]) -> Linear | None:
    limit_of = partial(limit, ranges=ranges, upper=upper, is_known=is_known)
    match term:
        case _ if is_known(term):
            return Linear({term: 1})
        case Index() if term in ranges:
            last = limit_of(ranges[term].stop if upper else ranges[term].start)
            return last and last - int(upper)
        case Apply(op="min" | "max" as op):
            known = [each for arg in term.args if (each := limit_of(arg))]
            if len(known) == 2:
                return linear(apply(op, *[each.expr() for each in known]))
            return known[0] if known and upper == (op == "min") else None
        case Apply(op="mod", args=(_, divisor)) if _is_count(divisor):
            return linear(at_least_zero(linear(divisor) - 1)) if upper else Linear()
        case Apply(op="floordiv" | "shr" | "mul" as op, args=(operand, count)) if _is_count(count):
            inner = limit_of(operand)
            return inner and (inner if inner == Linear() else linear(apply(op, inner.expr(), count)))
    return None


def _is_count(expr: Expr) -> bool:
    return isinstance(expr, Size) or (isinstance(expr, Literal) and expr.value.real >= 0)


def positive_length(value: Expr) -> Expr:
    """A length: `value`, or 1 if that is not positive."""
    return Size(DType.int64, apply("max", value, ONE))


def is_positive(expr: Expr) -> bool:
    match expr:
        case Literal(value=int(value)) | Size(definition=Apply(op="max", args=(_, Literal(value=int(value))))):
            return value > 0
    return False


def _is_never_negative(form: Linear) -> bool:
    return form.constant >= 0 and all(factor > 0 and _is_count(term) for term, factor in form.terms.items())


def at_least_zero(form: Linear) -> Expr:
    """A length: `form`, or 0 if that is negative."""
    value = form.expr() if _is_never_negative(form) else apply("max", ZERO, form.expr())
    if all(isinstance(part, Literal) or part.children for part in walk(value)):
        return integer(unbound({}, {}).value(value))
    return value if isinstance(value, Size) else Size(DType.int64, value)


def margin(condition: Expr) -> Linear | None:
    """For an order between integers, the sum that is not negative just where it holds."""
    match condition:
        case Apply(op="le" | "lt" | "ge" | "gt" as op, args=(a, b)) if a.dtype is DType.int64:
            low, high = (a, b) if op[0] == "l" else (b, a)
            return linear(high) - linear(low) - int(op[1] == "t")
    return None


def always_holds(condition: Expr, ranges: Ranges) -> bool:
    form = margin(condition)
    lowest = form and limit(form.expr(), ranges, upper=False)
    return lowest is not None and _is_never_negative(lowest)
