"""Kernels called on PyTorch's tensors, which share their memory and whose autograd runs our backward pass."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np
import torch

from tdsl.arguments import as_value
from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Array
from tdsl.errors import ArgumentError, DTypeError, TdslError
from tdsl.families import Family, Run
from tdsl.interop.torch_cuda import CUDA
from tdsl.kernel import Kernel
from tdsl.lang.dtype import DType

_SUPPORTED = frozenset(getattr(torch, name) for name in DType.__members__)


class Torch(Family):
    name = "PyTorch"

    def unwrap(self, array: Any) -> Any:
        _check(array, "an argument")
        return _as_array(array)

    def wrap(self, array: Array) -> Any:
        return _as_tensor(array)

    def call(self, kernel: Kernel, run: Run, arguments: Sequence[Any], out: Sequence[Any] | None) -> Sequence[Any]:
        for name, argument in zip(kernel.inputs, arguments, strict=True):
            if isinstance(argument, torch.Tensor):
                _check(argument, name)
        if out is None:
            results: Sequence[Any] = _Call.apply(kernel, run, torch.is_grad_enabled(), *arguments)[:-1]
            return results
        if any(map(_has_derivative, [*arguments, *out])):
            raise ArgumentError(
                "a call with out= has no gradient, but one of its tensors requires one",
                hint="leave out= away, or call it inside `with torch.no_grad():`",
            )
        written = [buffer for buffer in out if isinstance(buffer, torch.Tensor)]
        if any(buffer.is_conj() or buffer.is_neg() for buffer in written):
            raise ArgumentError("out= is a lazily conjugated or negated view", hint="pass the tensor that it views")
        torch.autograd.graph.increment_version(written)
        return super().call(kernel, run, arguments, out)


class _Call(torch.autograd.Function):  # type: ignore[misc]
    """Its last result is an empty anchor, through which a gradient is known to depend on the inputs."""

    @staticmethod
    def forward(ctx: Any, kernel: Kernel, run: Run, is_recorded: bool, *arguments: Any) -> tuple[Any, ...]:
        values = [
            _as_array(argument) if isinstance(argument, torch.Tensor) else as_value(argument, name)
            for name, argument in zip(kernel.inputs, arguments, strict=True)
        ]
        results, anchor = [_as_tensor(result) for result in run(values, None)], torch.empty(0)
        ctx.kernel = kernel
        ctx.wanted = tuple([position for position, needed in enumerate(ctx.needs_input_grad[3:]) if needed])
        if is_recorded and ctx.wanted:
            _save(ctx, arguments, values, results, anchor)
        return (*results, anchor)

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> tuple[Any, ...]:
        *saved, anchor = ctx.saved_tensors
        gradients = dict(zip(ctx.wanted, _Gradient.apply(ctx, saved, anchor, *cotangents[:-1]), strict=True))
        return (None, None, None, *map(gradients.get, range(len(ctx.values))))

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> NoReturn:
        raise ArgumentError(f"{ctx.kernel.__name__} has no forward-mode derivative", hint="use reverse mode")


class _Gradient(torch.autograd.Function):  # type: ignore[misc]
    """`once_differentiable` would let a second derivative skip this step silently, where no cotangent has one."""

    @staticmethod
    def forward(ctx: Any, call: Any, saved: Sequence[Any], anchor: Any, *cotangents: Any) -> tuple[Any, ...]:
        from tdsl.gradients import backward_pass

        ctx.kernel_name, count = call.kernel.__name__, len(call.values)
        kept = [None if tensor is None else _as_array(tensor) for tensor in saved]
        inputs = [value if array is None else array for value, array in zip(call.values, kept)]
        given = [None if tensor is None else _as_array(tensor) for tensor in cotangents]
        return tuple(map(_as_tensor, backward_pass(call.kernel, inputs, call.wanted).run(inputs, kept[count:], given)))

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> NoReturn:
        raise ArgumentError(
            f"{ctx.kernel_name} has a first derivative in PyTorch, but not a second",
            hint="its backward pass is a kernel too: call Kernel.adjoint's result, and differentiate that",
        )


def _save(ctx: Any, arguments: Sequence[Any], values: Sequence[Any], results: Sequence[Any], anchor: Any) -> None:
    """Keeps just what the backward pass reads, as saved tensors so that PyTorch notices a write to one."""
    from tdsl.gradients import backward_pass

    inputs_read = results_read = frozenset[int]()
    with suppress(TdslError):  # raised again if backward() ever comes this way
        backward = backward_pass(ctx.kernel, values, ctx.wanted)
        inputs_read, results_read = backward.inputs_read, backward.results_read
    ctx.values, inputs = [], []
    for position, (argument, value) in enumerate(zip(arguments, values, strict=True)):
        is_tensor, is_read = isinstance(argument, torch.Tensor), position in inputs_read
        if isinstance(value, np.ndarray):  # nobody would notice a write to a NumPy array, so that is copied
            hollow = np.broadcast_to(np.zeros((), value.dtype), value.shape)
            value = value.copy() if is_read and not is_tensor else hollow
        elif isinstance(value, DeviceArray):
            value = replace(value, owner=None, address=0)
        ctx.values.append(value)
        inputs.append(argument if is_read and is_tensor else None)
    ctx.save_for_backward(*inputs, *[r if n in results_read else None for n, r in enumerate(results)], anchor)
    ctx.set_materialize_grads(False)


def _check(tensor: Any, name: str) -> None:
    if not (tensor.is_cpu or CUDA.holds(tensor)):
        raise ArgumentError(
            f"{name} is on the device {tensor.device}, but kernels run on the CPU or on CUDA", hint="pass its .cpu()"
        )
    if tensor.layout is not torch.strided or tensor.is_nested:
        raise ArgumentError(f"{name} is a sparse or nested tensor", hint="pass a dense one, or its parts as inputs")
    if tensor.dtype not in _SUPPORTED:
        raise DTypeError(f"{name} is {tensor.dtype}", hint=f"convert it to one of {', '.join(DType.__members__)}")
    if torch.func.debug_unwrap(tensor, recurse=False) is not tensor:
        raise ArgumentError(
            f"{name} is inside a torch.func transform, where a kernel cannot run",
            hint="in place of vmap, give the program a batch index; in place of grad, use torch.autograd",
        )


def _has_derivative(value: Any) -> bool:
    return isinstance(value, torch.Tensor) and (
        (value.requires_grad and torch.is_grad_enabled())
        or torch.autograd.forward_ad.unpack_dual(value).tangent is not None
    )


def _as_array(tensor: Any) -> Any:
    if CUDA.holds(tensor):
        return CUDA.view(tensor)
    if tensor.dtype is torch.bfloat16:
        return tensor.detach().resolve_neg().view(torch.int16).numpy().view(DType.bfloat16.numpy)
    return tensor.numpy(force=True)


def _as_tensor(array: Array | DeviceArray) -> Any:
    if isinstance(array, DeviceArray):
        return array.owner
    if array.dtype.kind == "V":  # to NumPy, bfloat16 is opaque
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array)
