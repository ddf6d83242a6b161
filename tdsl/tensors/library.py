"""The `def`s of kernels/ops/*.tdsl, as definitions for `dispatch`."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import groupby
from math import prod

from tdsl.ir.dtype import DType
from tdsl.ir.index import Number
from tdsl.shapes import broadcast_shapes
from tdsl.shapes.parsing import Shape
from tdsl.tensors.converting import FLOAT32, NumpyDType, as_tensor, shape_of
from tdsl.tensors.dispatch import OpDefinition, Operand, OperandType, WholeArrayForm
from tdsl.tensors.specialising import specialised
from tdsl.tensors.symbolic import active_tracer
from tdsl.tensors.views import is_row_major, reshaped
from tdsl.tensors.whole_array import pointwise_form


@lru_cache(maxsize=1024, typed=True)
def definition(path: str, /, **choices: str | Number) -> OpDefinition:
    """The `def` called NAME in kernels/ops/FILE.tdsl, for a `path` of "FILE.NAME".

    A choice that is a number fixes the parameter of that name as a constant. One that is a string replaces the
    function or the reduction of that name, wherever the file uses it.
    """
    file, name = path.split(".")
    return OpDefinition(name, partial(specialised, file, name, choices))


@cache
def elementwise(function: str, arity: int) -> OpDefinition:
    """A function of the language, a `fn` of pointwise.tdsl or "FILE.NAME" of another, on operands that broadcast."""
    file, _, name = function.rpartition(".")
    mapping = definition(f"{file or 'pointwise'}.map{arity}", **{f"f{arity}": name})
    return _Elementwise(name, lambda: mapping.source)


class _Elementwise(OpDefinition):
    def work(self, types: Sequence[OperandType], default_float: DType) -> float:
        """One loop over the result, so a new shape need not be bound."""
        shapes = {shape: None for _, shape in types}
        return prod(*shapes) if len(shapes) == 1 else prod(broadcast_shapes(*shapes))

    def whole_array_form(self, types: Sequence[OperandType], is_recorded: bool) -> WholeArrayForm:
        return _pointwise_form(self, *[dtype for dtype, _ in types])

    def arranged(self, operands: Sequence[Operand]) -> tuple[Sequence[Operand], Shape] | None:
        """With fewer axes, tensors of any rank share a few compiled kernels."""
        if active_tracer():
            broadcast_shapes(*[shape_of(each) for each in operands])
            return None
        tensors = [as_tensor(each) for each in operands]
        shape, merged = _merged_axes(*[each.shape for each in tensors])
        return (list(map(reshaped, tensors, merged)), shape) if all(map(is_row_major, tensors)) else None


@cache
def _pointwise_form(mapping: OpDefinition, *dtypes: NumpyDType) -> WholeArrayForm:
    return pointwise_form(mapping.bound_to([(dtype, ()) for dtype in dtypes], None).program)


@lru_cache(maxsize=1024)
def _merged_axes(*shapes: Shape) -> tuple[Shape, list[Shape]]:
    """The shape that these broadcast to, and each of them with neighbouring axes that broadcast alike merged.

    `(2, 3, 4)` and `(4,)` become `(6, 4)` and `(4,)`.
    """
    shape = broadcast_shapes(*shapes)
    aligned = [(1,) * (len(shape) - len(each)) + each for each in shapes]
    columns = [lengths for length, lengths in zip(shape, zip(*aligned)) if length != 1]
    runs = [list(run) for _, run in groupby(columns, lambda lengths: [length == 1 for length in lengths])]
    merged = [tuple([prod(lengths[n] for lengths in run) for run in runs]) for n in range(len(shapes))]
    return shape, [_without_leading_ones(each) for each in merged]


def _without_leading_ones(shape: Shape) -> Shape:
    return next((shape[axis:] for axis, length in enumerate(shape) if length != 1), ())


@lru_cache(maxsize=1024)
def checked_or_in_double(path: str, /, low: float, high: float, **choices: str) -> OpDefinition:
    """A `def` whose last result says which rows were in range; or for a small float32 call, NAME_in_double.

    That one has no such result, as in float64 no float32 values overflow, underflow or cancel. In a small call each
    statement costs more than its elements do, so widening them is quicker than checking their range.
    """
    checked = definition(path, **choices, low=low, high=high)
    return _CheckedOrInDouble(checked, definition(f"{path}_in_double", **choices))


class _CheckedOrInDouble(OpDefinition):
    def __init__(self, checked: OpDefinition, in_double: OpDefinition) -> None:
        super().__init__(checked.name, lambda: checked.source)
        self._in_double = in_double

    def for_small_call(self, types: Sequence[OperandType]) -> OpDefinition:
        return self._in_double if all(each[0] == FLOAT32 for each in types if type(each) is tuple) else self
