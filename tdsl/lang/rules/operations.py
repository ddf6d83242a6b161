"""The type rules of operators, functions, casts and conditionals."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from tdsl.errors import DTypeError, Span
from tdsl.ir import index as ir
from tdsl.ir.constants import compute, constant, exactly, fits
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Expr, Literal, Number, Where
from tdsl.ir.primitives import PRIMITIVES, Rule
from tdsl.ir.vocabulary import COMPARISONS, SYMBOLS
from tdsl.lang.rules.promotion import Promotion, Strength, Typed, complex_of, converted, literal, real_of

_ON_BOOLS = {"mul": "bitand", "min": "bitand", "max": "bitor", "invert": "not"}
# Functions that change nothing in a value of that kind or a lower one.
_IDENTITIES = dict.fromkeys(("floor", "ceil", "round", "trunc", "stop_gradient"), Kind.INTEGER) | dict.fromkeys(
    ("real", "conj"), Kind.FLOAT
)


def fold_literals(name: str, values: Sequence[Number], span: Span) -> Number | None:
    """Constant-folds an operation. None if it must be left to run time, because it raises there."""
    result = Operations(DType.float64).apply(name, [literal(value, span) for value in values], span)
    return result.expr.value if isinstance(result.expr, Literal) else None


def applied(op: str, dtype: DType, *operands: Expr, span: Span | None = None) -> Expr:
    """An `Apply`, or its value if the operands are literals."""
    values = [operand.value for operand in operands if isinstance(operand, Literal)]
    if len(values) < len(operands) or (op == "pow" and isinstance(values[1], int) and values[1] < 0):
        return Apply(dtype, op, operands, span=span)
    return Literal(dtype, compute(op, operands[-1].dtype, values), span=span)


def truth(value: Typed) -> Expr:
    if value.kind is Kind.BOOL:
        return value.expr
    if isinstance(value.expr, Literal):
        return constant(value.expr.value, DType.bool)
    return Apply(DType.bool, "ne", (value.expr, constant(0, value.dtype)), span=value.expr.span)


def both(left: Expr, right: Expr) -> Expr:
    return Where(DType.bool, left, right, constant(False, DType.bool))


def refuse_kind(what: str, dtype: DType, span: Span | None) -> DTypeError:
    if what == "^" and dtype.kind >= Kind.FLOAT:
        return DTypeError(f"^ is xor, which takes integers and bools, not {dtype}", span, hint="for a power, use **")
    hint = "take its abs(...), real(...) or imag(...) first" if dtype.kind is Kind.COMPLEX else "cast it to an integer"
    if what in ("&", "|") and dtype.kind is Kind.FLOAT:
        hint = f"{what} binds tighter than a comparison: write (a > 0) {what} (b > 0), or use `and` and `or`"
    return DTypeError(f"{what} does not take {dtype}", span, hint=hint)


class Operations(Promotion):
    def apply(self, name: str, values: Sequence[Typed], span: Span | None) -> Typed:
        row = PRIMITIVES[name]
        first, strength = values[0], max(value.strength for value in values)
        kind = max(value.kind for value in values)
        if name == "not":
            return Typed(applied(name, DType.bool, truth(first), span=span), DType.bool, strength)
        if name in _IDENTITIES and kind <= _IDENTITIES[name]:
            return first
        if name == "imag" and kind is not Kind.COMPLEX:
            return replace(first, expr=constant(0, first.dtype))
        if kind > max(row.kinds):
            raise refuse_kind(SYMBOLS.get(name, name), next(v.dtype for v in values if v.kind is kind), span)
        if name == "clamp" and kind is Kind.BOOL:
            return self.apply("min", [self.apply("max", values[:2], span), values[2]], span)
        if (exact := self._exact(name, values, span)) is not None:
            return exact
        if name in COMPARISONS.values() and kind is Kind.INTEGER:
            return Typed(self._compare_integers(name, *values, span=span), DType.bool, strength)
        if kind is Kind.BOOL:
            row = PRIMITIVES[_ON_BOOLS.get(name, name)]
        dtype, strength = self.common(values, span, min(row.kinds))
        operands = [self.to(value, dtype.computed if name in ("floordiv", "mod") else dtype) for value in values]
        if name == "polygamma":
            operands[0] = converted(first.expr, DType.int32)
        if name == "popcount" and dtype is not dtype.computed:
            operands = [converted(operands[0], DType[f"uint{8 * dtype.size}"])]
        if row.rule is Rule.COMPARISON:
            dtype, strength = DType.bool, max(value.strength for value in values)
        elif row.rule is Rule.MAGNITUDE:
            dtype = real_of(dtype)
        elif row.rule is Rule.COMPLEX:
            dtype = complex_of(dtype)
        if name in ("min", "max"):
            expr = reduce(lambda a, b: applied(row.name, dtype.computed, a, b, span=span), operands)
        else:
            expr = applied(row.name, dtype.computed, *operands, span=span)
        return Typed(converted(expr, dtype) if name == "invert" else expr, dtype, strength)

    def choose(self, condition: Typed, then: Typed, otherwise: Typed, span: Span | None) -> Typed:
        arms = [then, otherwise]
        if condition.strength is Strength.ARRAY:  # only literal arms stay weakly typed when the condition reads data
            arms = [replace(arm, strength=Strength.ARRAY) if arm.strength is Strength.POSITION else arm for arm in arms]
        dtype, strength = self.common(arms, span)
        expr = Where(dtype.computed, truth(condition), self.to(then, dtype), self.to(otherwise, dtype), span=span)
        return Typed(expr, dtype, strength)

    def convert(self, value: Typed, to: DType, span: Span | None) -> Typed:
        if value.kind is Kind.COMPLEX and to.kind in (Kind.INTEGER, Kind.FLOAT):
            raise refuse_kind(f"a cast to {to}", value.dtype, span)
        expr = truth(value) if to is DType.bool else converted(value.expr, to)
        return Typed(expr, to, Strength.ARRAY)

    @staticmethod
    def _exact(name: str, values: Sequence[Typed], span: Span | None) -> Typed | None:
        """Folds integer literals with unlimited precision: they have no dtype until combined with an array."""
        numbers = [v.expr.value for v in values if v.is_integer_literal and isinstance(v.expr, Literal)]
        if len(numbers) < len(values):
            return None
        result = ~int(numbers[0].real) if name == "invert" else exactly(name, numbers)
        return None if result is None else literal(result, span)

    def _compare_integers(self, op: str, *pair: Typed, span: Span | None) -> Expr:
        """Exact, even where a literal does not fit the other side."""
        dtype = self.common(pair, span)[0].computed
        exprs = [value.expr for value in pair]
        for at, expr in enumerate(exprs):
            if isinstance(expr, Literal) and isinstance(expr.value, int) and not fits(expr.value, dtype):
                beyond = Literal(DType.float64, math.copysign(math.inf, expr.value))
                if not fits(expr.value, DType.int64) or dtype is DType.uint64:
                    operands = [beyond if n == at else converted(exprs[n], DType.float64) for n in range(2)]
                    return applied(op, DType.bool, *operands, span=span)
                dtype = DType.int64
        varying = [expr for expr in exprs if not isinstance(expr, Literal) and expr.dtype is not DType.bool]
        if any(expr.dtype is not dtype for expr in varying):
            dtype = DType.uint64 if any(expr.dtype is DType.uint64 for expr in varying) else DType.int64
        test = applied(op, DType.bool, *[converted(expr, dtype) for expr in exprs], span=span)
        for at, value in enumerate(pair):
            if dtype is DType.uint64 and value.expr in varying and not value.expr.dtype.unsigned:
                negative = ir.Apply(DType.bool, "lt", (value.expr, constant(0, value.expr.dtype)))
                return Where(
                    DType.bool, negative, constant(bool(exactly(op, (at, 1 - at))), DType.bool), test, span=span
                )
        return test
