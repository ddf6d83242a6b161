"""Counts the loads that unrolled copies share where a window slides over a tensor."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import product

from tdsl.ir.analysis.linear import linear
from tdsl.ir.index import Index
from tdsl.ir.vector import VectorRead
from tdsl.support.records import entity


@entity
class SlidingWindow:
    """Reads of one tensor whose subscripts differ only by constants, as x[i-1,j] and x[i+1,j] do."""

    element: VectorRead
    offsets: frozenset[tuple[int, ...]]

    def shared(self, unrolls: Mapping[Index, int]) -> int:
        """How many loads of the unrolled copies repeat another's."""
        unrolls = {index: unroll for index, unroll in unrolls.items() if index in self.element.free}
        sums = list(map(linear, self.element.subscripts))
        found = set(self.offsets)
        for index, unroll in unrolls.items():
            slopes = [each.terms.get(index, 0) for each in sums]
            found = {
                tuple(at + copy * slope for at, slope in zip(offset, slopes, strict=True))
                for offset, copy in product(found, range(unroll))
            }
        return len(self.offsets) * math.prod(unrolls.values()) - len(found)


def sliding_windows(elements: Iterable[VectorRead]) -> list[SlidingWindow]:
    alike: dict[object, dict[tuple[int, ...], VectorRead]] = defaultdict(dict)
    for each in elements:
        sums = list(map(linear, each.subscripts))
        key = each.tensor, *(frozenset(subscript.terms.items()) for subscript in sums)
        alike[key][tuple(subscript.constant if subscript.terms else 0 for subscript in sums)] = each
    return [SlidingWindow(next(iter(found.values())), frozenset(found)) for found in alike.values() if len(found) > 1]
