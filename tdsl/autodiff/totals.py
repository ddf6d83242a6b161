"""Adds up what each read of a tensor contributes to its gradient."""

from collections.abc import Sequence
from dataclasses import replace

from tdsl.autodiff.blocks import in_blocks
from tdsl.autodiff.borders import Border, borders_of, strips
from tdsl.autodiff.ragged import bracketed
from tdsl.autodiff.scopes import Contribution, conditions, loops, reached, summed
from tdsl.autodiff.sizes import Sizes, points
from tdsl.autodiff.solving import Solver
from tdsl.autodiff.strides import split_by_sign
from tdsl.autodiff.terms import total
from tdsl.ir.analysis.equality import canonical, indices_in
from tdsl.ir.analysis.extremes import is_static
from tdsl.ir.analysis.facts import has_read, has_reduction, is_risky
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus
from tdsl.ir.boundaries import without_boundary
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.conditions import all_of, on_position, only_if
from tdsl.ir.index import TRUE, Define, Expr, Index, Range, Read, Reduce, Step, Tensor, Where, integer, new_index, read


class Totals:
    """Builds sums over the points of a scope: for each element of a gradient, or for each value of some indices."""

    def __init__(self, builder: Builder, sizes: Sizes) -> None:
        self.builder, self.sizes = builder, sizes
        self._stored: dict[tuple[Expr, ...], Tensor] = {}

    def stored(self, label: str, axes: tuple[Range, ...], value: Expr) -> Tensor:
        """A tensor with these elements. Values that differ only in the names of their indices share one."""
        whole = Reduce(value.dtype, "sum", axes, value)
        key = canonical(whole), *[index for index in indices_in(whole) if index in whole.free]
        return self._stored.get(key) or self._stored.setdefault(key, self.builder.define(label, axes, value))

    def gradient_of(self, tensor: Tensor, terms: Sequence[Contribution]) -> Tensor:
        """One definition for all that can be gathered, then an update for each of the other terms."""
        label, dtype = f"d_{tensor.label}", tensor.dtype.computed
        plainest = max(
            (term.subscripts for term in terms), key=lambda at: sum(isinstance(s, Index) for s in at), default=()
        )
        axes = axes_of(tensor, plainest)
        gathers, scatters = [], []
        for term in terms:
            found, rest = self._as_gather(term, axes)
            gathers += [found] if found else []
            for each in rest:
                if solver := self._pinned(each, tensor):
                    scatters.append((each, solver))
                else:
                    gathers.append(self.searched(each, axes))
        value = total(gathers, dtype)
        gradient = _whole(value, axes) or self.builder.define(label, axes, value)
        for term, solver in scatters:
            gradient = self._scatter(term, solver, gradient, label)
        return gradient

    def searched(self, term: Contribution, axes: tuple[Range, ...]) -> Expr:
        """The term's sum for one element. A subscript that cannot be solved is compared with the element's."""
        solver = self.solved(term, axes, indices_of(axes), by_search=True)
        assert solver
        return self.over(solver)[0]

    def from_later_steps(self, term: Contribution, axes: tuple[Range, ...], recurrence: Define) -> Expr:
        """As `searched`, for a self-read. No part is stored ahead, as it reads the recurrence that it goes into."""
        pairs = enumerate(zip(term.subscripts, recurrence.subscripts, strict=True))
        axis, own = next((n, own) for n, (at, own) in pairs if minus(at, own) != ZERO)
        (step,) = [step for step in recurrence.steps if step.index == own]
        is_long = bool(minus(term.subscripts[axis], own).free)
        solver = self.solved(term, axes, indices_of(axes), by_search=True, step=(axis, step) if is_long else None)
        assert solver
        return summed(*bracketed(self.builder, solver.scope, solver.carried[-1], solver.axes, None))

    def over(self, solver: Solver, *, by_vectors: bool = True) -> tuple[Expr, Expr]:
        """The sum of the solver's last expression over what is left of its scope, and whether that has any point.

        `by_vectors` says that both are wanted for neighbouring values of the solver's last axis at once.
        """
        axes = solver.axes
        scope, value = solver.scope, solver.carried[-1]
        is_cheap = len(loops(scope)) == 1 and not any(map(has_reduction, (value, *conditions(scope))))
        along = axes[-1] if axes and by_vectors and is_cheap else None
        scope, value = bracketed(self.builder, scope, value, axes, along)
        return (
            in_blocks(self.builder, summed(scope, value), axes, self.sizes),
            in_blocks(self.builder, reached(scope), axes, self.sizes),
        )

    def _as_gather(self, term: Contribution, axes: tuple[Range, ...]) -> tuple[Expr | None, list[Contribution]]:
        """The part of the term that each element can sum for itself, and the terms that are left."""
        if found := self._on_fewer_axes(term, axes):
            return found, []
        if any(map(has_read, term.subscripts)):
            return None, [term]
        positive, others = split_by_sign(term, self.sizes)
        if positive is None:
            return None, [term]
        rest = [others] if others else []
        if solver := self.solved(positive, axes, indices_of(axes)):
            return self.over(solver)[0], rest
        borders = borders_of(positive, self.sizes)
        subscripts = [borders[n].subscript.position if n in borders else at for n, at in enumerate(positive.subscripts)]
        unfolded = replace(positive, subscripts=tuple(subscripts))
        if not (borders and (solver := self.solved(unfolded, axes, indices_of(axes)))):
            return None, [term]
        return self.over(solver)[0], [*[self._beyond(unfolded, axes, each) for each in strips(borders)], *rest]

    def _on_fewer_axes(self, term: Contribution, axes: tuple[Range, ...]) -> Expr | None:
        """Totals the term without the axes on which it is the same everywhere, or lands in one fixed place.

        dx[at[n],k] += g[n]   becomes   t[at[n]] += g[n];  dx[r,k] = t[r]
        dx[i,2] += g[i,j]     becomes   t[i] = sum_j g[i,j];  dx[i,c] = t[i] if c == 2 else 0
        """
        fixed = {n: without_boundary(at) for n, at in enumerate(term.subscripts) if is_static(at)}
        idle = _idle_loops(term, axes) if any(map(has_read, term.subscripts)) else {}
        if not self.sizes.exceeds(points(idle.values()), ONE):
            idle = {}
        if not (fixed or idle):
            return None
        kept = [n for n in range(len(axes)) if n not in fixed and n not in idle]
        part = self.builder.tensor("part", term.value.dtype, tuple(axes[n].stop for n in kept))
        scope = tuple(entry for entry in term.scope if entry not in idle.values())
        found = self.gradient_of(part, [replace(term, subscripts=tuple(term.subscripts[n] for n in kept), scope=scope)])
        is_there = all_of(apply("eq", axes[n].index, at) for n, at in fixed.items())
        return only_if(is_there, read(found, tuple(axes[n].index for n in kept)))

    def _beyond(self, term: Contribution, axes: tuple[Range, ...], borders: dict[int, Border]) -> Contribution:
        """Gathers what lands in these borders and inside the other axes. The term that is left folds it back."""
        own = tuple(
            Range(new_index(axis.index.name), ZERO, borders[n].width if n in borders else axis.stop)
            for n, axis in enumerate(axes)
        )
        places = list(enumerate(indices_of(own)))
        positions = tuple(borders[n].position(at) if n in borders else at for n, at in places)
        solver = self.solved(term, own, positions, by_search=True)
        assert solver
        strip = self.builder.define("border", own, self.over(solver)[0])
        subscripts = tuple(borders[n].folded(at) if n in borders else at for n, at in places)
        return Contribution(subscripts, own, read(strip, indices_of(own)), padded=True)

    def solved(
        self,
        term: Contribution,
        axes: tuple[Range, ...],
        positions: tuple[Expr, ...],
        by_search: bool = False,
        step: tuple[int, Step] | None = None,
    ) -> Solver | None:
        """The term where its subscripts are `positions`, which use the indices of `axes`. `step` has its axis."""
        solver = Solver(term.scope, [*term.subscripts, term.value], self.sizes, axes)
        stepping = step[0] if step else None
        for n in sorted(range(len(axes)), key=lambda n: (n != stepping, not isinstance(term.subscripts[n], Index))):
            subscript, wanted = solver.carried[n], positions[n]
            if wanted == axes[n].index and not isinstance(subscript, Index) and subscript.free:
                solver.read_at(subscript, axes[n])
            position = without_boundary(subscript)
            if step and n == stepping:
                solver.solve_step(position, wanted, step[1])
            elif not solver.solve(position, wanted):
                if not by_search:
                    return None
                solver.require(apply("eq", wanted, position))
        return solver

    def _pinned(self, term: Contribution, tensor: Tensor) -> Solver | None:
        """The term with a fixed range for each index in its subscripts."""
        solver = Solver(term.scope, [*term.subscripts, term.value], self.sizes)
        indices = frozenset(index for subscript in term.subscripts for index in subscript.free)
        evidence = [*term.subscripts, read(tensor, term.subscripts), term.value]
        return None if solver.pin(indices, evidence) is None else solver

    def _scatter(self, term: Contribution, solver: Solver, base: Tensor, label: str) -> Tensor:
        (value, is_reached), subscripts = self.over(solver, by_vectors=len(solver.axes) == 1), solver.carried[:-1]

        def guarded(position: Expr) -> Expr:
            return Where(position.dtype, is_reached, position, integer(-1)) if is_risky(position) else position

        if is_reached != TRUE:
            subscripts = [on_position(subscript, guarded) for subscript in subscripts]
        padded = term.padded or is_reached != TRUE
        # The order of the loops decides how colliding terms round, and in the printed program it is that of first use.
        used = indices_in(*subscripts, value, *indices_of(solver.axes))
        ranges = tuple(sorted(solver.axes, key=lambda axis: used.index(axis.index)))
        return self.builder.update(base, ranges, tuple(subscripts), "sum", value, label=label, padded=padded)


def _idle_loops(term: Contribution, axes: tuple[Range, ...]) -> dict[int, Range]:
    """The loops that run along a whole axis, and that nothing else in the term uses."""
    own = {span.index: span for span in loops(term.scope)}
    bounds = [bound for span in own.values() for bound in (span.start, span.stop)]
    idle = {}
    for n, at in enumerate(term.subscripts):
        others = (*term.subscripts[:n], *term.subscripts[n + 1 :], term.value, *conditions(term.scope), *bounds)
        if isinstance(at, Index) and own[at] == replace(axes[n], index=at) and all(at not in x.free for x in others):
            idle[n] = own[at]
    return idle


def _whole(value: Expr, axes: tuple[Range, ...]) -> Tensor | None:
    """The tensor of which `value` would only make a copy."""
    if isinstance(value, Read) and (value.subscripts, value.fill) == (indices_of(axes), None):
        is_same = (value.tensor.shape, value.tensor.dtype) == (tuple(axis.stop for axis in axes), value.dtype)
        return value.tensor if is_same else None
    return None
