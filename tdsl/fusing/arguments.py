"""Sorts what a fused function is given into inputs, which are arrays and numbers, and constants."""

from array import array as python_array
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy import ndarray

from tdsl.call.adapters import NUMPY, adapter_of
from tdsl.call.foreign import as_array
from tdsl.call.labels import is_labelled, is_xarray
from tdsl.fusing.nesting import DICTS, is_sequence
from tdsl.tensors.converting import as_tensor
from tdsl.tensors.symbolic import SymbolicNumber
from tdsl.tensors.tensor import Tensor

_PROTOCOLS = ("__array__", "__array_interface__", "__dlpack__")


def is_array(value: Any) -> bool:
    kind: type = type(value)
    return not isinstance(value, SymbolicNumber) and (adapter_of(value) is not NUMPY or _is_array_type(kind))


@lru_cache(maxsize=256)
def _is_array_type(kind: type) -> bool:
    has_protocol = any(hasattr(kind, name) for name in _PROTOCOLS) and not issubclass(kind, np.generic)
    return has_protocol or kind in (memoryview, bytearray, python_array)


def number_kind(value: Any) -> type | None:
    """Of a number that can be an input. A bool is a constant, as it nearly always chooses a branch."""
    if isinstance(value, np.number) and not isinstance(value, np.timedelta64):
        return type(value.item()) if type(value.item()) in (int, float, complex) else float
    return type(value) if type(value) in (int, float, complex) else None


def as_input(array: Any, name: str) -> Any:
    """Something with a shape, which a kernel takes."""
    return array if type(array) in (ndarray, np.matrix) or adapter_of(array) is not NUMPY else as_array(array, name)


def dtype_of(array: Any, name: str) -> np.dtype[Any]:
    """The dtype that it has as a tensor."""
    dtype = getattr(array, "dtype", None)
    if not isinstance(dtype, np.dtype):
        dtype = (as_array(array, name) if is_labelled(array) else adapter_of(array).stand_in(array, name)).dtype
    return as_tensor(np.empty(0, getattr(dtype, "numpy", dtype))).dtype


class _Identity:
    """Stands in a key for a constant that has no hash."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.value is self.value


def key_of(given: Iterable[Any], inputs: list[Any], has_sizes: bool = True) -> tuple[Hashable, ...]:
    """Equal for arguments that one trace may serve. The arrays and numbers among them are added to `inputs`."""
    key: list[Any] = []
    for value in given:
        kind = type(value)
        if kind is ndarray or kind is Tensor:
            key += kind, value.dtype, value.shape if has_sizes else value.ndim
        elif kind is float or kind is int:
            key.append(kind)
        elif is_array(value):
            value = as_input(value, "an argument")
            key += kind, dtype_key(value), tuple(map(int, value.shape)) if has_sizes else len(value.shape)
        elif number_kind(value):
            key.append(kind)
        else:
            key.append((kind, _key_inside(value, inputs, has_sizes)))
            continue
        inputs.append(value)
    return tuple(key)


def _key_inside(value: Any, inputs: list[Any], has_sizes: bool) -> Hashable:
    if is_sequence(value):
        return key_of(value, inputs, has_sizes)
    if type(value) in DICTS:
        return tuple(value), key_of(value.values(), inputs, has_sizes)
    if type(value) is slice:
        return key_of((value.start, value.stop, value.step), inputs, has_sizes)
    if type(value) is set:
        return frozenset(value)
    try:
        hash(value)
    except TypeError:
        return _Identity(value)
    return value  # type: ignore[no-any-return]


def dtype_key(array: Any) -> Hashable:
    """Quicker than `dtype_of`. A frame has a dtype for each column, and xarray pairs axes by their names."""
    if type(array) is not ndarray and is_xarray(array):
        return array.dtype, array.dims, tuple(getattr(array, "coords", ()))
    return array.dtype if hasattr(type(array), "dtype") or not is_labelled(array) else tuple(array.dtypes)
