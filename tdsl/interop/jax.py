"""Kernels called on JAX arrays, outside `jit`."""

from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from tdsl.backends.protocol import Array
from tdsl.call.adapters import ArrayAdapter, unwrapped
from tdsl.call.runner import Runner
from tdsl.errors import ArgumentError, DTypeError


class Jax(ArrayAdapter):
    name = "JAX"

    def unwrap(self, array: Any) -> Any:
        _check(array, "an argument")
        return np.asarray(array)

    def borrow(self, array: Any, name: str) -> Array:
        _check(array, name)
        return np.asarray(array)

    def wrap(self, array: Array) -> Any:
        # Unless x64 is enabled, JAX cannot work on 64-bit arrays.
        narrowed = array.astype(jax.dtypes.canonicalize_dtype(array.dtype), copy=False)
        if narrowed is not array and array.dtype.kind in "iu" and (lost := array[narrowed != array]).size:
            raise DTypeError(
                f"a result holds the {array.dtype} {lost[0]}, but JAX is limited to {narrowed.dtype}",
                hint='call jax.config.update("jax_enable_x64", True), or cast the result in the program',
            )
        return jax.device_put(narrowed, may_alias=True)

    def call(self, runner: Runner, arguments: Sequence[Any], out: Sequence[Any] | None) -> Sequence[Any]:
        if any(isinstance(buffer, jax.Array) for buffer in out or ()):
            raise ArgumentError(
                "out= is a JAX array, which cannot be changed", hint="use the result, or a NumPy buffer"
            )
        for name, argument in zip(runner.source.inputs, arguments, strict=True):
            _check(argument, name)
        results = runner.run(unwrapped(arguments), out)
        return [self.wrap(r) if out is None or out[n] is None else r for n, r in enumerate(results)]


def _check(array: Any, name: str) -> None:
    if isinstance(array, jax.core.Tracer):
        raise ArgumentError(
            f"{name} is a JAX tracer, but tdsl needs values: it cannot run under jax.jit, grad or vmap",
            hint="call it outside the transformation, or through jax.pure_callback; for gradients use Kernel.vjp",
        )
