"""Finds the axes that carry a recurrence, and the direction in which each must run."""

from tdsl.errors import ProgramError
from tdsl.ir import index as ir
from tdsl.lang.infer.lengths import Sum
from tdsl.lang.infer.sites import Sites, SubscriptSite
from tdsl.lang.terms import Access, Edge, Merged, Term, Var

_RULE = "repeat the left side's leading subscripts, then offset one by an integer literal, as in pad(h[b,t-1,d])"


def find_steps(sites: Sites) -> tuple[ir.Step, ...]:
    stepping: dict[int, tuple[ir.Step, SubscriptSite]] = {}
    for read in sites.statement.self_reads:
        step, site = _step_of(read, sites)
        earlier_step, earlier = stepping.setdefault(site.axis.number, (step, site))
        if step != earlier_step:
            message = f"{read.label} reads itself both before and after {step.index.name}"
            hint = "an axis runs one way: use two statements, one for each direction"
            raise ProgramError(message, earlier.axis.place, site.axis.place, hint=hint)
    return tuple(stepping[axis][0] for axis in sorted(stepping))


def _step_of(read: Access, sites: Sites) -> tuple[ir.Step, SubscriptSite]:
    written = {site.axis.number: site for site in sites.all if site.access is read}
    subscripts = sites.geometry.subscripts
    # If a reduction binds the read's `...`, it differs from the left side's, so those axes count as changed.
    pairs = zip(subscripts[sites.statement.target], subscripts[read], strict=True)
    for axis, (own, subscript) in enumerate(pairs):
        if _is_unchanged(own, subscript):
            continue
        site = written.get(axis)
        if site and isinstance(subscript, Edge):
            hint = "a boundary function can lead to an element that is not computed yet: use pad, or a branch"
            raise ProgramError(f"{read.label} may not read itself through {subscript.mode}", site.axis.place, hint=hint)
        if site and isinstance(own, Var):
            form = sites.form(site)
            if not form.rest and form.factors == {own: Sum(constant=1)} and (distance := form.offset.value) is not None:
                if distance:
                    return ir.Step(own.index, backwards=distance > 0), site
                continue
        message = f"{read.label} reads itself at a position that may not be computed yet"
        raise ProgramError(message, site.axis.place if site else read.span, hint=_RULE)
    raise ProgramError(f"{read.label} reads the same element that it defines", read.span, hint=_RULE)


def _is_unchanged(own: Term, subscript: Term) -> bool:
    return own is subscript or (
        isinstance(own, Merged) and isinstance(subscript, Merged) and own.parts == subscript.parts
    )
