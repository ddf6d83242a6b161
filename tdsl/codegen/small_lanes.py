"""Retypes integer arithmetic to 8 or 16 bits, where value ranges show that the result is the same.

    y[i] = uint8((3*a[i] + b[i]) >> 2)   runs in 16-bit lanes, since 3*a[i] + b[i] is at most 1020
    y[i] = abs(a[i] - b[i])              runs in 8-bit lanes, as max(a[i], b[i]) - min(a[i], b[i])

The low bits of a sum, a product or a bit operation depend only on the low bits of its operands, so those may wrap.
The operands of a comparison, a maximum, a quotient or a right shift must fit in a lane, signed or unsigned.
"""

from collections.abc import Sequence
from dataclasses import replace

from tdsl.codegen.strides import step_along, without_boundaries
from tdsl.ir.analysis.facts import is_plain
from tdsl.ir.analysis.linear import ONE, ZERO, apply
from tdsl.ir.analysis.signature import TINY, layout
from tdsl.ir.constants import convert
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Cast, Expr, Index, Literal, Network, Read, Reduce, Where, cast, is_guard
from tdsl.ir.nest import Checked, Write
from tdsl.ir.primitives import PRIMITIVES, Rule
from tdsl.ir.value_ranges import ValueRanges
from tdsl.lower.guards import must_branch

_TYPES = {1: (DType.uint8, DType.int8), 2: (DType.uint16, DType.int16)}
_WRAPPING = ("add", "sub", "mul", "neg", "bitand", "bitor", "bitxor", "invert")


class _DoesNotFitError(Exception):
    pass


def in_small_lanes(root: Expr, index: Index, size: int) -> Expr | None:
    """A write or a bool, with all that changes along `index` computed in integers of `size` bytes, if it can be."""
    try:
        return _Retyper(index, size).visit(root) if root.dtype is DType.bool else None
    except _DoesNotFitError:
        return None


def exactly_as(value: Expr, index: Index, dtype: DType) -> Expr | None:
    """An integer likewise, if it fits in `dtype`."""
    retyper = _Retyper(index, dtype.size)
    try:
        return _as(retyper.visit(value), dtype) if retyper.ranges.fits(value, dtype) else None
    except _DoesNotFitError:
        return None


class _Retyper:
    def __init__(self, index: Index, size: int) -> None:
        self.index = index
        self.size = size
        self.unsigned, self.signed = _TYPES[size]
        self.ranges = ValueRanges(())
        self._done: dict[Expr, Expr] = {}

    def visit(self, expr: Expr) -> Expr:
        """A bool of the same value, or an integer with the same low bits."""
        if expr.dtype.kind > Kind.INTEGER:
            raise _DoesNotFitError
        if self.index not in expr.free:
            return expr if expr.dtype is DType.bool else _as(expr, self.unsigned)
        if expr not in self._done:
            self._done[expr] = self._retyped(expr)
        return self._done[expr]

    def _retyped(self, expr: Expr) -> Expr:
        dtype = DType.bool if expr.dtype is DType.bool else self.unsigned
        match expr:
            case Read() if self._holds(expr):
                return replace(self._read(expr), dtype=dtype)
            case Write(place=Read() as place, op=None) if self._holds(place) and step_along(place, self.index) == ONE:
                return replace(expr, value=self.visit(expr.value))
            case Cast():
                return self.visit(expr.operand)
            case Apply():
                return self._primitive(expr)
            case Where() if self.index in expr.condition.free and must_branch(expr):
                is_padded = is_guard(expr) and isinstance(expr.then, Read) and step_along(expr.then, self.index)
                if is_padded and self.index not in expr.otherwise.free:
                    return replace(
                        expr, dtype=dtype, then=self._in(dtype, expr.then), otherwise=self.visit(expr.otherwise)
                    )
            case Where():
                arms = self._in(dtype, expr.then), self._in(dtype, expr.otherwise)
                return Where(dtype, self.visit(expr.condition), *arms, expr.guard)
            case Network(taken=(), gives_position=False, place=int()):
                values = self._exact(expr.values)
                return replace(expr, dtype=values[0].dtype, values=tuple(values), beyond=Literal(values[0].dtype, 0))
            case Reduce() if not any(self.index in bound.free for bound in expr.children[:-1]):
                if expr.op in ("sum", "any", "all"):
                    return replace(expr, dtype=dtype, body=self._in(dtype, expr.body))
                if expr.op in ("min", "max") and all(map(is_plain, expr.ranges)):
                    (body,) = self._exact([expr.body])
                    return replace(expr, dtype=body.dtype, body=body)
        raise _DoesNotFitError

    def _holds(self, element: Read) -> bool:
        return element.tensor.dtype.kind <= Kind.INTEGER and element.tensor.dtype.size <= self.size

    def _read(self, element: Read) -> Read:
        """Adjacent elements; in 16-bit lanes, one colour of each pixel too; in 8-bit lanes, a table's entries."""
        step = step_along(without_boundaries(element, self.index)[0], self.index)
        if step == ONE or (self.size == 2 and isinstance(step, Literal) and 0 < abs(step.value) <= TINY):
            return element
        moving = [axis for axis, subscript in enumerate(element.subscripts) if self.index in subscript.free]
        if self.size > 1 or moving != [layout(element.tensor).unit] or ZERO in element.tensor.shape:
            raise _DoesNotFitError
        return element.map(self._position)

    def _position(self, subscript: Expr) -> Expr:
        if self.index not in subscript.free:
            return subscript
        if isinstance(subscript, Checked):
            return replace(subscript, operand=self._position(subscript.operand))
        if not self.ranges.fits(subscript, DType.uint8):
            raise _DoesNotFitError
        return cast(self._in(DType.uint8, subscript), DType.int64)

    def _primitive(self, expr: Apply) -> Expr:
        op, args, unsigned, bits = expr.op, expr.args, self.unsigned, 8 * self.size
        if args[0].dtype is DType.bool:
            return expr.map(self.visit)
        if op in _WRAPPING:
            return apply(op, *[self._in(unsigned, arg) for arg in args])
        if op in ("min", "max") or PRIMITIVES[op].rule is Rule.COMPARISON:
            return apply(op, *self._exact(args))
        match op, args:
            case "square", (x,):
                return self.visit(apply("mul", x, x))
            case "relu", (x,):
                return self.visit(apply("max", x, Literal(x.dtype, 0)))
            case "clamp", (x, lowest, highest):
                return self.visit(apply("min", apply("max", x, lowest), highest))
            case "abs", (Apply(op="sub", args=pair),) if self._type_of(pair) and not expr.dtype.unsigned:
                return self.visit(apply("sub", apply("max", *pair), apply("min", *pair)))
            case "abs", (x,) if self.ranges.fits(x, self.signed):
                signed = self._in(self.signed, x)
                return apply("max", signed, apply("neg", signed))
            case "shl", (x, Literal(value=int(count))) if 0 <= count < 31:
                return self.visit(apply("mul", x, Literal(x.dtype, 1 << count)))
            case "shr", (Apply(op="shl", args=(x, Literal(value=int(count)))), Literal() as back) if (
                x.dtype is DType.int32 and back.value == count and 32 - bits <= count < 32
            ):  # how a cast to int8 or int16 wraps
                spare = count - (32 - bits)
                raised = apply("mul", self._in(self.signed, x), _as(Literal(x.dtype, 1 << spare), self.signed))
                return apply("shr", raised, Literal(self.signed, spare))
            case "shr", (_, Literal(value=int(count))) if 0 <= count < bits:
                return apply(op, *self._exact(args))
            case "floordiv", (x, Literal(value=int(by))) if by > 0 and self._type_of(args) is DType.uint16:
                return apply(op, *self._exact(args))
            case "mod", (x, Literal() as divisor) if divisor.value.real > 0:
                return self.visit(apply("sub", x, apply("mul", apply("floordiv", x, divisor), divisor)))
        raise _DoesNotFitError

    def _in(self, dtype: DType, expr: Expr) -> Expr:
        return _as(self.visit(expr), dtype)

    def _type_of(self, values: Sequence[Expr]) -> DType | None:
        """The type of a lane that holds all these integers."""
        return next((each for each in _TYPES[self.size] if all(self.ranges.fits(x, each) for x in values)), None)

    def _exact(self, values: Sequence[Expr]) -> list[Expr]:
        if not (dtype := self._type_of(values)):
            raise _DoesNotFitError
        return [self._in(dtype, each) for each in values]


def _as(value: Expr, dtype: DType) -> Expr:
    """Wrapped to `dtype`, and not widened again."""
    if value.dtype is dtype:
        return value
    if isinstance(value, Literal):
        return Literal(dtype, convert(value.value, dtype))
    return replace(value, dtype=dtype) if isinstance(value, Read) else Cast(dtype, dtype, value)
