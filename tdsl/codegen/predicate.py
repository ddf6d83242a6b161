"""If-conversion: makes both arms of a branch safe to compute, so that a vector's lanes can choose between them."""

from collections.abc import Iterator
from dataclasses import replace

from tdsl.ir.analysis.facts import has_reduction
from tdsl.ir.analysis.linear import ZERO, apply
from tdsl.ir.index import TRUE, Expr, Guard, Literal, Read, Where, walk
from tdsl.ir.nest import Checked, Write
from tdsl.lower.guards import all_of, conjuncts, is_inside, is_speculable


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
    done = {each: each for each in _always_computed(condition)}
    then, otherwise = _masked_arms(condition, then, choice.otherwise, TRUE, done)
    return Where(choice.dtype, condition, then, otherwise)


def _cannot_be_masked(expr: Expr) -> bool:
    return isinstance(expr, Write) or (isinstance(expr, Read) and ZERO in expr.tensor.shape)


def _clamped(element: Expr, condition: Expr) -> Expr | None:
    """None unless each of the guard's tests is found to be that of a subscript."""
    if not isinstance(element, Read):
        return None
    tests, subscripts = set(conjuncts(condition)), []
    unexplained = set(tests)
    for subscript, length in zip(element.subscripts, element.tensor.shape, strict=True):
        own = [each for each in is_inside(subscript, length) if each in tests]
        subscripts.append(Where(subscript.dtype, all_of(own), subscript, ZERO) if own else subscript)
        unexplained -= set(own)
    return None if unexplained else replace(element, subscripts=tuple(subscripts))


def _always_computed(root: Expr) -> Iterator[Expr]:
    pending, seen = [root], set()
    while pending:
        if (expr := pending.pop()) not in seen:
            seen.add(expr)
            yield expr
            pending += [expr.condition] if isinstance(expr, Where) else expr.children


def _masked_arms(condition: Expr, then: Expr, otherwise: Expr, live: Expr, done: dict[Expr, Expr]) -> list[Expr]:
    arms = (then, condition), (otherwise, apply("not", condition))
    return [_masked(arm, test if live == TRUE else all_of([live, test]), dict(done)) for arm, test in arms]


def _masked(expr: Expr, live: Expr, done: dict[Expr, Expr]) -> Expr:
    """`expr`, whose checks pass in the lanes that are not `live`. `done` has the parts that were masked already.

    A check gets one mask for all the choices around it. Masks hold checks too, so masking those again would not end.
    """
    if is_speculable(expr) or (isinstance(expr, Checked) and expr.is_masked):
        return expr
    if expr in done:
        return done[expr]
    found: Expr
    if isinstance(expr, Where):
        condition = _masked(expr.condition, live, done)
        found = expr.with_children((condition, *_masked_arms(condition, expr.then, expr.otherwise, live, done)))
    elif isinstance(expr, Checked):
        operand = Where(expr.dtype, live, _masked(expr.operand, live, done), Literal(expr.dtype, 0))
        found = replace(expr, operand=operand, is_masked=True)
    else:
        found = expr.map(lambda child: _masked(child, live, done))
    done[expr] = found
    return found
