"""Random tensors. A `seed=` gives a stream of its own; without one they draw on the stream of `manual_seed`."""

from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError
from tdsl.ops.creation import new_shape
from tdsl.shapes.parsing import IntOrInts, Shape, integer, is_sequence
from tdsl.tensors.converting import NumpyDType, as_dtype
from tdsl.tensors.declaring import op
from tdsl.tensors.symbolic import run_at_each_call
from tdsl.tensors.tensor import Tensor, is_float, wrap

_SIGNIFICANT_BITS = {"float16": 11, "bfloat16": 8}

_seeded: np.random.Generator | None = None


def generator(seed: int | None) -> np.random.Generator:
    run_at_each_call()
    if seed is not None:
        return np.random.default_rng(integer(seed, "seed") % 2**64)
    return _seeded or np.random.default_rng()


@op(method=False)
def manual_seed(seed: int) -> None:
    """Make the random ops that get no `seed=` repeatable from here on, in the whole process."""
    global _seeded
    _seeded = generator(integer(seed, "seed"))


def _floats(size: tuple[Any, ...], dtype: Any) -> tuple[Shape, NumpyDType, Any]:
    """The shape, the dtype, and the dtype that NumPy draws in."""
    dtype = as_dtype("float32" if dtype is None else dtype)
    if not is_float(dtype):
        raise DTypeError(f"this draws floats, not {dtype}", hint="randint draws integers")
    return new_shape(size[0] if len(size) == 1 else size, dtype), dtype, np.promote_types(dtype, np.float32)


def _made(values: Array, dtype: NumpyDType, requires_grad: bool) -> Tensor:
    return wrap(np.asarray(values).astype(dtype, copy=False)).requires_grad_(requires_grad)


@op(method=False)
def rand(*size: IntOrInts, dtype: Any = "float32", requires_grad: bool = False, seed: int | None = None) -> Tensor:
    """Uniform numbers in `[0, 1)`."""
    shape, dtype, drawn = _floats(size, dtype)
    values = generator(seed).random(shape, drawn)
    if bits := _SIGNIFICANT_BITS.get(dtype.name):  # rounding could reach 1
        values = np.floor(values * 2**bits) / 2**bits
    return _made(values, dtype, requires_grad)


@op(method=False)
def randn(*size: IntOrInts, dtype: Any = "float32", requires_grad: bool = False, seed: int | None = None) -> Tensor:
    """Numbers from the standard normal distribution."""
    shape, dtype, drawn = _floats(size, dtype)
    return _made(generator(seed).standard_normal(shape, drawn), dtype, requires_grad)


@op(method=False)
def randint(
    low: int = 0,
    high: IntOrInts | None = None,
    size: IntOrInts | None = None,
    *,
    dtype: Any = "int64",
    requires_grad: bool = False,
    seed: int | None = None,
) -> Tensor:
    """Uniform integers in `[low, high)`. As in PyTorch, `randint(high, size)` starts at 0."""
    if size is None and is_sequence(high):
        low, high, size = 0, low, high
    elif high is None:
        low, high = 0, low
    if size is None:
        raise ArgumentError("randint needs a size, as in randint(10, (2, 3))")
    low, high, dtype = integer(low, "low"), integer(high, "high"), as_dtype(dtype)
    if low >= high:
        raise ArgumentError(f"low must be less than high, but they are {low} and {high}")
    shape = new_shape(size, dtype)
    try:
        values = generator(seed).integers(low, high, shape, dtype if dtype.kind in "iub" else np.int64)
    except ValueError:
        raise DTypeError(f"integers from {low} to {high - 1} do not fit {dtype}") from None
    return _made(values, dtype, requires_grad)
