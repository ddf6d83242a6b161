"""A kernel's call with tracers among its arguments: finds how it takes each, and the types of its results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import jax
import numpy as np

from tdsl.call.derived import bind_types
from tdsl.call.runner import Runner
from tdsl.errors import TdslError
from tdsl.interop.jax.assertions import checked
from tdsl.interop.jax.dtypes import array_type, converted, result_types, weakened
from tdsl.interop.jax.eager import stands_for_number
from tdsl.interop.jax.numbers import needs_value, with_checked_numbers_as_arrays
from tdsl.interop.jax.operation import Operation
from tdsl.interop.jax.primitive import bind
from tdsl.ir.binding import Binding
from tdsl.lang.rules.checks import Fits, Holds
from tdsl.lang.source import TextSource, scalars_in


def traced_call(runner: Runner, arguments: Sequence[Any]) -> list[Any]:
    names = runner.source.inputs
    values = runner.binder().values(list(map(_stand_in, arguments, names)))
    fixed = {place: value for place, value in enumerate(values) if not isinstance(value, np.ndarray)}
    operands = {
        place: given if isinstance(given, jax.Array) else converted(value, what=name)
        for place, (name, given, value) in enumerate(zip(names, arguments, values, strict=True))
        if isinstance(value, np.ndarray)
    }
    numbers = frozenset(place for place, each in operands.items() if stands_for_number(jax.typeof(each)))
    operation, avals = Operation(runner, fixed, numbers), list(map(jax.typeof, operands.values()))
    operation, call, checks = _without_checks_of_numbers(operation, avals)
    operation = with_checked_numbers_as_arrays(operation, avals)
    # An integer that has become an array would not wrap around at its partner's width, as the number does.
    widths = [check for check in checks if isinstance(check, Fits) and check.dtype.computed is check.dtype]
    for place in numbers - operation.numbers:
        if any(names[place] in scalars_in(x.uses) and x.dtype.numpy != operands[place].dtype for x in widths):
            raise needs_value(names[place])
    if call:
        found = checked(checks, call, {names[place]: operands[place] for place in numbers})
        operands |= {names.index(name): number for name, number in found.items()}
    weak = {place for place, aval in zip(operands, avals) if aval.weak_type} - operation.numbers
    wanted = result_types(operation.runner, operation.types(avals), weak)
    results = bind(replace(operation, results=tuple(wanted)), list(operands.values()))
    return [weakened(result) if each.is_weak else result for result, each in zip(results, wanted, strict=True)]


def _stand_in(argument: Any, name: str) -> Any:
    """What the binder can take in place of one of JAX's arrays, as it checks and converts the other arguments."""
    if not isinstance(argument, jax.Array):
        return argument
    found = array_type(argument, name)
    if not isinstance(argument, jax.core.Tracer) and stands_for_number(argument):
        return argument.item()
    return np.broadcast_to(np.zeros((), found.dtype.numpy), found.shape)


def _without_checks_of_numbers(
    operation: Operation, avals: Sequence[Any]
) -> tuple[Operation, Binding | None, tuple[Holds | Fits, ...]]:
    """One that leaves out the assertions on its traced numbers; and a call of it, with the checks that it left out."""
    source = operation.runner.source
    if not (operation.numbers and isinstance(source, TextSource)):
        return operation, None, ()
    names = frozenset(source.inputs[place] for place in operation.numbers)
    deferring = replace(operation, runner=_deferring(operation.runner, names))
    try:
        call = bind_types(deferring.runner, operation.types(avals))
    except TdslError:
        with_checked_numbers_as_arrays(deferring, avals)  # raises any error for which the stand-ins are not to blame
        return operation, None, ()
    checks = deferring.runner.source.deferred_checks(call.program)
    return deferring if checks else operation, call, checks


@lru_cache(maxsize=1024)
def _deferring(runner: Runner, names: frozenset[str]) -> Runner:
    assert isinstance(runner.source, TextSource)
    return Runner(runner.source.deferring(names), runner.backend, runner.default_float, runner.origin)
