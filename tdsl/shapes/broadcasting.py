"""NumPy's broadcasting, and the matrix products that use it."""

from tdsl.errors import BoundsError, ShapeError
from tdsl.shapes.parsing import Ints, Shape, integers, validate


def broadcast_shapes(*shapes: Ints) -> Shape:
    """The shape that all of `shapes` broadcast to."""
    result: Shape = ()
    for given in shapes:
        shape = validate(given)
        if not result:
            result = shape
        elif shape and (len(shape) != len(result) or shape != result):
            result = _broadcast_pair(result, shape)
    return result


def _broadcast_pair(a: Shape, b: Shape) -> Shape:
    longer, shorter = (a, b) if len(a) >= len(b) else (b, a)
    result = list(longer)
    for axis, length in enumerate(shorter, -len(shorter)):
        if result[axis] == 1:
            result[axis] = length
        elif length != 1 and length != result[axis]:
            raise ShapeError(
                f"shapes {a} and {b} do not broadcast: axis {axis} is {a[axis]} long in one and {b[axis]} in the other",
                hint="axes are paired from the last, and each pair must be equal or hold a 1",
            )
    return tuple(result)


def can_broadcast_to(shape: Ints, target: Ints) -> bool:
    """Whether `shape` broadcasts to exactly `target`."""
    shape, target = validate(shape), validate(target)
    return len(shape) <= len(target) and all(m in (1, n) for m, n in zip(reversed(shape), reversed(target)))


def broadcast_axes(shape: Ints, target: Ints) -> tuple[int, ...]:
    """The axes of `shape`, in its own numbering, that are 1 where the right-aligned `target` is not."""
    shape, target = validate(shape), validate(target)
    if not can_broadcast_to(shape, target):
        raise ShapeError(f"shape {shape} does not broadcast to {target}")
    return tuple([axis for axis, length in enumerate(shape) if length != target[axis - len(shape)]])


def broadcast_index(index: Ints, shape: Ints) -> tuple[int, ...]:
    """Where an operand of this shape is read for `index` of a broadcast result."""
    index, shape = integers(index, "an index"), validate(shape)
    if len(index) < len(shape):
        raise ShapeError(f"index {index} has fewer entries than shape {shape} has axes")
    own = tuple([0 if length == 1 else index[axis] for axis, length in enumerate(shape, -len(shape))])
    if min(index, default=0) < 0 or any(position >= length for position, length in zip(own, shape)):
        raise BoundsError(f"index {index} is outside every broadcast of shape {shape}")
    return own


def matmul_shape(a: Ints, b: Ints) -> Shape:
    """The shape of `numpy.matmul`'s result, for operands of rank 1 too."""
    a, b = validate(a), validate(b)
    if not a or not b:
        raise ShapeError(f"a matrix product needs operands of rank 1 or more, not shapes {a} and {b}")
    rows, columns = (b[-2], b[-1:]) if len(b) > 1 else (b[0], ())
    if a[-1] != rows:
        raise ShapeError(f"cannot multiply shapes {a} and {b}: {a[-1]} columns do not match {rows} rows")
    return broadcast_shapes(a[:-2], b[:-2]) + a[-2:-1] + columns


def gemm_shape(
    a: Ints, b: Ints, c: Ints | None = None, trans_a: bool = False, trans_b: bool = False
) -> tuple[int, int, int]:
    """`(M, N, K)` of ONNX's Gemm. `a` and `b` have rank 2, and `c` must broadcast to `(M, N)`."""
    a, b = validate(a), validate(b)
    if len(a) != 2 or len(b) != 2:
        raise ShapeError(f"gemm multiplies two matrices, not shapes {a} and {b}")
    a, b = a[::-1] if trans_a else a, b[::-1] if trans_b else b
    m, n = matmul_shape(a, b)
    if c is not None and not can_broadcast_to(c := validate(c), (m, n)):
        raise ShapeError(f"c has shape {c}, which does not broadcast to the product's {(m, n)}")
    return m, n, a[1]
