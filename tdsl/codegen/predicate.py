"""If-conversion: makes both arms of a branch safe to compute, so that a vector's lanes can choose between them."""

from collections.abc import Iterator
from dataclasses import replace

from tdsl.ir.analysis.facts import has_reduction
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.index import Apply, Expr, Guard, Literal, Read, Where, rewrite, walk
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
    """The checks that are `done` have passed in every lane."""

    def rule(expr: Expr) -> Expr:
        if not isinstance(expr, Checked) or expr in done:
            return expr
        return replace(expr, operand=Where(expr.dtype, is_taken, expr.operand, Literal(expr.dtype, 0)))

    return rewrite(arm, rule)
