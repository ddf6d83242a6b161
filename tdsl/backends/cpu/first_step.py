"""Finds the tasks of a loop that only its first step needs to run.

Passes and scheduling make such tasks after invariants have been hoisted: a padded or packed copy of an operand that
never changes, or a copy of the borders of a stencil to its spare buffer. They may fail, since the first step does run.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from tdsl.backends.cpu.blueprint import FirstStep, Order, runs_of, swaps_in
from tdsl.backends.cpu.housed import HousedTask
from tdsl.ir.analysis.dependence import borders, in_shapes
from tdsl.ir.analysis.extremes import limit
from tdsl.ir.analysis.linear import linear
from tdsl.ir.index import Read, Scalar, Size, Tensor, walk
from tdsl.ir.nest import Nest


def with_first_step(body: Order, counter: Scalar, tasks: Sequence[HousedTask], opaque: set[int]) -> Order:
    """The tasks in `opaque` run loops of their own, and are left as they are."""
    every = {run.task: tasks[run.task] for run in runs_of(body)}
    spares = {swap.home: swap.spare for swap in swaps_in(body)}
    writers = Counter([buffer for task in every.values() for buffer in task.written])
    writers.update([*spares, *spares.values()] * 2)
    once = set()
    for number in (item for item in body if isinstance(item, int) and item not in opaque):
        task = tasks[number]
        if _is_invariant(task, counter, writers):
            writers -= Counter(task.written)
            once.add(number)
        elif all(_copies_a_border(nest, task, every, spares) for nest in task.nests):
            once.add(number)
    return tuple(FirstStep(item) if isinstance(item, int) and item in once else item for item in body)


def _is_invariant(task: HousedTask, counter: Scalar, writers: Counter[Tensor]) -> bool:
    for nest in task.nests:
        bounds = [bound for r in nest.ranges for bound in (r.start, r.stop)]
        taken = [each.tensor for each in nest.accesses if each != nest.place]
        taken += [nest.target] * nest.needs_old_values
        if counter in walk(nest.body, *bounds) or any(writers[task.buffer(each)] for each in taken):
            return False
    return all(writers[each] == 1 for each in task.written)


def _copies_a_border(
    nest: Nest, task: HousedTask, every: Mapping[int, HousedTask], spares: Mapping[Tensor, Tensor]
) -> bool:
    """Whether it copies elements from a variable to its spare buffer that nothing else in the loop writes."""
    if not _is_a_copy(nest, task, spares):
        return False
    assert isinstance(nest.write.value, Read)
    pair = task.buffer(nest.write.value.tensor), task.buffer(nest.target)
    writers = [(each, other) for other in every.values() for each in other.nests if other.buffer(each.target) in pair]
    others = [each for each, other in writers if not (other.homes is task.homes and _is_a_copy(each, other, spares))]
    return all(each.target == nest.target and _lies_outside(nest, each) for each in others)


def _is_a_copy(nest: Nest, task: HousedTask, spares: Mapping[Tensor, Tensor]) -> bool:
    value = nest.write.value
    if nest.body != nest.write or nest.write.op or not isinstance(value, Read):
        return False
    return value.subscripts == nest.place.subscripts and spares.get(task.buffer(value.tensor)) == task.buffer(
        nest.target
    )


def _lies_outside(slab: Nest, interior: Nest) -> bool:
    ranges = {r.index: r for r in slab.ranges}
    for subscript, length, (before, after) in zip(
        slab.place.subscripts, slab.target.shape, borders(interior.statement) or ()
    ):
        first, last = (
            limit(subscript, ranges, upper=upper, is_known=lambda term: isinstance(term, Size))
            for upper in (False, True)
        )
        margins = [last and last * -1 + before - 1, first and first - linear(length) + after]
        if any(not (form := in_shapes(each.expr())).terms and form.constant >= 0 for each in margins if each):
            return True
    return False
