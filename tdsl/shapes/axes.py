"""Axis arguments, and the shapes left by ops that move, add, drop or cut axes."""

import math
from itertools import accumulate

from tdsl.errors import ShapeError
from tdsl.shapes.parsing import IntOrInts, Ints, Shape, integer, integers, is_sequence, one_or_more, validate


def normalize_axis(axis: int, rank: int) -> int:
    """An axis in `[-rank, rank)` as one in `[0, rank)`."""
    if type(axis) is not int or type(rank) is not int:
        axis, rank = integer(axis, "axis"), integer(rank, "rank")
    if not -rank <= axis < rank:
        hint = f"use an axis from {-rank} to {rank - 1}" if rank > 0 else None
        raise ShapeError(f"axis {axis} is out of range for rank {rank}", hint=hint)
    return axis + rank if axis < 0 else axis


def normalize_axes(axis: IntOrInts | None, rank: int) -> tuple[int, ...]:
    """None (every axis), an int or several, as axes in `[0, rank)` in the order given. Repeats are refused."""
    if axis is None:
        return tuple(range(integer(rank, "rank", least=0)))
    if type(axis) is int:
        return (normalize_axis(axis, rank),)
    given = one_or_more(axis, "axis")
    axes = tuple([normalize_axis(item, rank) for item in given])
    if len(set(axes)) != len(axes):
        repeated = next(item for item in axes if axes.count(item) > 1)
        raise ShapeError(f"axes {given} name axis {repeated} more than once")
    return axes


def reshape_shape(shape: Ints, new_shape: Ints, copy_zeros: bool = False) -> Shape:
    """`new_shape` with its one -1 worked out. With `copy_zeros`, a 0 stands for the old length of that axis."""
    old, asked = validate(shape), integers(new_shape, "the new shape")
    new = asked
    if copy_zeros:
        if 0 in asked[len(old) :]:
            raise ShapeError(f"cannot reshape {old} to {asked}: there is a 0 where the old shape has no axis to copy")
        new = tuple([length or old[axis] for axis, length in enumerate(asked)])
    total = math.prod(old)
    if any(length < 0 for length in new):
        if any(length < -1 for length in new) or new.count(-1) > 1:
            raise ShapeError(f"cannot reshape {old} to {asked}: the only negative length allowed is a single -1")
        known = -math.prod(new)
        if known == 0:
            raise ShapeError(f"cannot reshape {old} to {asked}: beside a length of 0, -1 could be any length")
        if total % known:
            raise ShapeError(f"cannot reshape {old} to {asked}: {total} elements are not a multiple of {known}")
        return tuple([total // known if length < 0 else length for length in new])
    if math.prod(new) != total:
        raise ShapeError(f"cannot reshape {old}, which has {total} elements, to {new}, which has {math.prod(new)}")
    return new


def squeeze_kept_axes(shape: Ints, axis: IntOrInts | None = None) -> tuple[int, ...]:
    """The axes that `squeeze_shape` keeps."""
    lengths = validate(shape)
    if axis is None:
        return tuple([kept for kept, length in enumerate(lengths) if length != 1])
    dropped = normalize_axes(axis, len(lengths))
    for item in dropped:
        if lengths[item] != 1:
            raise ShapeError(f"cannot squeeze axis {item} of shape {lengths}: its length is {lengths[item]}, not 1")
    return tuple([kept for kept in range(len(lengths)) if kept not in dropped])


def squeeze_shape(shape: Ints, axis: IntOrInts | None = None) -> Shape:
    """The shape without the named axes, which must have length 1. None drops every axis of length 1."""
    lengths = validate(shape)
    return tuple([lengths[kept] for kept in squeeze_kept_axes(lengths, axis)])


def unsqueeze_shape(shape: Ints, axis: IntOrInts) -> Shape:
    """The shape with a length of 1 at each named position of the result."""
    lengths, added = list(validate(shape)), one_or_more(axis, "axis")
    for position in sorted(normalize_axes(added, len(lengths) + len(added))):
        lengths.insert(position, 1)
    return tuple(lengths)


def flatten_shape(shape: Ints, axis: int = 1) -> tuple[int, int]:
    """`(size before axis, size from axis on)`, for an axis in `[-rank, rank]`."""
    lengths, axis = validate(shape), integer(axis, "axis")
    if abs(axis) > len(lengths):
        raise ShapeError(f"axis {axis} must be in [{-len(lengths)}, {len(lengths)}] to flatten shape {lengths}")
    return math.prod(lengths[:axis]), math.prod(lengths[axis:])


def transpose_shape(shape: Ints, perm: Ints | None = None) -> Shape:
    """The shape with its axes in the order `perm`, a full permutation. None reverses them."""
    lengths = validate(shape)
    if perm is None:
        return lengths[::-1]
    axes = normalize_axes(perm, len(lengths))
    if len(axes) != len(lengths):
        raise ShapeError(f"a permutation of shape {lengths} names all {len(lengths)} axes, but got {axes}")
    return tuple([lengths[axis] for axis in axes])


def pad_shape(shape: Ints, pads: Ints) -> Shape:
    """The shape after padding by `pads`: all beginnings, then all ends. Negative amounts crop."""
    lengths, amounts = validate(shape), integers(pads, "pads")
    if len(amounts) != 2 * len(lengths):
        raise ShapeError(f"shape {lengths} needs {2 * len(lengths)} pads, but got {len(amounts)}: {amounts}")
    padded = tuple(map(sum, zip(lengths, amounts, amounts[len(lengths) :])))
    if any(length < 0 for length in padded):
        raise ShapeError(f"pads {amounts} crop more than shape {lengths} holds")
    return padded


def split_shapes(shape: Ints, sections: IntOrInts, axis: int = 0) -> tuple[tuple[Shape, ...], tuple[int, ...]]:
    """`(shapes, offsets)` of the parts. `sections` is a count that divides the axis, or sizes that add up to it."""
    lengths = validate(shape)
    axis = normalize_axis(axis, len(lengths))
    whole = lengths[axis]
    if is_sequence(sections):
        sizes = integers(sections, "the sizes")
        if not sizes or any(size < 0 for size in sizes) or sum(sizes) != whole:
            raise ShapeError(f"sizes {sizes} must be lengths that add up to {whole}, axis {axis} of shape {lengths}")
    else:
        count = integer(sections, "the number of parts", least=1)
        if whole % count:
            raise ShapeError(
                f"axis {axis} of shape {lengths} is {whole} long, which does not split into {count} equal parts"
            )
        sizes = (whole // count,) * count
    parts = tuple((*lengths[:axis], length, *lengths[axis + 1 :]) for length in sizes)
    return parts, tuple(accumulate(sizes[:-1], initial=0))


def reduce_shape(shape: Ints, axis: IntOrInts | None = None, keepdims: bool = False) -> Shape:
    """The shape left by a reduction over `axis` (None: all). With `keepdims` those axes stay, with length 1."""
    lengths = validate(shape)
    axes = normalize_axes(axis, len(lengths))
    if keepdims:
        return tuple([1 if item in axes else length for item, length in enumerate(lengths)])
    return tuple([length for item, length in enumerate(lengths) if item not in axes])
