"""Gives assignments and bounded updates the plainest form that they have, before a call's signature is taken."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.analysis.extremes import at_least_zero
from tdsl.ir.analysis.facts import is_box, is_from_zero, map_statement
from tdsl.ir.analysis.linear import ZERO, linear, place_at, plus
from tdsl.ir.index import (
    Apply,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Size,
    Statement,
    Update,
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
    return as_definition(update) or update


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
