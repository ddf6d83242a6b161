"""Finds the axes that carry a recurrence, and the direction in which each must run."""

from tdsl.errors import ProgramError
from tdsl.ir import index as ir
from tdsl.lang.infer.distances import Distance
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.sites import Sites, SubscriptSite
from tdsl.lang.terms import Access, Edge, FromEnd, Merged, ResolvedStatement, Term, Var

_RULE = (
    "repeat the left side's leading subscripts, then move one by at least 1 in one direction:"
    " pad(h[b,t-1,d]), sum_k a[k]*pad(y[t-1-k]) or sum_{j<i} L[i,j]*x[j]; for any other order, use a loop and :="
)


def require_first_steps(statement: ResolvedStatement, geometry: Geometry) -> None:
    """A self-read needs `pad` or a branch, unless a bound that uses the stepping index can leave it out."""
    for read in (each for each in statement.self_reads if not each.in_branch):
        changed = _changed_axes(read, statement, geometry)
        if not (changed and changed[0][1] in _bounding(changed[0][2])):
            name = read.label
            hint = (
                f"give the first step a value: pad({name}[t-1]), or {name}[t-1] if t > 0 else 0;"
                f" or let a bound leave it out: sum_{{j<t}} {name}[j]"
            )
            raise ProgramError(f"{name} may read itself only in pad or a branch", read.span, hint=hint)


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
    for axis, own, subscript in _changed_axes(read, sites.statement, sites.geometry):
        site, hint = written.get(axis), _RULE
        if site and isinstance(subscript, Edge):
            hint = "a boundary function can lead to an element that is not computed yet: use pad, or a branch"
            raise ProgramError(f"{read.label} may not read itself through {subscript.mode}", site.axis.place, hint=hint)
        if site and isinstance(own, Var) and not isinstance(subscript, FromEnd | Merged):
            distance = Distance(own, subscript, sites)
            if distance.is_zero:
                continue
            for backwards in (False, True):
                if distance.is_a_step(backwards=backwards):
                    return ir.Step(own.index, backwards), site
            hint = _as_a_loop(read.label) if distance.needs_the_call else _RULE
        message = f"{read.label} reads itself at a position that may not be computed yet"
        raise ProgramError(message, site.axis.place if site else read.span, hint=hint)
    raise ProgramError(f"{read.label} reads the same element that it defines", read.span, hint=_RULE)


def _as_a_loop(name: str) -> str:
    return "\n    ".join(
        [
            "literals and the bounds of reductions must show a step of at least 1; one by a scalar input or by data"
            " needs a loop:",
            f"{name}[t] = given[t]",
            "for lag <= t < shape(given,0):",
            f"    {name}[t] := {name}[t] + {name}[t-lag]",
        ]
    )


def _changed_axes(read: Access, statement: ResolvedStatement, geometry: Geometry) -> list[tuple[int, Term, Term]]:
    """Each with the left side's subscript and the read's. If a reduction binds the read's `...`, those axes count."""
    pairs = zip(geometry.subscripts[statement.target], geometry.subscripts[read], strict=True)
    return [(axis, own, subscript) for axis, (own, subscript) in enumerate(pairs) if not _is_unchanged(own, subscript)]


def _is_unchanged(own: Term, subscript: Term) -> bool:
    return own is subscript or (
        isinstance(own, Merged) and isinstance(subscript, Merged) and own.parts == subscript.parts
    )


def _bounding(subscript: Term) -> set[Var]:
    """The indices in the bounds of its own, in the bounds of those, and so on."""
    found, pending = set[Var](), list(subscript.indices)
    while pending:
        new = {var for limit in pending.pop().limits for var in limit.indices} - found
        found |= new
        pending += new
    return found
