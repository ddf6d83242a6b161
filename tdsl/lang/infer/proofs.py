"""Bounds-check elimination: proves subscripts in bounds, statically or by one check before each call.

The rest are recorded in `Geometry.unproven`, and checked as the kernel runs.
"""

from tdsl.errors import ProgramError
from tdsl.ir import index as ir
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Apply, Expr, Size
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.lengths import Sum
from tdsl.lang.infer.sites import AffineSubscript, Sites, SubscriptSite
from tdsl.lang.infer.subscripts import NEVER
from tdsl.lang.rules.checks import ComputedInside, Inside, LinearInside, NoNan, outside
from tdsl.lang.terms import Access, Edge, Fold, Merged, Term


def prove_bounds(sites: Sites) -> None:
    for site in sites.all:
        if not _is_proven(site, sites):
            sites.geometry.unproven.setdefault(site.access, set()).add(site.axis.number)


def _is_proven(site: SubscriptSite, sites: Sites) -> bool:
    geometry, length = sites.geometry, sites.length(site)
    assert length is not None
    if isinstance(site.subscript, Merged):
        return True
    if sites.varies(site.subscript) or _reads_data(site.subscript, geometry):
        return False
    form = sites.form(site)
    subscript = sites.typer.subscript(site.position, length)
    variables = sorted(
        (var for var in site.subscript.indices if var.index in subscript.free), key=lambda v: v.index.serial
    )
    ranges = tuple(ir.Range(var.index, geometry.starts[var], geometry.stops[var]) for var in variables)
    is_nan = sites.typer.nan_casts.condition(subscript)
    if is_nan is not NEVER and not is_nan.free and not site.access.guarded:
        geometry.require(NoNan(site.axis, ranges, is_nan))
    if isinstance(site.subscript, Edge):
        if any(
            Sum.of(r.start).never_negative and geometry.lengths.find(r.stop) == geometry.lengths.find(length)
            for r in ranges
        ):
            return is_nan is NEVER
        if not site.access.guarded:
            geometry.require(Inside(site.axis, length, ranges))
        return not site.access.guarded and is_nan is NEVER
    # Generated code may round differently from `Binding`, so a subscript that uses floats is checked at run time.
    is_exact = all(part.dtype.kind <= Kind.INTEGER for part in ir.walk(subscript))
    if form.rest:
        if is_exact and not site.guarded:
            geometry.require(ComputedInside(site.axis, length, ranges, subscript))
        return is_exact and not site.guarded
    if site.guarded:
        return is_exact and _is_surely_inside(form, length, geometry)
    lowest, highest = form.extremes(geometry.starts, geometry.stops)
    first = sum((factor * Sum.of(geometry.starts[var]) for var, factor in form.factors.items()), form.offset)
    for value in (first.value, lowest.value):
        if value is not None and value < 0:
            raise outside(site.axis, value, None, bool(ranges), ProgramError)
    if not _is_surely_inside(form, length, geometry):
        geometry.require(LinearInside(site.axis, length, ranges, lowest.expr(), highest.expr()))
    return is_exact


def _reads_data(subscript: Term, geometry: Geometry) -> bool:
    return any(isinstance(term, Access | Fold) and not geometry.is_static(term) for term in ir.walk(subscript))


def _is_surely_inside(form: AffineSubscript, length: Expr, geometry: Geometry) -> bool:
    written = {var: unclipped(geometry.starts[var], geometry.stops[var]) for var in form.factors}
    extremes = [form.extremes(geometry.starts, stops) for stops in (geometry.stops, written)]
    margins = [(lowest, Sum.of(length) - 1 - highest) for lowest, highest in extremes]
    return all(
        any(margin.never_negative or margin.map(geometry.lengths.find).never_negative for margin in side)
        for side in zip(*margins, strict=True)
    )


def unclipped(start: Expr, stop: Expr) -> Expr:
    """An index's stop without its `max(0, ...)`, which is redundant when the range is not empty."""
    if not isinstance(stop, Size) or isinstance(stop.definition, ir.Shape):
        return stop
    match stop.definition:
        case Apply(op="max", args=(ir.Literal(value=0), clipped)) if Sum.of(start).never_negative:
            return clipped
    return stop.definition
