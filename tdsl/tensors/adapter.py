"""Kernels called on tensors: the results are tensors, and the call goes on the tape."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.call.adapters import ArrayAdapter, Run, unwrapped
from tdsl.errors import ArgumentError, TdslError
from tdsl.kernel import Kernel, values_for
from tdsl.tensors.cotangents import Cotangent
from tdsl.tensors.recording import carries_history, check_writable, note_write, tracked
from tdsl.tensors.tape import Node
from tdsl.tensors.tensor import Tensor, history, wrap


class Tensors(ArrayAdapter):
    name = "tdsl"

    def unwrap(self, array: Any) -> Any:
        return array.numpy()

    def wrap(self, array: Array) -> Any:
        return wrap(array)

    def borrow(self, array: Any, name: str) -> Array:
        if tracked(array):
            raise ArgumentError(f"{name} would lose its gradient", hint="join tensors with tdsl.stack, or detach() it")
        return np.asarray(array)

    def call(self, kernel: Kernel, run: Run, arguments: Sequence[Any], out: Sequence[Any] | None) -> Sequence[Any]:
        if out is None:
            values = values_for(kernel, unwrapped(arguments))
            return recorded(kernel, kernel.__name__, arguments, values, run(values, None))
        if tracked(*arguments, *out):
            raise ArgumentError(
                "a call with out= has no gradient, but one of its tensors requires one",
                hint="leave out= away, or call it inside `with tdsl.no_grad():`",
            )
        written = [buffer for buffer in out if isinstance(buffer, Tensor)]
        for buffer in written:
            check_writable(buffer)
        try:
            return super().call(kernel, run, arguments, out)
        finally:
            for buffer in written:
                note_write(buffer)


def recorded(
    kernel: Kernel, name: str, arguments: Sequence[Any], values: Sequence[Any], results: Sequence[Array]
) -> list[Tensor]:
    """The `results` of a kernel as tensors. `values` are its `arguments` as arrays and numbers."""
    if not (tracked(*arguments) and any(carries_history(result.dtype) for result in results)):
        return [wrap(result) for result in results]
    from tdsl.call.gradients import backward_pass

    wanted = tuple([position for position, argument in enumerate(arguments) if tracked(argument)])
    inputs_read: frozenset[int] = frozenset()
    results_read: frozenset[int] = frozenset()
    try:
        backward = backward_pass(kernel, values, wanted)
        inputs_read, results_read = backward.inputs_read, backward.results_read
    except TdslError:
        pass  # raised again if backward() ever comes this way
    inputs = [value if position in inputs_read else _hollow(value) for position, value in enumerate(values)]
    kept = [result if position in results_read else None for position, result in enumerate(results)]

    def step(cotangents: Sequence[Cotangent | None]) -> list[Array]:
        arrays = [None if each is None else each.array for each in cotangents]
        return backward_pass(kernel, inputs, wanted).run(inputs, kept, arrays)

    node = Node(name, [history(arguments[position]) for position in wanted], step, len(results))
    tensors = [wrap(result, (node, n) if carries_history(result.dtype) else None) for n, result in enumerate(results)]
    for needed in [*[arguments[n] for n in inputs_read], *[tensors[n] for n in results_read]]:
        if isinstance(needed, Tensor):
            node.need(needed._storage.version)
    return tensors


def _hollow(value: Any) -> Any:
    """A stand-in with the shape and dtype, which lets the memory go."""
    if not isinstance(value, np.ndarray):
        return value
    return np.ndarray(value.shape, value.dtype, np.zeros(1, value.dtype), 0, (0,) * value.ndim)
