"""Lists the points of ranges that are no box, in row-major order, a bounded batch at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from tdsl.backends.numpy.scope import STATEMENT_POINTS, Evaluate, Frame, Scope
from tdsl.ir.index import TRUE, Expr, Range

OWNER = object()  # a batch's key for the place of each point's outer point, in their row-major order
ENDLESS = 1 << 44  # no loop this long finishes, and a block of such counts still sums within int64


class ListedPoints:
    """The points of `ranges` where `condition` holds, for each point of `outer`. A batch is laid out as `scope`."""

    def __init__(
        self, ranges: Sequence[Range], condition: Expr, outer: Scope, compile: Callable[[Expr, Scope], Evaluate]
    ) -> None:
        def scope_with(count: int) -> Scope:
            return outer.as_list(STATEMENT_POINTS, *[r.index for r in ranges[:count]])

        self._grid = outer.grid()
        self._levels = [
            (r.index.serial, compile(r.start, scope := scope_with(n)), compile(r.stop, scope))
            for n, r in enumerate(ranges)
        ]
        self._condition = None if condition == TRUE else compile(condition, scope_with(len(ranges)))
        self.scope = scope_with(len(ranges))

    def outer_shape(self, frame: Frame) -> tuple[int, ...]:
        return self._grid(frame)[0]

    def blocks(self, frame: Frame) -> Iterator[Frame]:
        """None is empty."""
        shape, indices = self._grid(frame)
        lists: Frame = {serial: values.ravel() for serial, values in indices.items()}
        lists[OWNER] = np.arange(np.prod(shape, dtype=np.int64))
        return self._expanded(frame, lists, 0)

    def lengths(self, block: Frame) -> tuple[int, ...]:
        return (len(block[OWNER]),)

    def _expanded(self, frame: Frame, lists: Frame, level: int) -> Iterator[Frame]:
        batch, count = frame | lists, len(lists[OWNER])
        if level == len(self._levels):
            if self._condition is None:
                yield batch
            elif (taken := np.broadcast_to(self._condition(batch), count)).any():
                yield frame | _chosen(lists, taken)
            return
        serial, start, stop = self._levels[level]
        starts, stops = (np.broadcast_to(bound(batch), count) for bound in (start, stop))
        counts = np.where(stops > starts, np.minimum((stops - starts).view(np.uint64), ENDLESS).view(np.int64), 0)
        ends = np.cumsum(counts)
        for low in range(0, int(ends[-1]), STATEMENT_POINTS):
            places = np.arange(low, min(low + STATEMENT_POINTS, ends[-1]))
            parents = np.searchsorted(ends, places, "right")
            values = starts[parents] + (places - (ends - counts)[parents])
            yield from self._expanded(frame, _chosen(lists, parents) | {serial: values}, level + 1)


def _chosen(lists: Frame, which: Any) -> Frame:
    return {key: values[which] for key, values in lists.items()}
