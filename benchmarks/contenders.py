"""How each library takes its arrays, compiles, differentiates and waits: from a row's function to a call to time.

A call gives the result, or with gradients the result and then the gradient of each float input, in order.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from benchmarks.inputs import Array, cotangent
from benchmarks.rows import Function, Row, Suite

Call = Callable[[], Any]
Arrays = Mapping[str, Array]


def calls(suite: Suite, contender: str, row: Row, arrays: Arrays) -> dict[str, Call]:
    """A call for each of the contender's spellings of the row."""
    if contender == "tdsl" and row.program is not None:
        return {row.name: _kernel(row.program, arrays, row.gradients)}
    bind = BINDERS[contender]
    return {name: bind(function, arrays, row.gradients) for name, function in suite.spellings(contender, row).items()}


def _floats(arrays: Arrays) -> list[str]:
    return [name for name, array in arrays.items() if array.dtype.kind == "f"]


def _kernel(program: str, arrays: Arrays, gradients: bool) -> Call:
    import tdsl

    kernel = tdsl.compile(program, backend="cython")
    forward = partial(kernel, *(arrays[name] for name in kernel.inputs))
    if not gradients:
        return forward
    seed, wrt = cotangent(forward().shape), _floats(arrays)

    def both() -> list[Array]:
        result, found = (forward(), kernel.vjp(seed, arrays, wrt)) if seed.ndim else kernel.value_and_grad(arrays, wrt)
        return [result, *(found[name] for name in wrt)]

    def loss_and_gradients() -> list[Array]:
        loss, found = kernel.value_and_grad(arrays, wrt)
        return [loss, *(found[name] for name in wrt)]

    return both if seed.ndim else loss_and_gradients


def _op(function: Function, arrays: Arrays, gradients: bool) -> Call:
    import tdsl

    return _plain(function, {name: tdsl.tensor(array) for name, array in arrays.items()}, gradients)


def _fused(function: Function, arrays: Arrays, gradients: bool) -> Call:
    import tdsl

    fused = tdsl.fuse(function)
    fused.prepare(*arrays.values())
    return _plain(fused, arrays, gradients)


def _plain(function: Function, arrays: Mapping[str, Any], gradients: bool) -> Call:
    if gradients:
        raise ValueError("gradients are measured for tdsl programs, PyTorch and JAX only")
    return partial(function, *arrays.values())


def _torch(function: Function, arrays: Arrays, gradients: bool) -> Call:
    import torch

    tensors = {name: torch.tensor(array) for name, array in arrays.items()}
    forward = partial(function, *tensors.values())
    if not gradients:
        return forward
    wrt = [tensors[name].requires_grad_() for name in _floats(arrays)]
    sample = forward()
    seed = torch.tensor(cotangent(sample.shape), dtype=sample.dtype)

    def both() -> list[torch.Tensor]:
        result = forward()
        return [result.detach(), *torch.autograd.grad(result, wrt, seed)]

    return both


def _torch_compile(function: Function, arrays: Arrays, gradients: bool) -> Call:
    import torch

    return _torch(torch.compile(function, dynamic=False), arrays, gradients)


def _jax(function: Function, arrays: Arrays, gradients: bool) -> Call:
    import jax

    values = [jax.numpy.array(array) for array in arrays.values()]
    if not gradients:
        forward = jax.jit(function)
        return lambda: forward(*values).block_until_ready()
    seed = jax.numpy.array(cotangent(jax.eval_shape(function, *values).shape))

    @jax.jit
    def both(seed: jax.Array, *values: jax.Array) -> list[jax.Array]:
        result, pull_back = jax.vjp(function, *values)
        found = dict(zip(arrays, pull_back(seed), strict=True))
        return [result, *(found[name] for name in _floats(arrays))]

    return lambda: jax.block_until_ready(both(seed, *values))


BINDERS: dict[str, Callable[[Function, Arrays, bool], Call]] = {
    "tdsl": _op,
    "fuse": _fused,
    "numpy": _plain,
    "torch": _torch,
    "torch.compile": _torch_compile,
    "jax": _jax,
    "numba": _plain,
    "scipy": _plain,
    "faiss": _plain,
    "onnxruntime": _plain,
    "simsimd": _plain,
}
