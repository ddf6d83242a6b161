"""Boundary functions on arrays."""

from typing import Any

import numpy as np


def onto_axis(mode: str, position: Any, length: int) -> Any:
    """`position` brought into `range(length)`, as `numpy.pad` would."""
    if length == 0:
        return position
    if mode == "edge":
        return np.minimum(np.maximum(position, 0), length - 1)
    if mode == "wrap":
        return position % length
    period = 2 * length if mode == "symmetric" else max(2 * length - 2, 1)
    phase = position % period
    return np.where(phase < length, phase, period - phase - (mode == "symmetric"))
