"""Expands each `...` of a statement into indices, and broadcasts its axes as NumPy does."""

from tdsl.errors import ProgramError, ShapeError
from tdsl.ir.index import Expr, integer
from tdsl.ir.limits import MOST_AXES
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.rules.checks import Axis, Broadcasts, stretched_among
from tdsl.lang.terms import Access, Const, Dots, ResolvedStatement, Term, Var


def expand(statement: ResolvedStatement, geometry: Geometry) -> None:
    for read in statement.self_reads:
        if [isinstance(s, Dots) for s in read.subscripts] != [isinstance(s, Dots) for s in statement.target.subscripts]:
            message = f"{read.label} must read itself with ... where its left side has it, and nowhere else"
            raise ProgramError(message, statement.target.span, read.span)
    for access in statement.accesses:
        geometry.subscripts[access] = access.subscripts
        if access.array is not statement.result:
            geometry.shape_at(access)
    for var in statement.all_vars:
        if isinstance(var, Dots):
            _expand(var, statement, geometry)
    if (rank := len(geometry.subscripts[statement.target])) > MOST_AXES:
        fault = ShapeError if geometry.call else ProgramError
        raise fault(f"a tensor may have {MOST_AXES} axes, and this would have {rank}", statement.target.span)


def _expand(dots: Dots, statement: ResolvedStatement, geometry: Geometry) -> None:
    accesses = [access for access in statement.accesses if access.dots is dots]
    covered: dict[Access, list[tuple[Axis, Expr]]] = {}
    for access in accesses:
        at = access.subscripts.index(dots)
        if access.array is not statement.result:
            shape = geometry.shape_at(access)
            lengths = shape[at : at + len(shape) - access.written]
        elif (outer := statement.target.dots) and outer is not dots:
            lengths = tuple(geometry.stops[var] for var in geometry.axes[outer])
        else:
            continue
        covered[access] = [(Axis(access.label, at + n, access.places[at]), length) for n, length in enumerate(lengths)]
    if not covered:
        raise ProgramError("the number of axes in this ... is unknown", dots.span, hint="read a tensor with it: x[...]")
    rank = max(map(len, covered.values()))
    variables = geometry.axes[dots] = tuple(Var(f"d{n}", span=dots.span) for n in range(rank))
    spelled: dict[Access, list[Term]] = {access: [] if access in covered else [*variables] for access in accesses}
    for n, var in enumerate(variables):
        met = {access: axes[n - rank] for access, axes in covered.items() if len(axes) >= rank - n}
        stretched = _broadcast(var, list(met.values()), geometry)
        for access, is_stretched in zip(met, stretched, strict=True):
            spelled[access].append(Const(0, span=dots.span) if is_stretched else var)
    if spelled.get(statement.target, list(variables)) != list(variables) and geometry.call:
        wanted = tuple(geometry.call.exact(geometry.stops[var]) for var in variables)
        own = tuple(geometry.call.exact(length) for _, length in covered[statement.target])
        message = f"the ... of {statement.target.label} has the shape {own}, but the statement has the shape {wanted}"
        raise ShapeError(
            message, statement.target.span, hint="the left side is not broadcast: reduce the right side to its shape"
        )
    if statement.mask and statement.mask in covered and spelled[statement.mask] != list(variables) and geometry.call:
        wanted = tuple(geometry.call.exact(geometry.stops[var]) for var in variables)
        own = tuple(geometry.call.exact(length) for _, length in covered[statement.mask])
        message = f"... has the shape {own} in the loop's condition, but {wanted} here"
        hint = "the condition's points are those of every statement in the loop: name the other axes, as in y[..., k]"
        raise ShapeError(message, statement.target.span, statement.mask.span, hint=hint)
    for access, subscripts in spelled.items():
        at = access.subscripts.index(dots)
        geometry.subscripts[access] = (*access.subscripts[:at], *subscripts, *access.subscripts[at + 1 :])


def _broadcast(var: Var, axes: list[tuple[Axis, Expr]], geometry: Geometry) -> tuple[bool, ...]:
    """Gives `var` its range, and returns which of the axes are broadcast from length 1."""
    lengths = [length for _, length in axes]
    stretched = (False,) * len(axes)
    if geometry.call and len(set(map(geometry.lengths.find, lengths))) > 1:
        stretched = stretched_among([geometry.call.exact(length) for length in lengths])
        geometry.checks.append(Broadcasts(tuple(axes), stretched))
    first, *others = (length for length, is_stretched in zip(lengths, stretched, strict=True) if not is_stretched)
    for other in others:
        geometry.lengths.merge(first, other)
    geometry.starts[var], geometry.stops[var] = integer(0), first
    return stretched
