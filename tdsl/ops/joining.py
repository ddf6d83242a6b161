"""Ops that build a larger tensor: joining, repeating and padding."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from tdsl import shapes
from tdsl.errors import ArgumentError, ShapeError
from tdsl.ops.creation import copy, new_shape
from tdsl.ops.indexing import as_element, gather, subscript
from tdsl.ops.moving import moved
from tdsl.ops.views import broadcast_to, expand_dims
from tdsl.shapes import normalize_axis
from tdsl.shapes.parsing import IntOrInts, Ints, Shape, choice, integer, integers, is_sequence, one_or_more
from tdsl.tensors.converting import as_indices, as_tensor, shape_of
from tdsl.tensors.declaring import method, op
from tdsl.tensors.library import definition
from tdsl.tensors.merging import around, merged
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import promoted
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import permuted, reshaped
from tdsl.tensors.writes import joined

Pairs = list[tuple[int, int]]

_BOUNDARIES = {mode: mode for mode in ("reflect", "symmetric", "edge", "wrap")} | {
    "replicate": "edge",
    "circular": "wrap",
}


def _listed(tensors: Any) -> list[Tensor]:
    items = list(tensors) if is_sequence(tensors) else []
    if not items:
        raise ArgumentError(f"expected a list of at least one tensor, but got {tensors!r}")
    return promoted(*items)


@op("cat", method=False)
def concat(tensors: Sequence[TensorLike], axis: int = 0) -> Tensor:
    """Join tensors along an existing axis. The method is `x.concat(other_or_list, axis=0)`."""
    parts = _listed(tensors)
    first = parts[0].shape
    axis = normalize_axis(axis, len(first))
    for part in parts:
        if not shapes.matches(part.shape, (*first[:axis], None, *first[axis + 1 :])):
            raise ShapeError(f"shapes {first} and {part.shape} must be equal except on axis {axis}")
    return joined(parts, axis)


@op(method=False)
def stack(tensors: Sequence[TensorLike], axis: int = 0) -> Tensor:
    """Join tensors of one shape along a new axis. The method is `x.stack(other_or_list, axis=0)`."""
    parts = _listed(tensors)
    for part in parts:
        if part.shape != parts[0].shape:
            raise ShapeError(f"shapes {parts[0].shape} and {part.shape} must be equal to be stacked")
    return concat([expand_dims(part, integer(axis, "axis")) for part in parts], axis)


def _with_others(x: Tensor, others: Any) -> list[Any]:
    """A list is several tensors if it holds tensors or arrays, and else is one tensor's data."""
    is_several = isinstance(others, list | tuple) and all(isinstance(each, Tensor | np.ndarray) for each in others)
    return [x, *others] if is_several else [x, others]


@method("concat", "cat")
def _concat_method(x: Tensor, others: TensorLike | Sequence[TensorLike], axis: int = 0) -> Tensor:
    return concat(_with_others(x, others), axis)


@method("stack")
def _stack_method(x: Tensor, others: TensorLike | Sequence[TensorLike], axis: int = 0) -> Tensor:
    return stack(_with_others(x, others), axis)


@op()
def tile(x: TensorLike, reps: IntOrInts) -> Tensor:
    """Repeat the whole tensor along each axis. The shorter of `reps` and the shape gains leading 1s."""
    x, counts = as_tensor(x), one_or_more(reps, "reps")
    if any(count < 0 for count in counts):
        raise ArgumentError(f"reps cannot be negative, but is {counts}")
    pairs = list(zip((1,) * (x.ndim - len(counts)) + counts, (1,) * (len(counts) - x.ndim) + x.shape))
    shape = new_shape([count * length for count, length in pairs], x.dtype)
    single = reshaped(x, tuple([n for _, length in pairs for n in (1, length)]))
    return reshaped(copy(broadcast_to(single, [n for pair in pairs for n in pair])), shape)


@op()
def repeat(x: TensorLike, repeats: TensorLike, axis: int | None = None) -> Tensor:
    """Repeat each element along an axis, or of the flattened tensor, as in NumPy and `torch.repeat_interleave`."""
    x, counts = as_tensor(x), values_of(as_indices(repeats, "repeats")).astype(np.int64)
    if axis is None:
        x, axis = merged(x, (x.size,)), 0
    length = x.shape[normalize_axis(axis, x.ndim)]
    if counts.shape not in ((), (1,), (length,)):
        raise ShapeError(f"repeats has shape {counts.shape}, but must be one count or one for each of {length}")
    if (counts < 0).any():
        raise ArgumentError(f"repeats cannot be negative, but holds {counts.min()}")
    new_shape(int(np.broadcast_to(counts, length).sum(dtype=np.float64)), counts.dtype)
    return gather(x, np.repeat(np.arange(length), counts), axis)


@op()
def roll(x: TensorLike, shift: IntOrInts, axis: IntOrInts | None = None) -> Tensor:
    """Shift elements along axes, or in row-major order; those that leave at one end come back at the other."""
    x, shifts = as_tensor(x), one_or_more(shift, "shift")
    if axis is None:
        return reshaped(roll(merged(x, (x.size,)), sum(shifts), 0), x.shape)
    axes = one_or_more(axis, "axis")
    (count,) = shapes.broadcast_shapes([len(shifts)], [len(axes)])
    rolled = x
    for places, each in zip(shifts * count, (axes * count)[:count]):
        each = normalize_axis(each, x.ndim)
        places %= x.shape[each] or 1
        rolled = _pad_axis(rolled, each, places, -places, "wrap", None)
    return copy(x) if rolled is x else rolled


def _pad_axis(x: Tensor, axis: int, before: int, after: int, boundary: str | None, value: Tensor | None) -> Tensor:
    if not before and not after:
        return x
    shape = new_shape((*x.shape[:axis], x.shape[axis] + before + after, *x.shape[axis + 1 :]), x.dtype)
    if boundary and not x.shape[axis]:
        raise ShapeError(f"axis {axis} of shape {x.shape} is empty, so it has nothing to pad with")

    def move(x: Tensor) -> Tensor:
        if boundary:
            return definition("moving.pad_boundary", edge=boundary)(x, before, shape[axis])
        assert value is not None
        return definition("moving.pad_constant")(x, value, before, shape[axis])

    return reshaped(moved(move, around(x, axis)), shape)


def _pairs(given: Any, what: str, count: int) -> Pairs:
    pairs = [integers(pair, f"each pair of {what}") for pair in given] if is_sequence(given) else None
    if pairs is None or len(pairs) != count or any(len(pair) != 2 for pair in pairs):
        raise ShapeError(f"{what} must be {count} pairs of (before, after), but is {given!r}")
    return [(before, after) for before, after in pairs]


def _amounts(pad: Any, rank: int) -> Pairs:
    if is_sequence(pad) and any(map(is_sequence, pad)):
        return _pairs(pad, "pad", rank)
    flat = integers(pad, "pad")
    if len(flat) % 2 or len(flat) > 2 * rank:
        raise ShapeError(f"a flat pad holds two amounts for each of at most {rank} axes, but is {flat}")
    return [(0, 0)] * (rank - len(flat) // 2) + list(zip(flat[::2], flat[1::2]))[::-1]


@op()
def pad(x: TensorLike, pad: Ints | Sequence[Ints], mode: str = "constant", value: TensorLike = 0) -> Tensor:
    """Add elements around the edges.

    `pad` is a pair of (before, after) for each axis, or PyTorch's flat list from the last axis backwards. The modes are
    NumPy's, at any width: `constant`, `reflect`, `symmetric`, `edge` (`replicate`) and `wrap` (`circular`). In
    `constant` mode a negative amount crops.
    """
    x = as_tensor(x)
    boundary = _BOUNDARIES.get(choice(mode, "mode", ("constant", *_BOUNDARIES)))
    pairs = _amounts(pad, x.ndim)
    amounts = [before for before, _ in pairs] + [after for _, after in pairs]
    shapes.pad_shape(x.shape, amounts)
    if boundary and min(amounts, default=0) < 0:
        raise ArgumentError(f"negative amounts crop only in constant mode, not in {mode} mode")
    if shape_of(value):
        raise ShapeError(f"value must be a single one, but has shape {shape_of(value)}")
    if x.dtype.kind == "T" and not boundary:
        texts = np.append(values_of(x).reshape(-1), value if isinstance(value, str) else "")
        return gather(texts, _padded(wrap(np.arange(x.size).reshape(x.shape)), pairs, None, as_tensor(-1)))
    return _padded(x, pairs, boundary, None if boundary else as_element(value, x))


def _padded(x: Tensor, pairs: Pairs, boundary: str | None, value: Tensor | None) -> Tensor:
    padded = x
    for axis, (before, after) in reversed(list(enumerate(pairs))):
        padded = _pad_axis(padded, axis, before, after, boundary, value)
    return copy(x) if padded is x else padded


@op()
def mirror_pad(x: TensorLike, paddings: Sequence[Ints], mode: str = "reflect") -> Tensor:
    """`pad` by pairs with a mirror image: `reflect`, by up to `n - 1`, or `symmetric`, by up to `n`."""
    x = as_tensor(x)
    skipped = choice(mode, "mode", ("reflect", "symmetric")) == "reflect"
    pairs = _pairs(paddings, "paddings", x.ndim)
    for axis, (pair, length) in enumerate(zip(pairs, x.shape)):
        if max(pair) > max(length - skipped, 0):
            raise ShapeError(f"{mode} cannot pad axis {axis} of shape {x.shape} by {max(pair)}", hint="pad() can")
    return pad(x, pairs, mode)


def _blocks(x: Tensor, block_shape: Ints, amounts: Any, what: str) -> tuple[Shape, Pairs]:
    blocks = integers(block_shape, "block_shape")
    if len(blocks) >= x.ndim or min(blocks, default=1) < 1:
        raise ShapeError(f"block_shape {blocks} must hold positive lengths for axes after the first of {x.shape}")
    pairs = _pairs(amounts, what, len(blocks))
    if any(min(pair) < 0 for pair in pairs):
        raise ArgumentError(f"{what} cannot be negative, but is {pairs}")
    return blocks, pairs


def _offsets_first(count: int, rank: int) -> list[int]:
    """From (batch, cell, offset, cell, offset, ..., rest) to (offsets, batch, cells, rest)."""
    return [*range(2, 2 * count + 1, 2), 0, *range(1, 2 * count, 2), *range(2 * count + 1, rank + count)]


@op()
def space_to_batch_nd(x: TensorLike, block_shape: Ints, paddings: Sequence[Ints]) -> Tensor:
    """Zero-pad axes `1..M`, and make a batch item of every offset within a block.

    The new batch axis is ordered (offsets within the block, old batch). The padded lengths must divide.
    """
    x = as_tensor(x)
    blocks, pairs = _blocks(x, block_shape, paddings, "paddings")
    rest = x.shape[len(blocks) + 1 :]
    padded = pad(x, [(0, 0), *pairs, *[(0, 0)] * len(rest)])
    if any(length % block for length, block in zip(padded.shape[1:], blocks)):
        raise ShapeError(f"the padded shape {padded.shape} does not divide into blocks of {blocks}")
    cells = [length // block for length, block in zip(padded.shape[1:], blocks)]
    split = reshaped(padded, (x.shape[0], *[n for pair in zip(cells, blocks) for n in pair], *rest))
    return merged(permuted(split, _offsets_first(len(blocks), x.ndim)), (x.shape[0] * prod(blocks), *cells, *rest))


@op()
def batch_to_space_nd(x: TensorLike, block_shape: Ints, crops: Sequence[Ints]) -> Tensor:
    """The inverse of `space_to_batch_nd`. The `crops` are cut off last."""
    x = as_tensor(x)
    blocks, pairs = _blocks(x, block_shape, crops, "crops")
    batch, remainder = divmod(x.shape[0], prod(blocks))
    if remainder:
        raise ShapeError(f"a batch of {x.shape[0]} does not fill blocks of {blocks}")
    lengths = [cells * block for cells, block in zip(x.shape[1:], blocks)]
    if any(sum(pair) > length for pair, length in zip(pairs, lengths)):
        raise ShapeError(f"crops {pairs} cut more than the lengths {lengths} hold")
    order = np.argsort(_offsets_first(len(blocks), x.ndim)).tolist()
    woven = copy(permuted(reshaped(x, (*blocks, batch, *x.shape[1:])), order))
    whole = reshaped(woven, (batch, *lengths, *x.shape[len(blocks) + 1 :]))
    return subscript(whole, (slice(None), *[slice(a, length - b) for (a, b), length in zip(pairs, lengths)]))
