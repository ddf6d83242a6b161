"""Pointwise programs, sums and means as calls of NumPy's functions on whole arrays.

The reference back end gives the same values, but it plans for each shape, which on a few elements takes several times
as long as the arithmetic.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from operator import itemgetter
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.ir.casts import converter
from tdsl.ir.index import Apply, Cast, Expr, Literal, Program, Read, Where
from tdsl.ir.primitives import PRIMITIVES
from tdsl.shapes import reduce_shape
from tdsl.shapes.parsing import Shape
from tdsl.tensors.converting import FLOAT32, FLOAT64, INT64, NumpyDType
from tdsl.tensors.dispatch import WholeArrayForm

_Value = Callable[[Sequence[Array]], Any]


# The dtype that a sum adds in, and its result's.
_SUMMED_IN: dict[NumpyDType, tuple[NumpyDType, NumpyDType]] = {
    **{np.dtype(name): (FLOAT64, np.dtype(name)) for name in ("float16", "float32", "float64")},
    **{np.dtype(name): (INT64, INT64) for name in ("bool", "int8", "int16", "int32", "int64", "uint8")},
}


def reduction_form(
    reducer: str | None, dtype: NumpyDType, shape: Shape, axes: tuple[int, ...] | None, keepdims: bool
) -> WholeArrayForm | None:
    """For the commonest reductions of an array with this dtype and shape, a function of that array."""
    kept = reduce_shape(shape, axes, True) if keepdims else None
    if reducer == "sum" and dtype in _SUMMED_IN:
        return partial(_total, axes, *_SUMMED_IN[dtype], None, kept)
    if reducer == "mean" and dtype == FLOAT32:  # no sum of these overflows float64
        count = prod(shape if axes is None else [shape[axis] for axis in axes])
        return partial(_total, axes, FLOAT64, dtype, count, kept)
    return None


def _total(
    axes: tuple[int, ...] | None,
    wide: NumpyDType,
    dtype: NumpyDType,
    divisor: int | None,
    shape: Shape | None,
    arrays: Sequence[Array],
) -> Array:
    total = np.add.reduce(arrays[0], axes, wide)
    result = np.asarray(total if divisor is None else total / divisor, dtype, order="C")
    return result if shape is None else result.reshape(shape)


def pointwise_form(program: Program) -> WholeArrayForm:
    """For a program on inputs of rank 0, a function of arrays that broadcast."""
    named: dict[str, _Value] = {input.name: itemgetter(n) for n, input in enumerate(program.inputs)}
    for statement in program.statements:
        named[statement.target.name] = _value(statement.value, named)
    (result,) = program.results
    value, dtype = named[result.tensor.name], result.dtype.numpy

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
