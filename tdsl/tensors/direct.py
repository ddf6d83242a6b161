"""A pointwise program as calls of the primitive table's NumPy functions on whole arrays.

The NumPy back end gives the same values, but plans for each shape, and takes several times as long on a few elements.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.ir.casts import converter
from tdsl.ir.index import Apply, Cast, Expr, Literal, Program, Read, Where
from tdsl.ir.primitives import PRIMITIVES

Direct = Callable[[Sequence[Array]], Array]
_Value = Callable[[Sequence[Array]], Any]


def whole_array_form(program: Program) -> Direct:
    """For a program on inputs of rank 0, a function of arrays that broadcast."""
    named: dict[str, _Value] = {input.name: itemgetter(n) for n, input in enumerate(program.inputs)}
    for statement in program.statements:
        named[statement.target.name] = _value(statement.value, named)
    (result,) = program.results
    value, dtype = named[result.tensor.name], result.dtype.numpy

    @np.errstate(all="ignore")
    def run(arrays: Sequence[Array]) -> Array:
        return np.asarray(value(arrays)).astype(dtype, "C")

    return run


def _value(expr: Expr, named: dict[str, _Value]) -> _Value:
    operands = [_value(child, named) for child in expr.children]
    function: Callable[..., Any]
    match expr:
        case Literal():
            constant = np.array(expr.value, expr.dtype.numpy)
            return lambda arrays: constant
        case Read() if expr.tensor.dtype is expr.dtype:
            return named[expr.tensor.name]
        case Read():
            function, operands = converter(expr.tensor.dtype, expr.dtype), [named[expr.tensor.name]]
        case Cast():
            narrow, widen = converter(expr.operand.dtype, expr.to), converter(expr.to, expr.dtype)
            return lambda arrays: widen(narrow(operands[0](arrays)))
        case Where():
            function = np.where
        case Apply():
            function = PRIMITIVES[expr.op].numpy
        case _:
            raise AssertionError(f"a {type(expr).__name__} is not pointwise")
    return _applied(function, operands)


def _applied(function: Callable[..., Any], operands: list[_Value]) -> _Value:
    match operands:
        case [only]:
            return lambda arrays: function(only(arrays))
        case [first, second]:
            return lambda arrays: function(first(arrays), second(arrays))
        case [first, second, third]:
            return lambda arrays: function(first(arrays), second(arrays), third(arrays))
    return lambda arrays: function(*[operand(arrays) for operand in operands])
