"""If-conversion: makes both arms of a branch safe to compute, so that a vector's lanes can choose between them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.facts import has_reduction
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.index import Apply, Expr, Guard, Literal, Read, Where, walk
from tdsl.ir.nest import Checked, Write
from tdsl.lower.guards import all_of, is_inside


def predicated(choice: Where) -> Where | None:
    """A lane that does not take an arm reads the first element of each axis there, which cannot fail.

    x[checked(k)] if c else 0   becomes   x[checked(k if c else 0)] if c else 0
    x[k] if 0 <= k < n else 0   becomes   x[k if 0 <= k < n else 0] if 0 <= k < n else 0,  which is no guard
    """
    if has_reduction(choice) or any(map(_cannot_be_masked, walk(choice.then, choice.otherwise))):
        return None
    condition = choice.condition
    then = _clamped(choice.then, condition) if choice.guard is Guard.BOUNDS else choice.then
    if then is None:
        return None
    done = set(_always_computed(condition))
    arms = _masked(then, condition, done), _masked(choice.otherwise, apply("not", condition), done)
    return Where(choice.dtype, condition, *arms)


def _cannot_be_masked(expr: Expr) -> bool:
    return isinstance(expr, Write) or (isinstance(expr, Read) and ZERO in expr.tensor.shape)


def _clamped(element: Expr, condition: Expr) -> Expr | None:
    """None unless each of the guard's tests is found to be that of a subscript."""
    if not isinstance(element, Read):
        return None
    tests, subscripts = set(_conjuncts(condition)), []
    unexplained = set(tests)
    for subscript, length in zip(element.subscripts, element.tensor.shape, strict=True):
        own = [each for each in is_inside(subscript, length) if each in tests]
        subscripts.append(Where(subscript.dtype, all_of(own), subscript, ZERO) if own else subscript)
        unexplained -= set(own)
    return None if unexplained else replace(element, subscripts=tuple(subscripts))


def _conjuncts(condition: Expr) -> list[Expr]:
    if isinstance(condition, Apply) and condition.op == "bitand":
        return [part for arg in condition.args for part in _conjuncts(arg)]
    return [condition]


def _always_computed(root: Expr) -> Iterator[Expr]:
    pending, seen = [root], set()
    while pending:
        if (expr := pending.pop()) not in seen:
            seen.add(expr)
            yield expr
            pending += [expr.condition] if isinstance(expr, Where) else expr.children


def _masked(arm: Expr, is_taken: Expr, done: set[Expr]) -> Expr:
    """The checks that are `done` have passed in every lane.

    A mask around a nested check is itself a branch, which is converted in turn. That ends, as nothing is masked twice.
    """

    @cache
    def visit(expr: Expr) -> Expr:
        if expr in done:
            return expr
        new = expr.map(visit)
        if not isinstance(new, Checked) or _has_mask(new.operand, is_taken):
            return new
        return replace(new, operand=Where(new.dtype, is_taken, new.operand, Literal(new.dtype, 0)))

    return visit(arm)


def _has_mask(operand: Expr, is_taken: Expr) -> bool:
    if not (isinstance(operand, Where) and operand.otherwise == Literal(operand.dtype, 0)):
        return False
    return operand.condition == is_taken or _has_mask(operand.then, is_taken)
