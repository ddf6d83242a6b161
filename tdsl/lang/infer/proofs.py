"""Bounds-check elimination: proves subscripts in bounds, statically or by one check before each call.

The rest are recorded in `Geometry.unproven`, and checked as the kernel runs.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from tdsl.errors import ProgramError
from tdsl.ir import index as ir
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Apply, Expr, Size
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.lengths import Stride, Sum, extremes
from tdsl.lang.infer.sites import AffineSubscript, Sites, SubscriptSite
from tdsl.lang.infer.subscripts import NEVER
from tdsl.lang.rules.checks import ComputedInside, Inside, LinearInside, NoNan, RankNotNegative, outside
from tdsl.lang.rules.step_checks import InsideAtEveryStep
from tdsl.lang.terms import Access, Draw, Edge, Fold, Merged, Term


def prove_bounds(sites: Sites) -> None:
    for site in sites.all:
        if not _is_proven(site, sites):
            sites.geometry.unproven.setdefault(site.access, set()).add(site.axis.number)
    for term in sites.statement.terms:
        if isinstance(term, Fold) and term.rank and not _is_not_negative(term.rank, term.in_branch, sites):
            sites.geometry.doubtful_ranks.add(term)


def _is_proven(site: SubscriptSite, sites: Sites) -> bool:
    geometry, length = sites.geometry, sites.length(site)
    assert length is not None
    if (margins := geometry.margins.get((site.access, site.axis.number))) and not _holds(margins, [], geometry):
        return False
    if isinstance(site.subscript, Merged):
        return True
    if _reads_data(site.subscript, geometry):
        return False
    if sites.varies(site.subscript):
        return _is_inside_at_every_step(site, length, sites)
    form = sites.form(site)
    subscript = sites.typer.subscript(site.position, length)
    ranges = _ranges_in(site.subscript, subscript, geometry)
    if geometry.follows_loops(subscript, *[bound for r in ranges for bound in (r.start, r.stop)]):
        return _is_inside_at_every_step(site, length, sites)
    in_branch = site.access.guarded or site.access.filtered
    guarded = site.guarded or in_branch
    is_nan = sites.typer.nan_casts.condition(subscript)
    if is_nan is not NEVER and not is_nan.free and not in_branch:
        is_in_the_text = all(isinstance(part, ir.Literal) or part.children for part in ir.walk(is_nan))
        geometry.require(NoNan(site.axis, () if is_in_the_text else ranges, is_nan))
    if isinstance(site.subscript, Edge):
        if any(
            Sum.of(r.start).never_negative and geometry.lengths.find(r.stop) == geometry.lengths.find(length)
            for r in ranges
        ):
            return is_nan is NEVER
        if not in_branch:
            geometry.require(Inside(site.axis, length, ranges))
        return not in_branch and is_nan is NEVER
    is_exact = has_only_integers(subscript)
    if form.rest:
        if is_exact and not guarded:
            geometry.require(ComputedInside(site.axis, length, ranges, subscript))
        return is_exact and not guarded
    strides = form.strides(geometry.starts, geometry.stops)
    if guarded:
        return is_exact and is_surely_inside(form.offset, strides, length, geometry.lengths.find)
    lowest, highest = extremes(form.offset, strides)
    first = sum((factor * Sum.of(geometry.starts[var]) for var, factor in form.factors.items()), form.offset)
    for value in (first.value, lowest.value):
        if value is not None and value < 0:
            raise outside(site.axis, value, None, bool(ranges), ProgramError)
    if not is_surely_inside(form.offset, strides, length, geometry.lengths.find):
        geometry.require(LinearInside(site.axis, length, ranges, lowest.expr(), highest.expr()))
    return is_exact


def _ranges_in(term: Term, value: Expr, geometry: Geometry) -> tuple[ir.Range, ...]:
    variables = sorted((var for var in term.indices if var.index in value.free), key=lambda var: var.index.serial)
    return tuple(ir.Range(var.index, geometry.starts[var], geometry.stops[var]) for var in variables)


def _is_inside_at_every_step(site: SubscriptSite, length: Expr, sites: Sites) -> bool:
    """For a subscript that follows a loop's index, or has an index of the left side whose bounds use another.

    No call is refused for it, since it is an error only at a point that runs. But a call for which it is in bounds
    everywhere gets a program that does not check it.
    """
    geometry = sites.geometry
    if any(var.reduction and geometry.varies(var) for var in site.subscript.indices | site.subscript.measured):
        return False
    bounds: list[Expr] = []
    ends = _ends(sites.form(site), sites, bounds)
    if ends is None or not geometry.call or not has_only_integers(sites.typer.subscript(site.position, length)):
        return False
    last = Sum.of(length) - 1
    return _holds([last] if isinstance(site.subscript, Edge) else [ends[0], last - ends[1]], bounds, geometry)


def _holds(margins: Sequence[Sum], bounds: Sequence[Expr], geometry: Geometry) -> bool:
    """Whether, in every step of this call, no margin is negative and no bound overflows."""
    moving = [atom for margin in margins for atom in margin.terms if atom.free]
    if not geometry.call or not all(map(has_only_integers, (*moving, *bounds))):
        return False
    bounds = [bound for bound in dict.fromkeys(bounds) if bound.free]
    if not bounds and all(_is_surely_not_negative(margin, geometry) for margin in margins):
        return True
    check = InsideAtEveryStep(tuple(each.expr() for each in margins), tuple(bounds), tuple(geometry.loops))
    geometry.checks.append(replace(check, outcome=(outcome := check.holds(geometry.call))))
    return outcome


def _ends(form: AffineSubscript, sites: Sites, bounds: list[Expr]) -> tuple[Sum, Sum] | None:
    """The least and the most that it can be in one step, if each index may take any value that it has at any point.

    The values that must not overflow for this to hold are added to `bounds`.
    """
    if form.rest:
        return None
    geometry, strides = sites.geometry, []
    for var, factor in form.factors.items():
        sides: list[Expr] = []
        for side, (known, limit) in enumerate(((geometry.starts, var.lower), (geometry.stops, var.upper))):
            if var in known:
                sides.append(known[var])
            elif limit and (ends := _ends(sites.linear(limit), sites, bounds)):
                sides.append(ends[side].expr())
                bounds += [end.expr() for end in ends]
            else:
                return None
        start, stop = sides[0], unclipped(*sides)
        bounds += [start, stop, *[(factor * Sum.of(each)).expr() for each in (start, stop)]]
        strides.append((factor, start, stop))
    return extremes(form.offset, strides)


def _is_surely_not_negative(margin: Sum, geometry: Geometry) -> bool:
    """In every step of every call."""
    loops = {loop.index: loop for loop in geometry.loops if not (loop.start.free or loop.stop.free)}
    moving = [atom for atom in margin.terms if atom.free]
    if not all(atom in loops for atom in moving):
        return False
    ranges = [loop for index, loop in loops.items() if index in moving]
    strides = [(Sum(constant=margin.terms[r.index]), r.start, unclipped(r.start, r.stop)) for r in ranges]
    lowest, _ = extremes(reduce(Sum.without, moving, margin), strides)
    return lowest.never_negative or lowest.map(geometry.lengths.find).never_negative


def _is_not_negative(rank: Term, in_branch: bool, sites: Sites) -> bool:
    """A rank is checked as a computed subscript is."""
    geometry = sites.geometry
    if sites.varies(rank) or _reads_data(rank, geometry):
        return False
    value, form = sites.typer.integer(rank, "a rank"), sites.linear(rank)
    ranges = _ranges_in(rank, value, geometry)
    if geometry.follows_loops(value, *[bound for r in ranges for bound in (r.start, r.stop)]):
        return False
    lowest = None if form.rest else form.extremes(geometry.starts, geometry.stops)[0]
    is_exact = has_only_integers(value)
    if (
        lowest
        and lowest.value is not None
        and lowest.value >= 0
        and all(x.value in (0, 1) for x in form.factors.values())
    ):
        return is_exact
    if not in_branch and (is_exact or not ranges):
        geometry.require(RankNotNegative(value, ranges, lowest.expr() if lowest else None, rank.span))
    return is_exact and not in_branch


def _reads_data(subscript: Term, geometry: Geometry) -> bool:
    return any(isinstance(term, Access | Fold | Draw) and not geometry.is_static(term) for term in ir.walk(subscript))


def has_only_integers(subscript: Expr) -> bool:
    """Generated code may round differently from `Binding`, so a subscript that uses floats is checked at run time."""
    return all(part.dtype.kind <= Kind.INTEGER for part in ir.walk(subscript))


def is_surely_inside(
    offset: Sum, strides: Sequence[Stride], length: Expr, canonical: Callable[[Expr], Expr] = lambda length: length
) -> bool:
    """Whether a linear subscript is in bounds in every call. `canonical` gives equal lengths one expression."""
    not_empty = [(factor, start, unclipped(start, stop)) for factor, start, stop in strides]
    found = [extremes(offset, each) for each in (strides, not_empty)]
    margins = [(lowest, Sum.of(length) - 1 - highest) for lowest, highest in found]
    return all(
        any(margin.never_negative or margin.map(canonical).never_negative for margin in side)
        for side in zip(*margins, strict=True)
    )


def unclipped(start: Expr, stop: Expr) -> Expr:
    """An index's stop without its `max(0, ...)`, which is redundant when the range is not empty."""
    definition = stop.definition if isinstance(stop, Size) else stop
    match definition:
        case ir.Shape():
            return stop
        case Apply(op="max", args=(ir.Literal(value=0), clipped)) if Sum.of(start).never_negative:
            return clipped
    return definition
