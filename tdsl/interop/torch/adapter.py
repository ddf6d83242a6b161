"""Kernels called on PyTorch's tensors, which share their memory and whose autograd runs our backward pass."""

from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np
import torch
import torch.fx

from tdsl.backends.devices import DeviceArray
from tdsl.backends.protocol import Array
from tdsl.call.adapters import ArrayAdapter
from tdsl.call.runner import Runner
from tdsl.errors import ArgumentError
from tdsl.interop.torch.memory import as_array, as_tensor, is_lazy, pin, refuse_tracing

_TENSORS = (torch.Tensor, torch.fx.Proxy)


class Torch(ArrayAdapter):
    name = "PyTorch"
    moves_memory = True

    def unwrap(self, array: Any) -> Any:
        refuse_tracing("an argument")
        return as_array(array, "an argument")

    def wrap(self, array: Array) -> Any:
        return as_tensor(array)

    def borrow(self, array: Any, name: str) -> Array:
        refuse_tracing(name)
        values = as_array(array, name)
        if isinstance(values, DeviceArray):
            raise ArgumentError(
                f"{name} is on {array.device}, but tdsl's ops run only on the CPU", hint="pass its .cpu()"
            )
        if _has_derivative(array):
            raise ArgumentError(f"{name} requires a gradient in PyTorch, which would be lost", hint="detach() it")
        return np.asarray(values)

    def pin(self, array: Any) -> None:
        if not is_lazy(array):
            pin(array)

    def call(self, runner: Runner, arguments: Sequence[Any], out: Sequence[Any] | None) -> Sequence[Any]:
        refuse_tracing(f"the call of {runner.name}")
        values = _arrays(arguments, runner.source.inputs)
        if out is None:
            if not any(map(_has_derivative, arguments)):
                return [as_tensor(result) for result in runner.run(values)]
            results: Sequence[Any] = _Call.apply(runner, runner.binder().values(values), *arguments)[:-1]
            return results
        buffers = _arrays(out, ["out="] * len(out))
        if any(map(_has_derivative, [*arguments, *out])):
            raise ArgumentError(
                "a call with out= has no gradient, but one of its tensors requires one",
                hint="remove out=, or call it inside `with torch.no_grad():`",
            )
        written = [buffer for buffer in out if isinstance(buffer, torch.Tensor)]
        if any(map(is_lazy, written)):
            raise ArgumentError("out= is a lazily conjugated, negated or zeroed tensor", hint="pass a plain one")
        torch.autograd.graph.increment_version(written)
        return [as_tensor(result) if each is None else each for each, result in zip(out, runner.run(values, buffers))]


class _Call(torch.autograd.Function):  # type: ignore[misc]
    """Its last result is an empty tensor, the anchor, which tells autograd that a gradient depends on the inputs."""

    @staticmethod
    def forward(ctx: Any, runner: Runner, values: Sequence[Any], *arguments: Any) -> tuple[Any, ...]:
        from tdsl.call.gradients import run_with_tapes

        ctx.runner = runner
        ctx.wanted = tuple([position for position, needed in enumerate(ctx.needs_input_grad[2:]) if needed])
        arrays, tapes = run_with_tapes(runner, values, ctx.wanted) if ctx.wanted else (runner.run(values), [])
        results, anchor = [as_tensor(result) for result in arrays], torch.empty(0)
        if ctx.wanted:
            _save(ctx, arguments, values, results, [*map(as_tensor, tapes), anchor])
        return (*results, anchor)

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> tuple[Any, ...]:
        *saved, anchor = ctx.saved_tensors
        refuse_tracing(f"the gradient of {ctx.runner.name}")
        dense = [each if each is None or each.layout is torch.strided else each.to_dense() for each in cotangents[:-1]]
        given = _arrays(dense, [f"the cotangent of {name}" for name in ctx.runner.source.outputs])
        gradients = dict(zip(ctx.wanted, _Gradient.apply(ctx, saved, given, anchor, *dense), strict=True))
        return (None, None, *map(gradients.get, range(len(ctx.values))))

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> NoReturn:
        raise ArgumentError(f"{ctx.runner.name} has no forward-mode derivative", hint="use reverse mode")


class _Gradient(torch.autograd.Function):  # type: ignore[misc]
    """`once_differentiable` would let a second derivative skip this step silently, where no cotangent has one."""

    @staticmethod
    def forward(ctx: Any, call: Any, saved: Sequence[Any], given: Sequence[Any], *links: Any) -> tuple[Any, ...]:
        """`links` are the anchor and the cotangents, on which the gradients depend."""
        from tdsl.call.gradients import backward_pass

        ctx.kernel_name, count = call.runner.name, len(call.values)
        names = [*call.runner.source.inputs, *call.runner.source.outputs]
        kept, tapes = _arrays(saved[: len(names)], names), [as_array(each, "a tape") for each in saved[len(names) :]]
        inputs = [value if array is None else array for value, array in zip(call.values, kept)]
        backward = backward_pass(call.runner, inputs, call.wanted)
        return tuple(map(as_tensor, backward.run(inputs, kept[count:], given, tapes)))

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> NoReturn:
        raise ArgumentError(
            f"{ctx.kernel_name} has a first derivative in PyTorch, but not a second",
            hint="its backward pass is a kernel too: call Kernel.adjoint's result, and differentiate that",
        )


def _save(
    ctx: Any, arguments: Sequence[Any], values: Sequence[Any], results: Sequence[Any], others: Sequence[Any]
) -> None:
    """Keeps just what the backward pass reads, as saved tensors so that PyTorch notices a write to one."""
    from tdsl.call.gradients import save_for_backward, without_data

    saved = save_for_backward(ctx.runner, values, ctx.wanted)
    ctx.values, inputs = saved.inputs, [None] * len(values)
    for position in saved.inputs_read:
        argument, value = arguments[position], values[position]
        if isinstance(argument, torch.Tensor):
            inputs[position], ctx.values[position] = argument, without_data(value)
        elif isinstance(value, np.ndarray):  # nobody would notice a write to a NumPy array, so that is copied
            ctx.values[position] = value.copy()
    ctx.save_for_backward(*inputs, *[r if n in saved.results_read else None for n, r in enumerate(results)], *others)
    ctx.set_materialize_grads(False)


def _is_tensor(value: Any) -> bool:
    return isinstance(value, _TENSORS)


def _arrays(values: Sequence[Any], names: Sequence[str]) -> list[Any]:
    return [as_array(value, name) if _is_tensor(value) else value for value, name in zip(values, names, strict=True)]


def _has_derivative(value: Any) -> bool:
    return isinstance(value, torch.Tensor) and (
        (value.requires_grad and torch.is_grad_enabled())
        or torch.autograd.forward_ad.unpack_dual(value).tangent is not None
    )
