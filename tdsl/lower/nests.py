"""Turns a statement into a nest, and finds which of its loops must keep their order."""

from dataclasses import replace

from tdsl.ir.analysis.dependence import independent_indices
from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import minus, place_at, plus
from tdsl.ir.conditions import all_of
from tdsl.ir.dtype import DType
from tdsl.ir.index import FALSE, TRUE, Define, Expr, Guard, Read, Statement, Update, Where, read
from tdsl.ir.nest import Nest, Write
from tdsl.ir.reducers import REDUCERS
from tdsl.lower.guards import add_guards, check_subscripts, inside_condition


def to_nest(statement: Statement) -> Nest:
    indices = tuple(r.index for r in statement.ranges)
    place = replace(read(statement.target, tuple(map(add_guards, statement.subscripts))), span=statement.span)
    value = add_guards(statement.value)
    if isinstance(statement, Update):
        return _of_update(statement, replace(place, unproven=statement.unproven), value)

    assert isinstance(statement, Define)
    stepped = tuple(step.index for step in statement.steps)
    earlier = [each for each in reads(statement.value) if each.tensor == statement.target]
    moved = [
        s for each in earlier for s, other in zip(statement.subscripts, each.subscripts, strict=True) if s != other
    ]
    apart = tuple(i for i in indices if i not in stepped and not (stepped and any(i in s.free for s in moved)))
    backwards = {step.index for step in statement.steps if step.backwards}
    flipped = {r.index: minus(plus(r.stop, -1), r.index) for r in statement.ranges if r.index in backwards}
    write = Write(DType.bool, place, value, None, indices)
    if statement.padded:
        inside = inside_condition(replace(place, unproven=frozenset(range(len(place.subscripts)))))
        return Nest(statement.ranges, Where(DType.bool, inside, write, FALSE, Guard.BOUNDS), apart, (), statement)
    return Nest(statement.ranges, place_at(write, flipped) if flipped else write, apart, stepped, statement)


def _of_update(update: Update, place: Read, value: Expr) -> Nest:
    """The indices whose points may meet at one element keep their order, so that the last one wins."""
    indices, apart = tuple(r.index for r in update.ranges), independent_indices(update)
    is_written = all_of([add_guards(update.condition), inside_condition(place) if update.padded else TRUE])
    place = replace(place, unproven=frozenset()) if update.padded else check_subscripts(place)
    write = Write(DType.bool, place, value, REDUCERS[update.op].combine if update.op else None, indices)
    body = write if is_written == TRUE else Where(DType.bool, is_written, write, FALSE, Guard.BOUNDS)
    ranges = tuple(replace(r, start=add_guards(r.start), stop=add_guards(r.stop)) for r in update.ranges)
    return Nest(ranges, body, apart, tuple(i for i in indices if i not in apart), update)
