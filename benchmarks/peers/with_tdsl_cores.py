"""The rows of `cores` that are backward passes."""

import tdsl
from benchmarks.inputs import Array
from tdsl import Tensor

_EMBEDDING = tdsl.compile("y[n,e] = table[ids[n],e]", backend="cython")
_NORM = tdsl.compile(
    """
    mu[n] = mean_e x[n,e]
    v[n] = mean_e (x[n,e] - mu[n])**2
    y[n,e] = (x[n,e] - mu[n]) * rsqrt(v[n] + 1e-5) * gain[e] + bias[e]
    """,
    backend="cython",
)
_TANH = tdsl.compile("y[n,e] = tanh(x[n,e] + bias[e])", backend="cython")


def _gradients(kernel: tdsl.Kernel, cotangent: Tensor, **inputs: Tensor) -> list[Array]:
    found = kernel.vjp(cotangent.numpy(), {name: each.numpy() for name, each in inputs.items()})
    return [found[name] for name in inputs if name in found]


def embedding_backward(table: Tensor, ids: Tensor, g: Tensor) -> list[Array]:
    return _gradients(_EMBEDDING, g, table=table, ids=ids)


def norm_backward(x: Tensor, gain: Tensor, bias: Tensor, g: Tensor) -> list[Array]:
    return _gradients(_NORM, g, x=x, gain=gain, bias=bias)


def tanh_backward(x: Tensor, bias: Tensor, g: Tensor) -> list[Array]:
    return _gradients(_TANH, g, x=x, bias=bias)
