"""How the points of a loop nest are laid out as arrays, a bounded block at a time.

An index is either *walked*, one value at a time, or has an axis. Axes are numbered from the right and
an inner index gets a higher one, so NumPy's broadcasting lines an outer value up with an inner one.
Where the points are not a box (a branch, a bound that varies) they are *listed* along axis 0, so that
nothing is ever evaluated at a point which the program does not reach.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any

import numpy as np

from tdsl.ir.index import Index
from tdsl.support.records import entity

# Tensors and scalars by name, and indices by serial: an int if walked, an array if listed, else a slice.
Frame = dict[Any, Any]
Evaluate = Callable[[Frame], Any]

STATEMENT_POINTS = 1 << 14
MOST_POINTS = 1 << 18  # in a block of a reduction, counting the points of the statement's block around it
_MOST_AXES = 32


@entity
class Scope:
    axes: Mapping[Index, int] = field(default_factory=dict)
    widths: tuple[int, ...] = ()  # the most values along each axis
    listed: frozenset[Index] = frozenset()
    stepping: frozenset[Index] = frozenset()  # the enclosing indices that may take several blocks
    one_block: Mapping[Index, int | slice] = field(default_factory=dict)  # unlisted indices that fit in one block

    def axes_of(self, indices: Iterable[Index]) -> set[int]:
        return {self.axes[index] for index in indices if index in self.axes}

    def points(self) -> int:
        return math.prod(self.widths)

    def narrowed(self, indices: frozenset[Index]) -> "Scope":
        """This scope without the axes that `indices` do not use."""
        used = self.axes_of(indices)
        widths = tuple(self.widths[axis] if axis in used else 1 for axis in range(max(used, default=-1) + 1))
        axes = {index: axis for index, axis in self.axes.items() if index in indices}
        return Scope(axes, widths, self.listed & indices, self.stepping, self.one_block)

    def as_list(self, points: int, *added: Index) -> "Scope":
        listed = frozenset((*self.axes, *added))
        one_block = {index: part for index, part in self.one_block.items() if index not in listed}
        return Scope(dict.fromkeys(listed, 0), (points,), listed, self.stepping.union(added), one_block)

    def values(self, index: Index) -> Evaluate:
        """The index as an int64 value."""
        serial = index.serial
        if index not in self.axes:
            return lambda frame: np.int64(frame[serial])
        if index in self.listed:
            return lambda frame: frame[serial]
        shape = (-1,) + (1,) * self.axes[index]
        return lambda frame: np.arange(frame[serial].start, frame[serial].stop, dtype=np.int64).reshape(shape)

    def grid(self) -> Callable[[Frame], tuple[tuple[int, ...], dict[int, Any]]]:
        """The shape of the current block, and each index that has an axis, broadcast to that shape."""
        values = {index.serial: self.values(index) for index in self.axes}

        def evaluate(frame: Frame) -> tuple[tuple[int, ...], dict[int, Any]]:
            arrays = np.broadcast_arrays(*[value(frame) for value in values.values()])
            return arrays[0].shape if arrays else (), dict(zip(values, arrays, strict=True))

        return evaluate


class Loops:
    """Indices with fixed ranges, cut into blocks that follow each other in row-major order."""

    def __init__(self, outer: Scope, ranges: Sequence[tuple[Index, range]], points: int, walked: int = 0) -> None:
        """The first `walked` ranges get no axis; a block has at most `points`, with those of `outer`."""
        axes, widths = dict(outer.axes), list(outer.widths)
        room = max(points // outer.points(), 1)
        self._cuts: list[tuple[int, range, int]] = []
        self._sliced: list[int] = []
        stepping, one_block = set(), dict(outer.one_block)
        for position, (index, values) in reversed(list(enumerate(ranges))):
            width = max(min(len(values), room), 1) if position >= walked and len(widths) < _MOST_AXES else 1
            room //= width
            self._cuts.insert(0, (index.serial, values, width))
            if width > 1:
                axes[index] = len(widths)
                widths.append(width)
                self._sliced.insert(0, index.serial)
            if width < len(values):
                stepping.add(index)
            elif values:
                one_block[index] = values.start if width == 1 else slice(values.start, values.stop)
        self.scope = Scope(axes, tuple(widths), outer.listed, outer.stepping | stepping, one_block)
        self.new_axes = tuple(range(len(self._sliced)))  # as NumPy counts them, from the left
        self.empty = not all(values for _, values in ranges)
        self._only = None if stepping or self.empty else next(self._blocks({}, 0))

    def blocks(self, frame: Frame) -> Iterable[Frame]:
        if self._only is not None:
            return (frame | self._only,)
        return () if self.empty else self._blocks(frame, 0)

    def lengths(self, block: Frame) -> tuple[int, ...]:
        """The block's length along each axis that these loops add."""
        return tuple([block[serial].stop - block[serial].start for serial in self._sliced])

    def _blocks(self, frame: Frame, depth: int) -> Iterator[Frame]:
        if depth == len(self._cuts):
            yield frame
            return
        serial, values, width = self._cuts[depth]
        for start in values[::width]:
            part = start if width == 1 else slice(start, min(start + width, values.stop))
            yield from self._blocks(frame | {serial: part}, depth + 1)
