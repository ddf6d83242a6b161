"""Encodes a call's checks and lengths as steps that the runtime evaluates (kernels/runtime/formulas.pxi)."""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from tdsl.backends.cpu.building import core
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Cast, Expr, Literal, Program, Scalar, Shape, Size, Where

_TYPES = (DType.int64, DType.bool)
_MIRRORED = {"gt": "lt", "ge": "le"}


class _Unsupported(Exception):
    pass


def formulas(program: Program, conditions: Iterable[Expr], wanted: Sequence[Expr]) -> Any:
    """The runtime's `Formulas`, which give `wanted` if all `conditions` hold. None if int64 is not enough."""
    writer = _Writer(program)
    try:
        for condition in conditions:
            writer.step("require", *[writer.number(condition)] * 2)
        numbers = [writer.number(expr) for expr in wanted]
    except _Unsupported:
        return None
    return core.runtime().Formulas(array("q", [word for step in writer.steps for word in step]).tobytes(), numbers)


class _Writer:
    def __init__(self, program: Program) -> None:
        self._places = {each.name: place for place, each in enumerate(program.inputs)}
        self._operations: list[str] = core.runtime().OPERATIONS
        self._numbers: dict[Expr, int] = {}
        self.steps: dict[tuple[int, int, int, int], int] = {}

    def step(self, operation: str, a: int, b: int = 0, c: int = 0) -> int:
        return self.steps.setdefault((self._operations.index(operation), a, b, c), len(self.steps))

    def number(self, expr: Expr) -> int:
        """The number of the step that computes it."""
        if expr not in self._numbers:
            if expr.dtype not in _TYPES:
                raise _Unsupported
            self._numbers[expr] = self._write(expr)
        return self._numbers[expr]

    def _write(self, expr: Expr) -> int:
        match expr:
            case Size():
                return self.number(expr.definition)
            case Literal():
                return self.step("number", int(expr.value.real))
            case Shape():
                return self.step("length", self._places[expr.name], expr.axis)
            case Scalar():
                return self.step("scalar", self._places[expr.name])
            case Cast(to=DType.int64):
                return self.number(expr.operand)
            case Where():
                return self.step("choose", *map(self.number, expr.children))
            case Apply(op="neg" | "not", args=(operand,)):
                return self.step("sub" if expr.op == "neg" else "eq", self.step("number", 0), self.number(operand))
            case Apply(op=op, args=(a, b)) if op in _MIRRORED:
                return self.step(_MIRRORED[op], self.number(b), self.number(a))
            case Apply(op=op, args=(a, b)) if op in self._operations:
                return self.step(op, self.number(a), self.number(b))
        raise _Unsupported
