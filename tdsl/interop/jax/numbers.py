"""Traced numbers. A kernel takes one as it takes a Python number, unless it would check the value before it runs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tdsl.errors import ArgumentError, ProgramError, TdslError
from tdsl.interop.jax.operation import Operation
from tdsl.ir.analysis.dataflow import tensors_made
from tdsl.lang.source import scalars_in


def with_checked_numbers_as_arrays(operation: Operation, avals: Sequence[Any]) -> Operation:
    """The kernel checks a 0-d array as it runs: `x[k]` becomes a gather."""
    runner, names = operation.runner, operation.runner.source.inputs
    checked: list[int] = []
    while True:
        try:
            binding = runner.binder().binding_for_types(operation.types(avals))
        except TdslError as error:
            if operation.numbers:  # it may be the stand-in for a value that fails a check
                checked += sorted(operation.numbers)
                operation = replace(operation, numbers=frozenset())
                continue
            if checked and isinstance(error, ProgramError):
                raise needs_value(*[names[place] for place in checked]) from error
            raise
        found = [place for place in sorted(operation.numbers) if names[place] in binding.specialised_on]
        if not found:
            return operation
        in_shapes = scalars_in([length for tensor in tensors_made(binding.program.body) for length in tensor.shape])
        if shaping := [names[place] for place in found if names[place] in in_shapes]:
            raise needs_value(*shaping)
        checked += found
        operation = replace(operation, numbers=operation.numbers.difference(found))


def needs_value(*names: str) -> ArgumentError:
    return ArgumentError(
        f"{' or '.join(names)} is traced by JAX, but the kernel needs its value before it runs",
        hint="a number in a shape or in a loop's bound must be static: name it in jax.jit's static_argnames, "
        "or close over it",
    )
