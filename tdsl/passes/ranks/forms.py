"""Replaces each `Ranked` by the quickest of three forms, none of which other passes need to know much about.

max_n(x[n], rank=0)            a plain reduction
min_{k<3}(x[i+k], rank=1)      a `Network` of x[i], x[i+1] and x[i+2]
min_n(x[n], rank=r)            a selection: a `Reduce` of `Candidate`s
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import field, replace
from functools import cache
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.dataflow import map_statements, nested_statements
from tdsl.ir.analysis.extremes import always_holds, is_static
from tdsl.ir.analysis.facts import (
    Site,
    anywhere,
    expressions,
    has_read,
    has_reduction,
    is_plain,
    is_risky,
    map_sites,
    node_count,
    sites,
)
from tdsl.ir.analysis.linear import ZERO, apply, minus, place_at, plus
from tdsl.ir.analysis.signature import element_count
from tdsl.ir.binding import Binding
from tdsl.ir.builder import indices_of
from tdsl.ir.conditions import all_of, only_if
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    TRUE,
    Candidate,
    Expr,
    Index,
    Literal,
    Network,
    Program,
    Range,
    RankCheck,
    Ranked,
    Read,
    Reduce,
    Scalar,
    Where,
    cast,
    integer,
    rewrite,
    walk,
)
from tdsl.ir.limits import deep_stack
from tdsl.ir.reducers import REDUCERS, SELECTION
from tdsl.ir.selections import has_modest_numbers, operands_of
from tdsl.passes.assumptions import Assumptions
from tdsl.support.records import record

_MOST_WIRES = 81  # of a network that finds one place, with about 1,300 operations
_MOST_SORTED_WIRES = 32  # of one that sorts, since its rank is not compiled in
_MOST_NODES = 4000  # in the copies of the body
_LEAST_WINDOWS = 2**10  # to repay a variant for each width that comes from a shape, and for each rank


@record
class _Window:
    widths: tuple[int, ...]
    place: int | None  # its rank, if that is compiled in


@record
class _Analysis:
    """What has been worked out for one program. It must not refer to that program, which is its weak key."""

    found: dict[Ranked, Site]
    rewritten: dict[tuple[_Window | None, ...], Program] = field(default_factory=dict)


_analyses: WeakKeyDictionary[Program, _Analysis] = WeakKeyDictionary()


@deep_stack()
def remove_ranks(binding: Binding, *, sizes: Assumptions) -> Program:
    """The program without a `Ranked`; the same object for the same choices."""
    program = binding.program
    analysis = _analyses.get(program) or _analyses.setdefault(program, _Analysis(dict(_ranked_in(program))))
    if not analysis.found:
        return program
    key = tuple(_window(expr, site, binding, sizes) for expr, site in analysis.found.items())
    if key not in analysis.rewritten:
        analysis.rewritten.setdefault(key, _rebuilt(program, dict(zip(analysis.found, key, strict=True))))
    return analysis.rewritten[key]


@anywhere
def _has_ranked(expr: Expr) -> bool:
    return isinstance(expr, Ranked)


def _ranked_in(program: Program) -> Iterator[tuple[Ranked, Site]]:
    for statement, _ in nested_statements(program.body):
        if any(map(_has_ranked, expressions(statement))):
            yield from ((expr, site) for expr, site in sites(statement) if isinstance(expr, Ranked))


def _window(expr: Ranked, site: Site, binding: Binding, sizes: Assumptions) -> _Window | None:
    """The network for it, if one pays."""

    def is_known(value: Expr) -> bool:
        """A plan is used again for other values of the scalars that it is not specialised on."""
        if isinstance(value, Literal):
            return True
        scalars = {each.name for each in walk(value) if isinstance(each, Scalar)}
        if not (is_static(value) and scalars <= binding.specialised_on):
            return False
        windows = element_count(tuple(r.stop for r in site.loops_of(expr) if is_plain(r)))
        return sizes.holds(apply("ge", windows, integer(_LEAST_WINDOWS)))

    def is_small(value: Expr, least: int) -> bool:
        tests = apply("le", integer(least), value), apply("le", value, integer(_MOST_WIRES))
        return is_known(value) and all(map(sizes.holds, tests))

    lengths = [minus(r.stop, r.start) for r in _unclipped(expr).ranges]
    if has_reduction(expr.body) or has_reduction(expr.condition) or not all(is_small(each, 1) for each in lengths):
        return None
    if expr.rank == ZERO or not sizes.holds(apply("le", element_count(tuple(lengths)), integer(_MOST_WIRES))):
        return None
    widths = tuple(map(sizes.exactly, lengths))
    place = sizes.exactly(expr.rank) if is_small(expr.rank, 0) else None
    wires, nodes = math.prod(widths), node_count(expr.body) + node_count(expr.condition)
    fits = (place or 0) < wires and wires * nodes <= _MOST_NODES and (place is not None or wires <= _MOST_SORTED_WIRES)
    return _Window(widths, place) if fits else None


def _rebuilt(program: Program, windows: dict[Ranked, _Window | None]) -> Program:
    @cache
    def visit(expr: Expr, site: Site) -> Expr:
        if not _has_ranked(expr):
            return expr
        new = expr.with_children(tuple(map(visit, expr.children, site.of_children(expr))))
        if not (isinstance(expr, Ranked) and isinstance(new, Ranked)):
            return new
        value = _in_its_form(new, windows[expr])
        return RankCheck(value.dtype, new.rank, value, span=new.span) if _must_check(new, site) else value

    return replace(program, body=map_statements(program.body, lambda statement, _: map_sites(statement, visit)))


def _must_check(expr: Ranked, site: Site) -> bool:
    """A rank that can fail must be computed even if there are no values."""
    rank, loops = expr.rank, {r.index: r for r in site.loops}
    is_natural = has_modest_numbers(rank) and always_holds(apply("ge", rank, ZERO), loops)
    return is_risky(rank) or (expr.may_be_negative and not is_natural)


def _in_its_form(expr: Ranked, window: _Window | None) -> Expr:
    if window:
        return _network(_unclipped(expr), window)
    return _first_place(expr) if expr.rank == ZERO else _selection(expr)


def _gives_position(expr: Ranked) -> bool:
    return REDUCERS[expr.op].position_of is not None


def _worst(expr: Ranked) -> Expr:
    """The value that no other comes after."""
    return REDUCERS[expr.op.removeprefix("arg")].identity(expr.body.dtype)


def _or_worst(expr: Ranked) -> Expr:
    return expr.body if expr.condition == TRUE else Where(expr.body.dtype, expr.condition, expr.body, _worst(expr))


def _first_place(expr: Ranked) -> Expr:
    def over(op: str, dtype: DType, body: Expr) -> Expr:
        return transplant(Reduce(dtype, op, expr.ranges, body, span=expr.span), {})

    best = over(expr.op, expr.dtype, _or_worst(expr))
    if _gives_position(expr) and expr.condition != TRUE:
        # If all the values that are taken are the worst, `best` may be a point before them.
        none = REDUCERS["min"].identity(DType.int64)
        first = over("min", DType.int64, Where(DType.int64, expr.condition, expr.ranges[0].index, none))
        return Where(DType.int64, apply("eq", first, none), expr.beyond, apply("max", best, first))
    if _gives_position(expr) or expr.beyond == _worst(expr):
        return best
    own = {r.index for r in expr.ranges}
    if expr.condition == TRUE and all(own.isdisjoint(r.start.free | r.stop.free) for r in expr.ranges):
        return Where(expr.dtype, all_of(apply("lt", r.start, r.stop) for r in expr.ranges), best, expr.beyond)
    return Where(expr.dtype, over("any", DType.bool, expr.condition), best, expr.beyond)


def _selection(expr: Ranked) -> Expr:
    value = only_if(expr.condition, expr.body) if is_risky(expr.body) else expr.body
    body = Candidate(expr.dtype, expr.op, expr.condition, value, expr.rank, expr.beyond, indices_of(expr.ranges))
    return Reduce(expr.dtype, SELECTION, expr.ranges, body, in_order=True, span=expr.span)


def _unclipped(expr: Ranked) -> Ranked:
    """max(0, i-1) <= k < min(n, i+2)   becomes   i-1 <= k < i+2 if 0 <= k < n,   whose reads are then checked."""
    ranges, tests, own = list[Range](), list[Expr](), {r.index for r in expr.ranges}
    for span in expr.ranges:
        starts, stops = operands_of(span.start, "max"), operands_of(span.stop, "min")
        pairs = ((a, b) for a in starts for b in stops if a.free and isinstance(minus(b, a), Literal))
        start, stop = next(pairs, (span.start, span.stop))
        ranges.append(Range(span.index, start, stop))
        if ranges[-1] != span:
            tests += [apply("le", each, span.index) for each in starts if each != start]
            tests += [apply("lt", span.index, each) for each in stops if each != stop]
    if not tests or any(has_read(each) or is_risky(each) for r in expr.ranges for each in (r.start, r.stop)):
        return expr

    def checked(part: Expr) -> Expr:
        if not isinstance(part, Read):
            return part
        return replace(part, unproven=part.unproven | {n for n, at in enumerate(part.subscripts) if at.free & own})

    condition = all_of([*tests, rewrite(expr.condition, checked)])
    return replace(expr, ranges=tuple(ranges), condition=condition, body=rewrite(expr.body, checked))


def _network(expr: Ranked, window: _Window) -> Expr:
    points = list(_points(expr.ranges, window.widths, {}))
    values = tuple(place_at(_or_worst(expr), point) for point in points)
    taken = tuple(place_at(expr.condition, point) for point in points if expr.condition != TRUE)
    place: Expr = cast(apply("clamp", expr.rank, ZERO, integer(len(points))), DType.int32)
    if window.place is not None:
        place = constant(window.place, DType.int32)
    if not _gives_position(expr):
        return Network(expr.dtype, expr.op, values, taken, place, expr.beyond, span=expr.span)
    none = constant(-1, DType.int32)
    offset, start = Network(DType.int32, expr.op, values, taken, place, none, span=expr.span), expr.ranges[0].start
    if start == ZERO:
        return cast(offset, DType.int64)
    return Where(DType.int64, apply("eq", offset, none), expr.beyond, plus(cast(offset, DType.int64), start))


def _points(ranges: Sequence[Range], widths: Sequence[int], outer: dict[Index, Expr]) -> Iterator[dict[Index, Expr]]:
    """In row-major order."""
    if not ranges:
        yield outer
        return
    for offset in range(widths[0]):
        at = plus(place_at(ranges[0].start, outer), offset)
        yield from _points(ranges[1:], widths[1:], outer | {ranges[0].index: at})
