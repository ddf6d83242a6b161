"""From what users pass to tensors and dtypes, and the rule that promotes several to one dtype."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from tdsl import dtypes
from tdsl.backends.protocol import Array
from tdsl.call.arguments import element_type
from tdsl.call.foreign import as_array, leaves, with_arrays
from tdsl.call.labels import check_alike
from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.ir.dtype import DType, Kind
from tdsl.tensors.opaque import values_of
from tdsl.tensors.recording import tracked
from tdsl.tensors.symbolic import SymbolicNumber
from tdsl.tensors.tensor import Tensor, TensorLike, wrap

NumpyDType = np.dtype[Any]

STRING: NumpyDType = np.dtypes.StringDType()
FLOAT32: NumpyDType = np.dtype(np.float32)
FLOAT64: NumpyDType = np.dtype(np.float64)
INT64: NumpyDType = np.dtype(np.int64)
PYTHON_KINDS: dict[Any, Kind] = {bool: Kind.BOOL, int: Kind.INTEGER, float: Kind.FLOAT, complex: Kind.COMPLEX}
_FITS_EVERY_FLOAT = 65504
_PYTHON_DATA = (list, tuple, range, str, *PYTHON_KINDS)
_DEFAULTS: dict[Kind, NumpyDType] = {kind: np.dtype(dtypes.infer(python())) for python, kind in PYTHON_KINDS.items()}


def as_dtype(given: Any) -> NumpyDType:
    """A dtype by name, as NumPy's, or as one of Python's number types, which means the default of its kind."""
    if isinstance(given, type) and given in PYTHON_KINDS:
        return _DEFAULTS[PYTHON_KINDS[given]]
    name = dtypes.from_onnx(dtypes.to_onnx(given))
    return STRING if name == "string" else DType[name].numpy


@lru_cache(maxsize=64)
def kind_of(dtype: NumpyDType) -> Kind:
    """Strings are refused."""
    if dtype.kind == "T":
        raise DTypeError("this op takes numbers, but the tensor holds strings")
    return element_type(dtype, "the tensor").kind


def as_tensor(data: TensorLike) -> Tensor:
    """A tensor as it is; anything else as `tdsl.tensor` reads it, sharing an array's memory."""
    if type(data) is Tensor:
        return data
    if type(data) is np.ndarray and _stored_as(data.dtype) is data.dtype:
        return wrap(data.view())
    if is_python_data(data):
        return wrap(from_python(data))
    if data is None:
        raise DTypeError("expected a tensor, an array, a list or a number, but got None")
    array = as_array(data, f"this {type(data).__name__}")
    dtype = _stored_as(array.dtype)
    return wrap(array.view() if dtype == array.dtype else array.astype(dtype))


def as_unrounded(data: TensorLike, dtype: Any) -> Tensor:
    """`as_tensor` for data on its way to `dtype`: Python floats do not pass through float32, unless that is None."""
    if dtype is None or not is_python_data(data):
        return as_tensor(data)
    found = _DEFAULTS[PYTHON_KINDS[data.__class__]] if isinstance(data, SymbolicNumber) else dtype_of_items(data)
    return wrap(from_python(data, np.promote_types(found, np.float64) if found.kind in "fc" else found))


@lru_cache(maxsize=64)
def _stored_as(dtype: NumpyDType) -> NumpyDType:
    return STRING if dtype.kind in "TU" else element_type(dtype, "the data").numpy


def is_python_data(data: Any) -> bool:
    return isinstance(data, _PYTHON_DATA) and not isinstance(data, np.generic)


def from_python(data: Any, dtype: NumpyDType | None = None) -> Array:
    """Numbers, strings or nested lists as an array. Nothing is rounded on the way to `dtype`, and nothing wraps."""
    if type(data) not in PYTHON_KINDS:
        if isinstance(data, SymbolicNumber):
            return data.as_array(_DEFAULTS[PYTHON_KINDS[data.__class__]] if dtype is None else dtype)
        data, inferred = _with_dtype(data)
        dtype = inferred if dtype is None else dtype
    elif dtype is None:
        dtype = _DEFAULTS[PYTHON_KINDS[type(data)]]
    try:
        if type(data) in (int, float) and abs(data) <= _FITS_EVERY_FLOAT:
            return np.array(data, dtype)  # the commonest case needs no errstate, which would triple its cost
        with np.errstate(over="ignore"):
            return np.array(data, dtype)
    except (OverflowError, TypeError, ValueError) as error:
        if "sequence" in str(error):
            raise ShapeError("the data is ragged: its rows differ in length or depth") from None
        raise DTypeError(f"a value does not fit {dtype}: {error}", hint="convert to a wider dtype") from None


def dtype_of_items(data: Any) -> NumpyDType:
    """What the items of nested lists promote to. Arrays among them keep their width."""
    return _dtype_of_leaves(*leaves([data]))


def _dtype_of_leaves(numbers: set[type], others: list[Any]) -> NumpyDType:
    if tracked(*others):
        raise ArgumentError("a list of tensors would lose their gradients", hint="use tdsl.stack(tensors)")
    found = numbers | {
        as_dtype(dtypes.infer(item)) if item is None or is_python_data(item) else as_tensor(item).dtype
        for item in others
    }
    return common_dtype(tuple(found)) if found else FLOAT32


def _with_dtype(data: Any) -> tuple[Any, NumpyDType]:
    """The data in a form that NumPy can read, and `dtype_of_items`."""
    numbers, others = leaves([data])
    dtype = _dtype_of_leaves(numbers, others)
    if not all(type(item) is np.ndarray or isinstance(item, str | np.generic) for item in others):
        check_alike(others, "the list")
        data = with_arrays(data, "an item of the list")
    return data, dtype


def shape_of(data: TensorLike) -> tuple[int, ...]:
    """Unlike `numpy.shape`, this does not ask a tensor for its elements."""
    return data.shape if type(data) is Tensor else () if isinstance(data, SymbolicNumber) else np.shape(data)


def common_dtype(types: Sequence[Any], floating: bool = False) -> NumpyDType:
    """What dtypes and Python number types promote to. With `floating`, bools and integers give float32."""
    return _common_dtype(floating, *types)


@lru_cache(maxsize=1024, typed=True)  # typed, since NumPy's float64 equals Python's float
def _common_dtype(floating: bool, *types: Any) -> NumpyDType:
    strong = [each for each in types if not isinstance(each, type)]
    if any(each.kind == "T" for each in strong):
        if floating or len(strong) < len(types) or any(each.kind != "T" for each in strong):
            raise DTypeError("strings and numbers do not mix")
        return STRING
    kind = max([PYTHON_KINDS[each] if isinstance(each, type) else kind_of(each) for each in types])
    kind = max(kind, Kind.FLOAT) if floating else kind
    rivals = {each for each in strong if kind_of(each) >= min(kind, Kind.FLOAT)}
    if len(rivals) > 1 or kind is Kind.COMPLEX:
        rivals = {FLOAT32 if kind_of(each) is Kind.FLOAT and each.itemsize == 2 else each for each in rivals}
    if kind is Kind.COMPLEX or not rivals:
        rivals.add(_DEFAULTS[kind])
    return np.result_type(*rivals)


def with_common_dtype(operands: tuple[Any, ...], floating: bool = False) -> tuple[list[Tensor], NumpyDType]:
    """The operands as tensors, and what they promote to. Numbers already have that dtype; tensors are not cast."""
    given: list[Any] = []
    types: list[Any] = []
    for operand in operands:
        if type(operand) is not Tensor and operand.__class__ not in PYTHON_KINDS:
            is_weak = isinstance(operand, np.number) and not all(map(np.isscalar, operands))
            operand = operand.item() if is_weak else as_tensor(operand)
        given.append(operand)
        types.append(operand.dtype if type(operand) is Tensor else operand.__class__)
    dtype = common_dtype(types, floating)
    for position, operand in enumerate(operands):
        if type(given[position]) is not Tensor:
            given[position] = wrap(from_python(given[position], dtype))
        elif isinstance(operand, list | tuple) and types[position] != dtype:
            given[position] = wrap(from_python(operand, dtype))
    return given, dtype


def as_indices(given: TensorLike, what: str) -> Tensor:
    """A tensor that must hold integers."""
    indices = as_tensor(given)
    if not indices.size:
        return wrap(np.zeros(indices.shape, np.int64))
    if indices.dtype.kind not in "iu":
        raise DTypeError(f"{what} must be integers, not {indices.type}", hint="convert with to_int()")
    return indices


def number(value: Any, what: str) -> float:
    """An option such as `eps`, as a Python float."""
    if value.__class__ is float:
        return value
    if tracked(value):
        raise ArgumentError(f"{what} is a plain number here, so it cannot have a gradient", hint=f"pass {what}.item()")
    array = values_of(value) if type(value) is Tensor else as_array(value, what)
    if array.ndim or array.dtype.kind not in "biuf":
        raise ArgumentError(f"{what} must be a real number, not {value!r}")
    return float(array)
