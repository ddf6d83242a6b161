"""Kernels called on JAX's arrays or tracers."""

from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from tdsl.backends.protocol import Array
from tdsl.call.adapters import ArrayAdapter, unwrapped
from tdsl.call.arguments import type_of
from tdsl.call.runner import Runner
from tdsl.errors import ArgumentError
from tdsl.interop.jax import versions
from tdsl.interop.jax.dtypes import array_type, converted, result_types, weakened
from tdsl.interop.jax.eager import committed_among, put_beside, stands_for_number


class Jax(ArrayAdapter):
    name = "JAX"

    def __init__(self, committed: Any = None) -> None:
        self._committed = committed

    def beside(self, values: Sequence[Any]) -> ArrayAdapter:
        return Jax(committed_among(values))

    def unwrap(self, array: Any) -> Any:
        values = self.borrow(array, "an argument")
        return values.item() if stands_for_number(array) else values

    def borrow(self, array: Any, name: str) -> Array:
        if isinstance(array, jax.core.Tracer):
            raise ArgumentError(
                f"{name} is a JAX tracer, which only a kernel's own call can take, as a whole argument",
                hint="write this as a kernel, and differentiate that with jax.grad, jax.vjp or jax.jvp",
            )
        if not isinstance(array.dtype, np.dtype):
            array_type(array, name)  # which says what is wrong with it
        return np.asarray(array)

    def stand_in(self, array: Any, name: str) -> Any:
        return array_type(array, name) if isinstance(array, jax.core.Tracer) else self.unwrap(array)

    def wrap(self, array: Array) -> Any:
        return put_beside(converted(array), self._committed)

    def call(self, runner: Runner, arguments: Sequence[Any], out: Sequence[Any] | None) -> Sequence[Any]:
        if any(isinstance(buffer, jax.Array) for buffer in out or ()):
            raise ArgumentError(
                "out= is a JAX array, which cannot be changed", hint="use the result, or a NumPy buffer"
            )
        if any(isinstance(each, jax.core.Tracer) for each in arguments):
            if out is not None:
                raise ArgumentError("out= cannot be filled under a JAX transformation", hint="use the result")
            versions.check_jax()
            from tdsl.interop.jax.tracing import traced_call

            return traced_call(runner, arguments)
        values = unwrapped(arguments)
        results = runner.run(values, out)
        weak = [place for place, each in enumerate(arguments) if isinstance(each, jax.Array) and each.weak_type]
        if out is not None or not weak:
            return [self.wrap(r) if out is None or out[n] is None else r for n, r in enumerate(results)]
        types = list(map(type_of, runner.binder().values(values), runner.source.inputs))
        wanted = result_types(runner, types, [place for place in weak if not stands_for_number(arguments[place])])
        arrays = [put_beside(converted(r, each.dtype), self._committed) for r, each in zip(results, wanted)]
        return [weakened(array) if each.is_weak else array for array, each in zip(arrays, wanted)]
