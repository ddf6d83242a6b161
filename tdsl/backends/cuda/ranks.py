"""Finds a rank by counting the values that come before each, which takes no memory but quadratic time.

min_n(x[n], rank=r)   becomes   min_n(x[n] if sum_m(x[m] comes before x[n]) == r else inf)
"""

from dataclasses import replace
from functools import lru_cache

from tdsl.errors import CompileError
from tdsl.ir.analysis.facts import expressions, rewrite_all, sites
from tdsl.ir.analysis.linear import ONE, apply
from tdsl.ir.binding import Binding
from tdsl.ir.conditions import all_of, any_of, only_if, opposite
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import FALSE, Expr, Index, Program, Range, Reduce, Where, new_index
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.selections import candidate_of, has_selection, most_values

MOST_RANKED = 2048  # values


def without_selections(binding: Binding) -> Binding:
    """Raises if one is too long to count."""
    selecting = [each for each in binding.program.statements if any(map(has_selection, expressions(each)))]
    for expr, site in (pair for statement in selecting for pair in sites(statement)):
        if isinstance(expr, Reduce) and candidate_of(expr):
            count = most_values(expr, site.loops)
            if count is None or binding.value(count) > MOST_RANKED:
                found = f"up to {binding.value(count):,}" if count else "no fixed limit on their number"
                raise CompileError(
                    f"on a GPU, a reduction with a rank takes at most {MOST_RANKED:,} values, and this has {found}",
                    expr.span,
                    hint="run it on the CPU's arrays; or return the values, and give them to torch.topk or torch.sort",
                )
    return replace(binding, program=_counting(binding.program)) if selecting else binding


@lru_cache(maxsize=256)
def _counting(program: Program) -> Program:
    return rewrite_all(program, _counted)


def _counted(expr: Expr) -> Expr:
    if not (isinstance(expr, Reduce) and (candidate := candidate_of(expr))):
        return expr
    others: dict[Index, Expr] = {}
    ranges = []
    for span in expr.ranges:
        ranges.append(Range(new_index(span.index.name), transplant(span.start, others), transplant(span.stop, others)))
        others[span.index] = ranges[-1].index
    is_earlier: Expr = FALSE
    for own, other in reversed(others.items()):
        is_earlier = Where(DType.bool, apply("eq", other, own), is_earlier, apply("lt", other, own))
    value, rival, order = candidate.value, transplant(candidate.value, others), candidate.order
    is_ahead = Where(DType.bool, is_earlier, opposite(_beats(value, rival, order)), _beats(rival, value, order))
    counts = only_if(all_of([transplant(candidate.condition, others), is_ahead]), ONE)
    place = Reduce(DType.int64, "sum", tuple(ranges), counts)
    is_it = all_of([candidate.condition, apply("eq", place, candidate.rank)])
    found = expr.ranges[0].index if candidate.gives_position else value
    only_it = Where(found.dtype, is_it, found, REDUCERS["max"].identity(found.dtype))
    total = Reduce(DType.int64, "sum", expr.ranges, only_if(candidate.condition, ONE))
    result = Reduce(found.dtype, "max", expr.ranges, only_it, span=expr.span)
    return Where(expr.dtype, apply("lt", candidate.rank, transplant(total, {})), result, candidate.beyond)


def _beats(a: Expr, b: Expr, order: str) -> Expr:
    """NaN comes first in either order."""
    is_better = apply("gt" if order == "max" else "lt", a, b)
    if a.dtype.kind is not Kind.FLOAT:
        return is_better
    return any_of([is_better, all_of([apply("isnan", a), opposite(apply("isnan", b))])])
