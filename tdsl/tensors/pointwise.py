"""Promotes operands to one dtype, and applies a function to their elements."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from tdsl.errors import DTypeError
from tdsl.ir.dtype import DType, Kind
from tdsl.tensors.converting import (
    PYTHON_KINDS,
    NumpyDType,
    as_tensor,
    common_dtype,
    from_python,
    kind_of,
    with_common_dtype,
)
from tdsl.tensors.dispatch import Operand, dispatch
from tdsl.tensors.library import elementwise
from tdsl.tensors.opaque import values_of
from tdsl.tensors.tensor import Tensor, TensorLike, wrap

_ARRAYS = frozenset({Tensor, np.ndarray})


def pointwise(function: str, *operands: TensorLike, floating: bool = False) -> Tensor:
    """`apply` on the operands, promoted together. With `floating`, bools and integers become float32."""
    ready = without_casts(operands, floating)
    if ready is None:
        tensors, dtype = with_common_dtype(operands, floating)
        has_dtype = any(tensor.dtype == dtype for tensor in tensors)
        ready = tensors if has_dtype else [cast(tensor, dtype) for tensor in tensors]
    return dispatch(elementwise(function, len(ready)), ready)[0]


def apply(function: str, *operands: Operand) -> Tensor:
    """The function that `library.elementwise` knows by this name, on tensors and arrays as they are typed."""
    return dispatch(elementwise(function, len(operands)), operands)[0]


def without_casts(operands: Sequence[Any], floating: bool = False) -> Sequence[Operand] | None:
    """Tensors and arrays as they are, and Python numbers as arrays of the promoted dtype. No tensor is made.

    If one operand has that dtype, the language promotes the others as it reads them. If none has, as with int8 and
    uint8, or if one is a list or another library's array, the result is None.
    """
    types: list[Any] = [each.dtype if type(each) in _ARRAYS else type(each) for each in operands]
    dtype, numbers = _promotion(floating, *types)
    if dtype is None:
        return None
    if numbers:
        operands = [*operands]
        for position in numbers:
            operands[position] = from_python(operands[position], dtype)
    return operands


@lru_cache(maxsize=4096, typed=True)
def _promotion(floating: bool, *types: Any) -> tuple[NumpyDType | None, list[int]]:
    """The promoted dtype, unless an operand needs converting first; and where the Python numbers are."""
    numbers = [position for position, each in enumerate(types) if isinstance(each, type)]
    arrays = [each for each in types if not isinstance(each, type)]
    if any(types[position] not in PYTHON_KINDS for position in numbers):
        return None, []
    if not all(each.isnative and each.name in DType.__members__ for each in arrays):
        return None, []
    dtype = common_dtype(types, floating)
    return dtype if numbers or dtype in arrays else None, numbers


def cast(x: Tensor, dtype: NumpyDType) -> Tensor:
    """`x` itself if it has that dtype."""
    if x.dtype == dtype:
        return x
    if "T" not in (x.dtype.kind, dtype.kind):
        if x.dtype.kind == "c" and kind_of(dtype) in (Kind.INTEGER, Kind.FLOAT):
            raise DTypeError(f"{x.type} to {dtype} would drop the imaginary part", hint="take .real or abs() first")
        return apply(dtype.name, x)
    try:
        return wrap(values_of(x).astype(dtype))
    except (ValueError, TypeError, OverflowError) as error:
        raise DTypeError(f"cannot convert {x.type} to {dtype}: {error}") from None


def promoted(*operands: TensorLike, floating: bool = False) -> list[Tensor]:
    """The operands as tensors of one dtype."""
    alike = [each for each in operands if type(each) is Tensor]
    if not floating and len(alike) == len(operands) and len({each.dtype for each in alike}) == 1:
        return alike
    tensors, dtype = with_common_dtype(operands, floating)
    return [cast(tensor, dtype) for tensor in tensors]


def as_float(x: TensorLike) -> Tensor:
    """A tensor in which bools and integers have become float32."""
    x = as_tensor(x)
    return x if kind_of(x.dtype) >= Kind.FLOAT else promoted(x, floating=True)[0]


def as_real(x: TensorLike, op: str) -> Tensor:
    """A tensor, for an op that refuses complex numbers."""
    x = as_tensor(x)
    if x.dtype.kind == "c":
        raise DTypeError(f"{op} does not take {x.type}", hint="take abs() or .real first")
    return x
