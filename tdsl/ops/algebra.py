"""Sums of several tensors, diagonals and bands."""

from collections.abc import Sequence

import numpy as np

from tdsl import shapes
from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.ir.dtype import Kind
from tdsl.ops.creation import copy, new_shape
from tdsl.ops.elementwise import add
from tdsl.shapes.parsing import integer
from tdsl.tensors.converting import as_indices, as_tensor, kind_of
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.merging import merged
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import pointwise, promoted
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import reshaped


@op()
def add_n(*tensors: TensorLike | Sequence[TensorLike]) -> Tensor:
    """The sum of one or more tensors of equal shape, which may come as one list. Nothing is broadcast."""
    given = tensors[0] if len(tensors) == 1 and isinstance(tensors[0], list | tuple) else tensors
    if not given:
        raise ArgumentError("add_n needs at least one tensor")
    first, *others = promoted(*given)
    kind_of(first.dtype)
    for other in others:
        shapes.check_match(first.shape, other.shape)
    return _pairwise([first, *others]) if others else copy(first)


def _pairwise(terms: list[Tensor]) -> Tensor:
    """Added in order, many terms would drift."""
    middle = (len(terms) + 1) // 2
    return add(_pairwise(terms[:middle]), _pairwise(terms[middle:])) if len(terms) > 1 else terms[0]


@op()
def axpy(x: TensorLike, y: TensorLike, alpha: TensorLike = 1) -> Tensor:
    """`alpha * x + y`, as a new tensor."""
    return pointwise("algebra.axpy", *promoted(x, y, alpha))


@op("sqr")
def add_square(x: TensorLike, y: TensorLike) -> Tensor:
    """`x * x + y`."""
    return pointwise("algebra.add_square", *promoted(x, y))


@op()
def dist_squared(a: TensorLike, b: TensorLike) -> Tensor:
    """The sum of `(a - b)**2` over two tensors of equal shape. Integers give int64."""
    a, b = promoted(a, b)
    shapes.check_match(a.shape, b.shape)
    distance = definition("algebra.dist_squared", wide="unchanged" if kind_of(a.dtype) >= Kind.FLOAT else "int64")
    return distance(merged(a, (a.size,)), merged(b, (b.size,)))


@op()
def complex(real: TensorLike, imag: TensorLike) -> Tensor:
    """`real + imag * 1j`, as complex64, or as complex128 from float64."""
    real, imag = promoted(real, imag, floating=True)
    if kind_of(real.dtype) is Kind.COMPLEX:
        raise DTypeError(f"the two parts must be real, but one is {real.type}")
    return pointwise("complex", real, imag)


@op()
def diag(x: TensorLike) -> Tensor:
    """Zeros of shape `x.shape + x.shape`, with `out[i..., i...] = x[i...]`.

    It always builds, so a matrix gives rank 4. To extract a diagonal, use `einsum("ii->i", x)`.
    """
    x = as_tensor(x)
    shape = new_shape(x.shape * 2, x.dtype)
    return reshaped(definition("algebra.diag")(reshaped(x, (x.size,))), shape)


@op("matrix_band_part")
def band_part(x: TensorLike, num_lower: int, num_upper: int) -> Tensor:
    """Keeps `num_lower` diagonals below the main one of the last two axes and `num_upper` above, and zeroes the rest.

    A negative number keeps that whole side. A number larger than the count of rows, or of columns, is an error.
    """
    x = as_tensor(x)
    if x.ndim < 2:
        raise ShapeError(f"band_part needs a matrix or a batch of them, but the shape is {x.shape}")
    rows, columns = x.shape[-2:]
    lower, upper = _width(num_lower, "num_lower", rows, "rows"), _width(num_upper, "num_upper", columns, "columns")
    matrices = reshaped(x, (shapes.size(x.shape[:-2]), rows, columns))
    return reshaped(definition("algebra.band_part")(matrices, lower, upper), x.shape)


def _width(given: int, what: str, length: int, lines: str) -> int:
    width = integer(given, what)
    if width > length:
        raise ShapeError(f"{what} is {width}, but the matrix has {length} {lines}", hint="-1 keeps that whole side")
    return length if width < 0 else width


@op()
def broadcast_args(s0: TensorLike, s1: TensorLike) -> Tensor:
    """The shape that two shapes broadcast to. All three are 1-D integer tensors."""
    given = [as_indices(s0, "s0"), as_indices(s1, "s1")]
    if any(each.ndim != 1 for each in given):
        raise ShapeError(f"s0 and s1 must be 1-D, but their shapes are {given[0].shape} and {given[1].shape}")
    return wrap(np.array(shapes.broadcast_shapes(*[values_of(each).tolist() for each in given]), np.int64))
