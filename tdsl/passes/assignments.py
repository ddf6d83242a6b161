"""Gives assignments and bounded updates the plainest form that they have, before a call's signature is taken."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.effects import as_reduction, can_raise
from tdsl.ir.analysis.extremes import at_least_zero
from tdsl.ir.analysis.facts import is_box, is_from_zero, map_statement, reads
from tdsl.ir.analysis.linear import ZERO, apply, linear, place_at, plus
from tdsl.ir.conditions import all_of
from tdsl.ir.index import (
    Apply,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Ranked,
    Reduce,
    Size,
    Statement,
    Update,
    read,
    walk,
)
from tdsl.ir.limits import deep_stack
from tdsl.passes.updates import as_definition

_made: WeakKeyDictionary[Program, Program] = WeakKeyDictionary()


@deep_stack()
def simplify_assignments(program: Program) -> Program:
    """y[i,j] := y[i,j] * 2   becomes   y1[i,j] = y[i,j] * 2
    y[i>0] := x[i]            becomes   y[i+1] := x[i+1],  for i below a length of its own

    The same object is given for the same program.
    """
    if not any(map(_may_simplify, program.statements)):
        return program
    if program not in _made:
        _made.setdefault(program, replace(program, body=tuple(map(_simplified, program.statements))))
    return _made[program]


def _may_simplify(statement: Statement) -> bool:
    return isinstance(statement, Update) and (statement.op is None or not is_box(statement))


def _simplified(statement: Statement) -> Statement:
    if not (isinstance(statement, Update) and _may_simplify(statement)):
        return statement
    update = as_reduction(statement)
    for number in range(len(update.ranges)):
        update = _from_zero(update, number)
    update = _in_a_box(update) or update
    return as_definition(update) or update


def _in_a_box(update: Update) -> Update | None:
    """Bounds that follow other indices allow no register tiles, but a mask over whole axes does (see `masks`).

    y[i, j<=i] := sum_k a[i,k]*a[j,k]   becomes   y[i,j] := sum_k a[i,k]*a[j,k],  where j <= i
    """
    moving = [r for r in update.ranges if not is_from_zero(r)]
    sums = [each for each in walk(update.value) if isinstance(each, Reduce) and len(each.free) > 1]
    if not (moving and any(not each.free <= element.free for each in sums for element in reads(each))):
        return None
    bounds = [bound for r in moving for bound in (r.start, r.stop)]
    if (
        can_raise(update)
        or update.unproven
        or not all(isinstance(x, Index | Size | Literal | Apply) for x in walk(*bounds))
    ):
        return None
    axes = dict(zip(update.subscripts, update.target.shape, strict=True))
    boxes = {r.index: Range(r.index, ZERO, axes[r.index]) for r in moving if r.index in axes}
    if len(boxes) < len(moving) or not _stays_inside(update, boxes):
        return None
    tests = [test for r in moving for test in (apply("le", r.start, r.index), apply("lt", r.index, r.stop))]
    idle = [test for r in boxes.values() for test in (apply("le", ZERO, r.index), apply("lt", r.index, r.stop))]
    condition = all_of([*(test for test in tests if test not in idle), update.condition])
    return replace(update, ranges=tuple(boxes.get(r.index, r) for r in update.ranges), condition=condition)


def _stays_inside(update: Update, boxes: dict[Index, Range]) -> bool:
    """Whether those indices are only whole subscripts on axes of their own length, and bound no reduction."""
    nodes = list(walk(read(update.base, update.subscripts), update.value, update.condition))
    spans = [span for each in nodes if isinstance(each, Reduce | Ranked) for span in each.ranges]
    if any((span.start.free | span.stop.free) & boxes.keys() for span in spans):
        return False
    pairs = (pair for each in reads(*nodes) for pair in zip(each.subscripts, each.tensor.shape, strict=True))
    return all(isinstance(at, Index) and boxes[at].stop == length for at, length in pairs if at.free & boxes.keys())


def _from_zero(update: Update, number: int) -> Update:
    """The update with that range moved to start at 0, if its length is known before anything runs."""
    span = update.ranges[number]
    length = linear(span.stop) - linear(span.start)
    if is_from_zero(span) or not all(map(_is_a_length, length.terms)):
        return update
    ranges = (*update.ranges[:number], Range(span.index, ZERO, at_least_zero(length)), *update.ranges[number + 1 :])
    moved: dict[Index, Expr] = {span.index: plus(span.index, span.start)}
    changed = map_statement(replace(update, ranges=ranges), lambda expr: place_at(expr, moved))
    assert isinstance(changed, Update)
    return changed


def _is_a_length(term: Expr) -> bool:
    """A plan is used again for other values of a scalar, unless a length depends on it already."""
    if isinstance(term, Size | Literal):
        return True
    return isinstance(term, Apply) and term.op != "pow" and all(map(_is_a_length, term.args))
