"""Adds up a gradient inside a loop, in no more time than the step's reads took."""

from collections.abc import Sequence
from dataclasses import replace

from tdsl.autodiff.scopes import Contribution, loops, reached, split_scope, summed
from tdsl.autodiff.sizes import elements, points
from tdsl.autodiff.totals import Totals
from tdsl.ir.analysis.extremes import is_fixed
from tdsl.ir.analysis.facts import has_read, is_risky
from tdsl.ir.analysis.linear import times
from tdsl.ir.builder import axes_of, indices_of
from tdsl.ir.index import TRUE, Expr, Index, Tensor, Update, integer, read

_MOST_WASTE = integer(8)  # elements that a gather may go over for each point of its term


class StepTotals(Totals):
    """Gathers the terms that reach much of a tensor, and adds the others in place:  d_x[b,t,e] += ..."""

    def gradient_of(self, tensor: Tensor, terms: Sequence[Contribution]) -> Tensor:
        are_dense = [self.is_dense(term, tensor.shape) for term in terms]
        gradient = super().gradient_of(tensor, [term for term, dense in zip(terms, are_dense) if dense])
        for term, dense in zip(terms, are_dense):
            if not dense:
                gradient = self._added(self._gathered_slice(term, tensor), gradient, f"d_{tensor.label}")
        return gradient

    def is_dense(self, term: Contribution, shape: tuple[Expr, ...]) -> bool:
        ranges = loops(term.scope)
        used = {index for at in term.subscripts for index in at.free}
        if any(map(has_read, term.subscripts)) or not used <= {span.index for span in ranges if is_fixed(span)}:
            return False
        size, work = elements(shape), points(filter(is_fixed, ranges))
        return size == work or not self.sizes.exceeds(size, times(work, _MOST_WASTE))

    def _gathered_slice(self, term: Contribution, tensor: Tensor) -> Contribution:
        """d_x[t,i+k] += v   becomes   part[p] = sum_k ...;  d_x[t,p] += part[p],   which has no collisions."""
        own = {span.index for span in loops(term.scope)}
        moving = [n for n, at in enumerate(term.subscripts) if at.free & own]
        inner = replace(term, subscripts=tuple(term.subscripts[n] for n in moving))
        shape = tuple(tensor.shape[n] for n in moving)
        is_direct = all(isinstance(at, Index) for at in inner.subscripts)
        if is_direct or any(map(is_risky, term.subscripts)) or not self.is_dense(inner, shape):
            return term
        part = super().gradient_of(self.builder.tensor("part", term.value.dtype, shape), [inner])
        axes = dict(zip(moving, axes_of(part, inner.subscripts), strict=True))
        subscripts = tuple(axes[n].index if n in axes else at for n, at in enumerate(term.subscripts))
        return Contribution(subscripts, tuple(axes.values()), read(part, indices_of(axes.values())), padded=True)

    def _added(self, term: Contribution, base: Tensor, label: str) -> Tensor:
        ranges, rest = split_scope(term.scope, term.subscripts)
        is_reached, unproven = reached(rest), frozenset(range(len(term.subscripts)))
        # Where the term is not reached its value is 0, and it is enough to keep a subscript from failing.
        condition = is_reached if any(map(is_risky, term.subscripts)) else TRUE
        padded = bool(unproven) and (term.padded or condition != is_reached)
        target, value = self.builder.tensor(label, base.dtype, base.shape), summed(rest, term.value)
        update = Update(target, ranges, term.subscripts, value, "sum", base, unproven, padded, condition=condition)
        return self.builder.add(update)
