"""Moves the products that no later step needs out of a backward loop, where they become one large product.

for t: d_w[j,k] += sum_b d_z[b,j]*h[b,k]   becomes   for t: d_z_tape[t,b,j] := d_z[b,j]
                                                     d_w[j,k] = sum_{t,b} d_z_tape[t,b,j]*h_tape[t,b,k]
"""

from collections.abc import Iterable
from dataclasses import replace

from tdsl.autodiff.loops.footprints import size_of
from tdsl.autodiff.loops.tapes import Recorder
from tdsl.autodiff.loops.totals import StepTotals
from tdsl.autodiff.loops.variables import Variables
from tdsl.autodiff.scopes import Contribution, loops, map_term, split_scope, summed, tensors_in
from tdsl.autodiff.sizes import elements, points
from tdsl.autodiff.terms import Factors
from tdsl.ir.analysis.dataflow import nested_statements, tensors_made
from tdsl.ir.analysis.extremes import is_fixed
from tdsl.ir.analysis.facts import expressions, has_read, is_plain, reads
from tdsl.ir.analysis.linear import apply, times
from tdsl.ir.builder import axes_of, indices_of
from tdsl.ir.copying import with_definitions
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Literal, Loop, Read, Statement, Tensor, cast, integer, read, rewrite
from tdsl.support.lazily import cached_property

_LEAST_REUSE = integer(8)  # operations of a term for each element that it needs taped
_MANY_STEPS = integer(1024)  # above which a running total in float32 loses too many digits


class Deferrer:
    """For the end of a backward step, which began with the gradients `currents`.

    Of an operand's terms, the first is its gradient so far, and stays in the loop.
    """

    def __init__(
        self, variables: Variables, recorder: Recorder, totals: StepTotals, loop: Loop, currents: Iterable[Tensor]
    ) -> None:
        self._variables, self._builder, self._sizes = variables, totals.builder, totals.sizes
        self._totals, self._loop, self._record = totals, loop, recorder.records[loop.steps.index]
        self._own = {*tensors_made((loop,)), *tensors_made(self._builder.body), *currents}
        changed = [variables.changed_by(statement) for statement, _ in nested_statements(self._builder.body)]
        self._changing = {*changed, *self._own.intersection(self._record.restored)}
        self._tapes: dict[Tensor, Tensor] = {}  # of values of the backward step
        self.declarations: list[Statement] = []  # of those, before the backward loop

    def taken_from(self, terms: list[Contribution]) -> list[Contribution]:
        """Removes those that are better added after the loop, and gives them as sums over its steps."""
        taken = [term for term in terms[1:] if self._pays(term)]
        terms[:] = [term for term in terms if term not in taken]
        return [self._over_all_steps(map_term(term, lambda root: rewrite(root, self._from_tapes))) for term in taken]

    def _over_all_steps(self, term: Contribution) -> Contribution:
        """A factor that leaves the sum must not meet an empty one, since it may be infinite."""
        steps, factors = self._loop.steps, Factors.of(term.value)
        is_summed = all(steps.index not in at.free for at in term.subscripts)
        may_leave = any(steps.index not in x.free and not isinstance(x, Literal) for x in factors.above + factors.below)
        tests = [apply("lt", steps.start, steps.stop)] if is_summed and may_leave else []
        return replace(term, scope=(*tests, steps, *term.scope))

    def totalled_apart(self, terms: list[Contribution], tensor: Tensor) -> list[Contribution]:
        """Likewise for the terms that go to a total of their own, which is added to the gradient after the loop.

        Each row of a batch has one, so that the rows never meet. Over many steps, a total is kept in float64.
        """
        moved, dtype = [], tensor.dtype.computed
        wide = DType.float64 if dtype is DType.float32 and self._is_long else dtype
        for term in [term for term in terms[1:] if self._sums_the_batch(term, tensor.shape)]:
            terms.remove(term)
            rows = loops(term.scope)[0]
            ranges, rest = split_scope(term.scope, at := (rows.index, *term.subscripts))
            moved.append(self._total(Contribution(at, ranges, summed(rest, term.value)), tensor, wide))
        first, *others = terms
        if wide is not dtype and (dense := [term for term in others if self._totals.is_dense(term, tensor.shape)]):
            terms[:] = [first, *[term for term in others if term not in dense]]
            at = indices_of(axes := axes_of(tensor))
            step = read(self._totals.gradient_of(tensor, dense), at)
            moved.append(self._total(Contribution(at, axes, step), tensor, wide))
        return moved

    def _total(self, term: Contribution, tensor: Tensor, dtype: DType) -> Contribution:
        """Adds up a term with one point for each element of the total. Its last axes are the tensor's."""
        ranges = {span.index: span for span in loops(term.scope)}
        shape = tuple(ranges[at].stop for at in term.subscripts if isinstance(at, Index))
        self.declarations.append(blank := self._variables.zeros(f"d_{tensor.label}_total", dtype, shape))
        adding = self._variables.assign(blank.target, cast(term.value, dtype), (*ranges.values(),), term.subscripts)
        self._builder.add(replace(adding, op="sum"))
        at = indices_of(axes := axes_of(blank.target, term.subscripts))
        return Contribution(at[len(at) - len(tensor.shape) :], axes, cast(read(blank.target, at), term.value.dtype))

    @property
    def _is_long(self) -> bool:
        """A loop whose steps are left to the data may be."""
        steps = self._record.slots.shape[-1]
        is_counted = any(part in self._sizes.guesses for part in with_definitions([steps]))
        return is_counted or self._record.ring is not None or self._sizes.exceeds(steps, _MANY_STEPS)

    def _sums_the_batch(self, term: Contribution, shape: tuple[Expr, ...]) -> bool:
        ranges = loops(term.scope)
        if not ranges or not all(map(is_plain, ranges)) or ranges[0].stop != self._batch:
            return False
        lengths = {span.index: span.stop for span in ranges[1:]}
        if tuple(lengths.pop(at, None) if isinstance(at, Index) else None for at in term.subscripts) != shape:
            return False
        return any(not self._sizes.exceeds(elements((ranges[0].stop, *shape)), each) for each in self._written)

    @cached_property
    def _batch(self) -> Expr | None:
        """The length of the first axis of all that a step writes, if no row of those depends on another."""
        statements = [statement for statement, _ in nested_statements(self._loop.body)]
        for statement in statements:
            own = [each.subscripts[:1] for each in reads(*expressions(statement)) if each.tensor in self._own]
            if not statement.ranges or {statement.subscripts[:1], *own} != {(statement.ranges[0].index,)}:
                return None
        lengths = {statement.target.shape[0] for statement in statements}
        return lengths.pop() if len(lengths) == 1 else None

    def _pays(self, term: Contribution) -> bool:
        ranges, own = loops(term.scope), [tensor for tensor in tensors_in(term) if tensor in self._own]
        if self._record.ring or not all(map(is_fixed, ranges)) or any(map(has_read, term.subscripts)):
            return False
        if not self._changing.isdisjoint(tensors_in(term)):
            return False
        sizes = [elements(tensor.shape) for tensor in own if tensor not in self._record.tapes | self._tapes]
        if any(
            size == points(ranges) or not self._sizes.exceeds(points(ranges), times(size, _LEAST_REUSE))
            for size in sizes
        ):
            return False
        return all(any(not self._sizes.exceeds(size, each) for each in self._written) for size in sizes)

    @cached_property
    def _written(self) -> list[Expr]:
        """The sizes of what a forward step writes. No tape may take more than the largest."""
        return list(dict.fromkeys(size_of(s, self._sizes) for s in self._loop.body if isinstance(s, Statement)))

    def _from_tapes(self, expr: Expr) -> Expr:
        if not (isinstance(expr, Read) and expr.tensor in self._own):
            return expr
        if tape := self._record.tapes.get(expr.tensor):
            at = self._record.slots.at
        else:
            tape, at = self._tapes.get(expr.tensor) or self._taped(expr.tensor), self._record.slots.at[-1:]
        unproven = frozenset(axis + len(at) for axis in expr.unproven)
        return replace(expr, tensor=tape, subscripts=(*at, *expr.subscripts), unproven=unproven)

    def _taped(self, tensor: Tensor) -> Tensor:
        slots, axes = self._record.slots, axes_of(tensor)
        blank = self._variables.zeros(f"{tensor.label}_tape", tensor.dtype, (slots.shape[-1], *tensor.shape))
        self.declarations.append(blank)
        value, at = read(tensor, indices_of(axes)), (slots.at[-1], *indices_of(axes))
        self._builder.add(self._variables.assign(blank.target, value, axes, at))
        return self._tapes.setdefault(tensor, blank.target)
