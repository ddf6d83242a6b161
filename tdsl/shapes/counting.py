"""Sizes, row-major positions and comparisons of shapes."""

import math
from collections.abc import Iterable, Sequence

from tdsl.errors import BoundsError, ShapeError
from tdsl.shapes.axes import normalize_axis
from tdsl.shapes.parsing import Ints, Shape, ceil_div, integer, integers, validate


def size(shape: Ints, start: int = 0, stop: int | None = None) -> int:
    """The product of `shape[start:stop]`. Both bounds must be in `[0, rank]`."""
    lengths = validate(shape)
    start, stop = integer(start, "start"), len(lengths) if stop is None else integer(stop, "stop")
    if not (0 <= start <= len(lengths) and 0 <= stop <= len(lengths)):
        raise ShapeError(f"start {start} and stop {stop} must be in [0, {len(lengths)}] for shape {lengths}")
    return math.prod(lengths[start:stop])


def strides(shape: Ints) -> tuple[int, ...]:
    """Row-major strides in elements, one per axis."""
    lengths = validate(shape)
    return tuple(math.prod(lengths[axis + 1 :]) for axis in range(len(lengths)))


def ravel_multi_index(index: Ints, shape: Ints) -> int:
    """The row-major offset of `index`, which must lie inside `shape`."""
    lengths = validate(shape)
    return sum(position * step for position, step in zip(_inside(index, lengths), strides(lengths)))


def unravel_index(offset: int, shape: Ints) -> tuple[int, ...]:
    """The index at a row-major offset, which must be below the size of `shape`."""
    lengths, offset = validate(shape), integer(offset, "offset")
    if not 0 <= offset < math.prod(lengths):
        raise BoundsError(f"offset {offset} is outside shape {lengths}, which has {math.prod(lengths)} elements")
    return tuple(offset // step % length for step, length in zip(strides(lengths), lengths))


def next_index(index: Ints, shape: Ints, axis: int = -1) -> tuple[int, ...]:
    """`index` with 1 added at `axis`, carrying leftwards and wrapping to zeros. Later axes are untouched."""
    lengths = validate(shape)
    positions, stop = _inside(index, lengths), normalize_axis(axis, len(lengths)) + 1
    offset = (ravel_multi_index(positions[:stop], lengths[:stop]) + 1) % math.prod(lengths[:stop])
    return unravel_index(offset, lengths[:stop]) + positions[stop:]


def _inside(index: Ints, shape: Shape) -> tuple[int, ...]:
    positions = integers(index, "an index")
    if len(positions) != len(shape):
        raise ShapeError(f"index {positions} has {len(positions)} entries, but shape {shape} has {len(shape)} axes")
    if not all(0 <= position < length for position, length in zip(positions, shape)):
        raise BoundsError(f"index {positions} is outside shape {shape}")
    return positions


def matches(a: Sequence[int | None], b: Sequence[int | None]) -> bool:
    """Whether two shapes are equal, where a length of None matches any."""
    for shape in (a, b):
        validate([0 if length is None else length for length in shape] if isinstance(shape, Iterable) else shape)
    return len(a) == len(b) and all(m is None or n is None or m == n for m, n in zip(a, b))


def check_match(a: Sequence[int | None], b: Sequence[int | None]) -> None:
    """Raise ShapeError unless the shapes match, as `matches` decides."""
    if not matches(a, b):
        raise ShapeError(f"shapes {tuple(a)} and {tuple(b)} must match")


def has_ranks(shapes: Iterable[Ints], ranks: Ints) -> bool:
    """Whether there are as many shapes as ranks, and each shape has its rank."""
    return tuple(len(validate(shape)) for shape in shapes) == integers(ranks, "ranks")


def squarish_shape(size: int) -> tuple[int, int]:
    """`(w, ceil(size / w))` with `w = ceil(sqrt(size))`: a near square that holds `size` elements."""
    size = integer(size, "size", least=0)
    if size == 0:
        return 0, 0
    width = math.isqrt(size - 1) + 1
    return width, ceil_div(size, width)


def nearest_divisor(size: int, start: int) -> int:
    """The smallest divisor of `size` that is at least `start`, or else `size`."""
    size, start = integer(size, "size", least=0), integer(start, "start", least=0)
    small = [divisor for divisor in range(1, math.isqrt(size) + 1) if size % divisor == 0]
    return min((d for divisor in small for d in (divisor, size // divisor) if d >= start), default=size)


def nearest_larger_even(n: int) -> int:
    """The smallest even number that is at least `n`."""
    return 2 * ceil_div(integer(n, "n"), 2)
