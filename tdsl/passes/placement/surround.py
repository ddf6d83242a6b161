"""Makes a padded copy of a sliding window's operand, so that the window reads it without bounds checks."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from tdsl.ir.analysis.facts import Site, has_read, has_reduction, is_plain, sites
from tdsl.ir.analysis.linear import ZERO, Linear, apply, linear, plus
from tdsl.ir.analysis.periods import as_division
from tdsl.ir.analysis.signature import most
from tdsl.ir.builder import Builder
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Literal, Range, Read, Size, Statement, integer, new_index, rewrite

_Pays = Callable[[Read, Site], bool]
_FARTHEST = 16  # between the offsets of reads that share a copy


def surround_windows(statement: Statement, builder: Builder, pays: _Pays) -> list[Statement]:
    """y[c,i] = sum_k pad(x[c,i+k-3])*w[k]   becomes   t0[c,a] = pad(x[c,a-3]); y[c,i] = sum_k t0[c,i+k]*w[k]

    Reads that differ only by small offsets, such as pad(x[i//2]) and pad(x[i//2 - 1]), share one copy.
    """
    alike: dict[Read, dict[Read, Site]] = defaultdict(dict)
    for expr, site in sites(statement):
        if isinstance(expr, Read) and expr.tensor != statement.target and _may_copy(expr, site) and pays(expr, site):
            alike[_without_offsets(expr)][expr] = site
    copies: dict[Expr, Expr] = {}
    added: list[Statement] = []
    for found in alike.values():
        definition, stored = _copy(list(found), next(iter(found.values())), builder, statement)
        added.append(definition)
        copies |= zip(found, stored, strict=True)
    return [*added, replace(statement, value=rewrite(statement.value, lambda expr: copies.get(expr, expr)))]


def _without_offsets(element: Read) -> Read:
    forms = map(linear, element.subscripts)
    near = [form - form.constant if abs(form.constant) <= _FARTHEST and form.expr().free else form for form in forms]
    return replace(element, subscripts=tuple(form.expr() for form in near), unproven=frozenset())


def _may_copy(element: Read, site: Site) -> bool:
    """Whether it has a constant fill, and its subscripts between them sweep a box."""
    subscripts = element.subscripts
    is_box = sum(len(s.free) for s in subscripts) == len(element.free)
    return isinstance(element.fill, Literal) and is_box and all(_is_a_window(s, site) for s in subscripts)


def _is_a_window(subscript: Expr, site: Site) -> bool:
    """Whether it is a sum of multiples of indices that start at 0 and of their quotients, as 2*i + k - 3 is."""
    if has_read(subscript) or has_reduction(subscript):
        return False
    return all(_last_value(term, site) for term in linear(subscript).terms if term.free)


def _last_value(term: Expr, site: Site) -> tuple[Expr, int] | None:
    """The greatest value of `i` or of `(i + 1) // 2`, which are never negative, and a limit on it."""
    if isinstance(term, Index):
        span = next(r for r in site.loops if r.index == term)
        return (plus(span.stop, -1), most(span) - 1) if is_plain(span) else None
    division = as_division(term)
    if not division or division.is_remainder or not isinstance(division.divisor, Literal):
        return None
    form, divisor = linear(division.dividend), int(division.divisor.value.real)
    match list(form.terms.items()):
        case [(Index() as index, 1)] if 0 <= form.constant <= _FARTHEST and (last := _last_value(index, site)):
            top, limit = plus(last[0], form.constant), (last[1] + form.constant) // divisor
            return integer(limit) if isinstance(top, Literal) else apply("floordiv", top, division.divisor), limit
    return None


def _copy(elements: list[Read], site: Site, builder: Builder, origin: Statement) -> tuple[Statement, list[Expr]]:
    """The statement that makes the copy, and what replaces each of the reads."""
    ranges: list[Range] = []
    sources: list[Expr] = []
    positions: list[list[Expr]] = [[] for _ in elements]
    for subscripts in zip(*[each.subscripts for each in elements], strict=True):
        forms = list(map(linear, subscripts))
        if not subscripts[0].free:
            sources.append(subscripts[0])
            continue
        first, length = _stretch(forms, site)
        ranges.append(Range(new_index(f"axis{len(sources)}"), ZERO, length))
        sources.append((first + linear(ranges[-1].index)).expr())
        for own, form in zip(positions, forms, strict=True):
            own.append((form - first).expr())
    unproven = frozenset[int]().union(*[each.unproven for each in elements])
    padded = replace(elements[0], subscripts=tuple(sources), unproven=unproven)
    definition, stored = builder.hoisted(tuple(ranges), padded, origin)
    return definition, [replace(stored, subscripts=tuple(own)) for own in positions]


def _stretch(forms: list[Linear], site: Site) -> tuple[Linear, Expr]:
    """The first position that some subscripts reach, which differ only in their constants, and how many they span."""
    offsets = [form.constant for form in forms]
    first = Linear({term: factor for term, factor in forms[0].terms.items() if not term.free}, min(offsets))
    limit = max(offsets) - min(offsets) + 1
    length = Linear(constant=limit)
    for term, factor in forms[0].terms.items():
        if term.free and (last := _last_value(term, site)):
            first += linear(last[0]) * factor if factor < 0 else 0
            length += linear(last[0]) * abs(factor)
            limit += last[1] * abs(factor)
    total = length.expr()
    return first, total if isinstance(total, Literal | Size) else Size(DType.int64, total, limit)
