"""Finds the elements that a list of subscripts names."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import itemgetter
from typing import Any

import numpy as np

from tdsl.backends.numpy.scope import Evaluate, Frame, Scope
from tdsl.errors import Span
from tdsl.ir import faults
from tdsl.ir.index import Expr, Index, Tensor


class Place:
    """`array[place.key(frame)]`, transposed if there is an `order`, is laid out as the scope is.

    Where slices can name the elements it is a view; otherwise the key holds arrays.
    """

    def __init__(
        self, subscripts: Sequence[Expr], unproven: frozenset[int], scope: Scope, compile: Callable[[Expr], Evaluate]
    ) -> None:
        self._parts: list[Evaluate]
        self.order: tuple[int, ...] | None = None
        self.constant_key: tuple[Any, ...] | None = None  # set if the key is the same in every block
        varying = {axis: s for axis, s in enumerate(subscripts) if scope.axes_of(s.free)}
        sliced = [scope.axes[s] for s in varying.values() if isinstance(s, Index) and s not in scope.listed]
        if len(set(sliced)) < len(varying) or unproven & varying.keys():
            self._parts = [compile(subscript) for subscript in subscripts]
            return
        rank = max(sliced, default=-1) + 1
        absent = [axis for axis in range(rank) if axis not in sliced]
        order = [(sliced + absent).index(axis) for axis in reversed(range(rank))]
        self.order = None if order == sorted(order) else tuple(order)
        self._parts = [itemgetter(s.serial) if isinstance(s, Index) else _as_int(compile(s)) for s in subscripts]
        self._parts += [lambda frame: None] * len(absent)
        if all(subscript in scope.one_block for subscript in subscripts):
            self.constant_key = self.key({index.serial: part for index, part in scope.one_block.items()})

    def key(self, frame: Frame) -> tuple[Any, ...]:
        return self.constant_key or tuple([part(frame) for part in self._parts])


def _as_int(evaluate: Evaluate) -> Evaluate:
    return lambda frame: int(evaluate(frame))


class Bounds:
    """The run-time check of a key's unproven subscripts."""

    def __init__(self, tensor: Tensor, shape: tuple[int, ...], unproven: frozenset[int], span: Span | None) -> None:
        self._tensor, self._span = tensor, span
        self._lengths = {axis: shape[axis] for axis in sorted(unproven)}

    def outside(self, key: Sequence[Any]) -> Any:
        """A mask of where the key is out of bounds, or None if it is all in bounds."""
        masks = [(key[axis] < 0) | (key[axis] >= length) for axis, length in self._lengths.items()]
        outside = reduce(np.bitwise_or, masks) if masks else False
        return None if outside is False or not np.count_nonzero(outside) else np.asarray(outside)

    def check(self, key: Sequence[Any]) -> None:
        outside = self.outside(key)
        if outside is None:
            return
        for axis, length in self._lengths.items():
            value = int(np.broadcast_to(key[axis], outside.shape)[outside][0])
            if not 0 <= value < length:
                raise faults.out_of_bounds(self._tensor, axis, value, length, self._span)

    def moved_inside(self, key: Sequence[Any], outside: Any) -> tuple[Any, ...]:
        return tuple(np.where(outside, 0, part) if axis in self._lengths else part for axis, part in enumerate(key))
