"""The rows of `cliffs` that are more than one program's call: ops, views and backward passes."""

from collections.abc import Callable

import tdsl
from benchmarks.inputs import Array
from benchmarks.suites import cliffs
from tdsl import Tensor

_AFFINE = tdsl.compile("y[i,j] = x[i,j]*2 + 1", backend="cython")
_LAYER_NORM = tdsl.compile(
    "d[n,e] = x[n,e] - mean_e x[n,e]; y[n,e] = d[n,e] * rsqrt(mean_e d[n,e]**2 + 1e-5) * w[e] + b[e]", backend="cython"
)


def _backward(program: str | None, names: str, **scalars: int) -> Callable[..., list[Array]]:
    """From the arrays of these names and then a cotangent, to the gradients of those that are floats."""
    kernel = tdsl.compile(program, backend="cython")

    def gradients(*tensors: Tensor) -> list[Array]:
        *arrays, cotangent = (each.numpy() for each in tensors)
        return list(kernel.vjp(cotangent, dict(zip(names.split(), arrays, strict=True)) | scalars).values())

    return gradients


def running_sum_as_op(x: Tensor) -> Tensor:
    return x.cumsum(0)


def strided(x: Tensor) -> Array:
    return _AFFINE(x.numpy()[:, ::2])


def reversed_rows(x: Tensor) -> Array:
    return _AFFINE(x.numpy()[:, ::-1])


def transposed_max(x: Tensor) -> Tensor:
    return x.T.max()


def transposed_max_untransposed(x: Tensor) -> Tensor:
    return x.max()


def channel_sums(x: Tensor) -> Tensor:
    return x.sum((0, 2, 3))


def channel_sums_of_last_axes(x: Tensor) -> Tensor:
    return x.sum((1, 2, 3))


def layer_norm_both_ways(*tensors: Tensor) -> list[Array]:
    *arrays, cotangent = (each.numpy() for each in tensors)
    inputs = dict(zip("xwb", arrays, strict=True))
    gradients = _LAYER_NORM.vjp(cotangent, inputs)
    return [_LAYER_NORM(**inputs), *(gradients[name] for name in inputs)]


frames_backward = _backward("y[i] = sum_k x[s*i + k]*w[k]", "x w", s=160)
frames_backward_literal = _backward("y[i] = sum_k x[160*i + k]*w[k]", "x w")
segments_backward = _backward(cliffs.SEGMENTS.program, "p v")
edge_backward = _backward("y[i] = sum_k x[edge(i + k - 3)]*w[k]", "x w")
edge_backward_padded = _backward("y[i] = sum_k pad(x[i + k - 3])*w[k]", "x w")
diagonal_backward = _backward("c[i,j] = sum_k a[i,k]*b[k,j]; y[i] = c[i,i]", "a b")
diagonal_backward_inline = _backward("y[i] = sum_k a[i,k]*b[k,i]", "a b")
viterbi_backward = _backward(cliffs.VITERBI.program, "e a")
pooling_backward = _backward(cliffs.POOLING.program, "x")
