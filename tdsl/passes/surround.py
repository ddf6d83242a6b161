"""Copies a padded operand into its fill, where a window would check each cell many times."""

from dataclasses import replace

from tdsl.ir.analysis.facts import Site, has_read, has_reduction, is_plain, sites
from tdsl.ir.analysis.linear import ZERO, Linear, linear
from tdsl.ir.analysis.signature import LONG, SHORT, TINY, is_tiny, layout, most
from tdsl.ir.builder import Builder
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Literal, Program, Range, Read, Size, Statement, new_index, rewrite


def surround_windows(program: Program) -> Program:
    """y[c,i] = sum_k pad(x[c,i+k-3])*w[k]   becomes   t0[c,a] = pad(x[c,a-3]); y[c,i] = sum_k t0[c,i+k]*w[k]"""
    builder = Builder.beside(program)
    return replace(program, statements=tuple(new for old in program.statements for new in _surround(old, builder)))


def _surround(statement: Statement, builder: Builder) -> list[Statement]:
    copies: dict[Expr, Expr] = {}
    added: list[Statement] = []
    for expr, site in sites(statement) if has_reduction(statement.value) else ():
        if isinstance(expr, Read) and expr not in copies and expr.tensor != statement.target and _gains(expr, site):
            definition, copies[expr] = _copy(expr, site, builder, statement)
            added.append(definition)
    return [*added, replace(statement, value=rewrite(statement.value, lambda expr: copies.get(expr, expr)))]


def _gains(element: Read, site: Site) -> bool:
    """Borders are dear along the vectors, or when other outputs meet them again. One large image has few."""
    if not (isinstance(element.fill, Literal) and all(_is_a_box(s, site) for s in element.subscripts)):
        return False
    used = [s.free for s in element.subscripts]
    slides = [axis for axis in element.unproven if len(used[axis]) > 1]
    if not slides or sum(map(len, used)) > len(element.free):
        return False
    has_planes = any(used[axis] for axis in range(min(slides)))
    is_repeated = not all(map(is_tiny, site.repeats(element)))
    return is_repeated or (has_planes and layout(element.tensor).unit in slides)


def _is_a_box(subscript: Expr, site: Site) -> bool:
    """Whether it covers one stretch without wide gaps, in proportion to an axis of the result."""
    spans: dict[Expr, Range] = {r.index: r for r in site.loops if is_plain(r)}
    moving = {term: factor for term, factor in linear(subscript).terms.items() if term.free}
    if has_read(subscript) or has_reduction(subscript) or not moving.keys() <= spans.keys():
        return False
    if len(moving) <= 1:
        return all(factor == 1 and (spans[i] in site.outer or most(spans[i]) <= LONG) for i, factor in moving.items())
    long = [spans[index] for index in moving if most(spans[index]) > SHORT]
    fits = len(long) <= 1 and all(r in site.outer and most(r) <= LONG for r in long)
    return fits and all(0 < factor <= TINY for factor in moving.values())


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
