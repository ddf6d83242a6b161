"""Adds up what each read of a tensor contributes to its gradient."""

from collections.abc import Sequence

from tdsl.autodiff.ragged import bracketed
from tdsl.autodiff.scopes import Scope, reached, summed
from tdsl.autodiff.solving import Solver
from tdsl.autodiff.terms import total
from tdsl.ir.analysis.equality import indices_in
from tdsl.ir.analysis.facts import has_read, is_risky
from tdsl.ir.analysis.linear import apply
from tdsl.ir.boundaries import without_boundary
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.conditions import on_position
from tdsl.ir.index import TRUE, Boundary, Expr, Index, Range, Read, Tensor, Where, integer
from tdsl.support.records import record


@record
class Contribution:
    """`gradient[subscripts] += value` at every point of `scope`. If `padded`, what falls outside is dropped."""

    subscripts: tuple[Expr, ...]
    scope: Scope
    value: Expr
    padded: bool = False


def gradient_of(builder: Builder, tensor: Tensor, terms: Sequence[Contribution]) -> Tensor:
    """One definition for all the terms that can be gathered, then an update for each of the others."""
    label, dtype = f"d_{tensor.label}", tensor.dtype.computed
    plainest = max(
        (term.subscripts for term in terms), key=lambda at: sum(isinstance(s, Index) for s in at), default=()
    )
    axes = axes_of(tensor, plainest)
    gathers, scatters = [], []
    for term in terms:
        if found := _gathered(builder, term, axes, by_search=False):
            gathers.append(found)
        elif solver := _pinned(term):
            scatters.append((term, solver))
        else:
            gathers.append(searched(builder, term, axes))
    value = total(gathers, dtype)
    gradient = _whole(value, axes) or builder.define(label, axes, value)
    for term, solver in scatters:
        gradient = _scatter(builder, term, solver, gradient, label)
    return gradient


def searched(builder: Builder, term: Contribution, axes: tuple[Range, ...]) -> Expr:
    """The term's sum for one element. A subscript that cannot be solved is compared with the element's."""
    found = _gathered(builder, term, axes, by_search=True)
    assert found is not None
    return found


def _whole(value: Expr, axes: tuple[Range, ...]) -> Tensor | None:
    """The tensor of which `value` would only make a copy."""
    if isinstance(value, Read) and (value.subscripts, value.fill) == (indices_of(axes), None):
        is_same = (value.tensor.shape, value.tensor.dtype) == (tuple(axis.stop for axis in axes), value.dtype)
        return value.tensor if is_same else None
    return None


def _gathered(builder: Builder, term: Contribution, axes: tuple[Range, ...], by_search: bool) -> Expr | None:
    if not by_search and any(has_read(at) or isinstance(at, Boundary) for at in term.subscripts):
        return None
    solver = Solver(term.scope, [*map(without_boundary, term.subscripts), term.value], axes)
    for axis in sorted(range(len(axes)), key=lambda axis: not isinstance(term.subscripts[axis], Index)):
        position, wanted = solver.carried[axis], axes[axis].index
        if not isinstance(position, Index) and position.free:
            solver.read_at(position, axes[axis])
        if not solver.solve(position, wanted):
            if not by_search:
                return None
            solver.require(apply("eq", wanted, position))
    return summed(bracketed(builder, solver.scope, solver.axes), solver.carried[-1])


def _pinned(term: Contribution) -> Solver | None:
    """The term with a fixed range for each index in its subscripts."""
    solver = Solver(term.scope, [*term.subscripts, term.value])
    indices = frozenset(index for subscript in term.subscripts for index in subscript.free)
    return None if solver.pin(indices, term.subscripts) is None else solver


def _scatter(builder: Builder, term: Contribution, solver: Solver, base: Tensor, label: str) -> Tensor:
    scope, (*subscripts, value) = bracketed(builder, solver.scope, solver.axes), solver.carried
    is_reached = reached(scope)

    def guarded(position: Expr) -> Expr:
        return Where(position.dtype, is_reached, position, integer(-1)) if is_risky(position) else position

    if is_reached != TRUE:
        subscripts = [on_position(subscript, guarded) for subscript in subscripts]
    padded = term.padded or is_reached != TRUE
    value = summed(scope, value)
    # The order of the loops decides how colliding terms round, and in the printed program it is that of first use.
    used = indices_in(*subscripts, value, *indices_of(solver.axes))
    ranges = tuple(sorted(solver.axes, key=lambda axis: used.index(axis.index)))
    return builder.update(base, ranges, tuple(subscripts), "sum", value, label=label, padded=padded)
