"""Reads conditions on indices as regions, and regions as the bounds of one index.

A margin is an int64 sum that is not negative just where a test holds, and a region is where none of several is:

    j <= i             is   i - j                  and bounds j by   j < i + 1
    abs(i - j) <= 9    is   9 - i + j, 9 + i - j   and bounds j by   i - 9 <= j < i + 10
    i // 8 == j // 8   is   i//8 - j//8, and back  and bounds j by   8*(i//8) <= j < 8*(i//8) + 8
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tdsl.ir.analysis.extremes import limit, margin
from tdsl.ir.analysis.facts import anywhere, per_node
from tdsl.ir.analysis.linear import ZERO, Linear, apply, linear, minus, plus, times
from tdsl.ir.analysis.periods import as_division
from tdsl.ir.analysis.signature import SHORT, VAST
from tdsl.ir.conditions import all_of
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    FALSE,
    TRUE,
    Apply,
    Expr,
    Index,
    Literal,
    Random,
    Range,
    Read,
    Reduce,
    Scalar,
    Size,
    Where,
    integer,
)
from tdsl.ir.reducers import REDUCERS

Region = tuple[Expr, ...]  # of margins

_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}
_MOST_MARGINS = 8  # of one test, each `abs`, `min` or `max` in which may double them

# With an index counted as `_POSITION`, sums of up to `_LARGEST` cannot wrap in loops that anyone could wait for.
_POSITION = 2**20
_LARGEST = 2**40


@anywhere
def _uses_data(expr: Expr) -> bool:
    return isinstance(expr, Read | Random | Reduce)


def compares_indices(expr: Expr) -> bool:
    is_comparison = isinstance(expr, Apply) and expr.op in _OPPOSITES and expr.args[0].dtype is DType.int64
    return is_comparison and bool(expr.free) and not _uses_data(expr)


has_index_test = anywhere(compares_indices)


def negated(test: Expr) -> Expr:
    """The opposite of a comparison of indices, as another."""
    assert isinstance(test, Apply)
    return replace(test, op=_OPPOSITES[test.op])


@per_node
def margins(test: Expr) -> Region:
    """The region in which a comparison of indices holds. It has no margins if that is not a region, or is not known."""
    if not (isinstance(test, Apply) and compares_indices(test)) or max(map(_magnitude, test.args)) > _LARGEST:
        return ()
    orders = [replace(test, op="le"), replace(test, op="ge")] if test.op == "eq" else [test]
    pending, found = [form for each in orders if (form := margin(each))], list[Expr]()
    while pending and len(pending) + len(found) <= _MOST_MARGINS:
        parts = _split(form := pending.pop(0))
        pending += parts
        found += [] if parts else [form.expr()]
    return () if pending else tuple(found)


def _split(form: Linear) -> list[Linear]:
    """Two sums of which `form` is the lesser, if there are any."""
    for term, factor in form.terms.items():
        if isinstance(term, Apply) and term.free and term.op in (("min",) if factor > 0 else ("max", "abs")):
            operands = (term.args[0], minus(ZERO, term.args[0])) if term.op == "abs" else term.args
            return [form.without(term) + linear(operand) * factor for operand in operands]
    return []


@per_node
def _magnitude(expr: Expr) -> float:
    match expr:
        case Literal(value=int(value)) | Size(most=int(value)) | Scalar(most=int(value)):
            return abs(value)
        case Index() | Size():
            return _POSITION if expr.free else VAST
        case Apply(op="mul"):
            return math.prod([max(_magnitude(arg), 1) for arg in expr.args])
        case Apply(op="add" | "sub" | "neg" | "abs" | "min" | "max" | "floordiv" | "shr" | "mod"):
            return sum(map(_magnitude, expr.args))
    return math.inf


def modest_indices(loops: Iterable[Range]) -> frozenset[Index]:
    """Those whose values follow from lengths. Margins in any other may wrap, and so mean nothing."""
    found = frozenset[Index]()
    for span in loops:
        if all(bound.free <= found and _magnitude(bound) < math.inf for bound in (span.start, span.stop)):
            found |= {span.index}
    return found


def implied_tests(condition: Expr, holds: bool = True) -> Iterator[Expr]:
    """The comparisons of indices that are true wherever `condition` is `holds`."""
    match condition:
        case Apply(op="not", args=(operand,)):
            yield from implied_tests(operand, not holds)
        case Apply(op="bitand" | "bitor" as op, args=operands) if holds == (op == "bitand"):
            yield from (test for each in operands for test in implied_tests(each, holds))
        case Where(condition=first, then=second, otherwise=short) if holds and short == FALSE:
            yield from (*implied_tests(first), *implied_tests(second))
        case Where(condition=first, then=short, otherwise=second) if not holds and short == TRUE:
            yield from (*implied_tests(first, False), *implied_tests(second, False))
        case _ if compares_indices(condition):
            yield condition if holds else negated(condition)


def region_of(condition: Expr, holds: bool = True) -> Region:
    """A region outside which `condition` is never `holds`."""
    return tuple([each for test in implied_tests(condition, holds) for each in margins(test)])


def lies_within(region: Region, edge: Expr) -> bool:
    """Whether the margin `edge` is plainly not negative anywhere in the region."""
    gaps = (linear(edge) - linear(each) for each in region)
    return any(gap.constant >= 0 and not any(gap.terms.values()) for gap in gaps)


def cuts_deep(edge: Expr, span: Range) -> bool:
    """Whether the margin may leave out more than the ends of the range, unlike those of  i > 0  and  i < n - 1."""
    rest = linear(edge).without(span.index).without(span.stop)
    return span.index in edge.free and (bool(rest.terms) or abs(rest.constant) > SHORT)


def solved(region: Region, index: Index) -> tuple[list[Expr], list[Expr]] | None:
    """Starts and stops of `index` that together say just what the region does. None if a margin gives neither."""
    starts, stops = list[Expr](), list[Expr]()
    for each in region:
        if (found := _bound(linear(each), index)) is None or _magnitude(found[0]) > _LARGEST:
            return None
        (starts if found[1] else stops).append(found[0])
    return starts, stops


def _bound(form: Linear, index: Index) -> tuple[Expr, bool] | None:
    """A bound, and whether it is a start."""
    moving = [term for term in form.terms if index in term.free]
    if len(moving) != 1 or not (factor := form.terms[term := moving[0]]):
        return None
    rest = form.without(term).expr()
    steps = rest if abs(factor) == 1 else apply("floordiv", rest, integer(abs(factor)))
    end = minus(ZERO, steps) if factor > 0 else plus(steps, 1)
    if term == index:
        return end, factor > 0
    if not (division := as_division(term)) or division.is_remainder:
        return None
    beyond = linear(division.dividend) - linear(times(end, division.divisor))
    return _bound(beyond if factor > 0 else beyond * -1 - 1, index)


def neutral(reduction: Reduce) -> Literal | None:
    """The term that leaves the reduction as it is, if it has one."""
    row = REDUCERS[reduction.op]
    first = row.empty(reduction.body.dtype)[0] if row.combine or row.ufunc or row.position_of else None
    return first if isinstance(first, Literal) else None


def idle_operand(op: str, dtype: DType) -> Expr:
    """The value with which an update changes nothing, not even the sign of a zero."""
    return constant(-0.0, dtype) if op == "sum" and dtype.kind is Kind.FLOAT else REDUCERS[op].identity(dtype)


@anywhere
def has_unproven_read(expr: Expr) -> bool:
    return isinstance(expr, Read) and bool(expr.unproven)


def masked_term(reduction: Reduce) -> Where | None:
    """Its body, if that is as in  sum_j(x[j] if j <= i else 0):  a term in bounds, or else the neutral one.

    Such a mask leaves the range plain, so the passes that store, pack and split terms need not know of it.
    """
    body = reduction.body
    if not (isinstance(body, Where) and body.otherwise == neutral(reduction)) or has_unproven_read(body):
        return None
    return body if body.condition.free and not _uses_data(body.condition) else None


def may_have_terms(reduction: Reduce, around: tuple[Range, ...]) -> Expr:
    """A test of the indices `around` a masked reduction, without which it has no terms.

    For  sum_{i<n}(x[i] if j <= i else 0)  it is  j <= n - 1.
    """
    mask, own = masked_term(reduction), {span.index: span for span in reduction.ranges}
    modest = modest_indices(around + reduction.ranges)
    edges = [each for each in (region_of(mask.condition) if mask else ()) if each.free <= modest]
    widest = (limit(each, own, upper=True, is_known=lambda part: part.free.isdisjoint(own)) for each in edges)
    return all_of(apply("le", ZERO, each.expr()) for each in widest if each and each.expr().free)
