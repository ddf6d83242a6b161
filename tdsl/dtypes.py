"""Facts about dtypes, which go in by name or as NumPy's and come out by name."""

from typing import Any

import numpy as np

from tdsl.errors import ArgumentError, DTypeError
from tdsl.ir.dtype import DType, Kind
from tdsl.shapes.parsing import integer

__all__ = [
    "EPSILON_FLOAT16",
    "EPSILON_FLOAT32",
    "MAX_CLIP",
    "MIN_CLIP",
    "bytes_per_element",
    "check_finite",
    "from_onnx",
    "has_encoding_loss",
    "infer",
    "infer_dtype",
    "is_valid",
    "is_valid_dtype",
    "itemsize",
    "string_nbytes",
    "to_onnx",
]

MAX_CLIP = float(np.finfo(np.float32).max)
MIN_CLIP = -MAX_CLIP
EPSILON_FLOAT32 = 1e-7
EPSILON_FLOAT16 = 1e-4

_ONNX_CODES = {
    "float32": 1,
    "uint8": 2,
    "int8": 3,
    "uint16": 4,
    "int16": 5,
    "int32": 6,
    "int64": 7,
    "string": 8,
    "bool": 9,
    "float16": 10,
    "float64": 11,
    "uint32": 12,
    "uint64": 13,
    "complex64": 14,
    "complex128": 15,
    "bfloat16": 16,
}
_DEFAULTS = {Kind.BOOL: "bool", Kind.INTEGER: "int64", Kind.FLOAT: "float32", Kind.COMPLEX: "complex64"}
_PYTHON_KINDS = {bool: Kind.BOOL, int: Kind.INTEGER, float: Kind.FLOAT, complex: Kind.COMPLEX}


def _name(dtype: Any) -> str:
    if isinstance(dtype, np.dtype) or (isinstance(dtype, type) and issubclass(dtype, np.generic)):
        dtype = "string" if np.dtype(dtype).kind in "TU" else np.dtype(dtype).name
    if not isinstance(dtype, str) or dtype not in _ONNX_CODES:
        raise DTypeError(f"unknown dtype {dtype!r}", hint=f"the dtypes are {', '.join(sorted(_ONNX_CODES))}")
    return dtype


def is_valid(name: Any) -> bool:
    """Whether `name` is a dtype that a tensor can have."""
    try:
        _name(name)
    except DTypeError:
        return False
    return True


def itemsize(dtype: Any) -> int:
    """Bytes per element. `string` is refused."""
    name = _name(dtype)
    if name == "string":
        raise DTypeError("strings have no fixed size", hint="string_nbytes counts the bytes of a string tensor")
    return DType[name].size


def has_encoding_loss(old: Any, new: Any) -> bool:
    """Whether `new` is of a lower kind than `old`, or of the same kind and unable to hold all its values.

    The kinds are bool < integer < float < complex, so int32 to float32 counts as lossless. `string` is lossless
    only to itself.
    """
    names = _name(old), _name(new)
    if "string" in names:
        return names[0] != names[1]
    source, target = DType[names[0]], DType[names[1]]
    if source.kind is not target.kind:
        return target.kind < source.kind
    if source.kind is Kind.INTEGER:
        return target.limits[0] > source.limits[0] or target.limits[1] < source.limits[1]
    return source is not target and target.size <= source.size


def infer(value: Any) -> str:
    """The dtype for a scalar or nested lists: bool, int64, float32, complex64 or string, the widest kind present.

    Empty lists give float32.
    """
    kinds = _kinds(value)
    if None in kinds:
        return "string"
    return _DEFAULTS[max((kind for kind in kinds if kind is not None), default=Kind.FLOAT)]


def _kinds(value: Any) -> set[Kind | None]:
    """The kinds of number in `value`, with None for a string."""
    if isinstance(value, (list, tuple, range)):
        return {kind for item in value for kind in _kinds(item)}
    if isinstance(value, str):
        return {None}
    for python_type, kind in _PYTHON_KINDS.items():
        if isinstance(value, python_type):
            return {kind}
    if not hasattr(value, "dtype"):
        raise DTypeError(f"a {type(value).__name__} is not a number, a string or a list of them: {value!r}")
    name = _name(value.dtype)
    return {None if name == "string" else DType[name].kind}


def _array(x: Any) -> "np.ndarray[Any, Any]":
    x = x.detach() if hasattr(x, "detach") else x
    is_torch_bfloat16 = str(getattr(x, "dtype", None)) == "torch.bfloat16"  # which PyTorch does not hand to NumPy
    return np.asarray(x.float() if is_torch_bfloat16 else x)


def check_finite(x: Any) -> None:
    """Raise ArgumentError if `x` holds a NaN or an infinity."""
    values = _array(x)
    if _name(values.dtype) == "string":
        raise DTypeError("check_finite takes numbers, not strings")
    finite = np.isfinite(values)
    if not finite.all():
        index = tuple(map(int, np.unravel_index(finite.argmin(), values.shape)))
        raise ArgumentError(f"the value at index {index} is {values[index]}, which is not finite")


def string_nbytes(x: Any) -> int:
    """The total number of UTF-8 bytes in a tensor of strings."""
    values = _array(x)
    if values.size and _name(values.dtype) != "string":
        raise DTypeError(f"string_nbytes takes strings, not {values.dtype}")
    return sum(len(text.encode()) for text in values.flat)


def from_onnx(code: int) -> str:
    """The name of the dtype with this `TensorProto.DataType` code."""
    code = integer(code, "an ONNX dtype code")
    for name, known in _ONNX_CODES.items():
        if known == code:
            return name
    raise DTypeError(f"ONNX dtype code {code} is not supported: the supported codes are 1 to {len(_ONNX_CODES)}")


def to_onnx(dtype: Any) -> int:
    """The `TensorProto.DataType` code of a dtype."""
    return _ONNX_CODES[_name(dtype)]


is_valid_dtype = is_valid
bytes_per_element = itemsize
infer_dtype = infer
