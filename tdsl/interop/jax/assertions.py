"""Checks of traced numbers, such as `assert rate > 0`. Tracing cannot make them, so a small kernel does."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import jax

from tdsl.call.runner import Runner
from tdsl.errors import DTypeError, ShapeError, TdslError
from tdsl.interop.jax.dtypes import ResultType, array_type
from tdsl.interop.jax.operation import Operation
from tdsl.interop.jax.primitive import bind
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder
from tdsl.ir.conditions import all_of
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Result, Scalar, Shape, Size, Where, integer, rewrite
from tdsl.lang.built import BuiltSource
from tdsl.lang.rules.checks import Fits, Holds
from tdsl.lang.source import scalars_in


def checked(checks: Sequence[Holds | Fits], call: Binding, numbers: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the traced `numbers` that the checks use. Computing one raises an error if a check fails."""
    checks = [check for check in checks if not _is_certain(check, numbers)]
    if not checks:
        return {}
    in_checks = scalars_in([expr for check in checks for expr in check.uses])
    inputs = tuple(x for x in call.program.inputs if isinstance(x, Scalar) and x.name in in_checks & numbers.keys())
    conditions = tuple(_with_known_values(all_of(check.conditions() or ()), call, inputs) for check in checks)
    results = (ResultType((), DType.int32),) * len(checks)
    operation = Operation(
        _checker(inputs, conditions), {}, frozenset(range(len(inputs))), results, tuple(map(_error, checks))
    )
    # XLA drops a call whose results nothing needs, so the numbers are made to depend on them.
    passed = sum(bind(operation, [jax.lax.stop_gradient(numbers[x.name]) for x in inputs])) == 0
    return {x.name: jax.numpy.where(passed, numbers[x.name], 0) for x in inputs}


def _is_certain(check: Holds | Fits, numbers: Mapping[str, Any]) -> bool:
    if not (isinstance(check, Fits) and isinstance(check.value, Scalar)):
        return False
    (low, high), (lowest, highest) = array_type(numbers[check.value.name], "").dtype.limits, check.dtype.limits
    return lowest <= low and high <= highest


def _with_known_values(condition: Expr, call: Binding, unknown: tuple[Scalar, ...]) -> Expr:
    def rule(expr: Expr) -> Expr:
        if isinstance(expr, Size):
            return rewrite(expr.definition, rule)
        is_known = isinstance(expr, Shape | Scalar) and expr not in unknown
        return constant(call.value(expr), expr.dtype) if is_known else expr

    return rewrite(condition, rule)


@lru_cache(maxsize=1024)
def _checker(inputs: tuple[Scalar, ...], conditions: tuple[Expr, ...]) -> Runner:
    """Each of its results is 0 if that condition holds."""
    builder = Builder()
    for each in inputs:
        builder.scalar(each.name, each.dtype)
    failures = [builder.define("fails", (), Where(DType.int64, each, integer(0), integer(1))) for each in conditions]
    return Runner(BuiltSource("checks", builder.finish([Result(each.name, each, each.dtype) for each in failures])))


def _error(check: Holds | Fits) -> TdslError:
    if isinstance(check, Holds):
        return ShapeError(check.requirement.message, check.place)
    lowest, highest = check.dtype.limits
    message = f"{check.value.span or 'an integer'} does not fit {check.dtype}, which holds {lowest} to {highest}"
    return DTypeError(message, check.value.span, hint="cast the other operand to a dtype that holds it")
