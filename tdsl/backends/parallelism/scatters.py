"""How threads divide a scatter: with copies of a target that is small beside the values, or else by destination."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from tdsl.backends.parallelism.counts import LEAST_TERMS, MOST_PARTS, at_least, cut_into, least_of, over, points
from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.analysis.facts import expressions, has_read, is_box, is_from_zero, is_plain, reads
from tdsl.ir.analysis.linear import apply, times
from tdsl.ir.analysis.scatters import columns_of, positions_of, row_axes
from tdsl.ir.analysis.signature import VAST, Strides, element_count, most
from tdsl.ir.binding import Binding
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Expr, Program, Range, Reduce, Sharing, Statement, Tensor, Update, integer, walk
from tdsl.ir.reducers import REDUCERS
from tdsl.passes.long_scatters import may_drift
from tdsl.passes.split import Parts

MANY_THREADS = 4  # that repay sorting by block, which takes two or three times the work

_LEAST_SHARED_VALUES = 2 * LEAST_TERMS
_LEAST_SORTED_VALUES = 2**18
_ENOUGH_TO_SHARE = 16  # copies, or elements along the target's own leading axes, such as b in y[b, at[b,n]]
_SMALL_TARGET = 2**14  # elements, so that even two copies pay
_LARGEST_COPIED = 2**17  # elements of a target, so that a copy stays in a core's own cache
_MOST_COPIED = 2**22  # elements of all the copies
_VALUES_A_COPIED_ELEMENT = 8  # in a part, beside which filling and merging the copy is little
_LEAST_COUNTED_COPIES = 4  # so few already beat float64 sums that threads divide by columns
_SHORT_ROW = 16  # columns, for sorting a row's position to cost less than moving the row
_LONG_ROW = 256  # columns, for rows to be fetched as quickly in any order
_MOST_SORTED_PARTS = 32
_LEAST_SORTED_POSITIONS = 2**10  # in a part
_CHEAPLY_SORTED = 2**22  # items, so few that the sort's memory does not matter
_SORTED_AN_ELEMENT = 2  # the most items otherwise, for each element of the inputs and the target

_COPIED = (Sharing.COPIES, Sharing.COUNTED_COPIES)

_marked: WeakKeyDictionary[Program, dict[tuple[Sharing, ...], Program]] = WeakKeyDictionary()


def share_scatters(binding: Binding, strides: Mapping[str, Strides], threads: int) -> Binding:
    """With the `sharing` of each update chosen for this call's sizes; the same program for the same choices.

    Only sorting by block depends on the threads, since it alone adds each element's values in the order written. Its
    nests may change the schedules of others, so it is left out if any of those would then round differently.
    """
    program = binding.program
    scatters = [_Scatter(s, binding, strides) for s in program.statements if isinstance(s, Update)]
    chosen = tuple([each.sharing for each in scatters])
    may_follow_threads = threads >= MANY_THREADS and all(each.keeps_its_bits for each in scatters)
    if scatters and may_follow_threads and not any(map(_has_float_sum, program.statements)):
        chosen = tuple([Sharing.SORTED_BY_BLOCK if each.gains_from_blocks else each.sharing for each in scatters])
    if set(chosen) <= {Sharing.OWN_AXES}:
        return binding
    made = _marked.setdefault(program, {})
    if chosen not in made:
        choices = iter(chosen)
        statements = [replace(s, sharing=next(choices)) if isinstance(s, Update) else s for s in program.statements]
        made.setdefault(chosen, replace(program, body=tuple(statements)))
    return replace(binding, program=made[chosen])


def depends_on_threads(binding: Binding, strides: Mapping[str, Strides]) -> bool:
    few, many = (share_scatters(binding, strides, threads) for threads in (1, MANY_THREADS))
    return few.program is not many.program


def too_short_to_share(program: Program) -> Iterator[Expr]:
    """Conditions on a call's lengths, under which `share_scatters` changes no scatter that is accurate as it is."""
    for update in program.statements:
        if isinstance(update, Update) and _is_scatter(update):
            yield apply("lt", points(update.ranges), integer(_LEAST_SHARED_VALUES))


class _Scatter:
    """An update, with the sizes of one call."""

    def __init__(self, update: Update, binding: Binding, strides: Mapping[str, Strides]) -> None:
        def count(ranges: Sequence[Range]) -> int:
            return math.prod(binding.value(r.stop) for r in ranges if is_from_zero(r))

        self.update, self.binding, self.strides = update, binding, strides
        self.size, self.columns = math.prod(binding.shape(update.target)), count(columns_of(update))
        self.values = count(update.ranges) if self.size and _is_scatter(update) else 0
        self.is_shared = count([r for r in positions_of(update) if r.index in update.subscripts]) >= _ENOUGH_TO_SHARE
        may_copy = self.values >= _LEAST_SHARED_VALUES and self.size <= _LARGEST_COPIED
        self.copies = self.values // (self.size * _VALUES_A_COPIED_ELEMENT) if may_copy else 0
        self.may_sort = self.values > 0 and any(map(has_read, update.subscripts)) and self._has_room_to_sort()
        self.has_order = bool(update.op and REDUCERS[update.op].rounds_by_order(update.target.dtype))
        self.sharing = self._for_any_threads()

    def _moves_positions(self) -> bool:
        return any(self.binding.value(r.stop) >= _SHORT_ROW for r in columns_of(self.update)) and self.columns > 0

    def _has_room_to_sort(self) -> bool:
        """A sort stores every item, and h[a[i], b[j]] += 1 has far more of those than its tensors have elements."""
        items = max(self.values, self.size) // (self.columns if self._moves_positions() else 1)
        inputs = (self.binding.shape(each) for each in self.binding.program.inputs if isinstance(each, Tensor))
        elements = self.size + sum(map(math.prod, inputs))
        return items < VAST and items <= max(_CHEAPLY_SORTED, _SORTED_AN_ELEMENT * elements)

    def _for_any_threads(self) -> Sharing:
        if self.has_order and self.update.op != "sum":
            return Sharing.OWN_AXES  # a product of parts can overflow where the whole does not
        if self.may_sort and self.copies < MOST_PARTS:
            # Sorting saves a float64 copy of the target. Longer rows repay it at more values for each element.
            most_values = self.size * min((self.columns // _SHORT_ROW) ** 2, _SHORT_ROW)
            if self.values <= most_values and may_drift(self.update, self.binding):
                return Sharing.SORTED_BY_ROW
            if self.columns >= _LONG_ROW and self.values >= _LEAST_SORTED_VALUES and self._reads_whole_rows():
                return Sharing.SORTED_BY_ROW
        if self.copies >= _LEAST_COUNTED_COPIES and not self.is_shared and self._counting_pays():
            return Sharing.COUNTED_COPIES
        least = _ENOUGH_TO_SHARE if self.has_order and self.size > _SMALL_TARGET else 2
        return Sharing.COPIES if self.copies >= least and not self.is_shared else Sharing.OWN_AXES

    def _counting_pays(self) -> bool:
        """In y[at[n],e] += x[n,e], counting `at` costs little beside long rows, and mostly saves float64 sums."""
        return self._moves_positions() and self._reads_whole_rows() and may_drift(self.update, self.binding)

    @property
    def keeps_its_bits(self) -> bool:
        """Whether it gives the bits of the order written, under any schedule."""
        return not self.has_order or (self.sharing is Sharing.OWN_AXES and as_reduction(self.update) is self.update)

    @property
    def gains_from_blocks(self) -> bool:
        is_enough = self.is_shared or self.copies >= _ENOUGH_TO_SHARE or self.sharing is Sharing.SORTED_BY_ROW
        if is_enough or not self.may_sort or self.values < _LEAST_SORTED_VALUES or self._moves_runs():
            return False
        if self.sharing in _COPIED and self.update.target.dtype.kind >= Kind.FLOAT:
            return False  # even a maximum has other bits when copies are merged, if it is NaN
        return not self._moves_positions() or self._reads_whole_rows()

    def _moves_runs(self) -> bool:
        """As y[at[n] + k] += x[n,k] does. Vectors add a run at once, but a sort would move each of its values."""
        looked_up = {index for each in reads(*self.update.subscripts) for index in each.free}
        runs = [r for r in positions_of(self.update) if r.index not in looked_up]
        return any(self.binding.value(r.stop) >= _SHORT_ROW for r in runs)

    def _reads_whole_rows(self) -> bool:
        """Whether the values of one position lie together, so that positions may be taken in any order."""
        columns = {r.index for r in columns_of(self.update)}
        for each in reads(*expressions(self.update)):
            steps = self.strides.get(each.tensor.name) or range(len(each.subscripts), 0, -1)
            moving = [(abs(step), s) for step, s in zip(steps, each.subscripts, strict=True) if step and s.free]
            if moving and each.free & columns and min(moving, key=lambda pair: pair[0])[1].free.isdisjoint(columns):
                return False
        return True


def _is_scatter(update: Update) -> bool:
    """Whether its values may be combined in parts. The threads of any other update share only its own axes."""
    return bool(update.op and is_box(update) and positions_of(update)) and as_reduction(update) is update


def _has_float_sum(statement: Statement) -> bool:
    nodes = walk(*expressions(statement))
    return any(isinstance(each, Reduce) and REDUCERS[each.op].rounds_by_order(each.body.dtype) for each in nodes)


def copied_parts(update: Update) -> Parts | None:
    """The parts of a scatter, each of which has a copy of the target."""
    if update.sharing not in _COPIED or not (whole := _longest(positions_of(update))):
        return None
    size = element_count(update.target.shape)
    count = over(points(update.ranges), at_least(times(size, integer(_VALUES_A_COPIED_ELEMENT)), LEAST_TERMS))
    if update.sharing is Sharing.COUNTED_COPIES:  # an even number, for two threads to end together
        count = at_least(times(over(count, integer(4)), integer(2)), _ENOUGH_TO_SHARE // 2)
    return cut_into(whole, least_of(count, over(integer(_MOST_COPIED), size), integer(MOST_PARTS)))


def sorted_parts(update: Update) -> Parts | None:
    """The parts of a scatter's positions, each of which one thread counts and places."""
    positions, least = positions_of(update), integer(_LEAST_SORTED_POSITIONS)
    if update.sharing is Sharing.SORTED_BY_ROW and (whole := _longest(positions)):
        rows = element_count(update.target.shape[: row_axes(update)])  # each part has a counter for every one
        count = over(points(positions), apply("max", over(rows, integer(2)), least))
        return cut_into(whole, least_of(count, integer(_MOST_SORTED_PARTS)))
    # The range that is cut becomes the outermost, and those whose values may meet must keep their order.
    meeting = [r for r in positions if r.index not in update.subscripts]
    if update.sharing is Sharing.SORTED_BY_BLOCK and (whole := _longest(meeting[:1])):
        few = least_of(over(points(positions), least), integer(_MOST_SORTED_PARTS))
        return cut_into(whole, apply("max", few, over(points(positions), integer(LEAST_TERMS))))
    return None


def _longest(ranges: Sequence[Range]) -> Range | None:
    return max(filter(is_plain, ranges), key=most, default=None)
