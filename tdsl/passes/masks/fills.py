"""Finds what a value is wherever a comparison of indices fails: constant propagation, for each mask apart.

It takes the language's one liberty with masks. Whatever a masked 0 multiplies counts as finite. Nothing else does:
if  -inf - m[i]  or  0 / total[i]  is NaN, it counts, and  x[i,j] + -inf  has no known value.
"""

import math
from dataclasses import replace
from itertools import product

from tdsl.ir.analysis.facts import has_read, is_checked_power, is_plain, is_risky
from tdsl.ir.analysis.linear import apply, place_at
from tdsl.ir.conditions import only_if, opposite
from tdsl.ir.constants import compute, constant
from tdsl.ir.dtype import Kind
from tdsl.ir.index import (
    FALSE,
    TRUE,
    Apply,
    Cast,
    Define,
    Expr,
    Index,
    Literal,
    Number,
    Read,
    Reduce,
    Size,
    Statement,
    Tensor,
    Where,
)
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.regions import compares_indices, negated, neutral
from tdsl.support.records import record

_MOST_DOUBTS = 4
_MOST_TESTS = 8  # that one value is followed for, so that a long chain of choices takes linear time
_ROUNDED_ALIKE = (
    "add",
    "sub",
    "mul",
    "div",
    "neg",
)  # by NumPy and by kernels. Others agree on special values
_SPECIAL = (0, 1, -1, math.inf, -math.inf)


@record
class Fill:
    """`value`, unless one of the `doubts` is NaN: then NaN. A zero may have either sign."""

    value: Literal
    doubts: tuple[Expr, ...] = ()


def may_be_ignored(doubt: Expr) -> bool:
    """Whether it is only a product with zero, which the liberty covers."""
    return isinstance(doubt, Apply) and doubt.op == "mul"


class Fills:
    """Give it a program's statements in order."""

    def __init__(self) -> None:
        self._definitions: dict[Tensor, Define] = {}
        self._found: dict[Expr, dict[Expr, Fill]] = {}

    def define(self, statement: Statement) -> None:
        if isinstance(statement, Define) and not statement.steps and self.of(statement.value):
            self._definitions[statement.target] = statement
        elif self._definitions.pop(statement.target, None):
            self._found.clear()

    def of(self, expr: Expr) -> dict[Expr, Fill]:
        """For some tests: the value wherever that test fails. Computing it there can raise no error."""
        if expr not in self._found:
            found = self._fills(expr) if expr.free and expr.dtype.kind is not Kind.COMPLEX else {}
            kept = [(test, fill) for test, fill in found.items() if fill and len(fill.doubts) <= _MOST_DOUBTS]
            self._found[expr] = dict(kept[:_MOST_TESTS])
        return self._found[expr]

    def _fills(self, expr: Expr) -> dict[Expr, Fill | None]:
        if compares_indices(expr):
            return {} if is_risky(expr) else {expr: Fill(FALSE), negated(expr): Fill(TRUE)}
        if isinstance(expr, Read):
            return self._of_element(expr)
        tests = dict.fromkeys(test for child in expr.children for test in self.of(child))
        return {test: self._fill(expr, test) for test in tests}

    def _of_element(self, element: Read) -> dict[Expr, Fill | None]:
        definition = self._definitions.get(element.tensor)
        if definition is None or element.unproven or any(map(has_read, element.subscripts)):
            return {}
        places = {at: own for at, own in zip(definition.subscripts, element.subscripts) if isinstance(at, Index)}
        return {
            place_at(test, places): replace(fill, doubts=tuple(place_at(each, places) for each in fill.doubts))
            for test, fill in self.of(definition.value).items()
            if all(each.free <= places.keys() for each in (test, *fill.doubts))
        }

    def _known(self, expr: Expr, test: Expr) -> Fill | None:
        return Fill(expr) if isinstance(expr, Literal) else self.of(expr).get(test)

    def _fill(self, expr: Expr, test: Expr) -> Fill | None:
        known = [self._known(child, test) for child in expr.children]
        match expr, known:
            case Where(), [Fill(value=taken), then, otherwise]:
                return then if taken.value else otherwise
            case Where(), [None, Fill() as then, Fill() as otherwise] if not is_risky(expr.condition):
                return _either(expr.condition, then, otherwise, test)
            case Cast(), [Fill() as operand] if expr.to.kind is Kind.FLOAT or not operand.doubts:
                return replace(operand, value=constant(operand.value.value, expr.to))
            case Reduce(component=None), [*_, Fill() as term] if all(map(is_plain, expr.ranges)):
                is_outside = all(each.free <= expr.free for each in (test, *term.doubts))
                is_idle = term.value == neutral(expr) and not REDUCERS[expr.op].position_of
                return term if is_outside and is_idle else None
            case Apply(), _ if not is_checked_power(expr):
                operands = [each for each in known if each]
                return _computed(expr, operands) if len(operands) == len(known) else _absorbed(expr, known, test)
        return None


def _either(condition: Expr, then: Fill, otherwise: Fill, test: Expr) -> Fill | None:
    doubts = [only_if(condition, each) for each in then.doubts if not may_be_ignored(each)]
    doubts += [only_if(opposite(condition), each) for each in otherwise.doubts if not may_be_ignored(each)]
    if then.value.value != otherwise.value.value or (doubts and test.free <= condition.free):
        return None
    return Fill(then.value, tuple(doubts))


def _computed(expr: Apply, operands: list[Fill]) -> Fill | None:
    """Of an operation on constants."""

    def result(values: tuple[Number, ...]) -> Number:
        return compute(expr.op, expr.args[-1].dtype, values)

    values = tuple(each.value.value for each in operands)
    if expr.args[0].dtype.kind is Kind.COMPLEX:
        return None
    if expr.op in ("xmuly", "xdivy") and values[0] == 0 and not operands[0].doubts:
        return operands[0]
    signed = [(0.0, -0.0) if isinstance(value, float) and not value else (value,) for value in values]
    found, *others = map(result, product(*signed))
    is_exact = expr.op in _ROUNDED_ALIKE or all(each in _SPECIAL for each in (found, *values))
    with_nan = [result((*values[:n], math.nan, *values[n + 1 :])) for n, each in enumerate(operands) if each.doubts]
    if not is_exact or any(each != found for each in (found, *others)) or any(each == each for each in with_nan):
        return None
    return Fill(constant(found, expr.dtype), tuple(dict.fromkeys(d for each in operands for d in each.doubts)))


def _absorbed(expr: Apply, known: list[Fill | None], test: Expr) -> Fill | None:
    """Of an operation in which one constant decides the result, as 0 does in a product."""
    if len(known) != 2:
        return None
    is_first = known[0] is not None
    fill, (masked, other) = known[0] or known[1], expr.args if is_first else expr.args[::-1]
    if fill is None or is_risky(other):
        return None
    op, value = expr.op, fill.value.value
    is_infinite = value in (math.inf, -math.inf)
    if op in ("bitand", "bitor"):
        return fill if fill.value == (FALSE if op == "bitand" else TRUE) else None
    if op in ("xmuly", "xdivy") and is_first:
        return fill if value == 0 else None
    if is_infinite and (op == "mul" or (op == "div" and is_first)):
        return fill if _is_positive(other) else None
    if op == "xmuly" and all(map(may_be_ignored, fill.doubts)):
        op = "mul"
    if not ((value == 0 and (op == "mul" or (op == "div" and is_first))) or (is_infinite and op in ("add", "sub"))):
        return None
    # A doubt about each pair of indices would take all the work that the mask saves.
    is_pairwise = (test.free if len(test.free) > 1 else masked.free) <= other.free
    result = constant(-value, expr.dtype) if op == "sub" and not is_first else fill.value
    if expr.dtype.kind is not Kind.FLOAT or _is_positive(other) or (is_pairwise and op == "mul"):
        return Fill(result, fill.doubts)
    doubt = apply(op, fill.value, other) if is_first else apply(op, other, fill.value)
    return None if is_pairwise else Fill(result, (*fill.doubts, doubt))


def _is_positive(expr: Expr) -> bool:
    """Whether it is sure to be above zero and finite, as the scale  1 / sqrt(len(d))  is."""
    match expr:
        case Literal():
            return 1e-9 < expr.value.real < 1e9
        case Cast() if expr.to.size >= 4 and expr.to.kind is Kind.FLOAT:
            return _is_positive(expr.operand)
        case Apply(op="sqrt" | "rsqrt", args=(operand,)) | Apply(op="div", args=(Literal(value=1), operand)):
            return _is_positive(operand)
    return isinstance(expr, Size) and expr.most is not None
