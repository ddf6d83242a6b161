"""Bounds-check elimination: proves subscripts in bounds, statically or by one check before each call.

The rest are recorded in `Geometry.unproven`, and checked as the kernel runs.
"""

from collections.abc import Callable, Sequence

from tdsl.errors import ProgramError
from tdsl.ir import index as ir
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Apply, Expr, Size
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.lengths import Stride, Sum, extremes
from tdsl.lang.infer.sites import Sites, SubscriptSite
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
    is_exact = has_only_integers(subscript)
    if form.rest:
        if is_exact and not site.guarded:
            geometry.require(ComputedInside(site.axis, length, ranges, subscript))
        return is_exact and not site.guarded
    strides = form.strides(geometry.starts, geometry.stops)
    if site.guarded:
        return is_exact and is_surely_inside(form.offset, strides, length, geometry.lengths.find)
    lowest, highest = extremes(form.offset, strides)
    first = sum((factor * Sum.of(geometry.starts[var]) for var, factor in form.factors.items()), form.offset)
    for value in (first.value, lowest.value):
        if value is not None and value < 0:
            raise outside(site.axis, value, None, bool(ranges), ProgramError)
    if not is_surely_inside(form.offset, strides, length, geometry.lengths.find):
        geometry.require(LinearInside(site.axis, length, ranges, lowest.expr(), highest.expr()))
    return is_exact


def _reads_data(subscript: Term, geometry: Geometry) -> bool:
    return any(isinstance(term, Access | Fold) and not geometry.is_static(term) for term in ir.walk(subscript))


def has_only_integers(subscript: Expr) -> bool:
    """Generated code may round differently from `Binding`, so a subscript that uses floats is checked at run time."""
    return all(part.dtype.kind <= Kind.INTEGER for part in ir.walk(subscript))


def is_surely_inside(
    offset: Sum, strides: Sequence[Stride], length: Expr, canonical: Callable[[Expr], Expr] = lambda length: length
) -> bool:
    """Whether a linear subscript is in bounds in every call. `canonical` gives equal lengths one expression."""
    not_empty = [(factor, start, _unclipped(start, stop)) for factor, start, stop in strides]
    found = [extremes(offset, each) for each in (strides, not_empty)]
    margins = [(lowest, Sum.of(length) - 1 - highest) for lowest, highest in found]
    return all(
        any(margin.never_negative or margin.map(canonical).never_negative for margin in side)
        for side in zip(*margins, strict=True)
    )


def _unclipped(start: Expr, stop: Expr) -> Expr:
    """An index's stop without its `max(0, ...)`, which is redundant when the range is not empty."""
    if not isinstance(stop, Size) or isinstance(stop.definition, ir.Shape):
        return stop
    match stop.definition:
        case Apply(op="max", args=(ir.Literal(value=0), clipped)) if Sum.of(start).never_negative:
            return clipped
    return stop.definition
