"""Runs a `def` of reducing.tdsl along any axes of a tensor."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from tdsl.ir.dtype import DType
from tdsl.shapes import normalize_axes, reduce_shape
from tdsl.shapes.parsing import Shape
from tdsl.tensors.converting import as_tensor
from tdsl.tensors.dispatch import OpDefinition, Operand, OperandType, WholeArrayForm
from tdsl.tensors.library import definition
from tdsl.tensors.merging import around, for_reduction
from tdsl.tensors.whole_array import reduction_form

_IN_ORDER = ("position",)  # these count the elements in row-major order
_OVER_PLANES = ("reduce", "reduce_truth")  # these read x[o,j,k,...]


@lru_cache(maxsize=1024)
def reduction(name: str, axes: tuple[int, ...] | None, keepdims: bool, /, **choices: str) -> OpDefinition:
    """A `def` of reducing.tdsl, along some axes of its first operand. They count from 0, and None means all."""
    return _Reduction(definition(f"reducing.{name}", **choices), axes, keepdims, choices.get("sum"))


class _Reduction(OpDefinition):
    """`rows` reduces axis 1 of its operand, or axes 1 and 2. `reducer` is given if it does nothing else."""

    def __init__(self, rows: OpDefinition, axes: tuple[int, ...] | None, keepdims: bool, reducer: str | None) -> None:
        super().__init__(rows.name, lambda: rows.source)
        self._axes, self._keepdims, self._reducer = axes, keepdims, reducer

    def work(self, types: Sequence[OperandType], default_float: DType) -> float:
        """One loop over the operand, so a new shape need not be bound."""
        return int(prod(types[0][1]))

    def whole_array_form(self, types: Sequence[OperandType], is_recorded: bool) -> WholeArrayForm | None:
        if is_recorded:  # the gradient is that of the `def`, so the tape needs the views that lead to it
            return None
        dtype, shape = types[0]
        return reduction_form(self._reducer, dtype, shape, self._axes, self._keepdims)

    def arranged(self, operands: Sequence[Operand]) -> tuple[Sequence[Operand], Shape]:
        x = as_tensor(operands[0])
        axes = normalize_axes(None, x.ndim) if self._axes is None else self._axes
        is_ordered, in_planes = self.name in _IN_ORDER, self.name in _OVER_PLANES
        rows = around(x, *axes) if is_ordered else for_reduction(x, axes, in_planes=in_planes)
        return (rows, *operands[1:]), reduce_shape(x.shape, axes, self._keepdims)
