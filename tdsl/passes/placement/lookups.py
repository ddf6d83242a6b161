"""Finds the values that depend on some indices only through a subscript, and so could be looked up in a table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tdsl.ir.analysis.equality import indices_in
from tdsl.ir.analysis.facts import (
    Site,
    cost,
    has_read,
    is_plain,
    is_risky,
    node_count,
    reads,
    root_sites,
)
from tdsl.ir.analysis.linear import ZERO, apply, linear, plus
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Boundary,
    Candidate,
    Expr,
    Index,
    PartialState,
    Range,
    Read,
    Reduce,
    Size,
    Statement,
    new_index,
    walk,
)
from tdsl.passes.placement.work import upper_bound
from tdsl.support.records import entity, record

_LEAST_COST = 10  # of a value that is worth a table
_MOST_NODES = 200  # of such a value, so that the search takes linear time


@record
class _Subscript:
    """One place in a value where a position is a whole subscript."""

    element: Read
    axis: int
    site: Site  # within the value

    @property
    def length(self) -> Expr:
        return self.element.tensor.shape[self.axis]

    @property
    def is_proven(self) -> bool:
        return self.axis not in self.element.unproven


_Positions = dict[Expr, list[_Subscript]]


@entity
class Lookup:
    """`expr`, at `site` in `reader`, is the element `at` of a table that holds `value` for all of `axes`."""

    expr: Expr
    site: Site
    reader: Statement
    value: Expr
    axes: tuple[Range, ...]
    at: tuple[Expr, ...]
    checks: dict[int, _Subscript]  # for each axis on which `at` may fall outside, the read that would have failed
    equal_lengths: tuple[tuple[Expr, Expr], ...]  # what it takes for one table to stand for several operands' axes
    entered: tuple[Range, ...]  # the loops that must have values for it to fail where `expr` does


def lookups_in(statement: Statement) -> Iterator[Lookup]:
    """The largest values for each set of subscripts, and the reductions in them, in case those cannot be stored."""
    pending: list[tuple[Expr, Site, set[Expr]]] = [(expr, site, set()) for expr, site in root_sites(statement)]
    while pending:
        expr, site, outer = pending.pop()
        if cost(expr) < _LEAST_COST or not expr.free:
            continue
        if node_count(expr) <= _MOST_NODES and (lookup := _lookup(expr, site, statement)):
            if set(lookup.at) != outer or isinstance(expr, Reduce):
                yield lookup
            outer = set(lookup.at)
        else:
            outer = set()
        pending += [(child, at, outer) for child, at in zip(expr.children, site.of_children(expr), strict=True)]


def _lookup(expr: Expr, site: Site, reader: Statement) -> Lookup | None:
    plain = {r.index: r for r in site.loops if is_plain(r)}
    steady = plain | {r.index: r for r in site.outer}  # `bounded` stores just the part that an update reads
    if isinstance(expr, PartialState | Candidate) or not (positions := _positions(expr, steady)):
        return None
    new = {
        position: Range(new_index("row"), ZERO, _part_reached(position, places[0].length, site))
        for position, places in positions.items()
    }
    value = _at_rows(expr, positions, new)
    spans = plain | {r.index: r for r in new.values()}
    if not value.free <= spans.keys() or any(each.tensor == reader.target for each in reads(value)):
        return None
    if expr.free <= value.free:
        return None  # the table would have an element for each time that it is read
    axes = tuple(spans[index] for index in indices_in(value) if index in value.free)
    position_of = {r.index: position for position, r in new.items()}
    at = tuple(position_of.get(r.index, r.index) for r in axes)

    checks: dict[int, _Subscript] = {}
    equal_lengths: list[tuple[Expr, Expr]] = []
    entered: list[Range] = []
    for position, places in positions.items():
        equal_lengths += [(each.length, places[0].length) for each in places if each.length != places[0].length]
        is_proven = any(each.is_proven for each in places)
        if is_proven and not is_risky(position):
            continue
        sure = next((each for each in places if each.site.always_reached and each.element.fill is None), None)
        if sure is None:
            return None
        entered += sure.site.inner
        if not is_proven:
            checks[at.index(position)] = sure
    return Lookup(expr, site, reader, value, axes, at, checks, tuple(equal_lengths), tuple(entered))


def _positions(value: Expr, plain: Mapping[Index, Range]) -> _Positions:
    """The value's subscripts that may take a position more than once, and use no index that it binds.

    Of  p[g[n]]  and  p[g[n] + 1],  only  g[n]  counts.
    """
    found: _Positions = defaultdict(list)
    pending = [(value, Site(()))]
    while pending:
        expr, site = pending.pop()
        for axis, (child, at) in enumerate(zip(expr.children, site.of_children(expr), strict=True)):
            is_whole = isinstance(expr, Read) and axis < len(expr.subscripts) and child.free <= value.free
            if is_whole and isinstance(expr, Read) and _may_repeat(child, plain):
                found[child].append(_Subscript(expr, axis, site))
            elif has_read(child):
                pending.append((child, at))
    return {each: places for each, places in found.items() if found.keys().isdisjoint(walk(*each.children))}


def _may_repeat(subscript: Expr, plain: Mapping[Index, Range]) -> bool:
    """Whether it is anything but a multiple of one plain index and an offset."""
    position = subscript.position if isinstance(subscript, Boundary) else subscript
    moving = [term for term in linear(position).terms if term.free]
    return len(moving) > 1 or any(term not in plain for term in moving)


def _part_reached(position: Expr, length: Expr, site: Site) -> Expr:
    """How much of an axis the position can reach."""
    highest = upper_bound(position, {r.index: r for r in site.loops})
    return length if highest is None else Size(DType.int64, apply("min", apply("max", plus(highest, 1), ZERO), length))


def _at_rows(value: Expr, positions: _Positions, rows: Mapping[Expr, Range]) -> Expr:
    """`value` with an index for each position.

    An index stays on the axes where its position stood alone. But it takes values that the position may not, so any
    other subscript that holds it is no longer proven.
    """
    alone = {(each.element, each.axis) for places in positions.values() for each in places}
    indices = {r.index for r in rows.values()}

    def visit(expr: Expr) -> Expr:
        new = rows[expr].index if expr in rows else expr.map(visit)
        if not isinstance(new, Read):
            return new
        moved = {axis for axis, subscript in enumerate(new.subscripts) if subscript.free & indices}
        unproven = frozenset(axis for axis in new.unproven | moved if (expr, axis) not in alone)
        return replace(new, unproven=unproven, fill=new.fill if unproven else None)

    return visit(value)
