"""Fourier transforms, with NumPy's definitions and scaling. They have no gradients."""

from collections.abc import Callable

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.errors import DTypeError, ShapeError
from tdsl.ops.creation import new_shape
from tdsl.shapes import normalize_axis
from tdsl.shapes.parsing import integer
from tdsl.tensors.declaring import op
from tdsl.tensors.opaque import values_of
from tdsl.tensors.pointwise import as_float
from tdsl.tensors.recording import without_gradient
from tdsl.tensors.tensor import Tensor, TensorLike


def _transformed(transform: Callable[..., Array], x: Tensor, n: int | None, axis: int) -> Tensor:
    axis = normalize_axis(axis, x.ndim)
    natural = 2 * (x.shape[axis] - 1) if transform is np.fft.irfft else x.shape[axis]
    length = natural if n is None else integer(n, "n")
    if length < 1:
        raise ShapeError(f"{transform.__name__} needs a length of at least 1, not {length}; x has shape {x.shape}")
    new_shape((*x.shape[:axis], length, *x.shape[axis + 1 :]), x.dtype)
    signal = values_of(x).astype(np.promote_types(x.dtype, np.float32), copy=False)
    if not x.shape[axis]:
        signal = np.zeros((*x.shape[:axis], 1, *x.shape[axis + 1 :]), signal.dtype)
    with np.errstate(all="ignore"):
        return without_gradient(transform.__name__, np.ascontiguousarray(transform(signal, length, axis)), x)


@op()
def fft(x: TensorLike, n: int | None = None, axis: int = -1) -> Tensor:
    """The discrete Fourier transform of real or complex input. `n` trims or zero-pads the signal."""
    return _transformed(np.fft.fft, as_float(x), n, axis)


@op()
def ifft(x: TensorLike, n: int | None = None, axis: int = -1) -> Tensor:
    """The inverse of `fft`."""
    return _transformed(np.fft.ifft, as_float(x), n, axis)


@op()
def rfft(x: TensorLike, n: int | None = None, axis: int = -1) -> Tensor:
    """The first `n // 2 + 1` bins of the transform of real input."""
    x = as_float(x)
    if x.dtype.kind == "c":
        raise DTypeError(f"rfft takes real input, not {x.type}", hint="use fft")
    return _transformed(np.fft.rfft, x, n, axis)


@op()
def irfft(x: TensorLike, n: int | None = None, axis: int = -1) -> Tensor:
    """The inverse of `rfft`: a real signal of length `n`, by default `2 * (bins - 1)`."""
    return _transformed(np.fft.irfft, as_float(x), n, axis)
