"""Keeps the elements of `Register` tensors in variables, and gathers a loop's `Verdict` in a flag."""

from collections.abc import Callable, Iterable

from tdsl.codegen.instructions import Instructions, literal
from tdsl.ir.analysis.linear import linear
from tdsl.ir.dtype import DType
from tdsl.ir.index import Expr, Index, Read, Tensor
from tdsl.ir.loops import Assign, Value, Variable
from tdsl.ir.vector import VectorRead


class Registers:
    """A register with an axis has a vector for each of `copies`, whose lanes are the next values of `index`."""

    def __init__(
        self, ops: Instructions, tensors: Iterable[Tensor], index: Index | None = None, copies: int = 1
    ) -> None:
        self._index, self._lanes = index, ops.lanes
        self._variables: dict[Tensor, list[Variable]] = {}
        for tensor in tensors:
            zero = literal(0, tensor.dtype)
            starts = [ops.splat(zero)] * copies if tensor.shape else [zero]
            self._variables[tensor] = [ops.code.variable(start, "state") for start in starts]
        self._ops, no = ops, literal(False, DType.bool)
        self._no_votes = ops.splat(no) if ops.lanes else no
        self._votes = ops.code.variable(self._no_votes, "goes_on")

    def load(self, element: Read | VectorRead, ops: Instructions, value_of: Callable[[Expr], Value]) -> Value:
        """A name of its own for the value as it is now."""
        variable, lane = self._find(element)
        value = variable if lane is None else ops.lane(variable, value_of(lane))
        if lane is not None and element.dtype is DType.bool:
            value = ops.apply("ne", value.type.dtype, value, literal(0, value.type.dtype))
        elif element.dtype is not DType.bool:
            value = ops.convert(value, element.dtype)
        held = ops.code.declare(value.type, "t")
        ops.code.add(Assign(held, value, once=True))
        return held

    def store(
        self, place: Read | VectorRead, value: Value, ops: Instructions, value_of: Callable[[Expr], Value]
    ) -> None:
        variable, lane = self._find(place)
        if lane is not None:
            value = ops.with_lane(variable, value_of(lane), value)
        ops.code.assign(variable, ops.splat(value) if variable.type.vector else value)

    def start_votes(self) -> None:
        self._ops.code.assign(self._votes, self._no_votes)

    def vote(self, goes_on: Value, ops: Instructions) -> None:
        """Takes in whether some points go on. Those of a nest that has vectors of its own are folded at once."""
        if goes_on.type.vector and ops != self._ops:
            goes_on = _any_live(goes_on, ops)
        ops.code.assign(self._votes, self._ops.apply("bitor", DType.bool, self._votes, goes_on))

    def verdict(self) -> Value:
        return _any_live(self._votes, self._ops) if self._lanes else self._votes

    def _find(self, element: Read | VectorRead) -> tuple[Variable, Expr | None]:
        """Its variable, and its lane there if it is one element of a vector."""
        variables = self._variables[element.tensor]
        if not element.subscripts:
            return variables[0], None
        assert self._index
        assert self._lanes
        offset = linear(element.subscripts[0]).without(self._index)
        copy = offset.constant // self._lanes.count
        return variables[copy], (offset - copy * self._lanes.count).expr() if isinstance(element, Read) else None


def _any_live(mask: Value, ops: Instructions) -> Value:
    return ops.any(ops.apply("bitand", DType.bool, mask, ops.first_lanes()) if ops.is_partial else mask)
