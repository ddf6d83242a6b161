"""Shows which subscripts stay on their axes: from the text where it can, else by a check on every call."""

from tdsl.errors import ProgramError
from tdsl.lang import ir
from tdsl.lang.checks import ComputedInside, Inside, LinearInside, NoNan, outside
from tdsl.lang.dtype import Kind
from tdsl.lang.ir import Apply, Expr, Size
from tdsl.lang.layout import Layout
from tdsl.lang.lengths import Sum
from tdsl.lang.sites import Linear, Site, Sites
from tdsl.lang.subscripts import NEVER
from tdsl.lang.terms import Access, Edge, Fold, Merged, Term, Var


def prove_bounds(sites: Sites) -> None:
    for site in sites.all:
        if not _is_proven(site, sites):
            sites.layout.unproven.setdefault(site.access, set()).add(site.axis.number)


def _is_proven(site: Site, sites: Sites) -> bool:
    layout, length = sites.layout, sites.length(site)
    assert length is not None
    if isinstance(site.subscript, Merged):
        return True
    if sites.varies(site.subscript) or _reads_data(site.subscript, layout):
        return False
    form = sites.form(site)
    subscript = sites.typer.subscript(site.position, length)
    variables = sorted(
        (var for var in site.subscript.indices if var.index in subscript.free), key=lambda v: v.index.serial
    )
    ranges = tuple(ir.Range(var.index, layout.starts[var], layout.stops[var]) for var in variables)
    is_nan = sites.typer.nan_casts.condition(subscript)
    if is_nan is not NEVER and not is_nan.free and not site.access.guarded:
        layout.require(NoNan(site.axis, ranges, is_nan))
    if isinstance(site.subscript, Edge):
        if any(
            Sum.of(r.start).never_negative and layout.lengths.find(r.stop) == layout.lengths.find(length)
            for r in ranges
        ):
            return is_nan is NEVER
        if not site.access.guarded:
            layout.require(Inside(site.axis, length, ranges))
        return not site.access.guarded and is_nan is NEVER
    # A kernel may round otherwise than the binder, so what passes through floats is checked again as it runs.
    is_exact = all(part.dtype.kind <= Kind.INTEGER for part in ir.walk(subscript))
    if form.rest:
        if is_exact and not site.guarded:
            layout.require(ComputedInside(site.axis, length, ranges, subscript))
        return is_exact and not site.guarded
    if site.guarded:
        return is_exact and _is_surely_inside(form, length, layout)
    lowest, highest = form.extremes(layout.starts, layout.stops)
    first = sum((factor * Sum.of(layout.starts[var]) for var, factor in form.factors.items()), form.offset)
    for value in (first.value, lowest.value):
        if value is not None and value < 0:
            raise outside(site.axis, value, None, bool(ranges), ProgramError)
    if not _is_surely_inside(form, length, layout):
        layout.require(LinearInside(site.axis, length, ranges, lowest.expr, highest.expr))
    return is_exact


def _reads_data(subscript: Term, layout: Layout) -> bool:
    return any(isinstance(term, Access | Fold) and not layout.is_static(term) for term in ir.walk(subscript))


def _is_surely_inside(form: Linear, length: Expr, layout: Layout) -> bool:
    written = {var: _unclipped(var, layout) for var in form.factors}
    extremes = [form.extremes(layout.starts, stops) for stops in (layout.stops, written)]
    margins = [(lowest, Sum.of(length) - 1 - highest) for lowest, highest in extremes]
    return all(
        any(margin.never_negative or margin.map(layout.lengths.find).never_negative for margin in side)
        for side in zip(*margins, strict=True)
    )


def _unclipped(var: Var, layout: Layout) -> Expr:
    """What an index's stop is made of, given that its range is not empty."""
    stop = layout.stops[var]
    if not isinstance(stop, Size) or isinstance(stop.definition, ir.Shape):
        return stop
    match stop.definition:
        case Apply(op="max", args=(ir.Literal(value=0), clipped)) if Sum.of(layout.starts[var]).never_negative:
            return clipped
    return stop.definition
