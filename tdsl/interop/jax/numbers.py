"""Traced numbers. A kernel takes one as it takes a Python number, unless it would check the value before it runs."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from tdsl.call.derived import DerivedRunner
from tdsl.errors import ArgumentError, ProgramError, TdslError
from tdsl.interop.jax.operation import Operation
from tdsl.ir.analysis.dataflow import nested_statements, tensors_made
from tdsl.ir.analysis.facts import expressions, has_read
from tdsl.ir.index import Program, Ranked, Reduce, walk
from tdsl.lang.source import scalars_in


def with_checked_numbers_as_arrays(operation: Operation, avals: Sequence[Any]) -> Operation:
    """The kernel checks a 0-d array as it runs: `x[k]` becomes a gather."""
    runner, names = operation.runner, operation.runner.source.inputs
    checked: list[str] = []
    varying = 0
    while True:
        try:
            binding = runner.binder().binding_for_types(operation.types(avals))
        except TdslError as error:
            if operation.numbers:  # it may be the stand-in for a value that fails a check
                checked += [names[place] for place in sorted(operation.numbers)]
                operation = replace(operation, numbers=frozenset())
                continue
            if checked and isinstance(error, ProgramError):
                raise needs_value(*checked) from error
            raise
        found = [names[place] for place in sorted(operation.numbers) if names[place] in binding.specialised_on]
        # The text's own ranges use no number that reaches a derived kernel, which for an array takes another form.
        if not isinstance(runner, DerivedRunner):
            in_shapes = scalars_in([length for tensor in tensors_made(binding.program.body) for length in tensor.shape])
            if shaping := [name for name in found if name in in_shapes]:
                raise needs_value(*shaping)
            # In `sum_i x[i]*x[i+k]` a number shortens the range, and an array would not.
            if varying and _count_varying_ranges(binding.program, found) < varying:
                raise needs_value(*checked)
        if not found:
            return operation
        checked, varying = checked + found, _count_varying_ranges(binding.program, found)
        operation = replace(operation, numbers=operation.numbers.difference(map(names.index, found)))


def _count_varying_ranges(program: Program, scalars: Collection[str]) -> int:
    """Those whose bounds use data, or one of the scalars."""
    ranges = []
    for statement, _ in nested_statements(program.body):
        folds = [each for each in walk(*expressions(statement)) if isinstance(each, Reduce | Ranked)]
        ranges += [*statement.ranges, *[span for fold in folds for span in fold.ranges]]
    bounds = [(span.start, span.stop) for span in ranges]
    return sum(any(map(has_read, ends)) or not scalars_in(ends).isdisjoint(scalars) for ends in bounds)


def needs_value(*names: str) -> ArgumentError:
    return ArgumentError(
        f"{' or '.join(names)} is traced by JAX, but the kernel needs its value before it runs",
        hint="a number that gives a shape, a loop's bound or the length of an index must be static: "
        "name it in jax.jit's static_argnames, or close over it",
    )
