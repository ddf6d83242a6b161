"""The language's casts on NumPy arrays, as the primitive table has its functions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tdsl.ir.dtype import DType, Kind


def converter(source: DType, to: DType) -> Callable[[Any], Any]:
    """Rounds, wraps or saturates values of type `source` into `to`."""
    dtype = to.numpy
    if source.kind is Kind.COMPLEX and to.kind in (Kind.INTEGER, Kind.FLOAT):
        convert = converter(DType.float64, to)
        return lambda values: convert(values.real)
    if source.kind is Kind.FLOAT and to.kind is Kind.INTEGER:
        return lambda values: _saturate(values.astype(np.float64), to)
    return lambda values: values.astype(dtype, copy=False)


def _saturate(values: Any, to: DType) -> Any:
    lowest, highest = to.limits
    # The highest int64 is no float64, but the number after it is.
    inside = np.where(values < float(highest + 1), np.maximum(values, float(lowest)), 0.0)
    return np.where(values >= float(highest + 1), to.numpy.type(highest), inside.astype(to.numpy))
