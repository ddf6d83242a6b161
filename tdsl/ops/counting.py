"""Which bin a value falls in, and how many fall in each."""

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, BoundsError, DTypeError, ShapeError
from tdsl.ir.dtype import Kind
from tdsl.ops.creation import new_shape, zeros
from tdsl.ops.moving import with_index_errors
from tdsl.shapes.parsing import choice, integer
from tdsl.tensors.converting import INT64, as_indices, as_tensor, kind_of, with_common_dtype
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import cast
from tdsl.tensors.tensor import Tensor, TensorLike, wrap


@op("search_sorted")
def searchsorted(sorted_sequence: TensorLike, values: TensorLike, side: str = "left") -> Tensor:
    """For each value, where it would go in an ascending sequence: before its equals, or after them with `"right"`.

    With a 1-D sequence, `values` may have any shape. Otherwise each row of `values` is looked up in the matching row.
    """
    after = choice(side, "side", ("left", "right")) == "right"
    (given, wanted), dtype = with_common_dtype((sorted_sequence, values))
    if kind_of(dtype) is Kind.COMPLEX:
        raise DTypeError("complex numbers have no order to search in")
    sequences, sought, rows = _comparable(given), _comparable(wanted), given.shape[:-1]
    if not given.ndim or (rows and wanted.shape[:-1] != rows):
        raise ShapeError(
            f"sorted_sequence has shape {given.shape} and values {wanted.shape}",
            hint="the sequence must be 1-D, or match the values on every axis but the last",
        )
    places = np.empty(sought.shape, np.int64)
    for row in np.ndindex(rows):
        places[row] = np.searchsorted(sequences[row], sought[row], "right" if after else "left")
    return wrap(places)


def _comparable(x: Tensor) -> Array:
    return values_of(x).astype(np.float32) if x.type == "bfloat16" else values_of(x)


@op()
def lower_bound(sorted_sequence: TensorLike, values: TensorLike) -> Tensor:
    """`searchsorted` on the left: how many elements are less than each value."""
    return searchsorted(sorted_sequence, values, "left")


@op()
def upper_bound(sorted_sequence: TensorLike, values: TensorLike) -> Tensor:
    """`searchsorted` on the right: how many elements are at most each value."""
    return searchsorted(sorted_sequence, values, "right")


@op()
def bincount(
    x: TensorLike, weights: TensorLike | None = None, minlength: int = 0, *, size: int | None = None
) -> Tensor:
    """How often each of 0, 1, 2, ... occurs in a 1-D `x`, as int64, or the sum of its `weights`, in their dtype.

    There are at least `minlength` bins, or exactly `size`, and larger values are dropped. A negative value is an error.
    """
    x, minlength = as_indices(x, "x"), integer(minlength, "minlength", least=0)
    if x.ndim != 1:
        raise ShapeError(f"bincount needs a 1-D x, but its shape is {x.shape}", hint="dense_bincount counts each row")
    if size is None:
        size = max(minlength, int(values_of(definition("addressing.largest")(x))) + 1 if x.size else 0)
    elif minlength > integer(size, "size", least=0):
        raise ArgumentError(f"minlength asks for at least {minlength} bins, but size for exactly {size}")
    return dense_bincount(x, weights, size=size)


@op()
def dense_bincount(
    x: TensorLike, weights: TensorLike | None = None, *, size: int, binary_output: bool = False
) -> Tensor:
    """`bincount` with `size` bins, of a vector or of each row of a matrix. `binary_output` gives 1 for "occurs"."""
    x, size = as_indices(x, "x"), integer(size, "size", least=0)
    if x.ndim not in (1, 2):
        raise ShapeError(f"dense_bincount needs a vector or a matrix, but the shape of x is {x.shape}")
    if weights is None:
        dtype = INT64
    else:
        weights = as_tensor(weights)
        dtype = weights.dtype
        kind_of(dtype)
        if weights.shape != x.shape:
            raise ShapeError(f"x has shape {x.shape}, but weights {weights.shape}")
    shape = new_shape((*x.shape[:-1], size), INT64)
    if not size:
        _refuse_negative(x)
        return zeros(shape, dtype)
    name, operands = ("count", [x]) if weights is None or binary_output else ("weigh", [x, as_tensor(weights)])
    totals = with_index_errors(lambda: definition(f"addressing.{name}")(*operands, size), lambda: _refuse_negative(x))
    return cast(totals > 0 if binary_output else totals, dtype)


def _refuse_negative(x: Tensor) -> None:
    lowest = values_of(x).min(initial=0)
    if lowest < 0:
        raise BoundsError(f"x holds {lowest}, but bins start at 0") from None
