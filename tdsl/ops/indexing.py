"""Reading and writing parts of a tensor: NumPy's indexing, slices, gathers and splits."""

import builtins
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import prod
from types import EllipsisType, NoneType
from typing import Any

import numpy as np

from tdsl import shapes
from tdsl.call.foreign import as_array
from tdsl.errors import ArgumentError, BoundsError, ShapeError, TdslError
from tdsl.ops.moving import moved, with_index_errors
from tdsl.ops.views import broadcast_to
from tdsl.shapes import normalize_axis
from tdsl.shapes.parsing import IntOrInts, Ints, ceil_div, integer, integers, is_sequence, one_or_more
from tdsl.tensors.converting import as_indices, as_tensor, from_python, is_python_data
from tdsl.tensors.declaring import method, op
from tdsl.tensors.library import definition
from tdsl.tensors.merging import merged
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import apply, cast
from tdsl.tensors.recording import tracked
from tdsl.tensors.symbolic import is_symbolic, symbolic
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import read, reshaped
from tdsl.tensors.writes import write

_Slice = builtins.slice
_ALL = _Slice(None)
# A kernel's gradient has the size of the whole source. Reading less than this share of it, NumPy's indexing is cheaper.
_SMALL_SHARE = 1 / 128


def _index_item(item: Any) -> Any:
    if isinstance(item, Tensor):
        return values_of(item)
    return item if isinstance(item, np.generic) or not hasattr(item, "__array__") else as_array(item, "the index")


def _numpy_index(index: Any) -> tuple[tuple[Any, ...], bool]:
    """An index that always gives an array, and whether that is a view."""
    items = list(map(_index_item, index if type(index) is tuple else [index]))
    is_basic = all(isinstance(item, int | np.integer | _Slice | NoneType | EllipsisType) for item in items)
    if not any(item is ... for item in items):
        items.append(...)
    return tuple(items), is_basic and not any(isinstance(item, bool) for item in items)


@contextmanager
def _numpy_errors(x: Tensor) -> Iterator[None]:
    try:
        yield
    except TdslError:
        raise
    except (IndexError, OverflowError) as error:
        raise BoundsError(f"cannot index a tensor of shape {x.shape}: {error}") from None
    except (ValueError, TypeError) as error:
        raise (ShapeError if "shape" in str(error) else ArgumentError)(str(error)) from None


@method("__getitem__")
def subscript(x: Tensor, index: Any) -> Tensor:
    if array := symbolic(x):
        return wrap(array.read(index))
    if isinstance(index, Tensor | np.ndarray) and index.dtype.kind in "iu" and x.ndim and tracked(x):
        return gather(x, index)  # an embedding, whose gradient is worth compiling
    with _numpy_errors(x):
        return read(x, *_numpy_index(index))


@method("__setitem__")
def assign(x: Tensor, index: Any, value: TensorLike) -> None:
    if is_symbolic(x):
        _assign_in_trace(x, index, as_element(value, x))
        return
    with _numpy_errors(x):
        index, is_basic = _numpy_index(index)
        write(x, index, as_element(value, x), is_basic)


def _assign_in_trace(x: Tensor, index: Any, value: Tensor) -> None:
    """One value under a mask is a choice for each element, which needs no count of those that are picked."""
    if type(index) is Tensor and index.dtype.kind == "b" and not value.ndim and index.shape == x.shape[: index.ndim]:
        mask = reshaped(index, index.shape + (1,) * (x.ndim - index.ndim))
        index, value = ..., apply("where", mask, value, x)
    write(x, index, value)


def as_element(value: TensorLike, x: Tensor) -> Tensor:
    """A value that is about to be stored in `x`."""
    return wrap(from_python(value, x.dtype)) if is_python_data(value) else cast(as_tensor(value), x.dtype)


@op()
def slice(
    x: TensorLike, *specs: int | Ints | None, begin: IntOrInts | None = None, size: IntOrInts | None = None
) -> Tensor:
    """A view of a part, given in one of two ways.

    For each leading axis, None keeps it, an int picks and drops it, and `(start, stop)` is a Python range. Or `begin=`
    and `size=` are ints or lists for the leading axes, where a missing size or -1 runs to the end.
    """
    x = as_tensor(x)
    if begin is None and size is None:
        _check_count(len(specs), x)
        return subscript(x, tuple(map(_picked, specs, x.shape)))
    if specs:
        raise ArgumentError("slice takes either a spec for each axis or begin= and size=, not both")
    starts, sizes = (() if each is None else one_or_more(each, "begin and size") for each in (begin, size))
    _check_count(max(len(starts), len(sizes)), x)
    index = []
    for axis, (length, start, count) in enumerate(zip(x.shape, starts + (0,) * x.ndim, sizes + (-1,) * x.ndim)):
        stop = length if count == -1 else start + count
        if not 0 <= start <= stop <= length:
            raise ShapeError(f"begin {start} with size {count} does not lie within axis {axis} of shape {x.shape}")
        index.append(_Slice(start, stop))
    return subscript(x, tuple(index))


def _check_count(count: int, x: Tensor) -> None:
    if count > x.ndim:
        raise ShapeError(f"the slice names {count} axes, but x has shape {x.shape}")


def _picked(spec: Any, length: int) -> Any:
    if spec is None or not is_sequence(spec):
        return _ALL if spec is None else integer(spec, "a slice's spec")
    if len(spec) != 2:
        raise ArgumentError(f"a range is (start, stop), not {spec!r}")
    picked = _Slice(*[None if end is None else integer(end, "the end of a range") for end in spec])
    start, stop, _ = picked.indices(length)
    if start > stop or (None not in spec and 0 <= spec[1] < spec[0]):
        raise ArgumentError(f"the range {tuple(spec)} starts after it stops")
    return picked


@op()
def strided_slice(
    x: TensorLike,
    begin: Ints,
    end: Ints,
    strides: Ints | None = None,
    begin_mask: int = 0,
    end_mask: int = 0,
    ellipsis_mask: int = 0,
    new_axis_mask: int = 0,
    shrink_axis_mask: int = 0,
) -> Tensor:
    """A view whose entry `i` is the Python index `begin[i]:end[i]:strides[i]`.

    Bit `i` of the masks, in order: omit the start, omit the stop, use `...`, use None, use the int `begin[i]`.
    """
    starts, stops = integers(begin, "begin"), integers(end, "end")
    steps = (1,) * len(starts) if strides is None else integers(strides, "strides")
    if not len(starts) == len(stops) == len(steps):
        raise ShapeError(f"begin, end and strides must be equally long, but are {starts}, {stops} and {steps}")
    if 0 in steps:
        raise ArgumentError(f"a stride cannot be 0, but strides is {steps}")
    masks = integers((begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask), "the masks")
    index: list[Any] = []
    for entry, (start, stop, step) in enumerate(zip(starts, stops, steps)):
        no_start, no_stop, is_ellipsis, is_new, shrinks = (mask >> entry & 1 for mask in masks)
        span = _Slice(None if no_start else start, None if no_stop else stop, step)
        index.append(... if is_ellipsis else None if is_new else start if shrinks else span)
    return subscript(as_tensor(x), tuple(index))


def _gathered(path: str, source: Tensor, places: Tensor, check: Callable[[], None]) -> Tensor:
    return with_index_errors(lambda: moved(lambda x: definition(path)(x, places), source), check)


def _check_within(indices: Tensor, x: Tensor, axis: int) -> None:
    values, length = values_of(indices), x.shape[axis]
    for index in (values.min(), values.max()) if indices.size else ():
        if not -length <= int(index) < length:
            raise BoundsError(f"index {index} is out of range for axis {axis} of shape {x.shape}") from None


def _reads_little(x: Tensor, result: Sequence[int]) -> bool:
    return tracked(x) and prod(result) < x.size * _SMALL_SHARE


@op()
def gather(x: TensorLike, indices: TensorLike, axis: int = 0, batch_dims: int = 0) -> Tensor:
    """The slices at `indices` along an axis: `numpy.take`, not `torch.gather`.

    The first `batch_dims` axes of both are paired up. Negative indices count from the end; out of range is an error.
    """
    x = as_tensor(x)
    shape, axis = x.shape, normalize_axis(axis, x.ndim)
    indices, paired = as_indices(indices, "indices"), integer(batch_dims, "batch_dims")
    paired += indices.ndim if paired < 0 else 0
    if not 0 <= paired <= min(axis, indices.ndim):
        raise ArgumentError(f"batch_dims is {batch_dims}, but axis is {axis} and indices has rank {indices.ndim}")
    if shape[:paired] != indices.shape[:paired]:
        raise ShapeError(f"the first {paired} axes of x, {shape}, and of indices, {indices.shape}, must be equal")
    result = (*shape[:axis], *indices.shape[paired:], *shape[axis + 1 :])
    if not paired and _reads_little(x, result):
        _check_within(indices, x, axis)
        return read(x, (*[_ALL] * axis, values_of(indices), ...), False)
    batch, inner = prod(shape[:paired]), prod(shape[axis + 1 :])
    source = merged(x, (batch, prod(shape[paired:axis]), shape[axis], *([inner] if inner != 1 else [])))
    rows = reshaped(indices, (batch, prod(indices.shape[paired:])))
    return reshaped(_gathered("moving.gather", source, rows, lambda: _check_within(indices, x, axis)), result)


@op()
def take_along_axis(x: TensorLike, indices: TensorLike, axis: int | None = -1) -> Tensor:
    """For each place in `indices`, the element at that index along `axis`, as in NumPy and `torch.gather`."""
    x = as_tensor(x)
    if axis is None:
        x, axis = reshaped(x, (x.size,)), 0
    axis = normalize_axis(axis, x.ndim)
    indices = as_indices(indices, "indices")
    if indices.ndim != x.ndim:
        raise ShapeError(f"indices, of shape {indices.shape}, must have the rank of x, of shape {x.shape}")
    before = shapes.broadcast_shapes(x.shape[:axis], indices.shape[:axis])
    after = shapes.broadcast_shapes(x.shape[axis + 1 :], indices.shape[axis + 1 :])
    if _reads_little(x, (*before, indices.shape[axis], *after)):
        _check_within(indices, x, axis)
        others = np.indices((*x.shape[:axis], 1, *x.shape[axis + 1 :]), sparse=True)
        return read(x, (*others[:axis], values_of(indices), *others[axis + 1 :], ...), False)
    source, places = (
        reshaped(broadcast_to(each, (*before, each.shape[axis], *after)), (prod(before), each.shape[axis], prod(after)))
        for each in (x, indices)
    )
    taken = _gathered("moving.take_along", source, places, lambda: _check_within(indices, x, axis))
    return reshaped(taken, (*before, indices.shape[axis], *after))


def _parts(x: Tensor, axis: int, picks: Sequence[Any]) -> list[Tensor]:
    return [subscript(x, (*[_ALL] * axis, pick)) for pick in picks]


@op()
def unstack(x: TensorLike, axis: int = 0) -> list[Tensor]:
    """A view of each slice along an axis, without that axis."""
    x = as_tensor(x)
    axis = normalize_axis(axis, x.ndim)
    return _parts(x, axis, range(x.shape[axis]))


@op()
def split(x: TensorLike, num_or_sizes: IntOrInts, axis: int = 0) -> list[Tensor]:
    """Views of consecutive parts: a number of equal ones, or a list of their sizes, of which one may be -1."""
    x = as_tensor(x)
    axis = normalize_axis(axis, x.ndim)
    if is_sequence(num_or_sizes):
        sizes = integers(num_or_sizes, "the sizes")
        rest = x.shape[axis] - sum(sizes) - 1
        num_or_sizes = [rest if size == -1 and sizes.count(-1) == 1 and rest >= 0 else size for size in sizes]
    parts, offsets = shapes.split_shapes(x.shape, num_or_sizes, axis)
    return _parts(x, axis, [_Slice(offset, offset + part[axis]) for part, offset in zip(parts, offsets)])


@op()
def chunk(x: TensorLike, chunks: int, axis: int = 0) -> list[Tensor]:
    """Views of pieces `ceil(n / chunks)` long. The last may be short, and there may be fewer than asked."""
    x = as_tensor(x)
    axis, chunks = normalize_axis(axis, x.ndim), integer(chunks, "chunks", least=1)
    size = ceil_div(x.shape[axis], chunks)
    starts = range(0, x.shape[axis], size) if size else [0] * chunks
    return _parts(x, axis, [_Slice(start, start + size) for start in starts])
