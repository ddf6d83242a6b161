"""Turns a statement into a nest, and finds which of its loops must keep their order."""

from dataclasses import replace

from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import minus, place_at, plus
from tdsl.ir.dtype import DType
from tdsl.ir.index import FALSE, TRUE, Define, Guard, Statement, Update, Where, read
from tdsl.ir.nest import Nest, Write
from tdsl.ir.reducers import REDUCERS
from tdsl.lower.guards import add_guards, check_subscripts, inside_condition


def to_nest(statement: Statement) -> Nest:
    indices = tuple(r.index for r in statement.ranges)
    place = replace(read(statement.target, tuple(map(add_guards, statement.subscripts))), span=statement.span)
    value = add_guards(statement.value)
    if isinstance(statement, Update):
        place = replace(place, unproven=statement.unproven)
        inside = inside_condition(place) if statement.padded else TRUE
        place = replace(place, unproven=frozenset()) if statement.padded else check_subscripts(place)
        write = Write(DType.bool, place, value, REDUCERS[statement.reducer].combine, indices)
        apart = tuple(i for i in indices if i in place.subscripts)
        body = write if inside is TRUE else Where(DType.bool, inside, write, FALSE, Guard.BOUNDS)
        return Nest(statement.ranges, body, apart, tuple(i for i in indices if i not in apart), statement)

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
