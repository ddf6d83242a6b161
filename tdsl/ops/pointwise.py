"""Applies a function of the language, or a `fn` of kernels/ops/pointwise.tdsl, to operands that broadcast."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from math import prod
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.call.arguments import element_type
from tdsl.errors import DTypeError
from tdsl.ir.binding import ArrayType
from tdsl.ir.dtype import DType, Kind
from tdsl.kernel import runner_of
from tdsl.shapes import broadcast_shapes
from tdsl.shapes.parsing import Shape
from tdsl.tensors.adapter import recorded
from tdsl.tensors.converting import FITS_EVERY_FLOAT, NumpyDType, as_tensor, common_dtype, kind_of, with_common_dtype
from tdsl.tensors.direct import Direct, whole_array_form
from tdsl.tensors.library import SMALL_WORK, LibraryKernel, definition, is_direct
from tdsl.tensors.recording import tracked, view
from tdsl.tensors.tensor import Tensor, TensorLike, wrap


def pointwise(function: str, *operands: TensorLike, floating: bool = False) -> Tensor:
    """`function` of the operands, promoted together. With `floating`, bools and integers become float32."""
    if (result := on_few_elements(function, operands, floating)) is not None:
        return wrap(result)
    tensors, dtype = with_common_dtype(operands, floating)
    for tensor in tensors:
        if tensor._array.dtype == dtype:
            break  # the language promotes the others to it as it reads them
    else:
        tensors = [cast(tensor, dtype) for tensor in tensors]
    return apply(function, *tensors)


def on_few_elements(function: str, operands: tuple[Any, ...], floating: bool) -> Array | None:
    """The result of the plainest calls, which make no tensors on the way. For any other, or a faulty one, None."""
    values: list[Any] = []
    types: list[Any] = []
    most_points = 1
    for operand in operands:
        kind = type(operand)
        if kind is Tensor and operand._storage.edge is None:
            operand, kind = operand._array, np.ndarray
        if kind is np.ndarray:
            kind, most_points = operand.dtype, most_points * (operand.size or SMALL_WORK + 1)
        elif not ((kind is float or kind is int) and abs(operand) <= FITS_EVERY_FLOAT):
            return None
        values.append(operand)
        types.append(kind)
    if not is_direct(most_points):
        return None
    run, numbers, dtype = _direct_with_numbers(function, floating, *types)
    try:
        for position in numbers:
            values[position] = np.array(values[position], dtype)
        return run(values) if run else None
    except (ValueError, OverflowError):
        return None


@lru_cache(maxsize=4096, typed=True)
def _direct_with_numbers(function: str, floating: bool, *types: Any) -> tuple[Direct | None, list[int], Any]:
    """What runs the function, unless an operand needs converting; where the Python numbers are; and their dtype."""
    numbers = [position for position, each in enumerate(types) if isinstance(each, type)]
    if not all(isinstance(each, type) or (each.isnative and each.name in DType.__members__) for each in types):
        return None, [], None
    dtype = common_dtype(types, floating)
    dtypes = [dtype if isinstance(each, type) else each for each in types]
    return (_direct(function, *dtypes) if dtype in dtypes else None), numbers, dtype


def apply(function: str, *tensors: Tensor) -> Tensor:
    """`function` of tensors as they are typed. It names a `fn` of another file as "FILE.NAME"."""
    arrays = [tensor._array for tensor in tensors]
    shape, size, merged = _layout(*[array.shape for array in arrays])
    if is_direct(size):
        result = _direct(function, *[array.dtype for array in arrays])(arrays)
        if not tracked(*tensors):
            return wrap(result)
        kernel = _mapping(function, len(tensors)).kernel(True, any(array.dtype == np.float64 for array in arrays))
        return recorded(runner_of(kernel), function, tensors, arrays, [result])[0]
    if not all(array.flags.c_contiguous for array in arrays):
        return _mapping(function, len(tensors))(*tensors, work=size)
    return reshaped(_mapping(function, len(tensors))(*map(reshaped, tensors, merged), work=size), shape)


def cast(x: Tensor, dtype: NumpyDType) -> Tensor:
    """`x` itself if it has that dtype."""
    if x.dtype == dtype:
        return x
    if "T" not in (x.dtype.kind, dtype.kind):
        if x.dtype.kind == "c" and kind_of(dtype) in (Kind.INTEGER, Kind.FLOAT):
            raise DTypeError(f"{x.type} to {dtype} would drop the imaginary part", hint="take .real or abs() first")
        return apply(dtype.name, x)
    try:
        return wrap(x.numpy().astype(dtype))
    except (ValueError, TypeError, OverflowError) as error:
        raise DTypeError(f"cannot convert {x.type} to {dtype}: {error}") from None


def promoted(*operands: TensorLike, floating: bool = False) -> list[Tensor]:
    """The operands as tensors of one dtype."""
    alike = [each for each in operands if type(each) is Tensor]
    if not floating and len(alike) == len(operands) and len({each._array.dtype for each in alike}) == 1:
        return alike
    tensors, dtype = with_common_dtype(operands, floating)
    return [cast(tensor, dtype) for tensor in tensors]


def as_float(x: TensorLike) -> Tensor:
    """A tensor in which bools and integers have become float32."""
    x = as_tensor(x)
    return x if kind_of(x._array.dtype) >= Kind.FLOAT else promoted(x, floating=True)[0]


def as_real(x: TensorLike, op: str) -> Tensor:
    """A tensor, for an op that refuses complex numbers."""
    x = as_tensor(x)
    if x._array.dtype.kind == "c":
        raise DTypeError(f"{op} does not take {x.type}", hint="take abs() or .real first")
    return x


def reshaped(x: Tensor, shape: Sequence[int]) -> Tensor:
    """An unchecked `reshape`, which gives `x` itself if it has that shape."""
    old = x._array.shape
    return x if old == shape else view(x, x._array.reshape(shape), lambda cotangent: cotangent.reshape(old))


@cache
def _mapping(function: str, arity: int) -> LibraryKernel:
    file, _, name = function.rpartition(".")
    return LibraryKernel(definition(f"{file or 'pointwise'}.map{arity}", **{f"f{arity}": name}).source, name)


@cache
def _direct(function: str, *dtypes: NumpyDType) -> Direct:
    source = _mapping(function, len(dtypes)).source
    for dtype in dtypes:
        kind_of(dtype)
    types: dict[str, Any] = {name: ArrayType(element_type(t, name), ()) for name, t in zip(source.inputs, dtypes)}
    return whole_array_form(source.bind(types, None).program)


@lru_cache(maxsize=1024)
def _layout(*shapes: Shape) -> tuple[Shape, int, list[Shape]]:
    """The result's shape and size, and each operand's shape with neighbouring axes that broadcast alike merged."""
    shape = broadcast_shapes(*shapes)
    aligned = [(1,) * (len(shape) - len(each)) + each for each in shapes]
    columns = [lengths for length, lengths in zip(shape, zip(*aligned)) if length != 1]
    runs = [list(run) for _, run in groupby(columns, lambda lengths: [length == 1 for length in lengths])]
    merged = [tuple([prod(lengths[n] for lengths in run) for run in runs]) for n in range(len(shapes))]
    return shape, prod(shape), [_without_leading_ones(each) for each in merged]


def _without_leading_ones(shape: Shape) -> Shape:
    return next((shape[axis:] for axis, length in enumerate(shape) if length != 1), ())
