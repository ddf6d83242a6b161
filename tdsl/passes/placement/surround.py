"""Makes a padded copy of a sliding window's operand, so that the window reads it without bounds checks."""

from collections.abc import Callable
from dataclasses import replace

from tdsl.ir.analysis.facts import Site, has_read, has_reduction, is_plain, sites
from tdsl.ir.analysis.linear import ZERO, Linear, linear
from tdsl.ir.analysis.signature import most
from tdsl.ir.builder import Builder
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Literal, Range, Read, Size, Statement, new_index, rewrite

_Pays = Callable[[Read, Site], bool]


def surround_windows(statement: Statement, builder: Builder, pays: _Pays) -> list[Statement]:
    """y[c,i] = sum_k pad(x[c,i+k-3])*w[k]   becomes   t0[c,a] = pad(x[c,a-3]); y[c,i] = sum_k t0[c,i+k]*w[k]"""
    copies: dict[Expr, Expr] = {}
    added: list[Statement] = []
    for expr, site in sites(statement) if has_reduction(statement.value) else ():
        if not isinstance(expr, Read) or expr in copies or expr.tensor == statement.target:
            continue
        if _may_copy(expr, site) and pays(expr, site):
            definition, copies[expr] = _copy(expr, site, builder, statement)
            added.append(definition)
    return [*added, replace(statement, value=rewrite(statement.value, lambda expr: copies.get(expr, expr)))]


def _may_copy(element: Read, site: Site) -> bool:
    """Whether it has a constant fill, and its subscripts between them sweep a box."""
    subscripts = element.subscripts
    is_box = sum(len(s.free) for s in subscripts) == len(element.free)
    return isinstance(element.fill, Literal) and is_box and all(_is_a_window(s, site) for s in subscripts)


def _is_a_window(subscript: Expr, site: Site) -> bool:
    """Whether it is a sum of positive multiples of indices that start at 0, as 2*i + k - 3 is."""
    plain = {r.index for r in site.loops if is_plain(r)}
    is_rising = all(term in plain and factor > 0 for term, factor in linear(subscript).terms.items() if term.free)
    return is_rising and not (has_read(subscript) or has_reduction(subscript))


def _copy(element: Read, site: Site, builder: Builder, origin: Statement) -> tuple[Statement, Expr]:
    spans: dict[Expr, Range] = {r.index: r for r in site.loops}
    ranges: list[Range] = []
    sources: list[Expr] = []
    positions: list[Expr] = []
    for total in map(linear, element.subscripts):
        moving = {term: factor for term, factor in total.terms.items() if term.free}
        fixed = Linear({term: factor for term, factor in total.terms.items() if not term.free}, total.constant)
        if moving:
            length = sum(((linear(spans[i].stop) - 1) * factor for i, factor in moving.items()), Linear() + 1).expr()
            if len(moving) > 1 and not isinstance(length, Literal):
                length = Size(DType.int64, length, sum(most(spans[i]) * factor for i, factor in moving.items()))
            ranges.append(Range(new_index(f"axis{len(sources)}"), ZERO, length))
            positions.append(Linear(moving).expr())
            fixed += linear(ranges[-1].index)
        sources.append(fixed.expr())
    definition, stored = builder.hoisted(tuple(ranges), replace(element, subscripts=tuple(sources)), origin)
    return definition, replace(stored, subscripts=tuple(positions))
