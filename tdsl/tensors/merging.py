"""Merges a tensor's axes, so that an op needs no kernel for each rank. It copies only where strides forbid a view."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import prod
from operator import mul

from tdsl.tensors.dispatch import dispatch
from tdsl.tensors.library import elementwise
from tdsl.tensors.symbolic import is_symbolic
from tdsl.tensors.tensor import Tensor
from tdsl.tensors.views import is_row_major, permuted, reshaped, strides_of
from tdsl.tensors.work import SMALL_WORK
from tdsl.tensors.writes import copied

_LARGE = 1 << 18  # elements, from which a transposed copy by NumPy misses the caches


def row_major_copy(x: Tensor) -> Tensor:
    """A kernel transposes block by block, where NumPy goes element by element."""
    if is_symbolic(x) or x.size < _LARGE or is_row_major(x) or not _is_copied_exactly(x):
        return copied(x)
    strides = [abs(stride) for stride, length in zip(strides_of(x), x.shape, strict=True) if length > 1 and stride]
    return dispatch(elementwise("same", 1), (x,))[0] if strides and min(strides) < strides[-1] else copied(x)


def _is_copied_exactly(x: Tensor) -> bool:
    """A kernel takes no strings, and would widen 16-bit floats and round them back, which changes some NaNs."""
    return x.dtype.kind in "biu" or x.dtype.char in "fdFD"


def merged(x: Tensor, shape: Sequence[int], always_new: bool = False) -> Tensor:
    """`reshaped`, for a tensor that may be large and have any strides."""
    if not is_symbolic(x) and x.size >= _LARGE and not is_row_major(x):
        lengths = [prod(x.shape[axis] for axis in run) for run in _runs(x, range(x.ndim))]
        if not {*accumulate(lengths, mul)} <= {*accumulate(shape, mul)}:
            x = row_major_copy(x)
    return reshaped(x, shape, always_new)


def around(x: Tensor, *axes: int) -> Tensor:
    """`x` as `[outer, axis, inner]`, with all of `axes`, which count from 0, merged in the middle.

    `inner` is left out where it would be 1 long: a `def` reads either form as `x[o,k,...]`. The other axes keep their
    order.
    """
    shape, chosen = x.shape, sorted(axes)
    first = chosen[0] if chosen else len(shape)
    if chosen and chosen[-1] - first >= len(chosen):
        others = [axis for axis in range(len(shape)) if axis not in chosen]
        first = chosen[-1] + 1 - len(chosen)
        x = permuted(x, others[:first] + chosen + others[first:])
        shape = x.shape
    last = first + len(chosen)
    outer, middle, inner = prod(shape[:first]), prod(shape[first:last]), prod(shape[last:])
    return merged(x, (outer, middle) if inner == 1 else (outer, middle, inner))


def for_reduction(x: Tensor, axes: Sequence[int], *, in_planes: bool = False) -> Tensor:
    """As `around`, for a reduction that may take `axes` in any order. It may leave more axes under `...`.

    With `in_planes`, two axes are reduced, as `x[o,j,k,...]`. Then axes 0, 2 and 3 of a batch of images need no copy.
    """
    if not _may_need_a_copy(x, axes):
        rows = around(x, *axes)
        return reshaped(rows, (rows.shape[0], 1, *rows.shape[1:])) if in_planes else rows
    strides = strides_of(x)
    reduced = _runs(x, sorted(axes, key=lambda axis: -abs(strides[axis]))) or [[]]
    outer, *inner = _runs(x, [axis for axis in range(x.ndim) if axis not in axes]) or [[]]
    planes = [axis for run in reduced[:-1] for axis in run]
    groups = [outer, *([planes, reduced[-1]] if in_planes else [planes + reduced[-1]]), *inner]
    order = [axis for group in groups for axis in group]
    order += [axis for axis in range(x.ndim) if axis not in order]
    return merged(permuted(x, order), [prod(x.shape[axis] for axis in group) for group in groups])


def _may_need_a_copy(x: Tensor, axes: Sequence[int]) -> bool:
    """Whether `around` might copy `x`, at a cost that matters."""
    if is_symbolic(x):
        return False
    return x.size > SMALL_WORK and (not is_row_major(x) or max(axes, default=0) - min(axes, default=0) >= len(axes))


def _runs(x: Tensor, axes: Iterable[int]) -> list[list[int]]:
    """Those axes that are longer than 1, in runs of neighbours that one stride walks through."""
    runs: list[list[int]] = []
    strides = strides_of(x)
    for axis in (each for each in axes if x.shape[each] != 1):
        if runs and strides[runs[-1][-1]] == strides[axis] * x.shape[axis]:
            runs[-1].append(axis)
        else:
            runs.append([axis])
    return runs
