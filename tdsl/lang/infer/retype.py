"""Types a built program again for other dtypes of its inputs, by the rules that text follows.

Casts stay, and literals take the dtype of what they are combined with. So `2.0 * x[i]`, built for float32, is float64
for a float64 `x`, and `sum_i x[i]` is int64 for a bool `x`.
"""

from collections.abc import Mapping
from dataclasses import replace

from tdsl.errors import DTypeError
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.constants import constant, shortest
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    Apply,
    Body,
    Boundary,
    Carry,
    Cast,
    Define,
    Expr,
    Literal,
    Loop,
    Program,
    Random,
    Range,
    Ranked,
    Read,
    Reduce,
    Result,
    Scalar,
    Statement,
    Tensor,
    Update,
    Where,
    cast,
    read,
)
from tdsl.lang.infer.reductions import count, ranked, reduced
from tdsl.lang.infer.subscripts import padded
from tdsl.lang.rules.checks import Check
from tdsl.lang.rules.operations import Operations, truth
from tdsl.lang.rules.promotion import Strength, Typed, literal


def retyped(
    program: Program, arrays: Mapping[str, DType], numbers: Mapping[str, DType], default_float: DType
) -> tuple[Program, list[Check]]:
    """The program, and the checks that integer scalars fit. A scalar may become a 0-d array, or the reverse."""
    typer = _Retyper(default_float)
    for old in program.inputs:
        if old.name in numbers:
            typer.elements[old.name] = Typed(
                typer.builder.scalar(old.name, numbers[old.name]), numbers[old.name], Strength.LITERAL
            )
        else:
            shape = old.shape if isinstance(old, Tensor) else ()
            typer.store(typer.builder.input(old.name, arrays[old.name], shape), arrays[old.name])
    typer.body(program.body)
    results = [typer.result(result) for result in program.results]
    return typer.builder.finish(results), list(dict.fromkeys(typer.operations.checks))


class _Retyper:
    def __init__(self, default_float: DType) -> None:
        self.operations = Operations(default_float)
        self.builder = Builder()
        self._carried_types: dict[str, DType] = {}
        self.elements: dict[str, Typed] = {}  # for each name, its number, or a read of its tensor without subscripts

    def store(self, tensor: Tensor, dtype: DType, strength: Strength = Strength.ARRAY) -> None:
        self.elements[tensor.name] = Typed(read(tensor, ()), dtype, strength)

    def body(self, body: Body) -> None:
        for item in body:
            self._loop(item) if isinstance(item, Loop) else self._statement(item)

    def _loop(self, old: Loop) -> None:
        """A carried tensor has its own type, promoted by the steps until no type changes."""
        types, before = self._carried_types, None
        while before != (now := [self._promoted(carry.current, carry.initial) for carry in old.carries]):
            before = now
            for carry, dtype in zip(old.carries, now, strict=True):
                self.store(replace(carry.current, dtype=dtype.computed), dtype)
            with self.builder.block() as test:
                self.body(old.test)
            with self.builder.block() as step:
                self.body(old.body)
                ends = [self._as(carry.updated, self._promoted(carry.current, carry.updated)) for carry in old.carries]
        carries = []
        for carry, updated in zip(old.carries, ends, strict=True):
            dtype = types[carry.current.name]
            self.store(final := replace(carry.final, dtype=dtype.computed), dtype)
            carries.append(Carry(self._as(carry.initial, dtype), self._tensor(carry.current), updated, final))
        (steps,), running = self._ranges((old.steps,)), old.running and self._tensor(old.running)
        self.builder.add_loop(Loop(steps, tuple(carries), tuple(step), tuple(test), running, span=old.span))

    def _promoted(self, carried: Tensor, by: Tensor) -> DType:
        new = self._strong(read(by, ())).dtype
        types = [
            Typed(read(by, ()), each, Strength.ARRAY) for each in (self._carried_types.get(carried.name, new), new)
        ]
        self._carried_types[carried.name], _ = self.operations.common(types, None)
        return self._carried_types[carried.name]

    def _as(self, old: Tensor, dtype: DType) -> Tensor:
        """The new tensor, or a copy in the type that `dtype` is computed in."""
        tensor = self._tensor(old)
        if tensor.dtype is dtype.computed:
            return tensor
        axes = axes_of(tensor)
        return self.builder.define(f"#{old.label}", axes, cast(read(tensor, indices_of(axes)), dtype.computed))

    def _ranges(self, old: tuple[Range, ...]) -> tuple[Range, ...]:
        return tuple(Range(r.index, self._integer(r.start), self._integer(r.stop)) for r in old)

    def _statement(self, old: Statement) -> None:
        if isinstance(old, Define) and old.steps:  # as in text, a recurrence's own elements are weakly typed
            self.store(old.target, old.target.dtype, Strength.LITERAL)
        value = self._strong(old.value)
        dtype = value.dtype
        if isinstance(old, Update):
            dtype, _ = self.operations.common([self.elements[old.base.name], value], old.span)
            old = replace(old, base=self._tensor(old.base), ranges=self._ranges(old.ranges))
            old = replace(old, condition=truth(self._value(old.condition)))
        target = replace(old.target, dtype=dtype.computed)
        self.store(target, dtype)
        if isinstance(old, Define) and old.steps:
            value = self._value(old.value)
        subscripts = tuple(map(self._integer, old.subscripts))
        self.builder.add(replace(old, target=target, subscripts=subscripts, value=self.operations.to(value, dtype)))

    def result(self, old: Result) -> Result:
        tensor = self._tensor(old.tensor)
        is_rounded = old.dtype is not old.tensor.dtype
        return Result(old.name, tensor, old.dtype if is_rounded else self.elements[tensor.name].dtype)

    def _tensor(self, old: Tensor) -> Tensor:
        """The new tensor. A number that is passed for a 0-d array is stored in one."""
        element = self.elements[old.name]
        if isinstance(element.expr, Read):
            return element.expr.tensor
        value = self._strong(read(old, ()))
        tensor = self.builder.define(f"#{old.label}", (), value.expr)
        self.store(tensor, value.dtype)
        return tensor

    def _strong(self, expr: Expr) -> Typed:
        """A weakly typed value keeps the dtype that it was built with, unless it is now of another kind."""
        value = self._value(expr)
        if value.strength is Strength.LITERAL and value.kind is expr.dtype.kind:
            return self.operations.convert(value, expr.dtype, expr.span)
        return self.operations.settled(value)

    def _integer(self, expr: Expr) -> Expr:
        if isinstance(expr, Boundary):
            return replace(expr, position=self._integer(expr.position))
        value = self._value(expr)
        if value.kind is not Kind.INTEGER:
            raise DTypeError(f"a subscript or a bound must be an integer, not {value.dtype}", expr.span)
        return self.operations.to(value, DType.int64)

    def _value(self, expr: Expr) -> Typed:
        operations, span = self.operations, expr.span
        match expr:
            case Literal():
                return literal(shortest(expr.value, expr.dtype), span)
            case Scalar():
                return self.elements[expr.name]
            case Read():
                return self._read(expr)
            case Cast():
                value = operations.convert(self._value(expr.operand), expr.to, span)
                return replace(value, dtype=expr.dtype)
            case Apply():
                return operations.apply(expr.op, [self._value(arg) for arg in expr.args], span)
            case Where():
                condition, then, otherwise = map(self._value, expr.children)
                return operations.choose(condition, then, otherwise, span)
            case Reduce():
                ranges = self._ranges(expr.ranges)
                return reduced(expr.op, ranges, self._strong(expr.body), count(ranges), operations, span)
            case Ranked():
                ranges, taken, rank = (
                    self._ranges(expr.ranges),
                    truth(self._value(expr.condition)),
                    self._integer(expr.rank),
                )
                value = ranked(expr.op, ranges, taken, self._strong(expr.body), rank, True, operations, span)
                if isinstance(value.expr, Ranked) and value.expr.dtype is expr.dtype:  # it may have been narrower
                    return replace(value, expr=replace(value.expr, beyond=expr.beyond))
                return value
            case Random():  # it keeps its precision, or a backward pass would not draw what the forward pass did
                return Typed(replace(expr, args=tuple(map(self._integer, expr.args))), expr.dtype, Strength.ARRAY)
        return Typed(expr, DType.int64, Strength.POSITION)  # an index or a length

    def _read(self, old: Read) -> Typed:
        value = self.elements[old.tensor.name]
        if not isinstance(value.expr, Read):
            return value
        element = replace(old, dtype=value.expr.dtype, tensor=value.expr.tensor, fill=None)
        element = replace(element, subscripts=tuple(map(self._integer, old.subscripts)))
        value = replace(value, expr=element)
        if old.fill is not None:
            # A zero is what `pad` fills with by default, in any dtype. Another fill may widen the element.
            is_zero = isinstance(old.fill, Literal) and old.fill == constant(0, old.fill.dtype)
            fill = replace(value, expr=constant(0, value.dtype)) if is_zero else self._value(old.fill)
            value = padded(element, value, fill, self.operations, old.span)
        # A narrow input is widened as it was, and int32 positions must not wrap where int64 ones did not.
        if old.tensor.dtype is not old.dtype or (old.dtype is DType.int64 and value.kind is Kind.INTEGER):
            return self.operations.convert(value, old.dtype, old.span)
        return value
