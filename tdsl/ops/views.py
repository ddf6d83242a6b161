"""Ops that only change how the elements are laid over axes. They share storage where NumPy can."""

import sys
from math import prod
from typing import Any

from tdsl import shapes
from tdsl.errors import ShapeError, warn_caller
from tdsl.ir.limits import MOST_AXES
from tdsl.shapes import normalize_axes, normalize_axis
from tdsl.shapes.parsing import IntOrInts, Shape, choice, integer, integers, is_sequence, one_or_more, validate
from tdsl.tensors.converting import as_tensor
from tdsl.tensors.declaring import op
from tdsl.tensors.merging import merged
from tdsl.tensors.tensor import Tensor, TensorLike
from tdsl.tensors.views import broadcast, flipped, permuted, unfolded


def _spread(given: tuple[Any, ...], what: str) -> Shape:
    """`*given`, which may be one sequence."""
    return integers(given[0] if len(given) == 1 and is_sequence(given[0]) else given, what)


def _viewed(x: Tensor, shape: Shape) -> Tensor:
    """Always another tensor, so that changing its shape in place leaves `x` alone."""
    if len(shape) > MOST_AXES:
        raise ShapeError(f"a tensor has at most {MOST_AXES} axes, not {len(shape)}")
    return merged(x, shape, always_new=True)


@op("view")
def reshape(x: TensorLike, *shape: IntOrInts) -> Tensor:
    """The same elements in another shape, of which one length may be -1. Shares storage when it can."""
    x = as_tensor(x)
    return _viewed(x, shapes.reshape_shape(x.shape, _spread(shape, "the shape")))


@op()
def reshape_as(x: TensorLike, other: TensorLike) -> Tensor:
    """`reshape` to the shape of `other`."""
    return reshape(x, as_tensor(other).shape)


@op()
def as_scalar(x: TensorLike) -> Tensor:
    """The only element, as a tensor of rank 0."""
    return reshape(x, ())


@op()
def as1d(x: TensorLike) -> Tensor:
    """`reshape` to rank 1."""
    return reshape(x, -1)


@op()
def as2d(x: TensorLike, d0: int, d1: int) -> Tensor:
    """`reshape` to rank 2."""
    return reshape(x, d0, d1)


@op()
def as3d(x: TensorLike, d0: int, d1: int, d2: int) -> Tensor:
    """`reshape` to rank 3."""
    return reshape(x, d0, d1, d2)


@op()
def as4d(x: TensorLike, d0: int, d1: int, d2: int, d3: int) -> Tensor:
    """`reshape` to rank 4."""
    return reshape(x, d0, d1, d2, d3)


@op()
def as5d(x: TensorLike, d0: int, d1: int, d2: int, d3: int, d4: int) -> Tensor:
    """`reshape` to rank 5."""
    return reshape(x, d0, d1, d2, d3, d4)


@op()
def flatten(x: TensorLike, start_axis: int = 0, end_axis: int = -1) -> Tensor:
    """Merge the axes from `start_axis` to `end_axis`, both included. Rank 0 gives shape `(1,)`."""
    x = as_tensor(x)
    shape = x.shape or (1,)
    start, end = normalize_axis(start_axis, len(shape)), normalize_axis(end_axis, len(shape))
    if start > end:
        raise ShapeError(f"start_axis {start_axis} comes after end_axis {end_axis} in shape {x.shape}")
    return _viewed(x, (*shape[:start], prod(shape[start : end + 1]), *shape[end + 1 :]))


@op()
def squeeze(x: TensorLike, axis: IntOrInts | None = None, strict: bool = True) -> Tensor:
    """Drop axes of length 1: all, or those named. A longer one is an error, or is kept with `strict=False`."""
    x = as_tensor(x)
    if not strict:
        axis = [each for each in normalize_axes(axis, x.ndim) if x.shape[each] == 1]
    return _viewed(x, shapes.squeeze_shape(x.shape, axis))


@op("unsqueeze")
def expand_dims(x: TensorLike, axis: IntOrInts = 0) -> Tensor:
    """Insert an axis of length 1 at that position of the result."""
    x = as_tensor(x)
    return _viewed(x, shapes.unsqueeze_shape(x.shape, axis))


@op()
def permute(x: TensorLike, *axes: IntOrInts) -> Tensor:
    """Put the axes in the order given, which names them all. With none, reverse them."""
    x = as_tensor(x)
    order = tuple(reversed(range(x.ndim))) if not axes or axes[0] is None else _spread(axes, "the axes")
    shapes.transpose_shape(x.shape, order)
    return permuted(x, normalize_axes(order, x.ndim))


@op()
def transpose(x: TensorLike, *axes: IntOrInts) -> Tensor:
    """`permute`: a full permutation, never a swap of two axes. For that, use `swapaxes`.

    `transpose(0, 1)` on a matrix changes nothing, unlike PyTorch's, so it warns.
    """
    result = permute(x, *axes)
    if result.ndim == 2 and axes and axes[0] is not None and normalize_axes(_spread(axes, "the axes"), 2) == (0, 1):
        warn_caller("transpose(0, 1) keeps the axes as they are; to exchange two, use swapaxes")
    return result


@op()
def swapaxes(x: TensorLike, axis1: int, axis2: int) -> Tensor:
    """Exchange two axes."""
    x = as_tensor(x)
    first, second = normalize_axis(axis1, x.ndim), normalize_axis(axis2, x.ndim)
    return permuted(x, [{first: second, second: first}.get(axis, axis) for axis in range(x.ndim)])


@op()
def moveaxis(x: TensorLike, source: IntOrInts, destination: IntOrInts) -> Tensor:
    """Move axes to new positions. The others keep their order."""
    x = as_tensor(x)
    moved, places = normalize_axes(source, x.ndim), normalize_axes(destination, x.ndim)
    if len(moved) != len(places):
        raise ShapeError(f"source names {len(moved)} axes but destination names {len(places)}")
    order = [axis for axis in range(x.ndim) if axis not in moved]
    for place, axis in sorted(zip(places, moved)):
        order.insert(place, axis)
    return permuted(x, order)


@op()
def broadcast_to(x: TensorLike, shape: IntOrInts) -> Tensor:
    """A read-only view in a larger shape, by NumPy's broadcasting."""
    x = as_tensor(x)
    old, new = x.shape, validate(one_or_more(shape, "the shape"))
    if not shapes.can_broadcast_to(old, new):
        raise ShapeError(f"shape {old} does not broadcast to {new}")
    if prod(filter(None, new)) * x.dtype.itemsize > sys.maxsize:
        raise ShapeError(f"shape {new} is more than a NumPy array can describe")
    return broadcast(x, new)


@op()
def expand(x: TensorLike, *shape: IntOrInts) -> Tensor:
    """`broadcast_to`, where -1 keeps the length of an existing axis."""
    x = as_tensor(x)
    asked = _spread(shape, "the shape")
    kept = ((-1,) * len(asked) + x.shape)[x.ndim :]
    return broadcast_to(x, [old if length == -1 else length for length, old in zip(asked, kept)])


@op("reverse")
def flip(x: TensorLike, axis: IntOrInts | None = None) -> Tensor:
    """Reverse the order along some axes, by default along all."""
    x = as_tensor(x)
    return flipped(x, normalize_axes(axis, x.ndim))


@op()
def unfold(x: TensorLike, axis: int, size: int, step: int) -> Tensor:
    """A read-only view of sliding windows. `axis` counts the windows, and their contents form a new last axis."""
    x = as_tensor(x)
    shape, axis = x.shape, normalize_axis(axis, x.ndim)
    size, step = integer(size, "size", least=0), integer(step, "step", least=1)
    if size > shape[axis]:
        raise ShapeError(f"a window of {size} is longer than axis {axis} of shape {shape}")
    return unfolded(x, axis, size, step)


@op()
def depth_to_space(x: TensorLike, block_size: int, data_format: str = "NHWC") -> Tensor:
    """Spread channels over blocks of pixels.

    The channel axis is read as (block row, block column, channel), in `NCHW` too, unlike in `pixel_shuffle`.
    """
    x, block = as_tensor(x), integer(block_size, "block_size", least=2)
    channels_first = choice(data_format, "data_format", ("NHWC", "NCHW")) == "NCHW"
    if x.ndim != 4:
        raise ShapeError(f"depth_to_space takes rank 4, but x has shape {x.shape}")
    x = permuted(x, (0, 2, 3, 1)) if channels_first else x
    batch, height, width, depth = x.shape
    if depth % block**2:
        raise ShapeError(f"{depth} channels do not fill blocks of {block} by {block}")
    channels = depth // block**2
    blocks = _viewed(x, (batch, height, width, block, block, channels))
    if channels_first:
        return _viewed(permuted(blocks, (0, 5, 1, 3, 2, 4)), (batch, channels, height * block, width * block))
    return _viewed(permuted(blocks, (0, 1, 3, 2, 4, 5)), (batch, height * block, width * block, channels))
