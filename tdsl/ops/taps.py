"""The weights with which a resized image's pixels take from the original's, along one axis."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

import numpy as np

from tdsl.backends.protocol import Array

FIXED_POINT_BITS = 22  # as Pillow's: an int32 then has room for a byte, a sign and a cubic's overshoot


class Taps(NamedTuple):
    """Output i is the sum of `weights[i,k]` times input `first[i] + k`, for each k below `counts[i]`."""

    first: Array
    counts: Array
    weights: Array


def _triangle(distance: Array) -> Array:
    return np.asarray(np.maximum(1 - distance, 0))


def _cubic(distance: Array, slope: float) -> Array:
    """Keys's cubic convolution, which has that slope at a distance of 1."""
    inner = ((slope + 2) * distance - (slope + 3)) * distance * distance + 1
    outer = (((distance - 5) * distance + 8) * distance - 4) * slope
    return np.where(distance < 1, inner, np.where(distance < 2, outer, 0))


# Each with its radius.
_FILTERS: dict[str, tuple[Callable[[Array], Array], int]] = {
    "bilinear": (_triangle, 1),
    "bicubic": (partial(_cubic, slope=-0.5), 2),
}


@lru_cache(maxsize=64)
def antialiased(n: int, m: int, mode: str, dtype: str) -> Taps:
    """From `n` pixels to `m`. The filter widens as the image shrinks, and its part inside the image sums to 1."""
    weight_at, radius = _FILTERS[mode]
    scale = n / m
    width = max(scale, 1)
    centers = (np.arange(m) + 0.5) * scale
    first = np.maximum(centers - radius * width + 0.5, 0).astype(np.int64)
    at = first[:, None] + np.arange(min(2 * ceil(radius * width) + 1, n))
    weights = weight_at(abs(at - centers[:, None] + 0.5) / width) * (at < n)
    weights /= weights.sum(1, keepdims=True)
    if dtype == "int32":
        weights = np.trunc(weights * 2**FIXED_POINT_BITS + np.copysign(0.5, weights))
    return _trimmed(first, weights.astype(dtype))


@lru_cache(maxsize=64)
def cubic(n: int, m: int, align_corners: bool, dtype: str) -> Taps:
    """From `n` pixels to `m`, by the four nearest. Those beyond an edge repeat it."""
    outputs = np.arange(m)[:, None]
    centers = outputs * (n - 1) / max(m - 1, 1) if align_corners else (outputs + 0.5) * n / m - 0.5
    at = np.floor(centers).astype(np.int64) + np.arange(-1, 3)
    inside, weights = at.clip(0, n - 1), np.zeros(at.shape)
    np.add.at(weights, (outputs, inside - inside[:, :1]), _cubic(abs(at - centers), slope=-0.75))
    return _trimmed(inside[:, 0], weights.astype(dtype))


def _trimmed(first: Array, weights: Array) -> Taps:
    """Without the zeros at each row's ends, which may lie outside the image, and would turn an infinity into NaN."""
    is_used, places = weights != 0, np.arange(weights.shape[1])
    skipped = is_used.argmax(1)
    count = np.where(is_used, places + 1, 0).max(1) - skipped
    return Taps(first + skipped, count, np.take_along_axis(weights, (skipped[:, None] + places) % len(places), 1))
