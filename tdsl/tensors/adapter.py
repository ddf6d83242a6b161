"""Kernels called on tensors: the results are tensors, and the call goes on the tape."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.call.adapters import ArrayAdapter, unwrapped
from tdsl.call.arguments import as_value, with_default_float
from tdsl.call.runner import Runner
from tdsl.errors import ArgumentError
from tdsl.tensors.cotangents import Cotangent
from tdsl.tensors.recording import carries_history, tracked
from tdsl.tensors.symbolic import Tracer, active_tracer
from tdsl.tensors.tape import Node
from tdsl.tensors.tensor import Tensor, history, wrap
from tdsl.tensors.writes import check_writable, note_write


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

    def call(self, runner: Runner, arguments: Sequence[Any], out: Sequence[Any] | None) -> Sequence[Any]:
        if tracer := active_tracer():
            if out is not None:
                raise ArgumentError("out= cannot be used inside a fused function", hint="write buffer[...] = result")
            results: Sequence[Any] = tracer.call(runner.name, _traced, (tracer, runner, *arguments), {}, "kernel")
            return results
        if out is None:
            values = runner.binder().values(unwrapped(arguments))
            if not tracked(*arguments):
                return [wrap(result) for result in runner.run(values)]
            from tdsl.call.gradients import run_with_tapes

            return recorded(runner, runner.name, arguments, values, *run_with_tapes(runner, values, _wanted(arguments)))
        if tracked(*arguments, *out):
            raise ArgumentError(
                "a call with out= has no gradient, but one of its tensors requires one",
                hint="remove out=, or call it inside `with tdsl.no_grad():`",
            )
        written = [buffer for buffer in out if isinstance(buffer, Tensor)]
        for buffer in written:
            check_writable(buffer)
        try:
            return super().call(runner, arguments, out)
        finally:
            for buffer in written:
                note_write(buffer)


def _traced(tracer: Tracer, runner: Runner, *arguments: Any) -> list[Tensor]:
    pairs = zip(arguments, runner.source.inputs, strict=True)
    values: list[Any] = [each if isinstance(each, Tensor) else as_value(each, name) for each, name in pairs]
    values = with_default_float(arguments, values, runner.default_float) if runner.default_float else values
    return tracer.apply(runner.source, values, runner.default_float)


def recorded(
    runner: Runner,
    name: str,
    arguments: Sequence[Any],
    values: Sequence[Any],
    results: Sequence[Array],
    tapes: Sequence[Array] = (),
) -> list[Tensor]:
    """The `results` of a kernel as tensors. `values` are its `arguments` as arrays and numbers."""
    if not (tracked(*arguments) and any(carries_history(result.dtype) for result in results)):
        return [wrap(result) for result in results]
    from tdsl.call.gradients import backward_pass, save_for_backward

    wanted = _wanted(arguments)
    saved = save_for_backward(runner, values, wanted)
    kept = [result if position in saved.results_read else None for position, result in enumerate(results)]

    def step(cotangents: Sequence[Cotangent | None]) -> list[Array]:
        arrays = [None if each is None else each.array for each in cotangents]
        return backward_pass(runner, saved.inputs, wanted).run(saved.inputs, kept, arrays, tapes)

    node = Node(name, [history(arguments[position]) for position in wanted], step, len(results))
    tensors = [wrap(result, (node, n) if carries_history(result.dtype) else None) for n, result in enumerate(results)]
    for needed in [*[arguments[n] for n in saved.inputs_read], *[tensors[n] for n in saved.results_read]]:
        if isinstance(needed, Tensor):
            node.need(needed._storage.version)
    return tensors


def _wanted(arguments: Sequence[Any]) -> tuple[int, ...]:
    return tuple([position for position, argument in enumerate(arguments) if tracked(argument)])
