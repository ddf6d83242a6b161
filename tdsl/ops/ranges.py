"""Evenly spaced numbers."""

import math
from typing import Any

import numpy as np

from tdsl.errors import ArgumentError
from tdsl.ops.creation import new_shape, tensor
from tdsl.shapes.parsing import SymbolicLength, ceil_div, integer
from tdsl.tensors.converting import FLOAT64, as_dtype, from_python, number
from tdsl.tensors.declaring import op
from tdsl.tensors.library import definition
from tdsl.tensors.tensor import Tensor


@op("range", method=False)
def arange(
    start: float, stop: float | None = None, step: float = 1, dtype: Any = None, requires_grad: bool = False
) -> Tensor:
    """`start`, `start + step`, ... up to but excluding `stop`. One argument is the stop.

    int64 if every argument is an int, else float32. A step of 0 is an error, and `arange(5, 1)` is empty.
    """
    if stop is None:
        start, stop = 0, start
    if isinstance(stop, SymbolicLength) and isinstance(start, int) and isinstance(step, int) and step > 0:
        return _to_a_length(start, stop, step, dtype, requires_grad)
    start, stop, step = _finite(start, "start"), _finite(stop, "stop"), _finite(step, "step")
    if step == 0:
        raise ArgumentError("step must not be 0")
    if isinstance(start, int) and isinstance(stop, int) and isinstance(step, int):
        return _integers(start, stop, step, as_dtype("int64" if dtype is None else dtype), requires_grad)
    unit = _unit(start, stop)
    distance = stop - start if unit == 1 else stop / unit - start / unit
    count = math.ceil(max(_finite(distance / step * unit, "the number of steps"), 0))
    values = (start / unit + np.arange(*new_shape(count, FLOAT64), dtype=FLOAT64) * (step / unit)) * unit
    return tensor(values, "float32" if dtype is None else dtype, requires_grad=requires_grad)


def _to_a_length(start: int, stop: Any, step: int, dtype: Any, requires_grad: bool) -> Tensor:
    """In a trace, which then holds for other lengths too."""
    start, step, wanted = integer(start, "start"), integer(step, "step"), as_dtype("int64" if dtype is None else dtype)
    from_python(stop - 1, wanted)  # refuses overflow
    values = definition("moving.count_up")(start, step, max(ceil_div(stop - start, step), 0))
    return tensor(values, wanted, requires_grad=requires_grad)


def _integers(start: int, stop: int, step: int, dtype: np.dtype[Any], requires_grad: bool) -> Tensor:
    exact = np.dtype(np.uint64 if dtype == np.uint64 else np.int64)
    (count,) = new_shape(max(ceil_div(stop - start, step), 0), exact)
    if count:
        from_python([start, start + (count - 1) * step], dtype if dtype.kind in "iu" else exact)  # refuses overflow
    values = np.arange(count, dtype=np.uint64)  # modulo 2**64, since the step need not fit where the values do
    values *= np.uint64(step % 2**64)
    values += np.uint64(start % 2**64)
    return tensor(values.view(exact), dtype, requires_grad=requires_grad)


@op(method=False)
def linspace(start: float, stop: float, num: int, dtype: Any = None, requires_grad: bool = False) -> Tensor:
    """`num` evenly spaced numbers from `start` to `stop`, both included, as float32. `num=1` gives `[start]`."""
    (count,) = new_shape(integer(num, "num", least=0), FLOAT64)
    first, last = float(_finite(start, "start")), float(_finite(stop, "stop"))
    unit = _unit(first, last)
    values = np.linspace(first / unit, last / unit, count) * unit
    return tensor(values, "float32" if dtype is None else dtype, requires_grad=requires_grad)


def _unit(start: float, stop: float) -> int:
    """2 where only half of the distance between the ends fits a float."""
    return 1 if math.isfinite(stop - start) else 2


def _finite(value: Any, what: str) -> float:
    """A Python int for any kind of integer, else a float."""
    if isinstance(value, int):
        return int(value)
    real = number(value, what)
    if not math.isfinite(real):
        raise ArgumentError(f"{what} must be finite, not {real}")
    return int(value) if np.asarray(value).dtype.kind in "iu" else real
