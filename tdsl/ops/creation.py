"""New tensors, copies and conversions."""

from typing import Any

import numpy as np

from tdsl.backends.memory import check_fits
from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError
from tdsl.ir.dtype import DType, Kind
from tdsl.ops.views import broadcast_to
from tdsl.shapes import reshape_shape
from tdsl.shapes.parsing import IntOrInts, Ints, Shape, SymbolicLength, integer, one_or_more, validate
from tdsl.tensors.converting import (
    FLOAT32,
    FLOAT64,
    NumpyDType,
    as_dtype,
    as_indices,
    as_tensor,
    as_unrounded,
    dtype_of_items,
    from_python,
    is_python_data,
    kind_of,
    shape_of,
)
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.merging import row_major_copy
from tdsl.tensors.pointwise import cast, promoted
from tdsl.tensors.symbolic import active_tracer, symbolic
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import is_row_major, reshaped


@op(method=False)
def tensor(data: TensorLike, dtype: Any = None, shape: Ints | None = None, requires_grad: bool = False) -> Tensor:
    """A tensor from an array, whose memory it shares, or from numbers or strings, nested or flat.

    Python floats give float32 and ints int64. Ragged data is an error. A `Tensor` argument is detached.
    """
    wanted = None if dtype is None else as_dtype(dtype)
    made = _from_python(data, wanted) if is_python_data(data) else as_tensor(data).detach()
    made = made if wanted is None else cast(made, wanted)
    if shape is not None:
        made = reshaped(made, reshape_shape(made.shape, one_or_more(shape, "shape"))).detach()
    return made.requires_grad_(requires_grad)


def _from_python(data: Any, dtype: NumpyDType | None) -> Tensor:
    """Floats that are wanted as integers go through float64, to saturate as `astype` does."""
    if dtype is not None and dtype.kind in "iu" and (isinstance(data, float) or _has_floats(data)):
        dtype = FLOAT64
    return wrap(from_python(data, dtype))


def _has_floats(data: Any) -> bool:
    return not isinstance(data, int) and dtype_of_items(data).kind == "f"


def new_shape(shape: IntOrInts, dtype: NumpyDType) -> Shape:
    """The shape of a tensor about to be allocated, which may be given as an int."""
    lengths = validate(one_or_more(shape, "shape"))
    if not any(isinstance(length, SymbolicLength) for length in lengths):  # else each call of the kernel checks
        check_fits("the tensor", lengths, DType.__members__.get(dtype.name, DType.complex128))
    return lengths


def _allocated(make: Any, shape: IntOrInts, dtype: Any, requires_grad: bool) -> Tensor:
    dtype = FLOAT32 if dtype is None else as_dtype(dtype)
    if active_tracer() and make in (np.zeros, np.ones, np.empty) and dtype.kind != "T":
        return full(shape, wrap(np.full((), make is np.ones, dtype)), None, requires_grad)
    return wrap(make(new_shape(shape, dtype), dtype)).requires_grad_(requires_grad)


@op(method=False)
def zeros(shape: IntOrInts, dtype: Any = "float32", requires_grad: bool = False) -> Tensor:
    """A tensor of zeros."""
    return _allocated(np.zeros, shape, dtype, requires_grad)


@op(method=False)
def ones(shape: IntOrInts, dtype: Any = "float32", requires_grad: bool = False) -> Tensor:
    """A tensor of ones."""
    return _allocated(np.ones, shape, dtype, requires_grad)


@op(method=False)
def empty(shape: IntOrInts, dtype: Any = "float32", requires_grad: bool = False) -> Tensor:
    """A tensor whose elements are whatever its memory held."""
    return _allocated(np.empty, shape, dtype, requires_grad)


@op("fill", method=False)
def full(shape: IntOrInts, fill_value: TensorLike, dtype: Any = None, requires_grad: bool = False) -> Tensor:
    """A tensor filled with one value, by default of the dtype that `tensor` would give that value."""
    value = tensor(fill_value, dtype) if is_python_data(fill_value) else as_tensor(fill_value)
    value = value if dtype is None else cast(value, as_dtype(dtype))
    value = tracer.traced(value) if (tracer := active_tracer()) else value
    filled = copy(broadcast_to(value, new_shape(shape, value.dtype)))
    return filled.requires_grad_() if requires_grad else filled


@op(method=False)
def eye(N: int, M: int | None = None, k: int = 0, dtype: Any = "float32", requires_grad: bool = False) -> Tensor:
    """An `N` by `M` matrix, square by default, with ones on the diagonal `k` places above the main one."""

    def make(shape: Shape, dtype: NumpyDType) -> Array:
        return np.eye(shape[0], shape[1], integer(k, "k"), dtype)

    return _allocated(make, (N, N if M is None else M), dtype, requires_grad)


@op()
def zeros_like(x: TensorLike, dtype: Any = None, requires_grad: bool = False) -> Tensor:
    """Zeros in the shape of `x`, and by default in its dtype."""
    x = as_tensor(x)
    return zeros(x.shape, x.dtype if dtype is None else dtype, requires_grad)


@op()
def ones_like(x: TensorLike, dtype: Any = None, requires_grad: bool = False) -> Tensor:
    """Ones in the shape of `x`, and by default in its dtype."""
    x = as_tensor(x)
    return ones(x.shape, x.dtype if dtype is None else dtype, requires_grad)


@op()
def full_like(x: TensorLike, fill_value: TensorLike, dtype: Any = None, requires_grad: bool = False) -> Tensor:
    """One value in the shape of `x`, and by default in its dtype."""
    x = as_tensor(x)
    return full(x.shape, fill_value, x.dtype if dtype is None else dtype, requires_grad)


@op("clone", "identity")
def copy(x: TensorLike) -> Tensor:
    """A contiguous copy, with storage of its own. Gradients flow through it."""
    return row_major_copy(as_tensor(x))


@op()
def contiguous(x: TensorLike) -> Tensor:
    """`x` itself if its elements lie in row-major order, else a copy in which they do."""
    x = as_tensor(x)
    if array := symbolic(x):
        return wrap(array.contiguous())
    return x if is_row_major(x) else copy(x)


@op("cast", "as_type", "to")
def astype(x: TensorLike, dtype: Any) -> Tensor:
    """A copy in another dtype.

    A float to an integer truncates toward zero and saturates, a narrower integer wraps, and to bool is `x != 0`.
    """
    dtype = as_dtype(dtype)
    x = as_unrounded(x, dtype)
    return copy(x) if x.dtype == dtype else cast(x, dtype)


@op()
def to_bool(x: TensorLike) -> Tensor:
    """A copy as bool: `x != 0`."""
    return astype(x, "bool")


@op()
def to_float(x: TensorLike) -> Tensor:
    """A copy as float32."""
    return astype(x, "float32")


@op()
def to_int(x: TensorLike) -> Tensor:
    """A copy as int32, truncated toward zero."""
    return astype(x, "int32")


@op()
def one_hot(
    indices: TensorLike, depth: int, on_value: TensorLike = 1, off_value: TensorLike = 0, dtype: Any = None
) -> Tensor:
    """A new last axis of length `depth`, with `on_value` at each index and `off_value` elsewhere.

    An index outside `0..depth-1` gives a row of `off_value`. The dtype is int32, or float32 if either value is a float.
    """
    indices, depth = as_indices(indices, "indices"), integer(depth, "depth", least=0)
    if dtype is None:
        dtype = "float32" if kind_of(promoted(on_value, off_value)[0].dtype) is Kind.FLOAT else "int32"
    if shape_of(on_value) or shape_of(off_value):
        raise ArgumentError("on_value and off_value must be single numbers")
    on, off = full((), on_value, dtype), full((), off_value, dtype)
    rows = definition("moving.one_hot")(reshaped(indices, (indices.size,)), on, off, depth)
    return reshaped(rows, (*indices.shape, depth))
