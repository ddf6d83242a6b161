"""Which part of an axis each block of a statement reads or writes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from tdsl.ir.analysis.facts import has_read, has_reduction, is_risky
from tdsl.ir.analysis.linear import ZERO, slope
from tdsl.ir.binding import Binding
from tdsl.ir.constants import fits
from tdsl.ir.dtype import DType
from tdsl.ir.index import Boundary, Expr, Index, Range, substitute
from tdsl.support.records import record

Box = Mapping[Index, range]
# Where an index's blocks begin, and where the last one ends.
Edges = tuple[int, ...]


@record
class BlockSpan:
    """On an axis of `length`, the subscripts from `stride*index + low` to `stride*index + high`.

    Without an index, every block reads the same ones. `mode` is a boundary function around the subscript.
    With `reaches_ends`, the outer blocks also get the rest of the axis, as those of a target must.
    """

    length: int
    low: int
    high: int
    index: Index | None = None
    values: range = range(1)  # that the index takes
    stride: int = 0
    mode: str | None = None
    reaches_ends: bool = False

    @staticmethod
    def whole(length: int) -> "BlockSpan":
        return BlockSpan(length, 0, length - 1)

    @property
    def pattern(self) -> tuple[object, ...]:
        """Equal for windows that can be joined."""
        return self.index, self.stride, self.mode

    def joined(self, other: "BlockSpan") -> "BlockSpan":
        return replace(self, low=min(self.low, other.low), high=max(self.high, other.high))

    @property
    def used(self) -> range:
        """What all the blocks together need."""
        if self.mode or self.reaches_ends:
            return range(self.length)
        first, last = self.stride * self.values[0] + self.low, self.stride * self.values[-1] + self.high
        return range(self.length)[max(first, 0) : max(last + 1, 0)]

    @property
    def halo(self) -> tuple[int, int]:
        """How far a block reaches into the one before it, and the one after."""
        if self.mode:  # what falls off an end comes back from the other side
            return (max(-self.low, self.high),) * 2
        return self._anchor - self.low, max(self.high - self._anchor - self.stride + 1, 0)

    def cuts(self, chunks: Sequence[int]) -> list[int]:
        """The index's values at which these chunks of the axis meet."""
        meetings = {-((self._anchor - position) // self.stride) for position in accumulate(chunks[:-1])}
        return sorted(value for value in meetings if value in self.values[1:])

    def can_cut(self, previous: int, value: int) -> bool:
        """Whether the block from `previous` to `value`, and what is left after it, can both supply a halo."""
        start = self.used.start if previous == self.values.start else self._position(previous)
        least = max(*self.halo, 1) + bool(self.mode)  # `reflect` skips the end itself
        return start + least <= self._position(value) <= self.used.stop - least

    def cores(self, edges: Edges) -> list[range]:
        """Each block's own share of the axis."""
        positions = [self.used.start, *map(self._position, edges[1:-1]), self.used.stop]
        return [range(start, stop) for start, stop in pairwise(positions)]

    def with_halos(self, edges: Edges) -> list[range]:
        """What each block is given. With `wrap`, the outer ones run past the ends."""
        cores, (before, after) = self.cores(edges), self.halo
        found = [range(core.start - before, core.stop + after) for core in cores]
        if self.mode == "wrap" and len(cores) > 1:
            return found
        found[0] = range(self.used.start, found[0].stop)
        found[-1] = range(found[-1].start, self.used.stop)
        return found

    @property
    def _anchor(self) -> int:
        return 0 if self.mode else min(max(0, self.low), self.high)

    def _position(self, value: int) -> int:
        return self.stride * value + self._anchor


def known_ranges(ranges: Collection[Range], binding: Binding) -> dict[Index, range]:
    """Those that are known before anything runs, and are not empty."""
    found = {
        r.index: range(binding.value(r.start), binding.value(r.stop))
        for r in ranges
        if is_known(r.start) and is_known(r.stop)
    }
    return {index: values for index, values in found.items() if values}


def window_of(subscript: Expr, length: int, box: Box, free_to_cut: Sequence[Index], binding: Binding) -> BlockSpan:
    """It follows the index that moves the subscript furthest. What is not linear needs the whole axis."""
    mode, position = (subscript.mode, subscript.position) if isinstance(subscript, Boundary) else (None, subscript)
    origin = substitute(position, dict.fromkeys(position.free, ZERO))
    slopes = {index: slope(position, index) for index in position.free}
    if not (position.free <= box.keys() and all(each and is_known(each) for each in (origin, *slopes.values()))):
        return BlockSpan.whole(length)
    steps = {index: binding.value(each) for index, each in slopes.items() if each}
    ends = {index: sorted([step * box[index][0], step * box[index][-1]]) for index, step in steps.items()}
    low, high = (binding.value(origin) + sum(pair[side] for pair in ends.values()) for side in (0, 1))
    if not (fits(low, DType.int64) and fits(high, DType.int64)):
        return BlockSpan.whole(length)
    forwards = [index for index in free_to_cut if steps.get(index, 0) > 0]
    index = max(forwards, key=lambda each: ends[each][1] - ends[each][0], default=None)
    if index is None:
        return BlockSpan.whole(length) if mode else BlockSpan(length, low, high)
    first, last = ends[index]
    if mode and not 0 <= first <= last < length:
        return BlockSpan.whole(length)
    return BlockSpan(length, low - first, high - last, index, box[index], steps[index], mode)


def choose_edges(values: range, windows: Sequence[tuple[BlockSpan, Sequence[int]]]) -> Edges:
    """Follows the most finely chunked axis, and joins blocks that are too short for a halo."""
    edges = [values.start]
    for value in max((window.cuts(chunks) for window, chunks in windows), key=len, default=[]):
        if all(window.can_cut(edges[-1], value) for window, _ in windows):
            edges.append(value)
    return (*edges, values.stop)


def is_known(expr: Expr) -> bool:
    return not (expr.free or has_read(expr) or has_reduction(expr) or is_risky(expr))
