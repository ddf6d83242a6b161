"""Numbers of parts, as expressions of a call's lengths, so that one variant serves every size."""

from collections.abc import Sequence
from functools import reduce

from tdsl.ir.analysis.linear import ONE, apply, ceiling, times
from tdsl.ir.analysis.signature import at_most, element_count
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Range, Size, Where, integer
from tdsl.passes.split import Parts

LEAST_TERMS = 2**15  # in a part
MOST_PARTS = 64


def cut_into(whole: Range, count: Expr, step: Expr = ONE) -> Parts:
    """At most `count` parts, in whole steps unless they are shorter than one."""
    length = ceiling(whole.stop, apply("max", count, ONE))
    if step != ONE:
        length = Where(DType.int64, apply("lt", length, step), length, times(ceiling(length, step), step))
    return Parts(whole, Size(DType.int64, least_of(length, whole.stop), at_most(whole.stop)))


def points(ranges: Sequence[Range]) -> Expr:
    return element_count(tuple(r.stop for r in ranges))


def over(a: Expr, b: Expr) -> Expr:
    return apply("floordiv", a, b)


def least_of(*limits: Expr) -> Expr:
    return reduce(lambda a, b: apply("min", a, b), limits)


def at_least(value: Expr, least: int) -> Expr:
    return apply("max", integer(least), value)
