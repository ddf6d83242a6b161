"""Builds run-time bounds tests. A subscript that casts a NaN to an integer counts as out of bounds."""

from dataclasses import replace
from functools import cache, reduce

from tdsl.errors import Span
from tdsl.ir.analysis.facts import node_count
from tdsl.ir.boundaries import without_boundary
from tdsl.ir.conditions import only_if
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.faults import NAN_SUBSCRIPT
from tdsl.ir.index import (
    TRUE,
    Apply,
    Cast,
    Expr,
    Literal,
    Range,
    Ranked,
    Read,
    Reduce,
    Tensor,
    Where,
    integer,
    new_index,
)
from tdsl.ir.limits import MOST_OPERATIONS, too_large
from tdsl.lang.rules.operations import Operations, both, truth
from tdsl.lang.rules.promotion import Typed, converted

NEVER = Literal(DType.bool, False)


def is_inside(read: Read) -> Expr:
    tests: list[Expr] = []
    for axis in sorted(read.unproven):
        subscript, length = without_boundary(read.subscripts[axis]), read.tensor.shape[axis]
        tests += [Apply(DType.bool, "ge", (subscript, integer(0))), Apply(DType.bool, "lt", (subscript, length))]
    return reduce(both, tests)


def padded(read: Read | None, value: Typed, fill: Typed, operations: Operations, span: Span | None) -> Typed:
    """`pad(value, fill)`, in the dtype that the two promote to. `value` comes from `read`, unless it is a number."""
    dtype, strength = operations.common([value, fill], span)
    element, filler = operations.to(value, dtype), operations.to(fill, dtype)
    if read is None or not read.unproven:
        return Typed(element, dtype, strength)
    if element is read:
        return Typed(replace(read, fill=filler), dtype, strength)
    if isinstance(filler, Literal) and dtype.kind is not Kind.COMPLEX:
        narrow = converted(filler, read.dtype)
        if converted(narrow, filler.dtype) == filler:
            return Typed(converted(replace(read, fill=narrow), filler.dtype), dtype, strength)
    return Typed(Where(element.dtype, is_inside(read), element, filler, span=span), dtype, strength)


class NanCasts:
    """Tracks integers that were cast from NaN. `marks` maps a stored tensor to a bool tensor that flags them."""

    def __init__(self) -> None:
        self.marks: dict[Tensor, Tensor] = {}
        self.condition = cache(self._condition)

    def guarded(self, subscript: Expr, span: Span) -> Expr:
        """The subscript, or `NAN_SUBSCRIPT` where computing it casts a NaN."""
        if (condition := self.condition(subscript)) is NEVER:
            return subscript
        choice = Where(DType.int64, condition, integer(NAN_SUBSCRIPT), without_boundary(subscript), span=subscript.span)
        if node_count(choice) > MOST_OPERATIONS:  # the float appears twice, so each level of nesting doubles the size
            raise too_large(span)
        return choice

    def also_in(self, result: Typed, operand: Typed) -> Typed:
        """`result`, made to cast a NaN wherever `operand` does, which is computed though its value may not be used."""
        casts = self.condition(operand.expr)
        if casts is NEVER or _alternatives(casts) <= _alternatives(self.condition(result.expr)):
            return result
        always = Apply(DType.bool, "bitor", (truth(operand), TRUE))
        return replace(result, expr=only_if(always, result.expr))

    def ordinary(self, value: Typed) -> Typed:
        """The value of a reduction, which hides its casts. Those outside its loop are put in a loop of one step."""
        if self.condition(value.expr) is NEVER:
            return value
        expr, once = value.expr, Range(new_index("once"), integer(0), integer(1))
        return replace(value, expr=Reduce(expr.dtype, "any" if expr.dtype is DType.bool else "sum", (once,), expr))

    def _condition(self, expr: Expr) -> Expr:
        """Whether computing `expr` casts a NaN to an integer."""
        match expr:
            case Reduce() | Ranked():
                return NEVER
            case Read():
                fill = expr.fill and self.condition(expr.fill)
                if marks := self.marks.get(expr.tensor):
                    return Read(DType.bool, marks, expr.subscripts, expr.unproven, fill, span=expr.span)
                return NEVER if fill is None or fill is NEVER else _choice(is_inside(expr), NEVER, fill)
            case Where():
                test, then, otherwise = map(self.condition, expr.children)
                return _either([test, _choice(expr.condition, then, otherwise)])
        found = [self.condition(child) for child in expr.children]
        if isinstance(expr, Cast) and expr.to.kind is Kind.INTEGER and expr.operand.dtype.kind is Kind.FLOAT:
            found.append(Apply(DType.bool, "isnan", (expr.operand,)))
        return _either(found)


def _choice(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    is_excluded = then is NEVER and (otherwise is NEVER or otherwise == condition)
    return NEVER if is_excluded else Where(DType.bool, condition, then, otherwise)


def _alternatives(condition: Expr) -> set[Expr]:
    """The conditions that `_either` joined."""
    found, pending = set(), [condition]
    while pending:
        if (each := pending.pop()) not in found:
            found.add(each)
            pending += each.args if isinstance(each, Apply) and each.op == "bitor" else ()
    return {each for each in found if not (isinstance(each, Apply) and each.op == "bitor")}


def _either(conditions: list[Expr]) -> Expr:
    possible = [each for each in dict.fromkeys(conditions) if each is not NEVER]
    return reduce(lambda a, b: Apply(DType.bool, "bitor", (a, b)), possible) if possible else NEVER
