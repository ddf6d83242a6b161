"""Scalar replacement: each element of a small tensor becomes a `Register`, and a complex one two.

So  x[i<2] = sum_{j<2} a[i,j]*v[j]   becomes   x0 = a[0,0]*v0 + a[0,1]*v1;  x1 = a[1,0]*v0 + a[1,1]*v1
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product

from tdsl.ir.analysis.facts import expressions, map_statement, node_count, reads
from tdsl.ir.analysis.linear import place_at
from tdsl.ir.analysis.signature import at_most
from tdsl.ir.dtype import Kind
from tdsl.ir.index import (
    TRUE,
    Apply,
    Define,
    Expr,
    Index,
    Literal,
    Range,
    Read,
    Statement,
    Tensor,
    Update,
    Where,
    integer,
    read,
    rewrite,
)
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.task_loops import Register
from tdsl.lower.casts import PART_TYPES
from tdsl.lower.task_loops.flat import Placed, map_placed
from tdsl.passes.simplify import simplified

MOST_ELEMENTS = 16  # of a tensor that is replaced, and so the most copies of a statement
_MOST_NODES = 4000  # in all the copies. Beyond it only single elements are replaced


def in_registers(
    placed: Sequence[Placed], private: Collection[Tensor], vector: Range | None, most: int = MOST_ELEMENTS
) -> list[Placed]:
    """Replaces those of `private` that have at most so many elements, and only literal subscripts once unrolled.

    Where a tensor or a statement has the axis of `vector`, that is its last axis or its first range, and it stays.
    """
    unrolled = {each.statement: _unrolled(each.statement, vector, most) for each in placed}
    in_lanes = {each.target for each in placed if vector in each.statement.ranges}
    ranks = {tensor: len(tensor.shape) - (tensor in in_lanes) for tensor in private}
    held = set(private)
    for statement in (copy for copies in unrolled.values() for copy in copies):
        own = [each for each in _accesses(statement) if each.tensor in held]
        held -= {each.tensor for each in own if _position(each, ranks[each.tensor], most) is None}
        if any(r != vector for r in statement.ranges):
            held.discard(statement.target)
    changed = {old: new for old, new in unrolled.items() if any(each.tensor in held for each in _accesses(old))}
    if most > 1 and sum(node_count(each.value) for new in changed.values() for each in new) > _MOST_NODES:
        return in_registers(placed, private, vector, 1)

    def parts(element: Read) -> list[Read]:
        tensor, rank = element.tensor, ranks[element.tensor]
        stem, dtype = f"{tensor.name}{_position(element, rank, most)}", PART_TYPES.get(tensor.dtype, tensor.dtype)
        names = [f"{stem} real", f"{stem} imag"] if tensor.dtype.kind is Kind.COMPLEX else [stem]
        registers = [Register(name, dtype, tensor.shape[rank:], tensor.label) for name in names]
        return [read(each, element.subscripts[rank:]) for each in registers]

    def rule(expr: Expr) -> Expr:
        if not (isinstance(expr, Read) and expr.tensor in held):
            return expr
        found = parts(expr)
        return found[0] if len(found) == 1 else Apply(expr.dtype, "complex", tuple(found))

    def replaced(old: Statement) -> Iterator[Statement]:
        for each in changed.get(old, [old]):
            if each.target in held:
                yield from _writes(each, parts(_place(each)), rewrite(_new_value(each), rule))
            else:
                yield map_statement(each, lambda expr: rewrite(expr, rule))

    return map_placed(placed, replaced)


def _place(statement: Statement) -> Read:
    return read(statement.target, statement.subscripts)


def _accesses(statement: Statement) -> list[Read]:
    return [_place(statement), *reads(*expressions(statement))]


def _position(element: Read, rank: int, most: int) -> list[int] | None:
    """Its first `rank` subscripts, if they are literals within axes that have few enough elements."""
    pairs = list(zip(element.subscripts, element.tensor.shape, strict=True))[:rank]
    known = [(int(s.value.real), at_most(n)) for s, n in pairs if isinstance(s, Literal) and isinstance(n, Literal)]
    is_inside = len(known) == rank and all(0 <= at < length for at, length in known)
    return [at for at, _ in known] if is_inside and math.prod(length for _, length in known) <= most else None


def _unrolled(statement: Statement, vector: Range | None, most: int) -> list[Statement]:
    """A copy for each of its points, in their order, if they are few."""
    own = [r for r in statement.ranges if r != vector]
    bounds = [[int(each.value.real) for each in (r.start, r.stop) if isinstance(each, Literal)] for r in own]
    if not own or any(len(each) < 2 for each in bounds) or (isinstance(statement, Define) and statement.steps):
        return [statement]
    if not 0 < math.prod(max(stop - start, 0) for start, stop in bounds) <= most:
        return [statement]
    rest = replace(statement, ranges=tuple(r for r in statement.ranges if r == vector))

    def copy_at(point: tuple[int, ...]) -> Statement:
        positions: dict[Index, Expr] = {r.index: integer(n) for r, n in zip(own, point, strict=True)}
        return map_statement(rest, lambda expr: simplified(place_at(expr, positions)))

    return [copy_at(point) for point in product(*[range(start, stop) for start, stop in bounds])]


def _new_value(statement: Statement) -> Expr:
    if not isinstance(statement, Update):
        return statement.value
    old, value = _place(statement), statement.value
    if statement.op is not None:
        (value,) = REDUCERS[statement.op].merge((old,), (value,))
    return value if statement.condition == TRUE else Where(value.dtype, statement.condition, value, old)


def _writes(statement: Statement, places: list[Read], value: Expr) -> list[Statement]:
    """Both parts of a complex number are computed before either changes."""

    def write(place: Read, value: Expr) -> Statement:
        return Define(place.tensor, statement.ranges, place.subscripts, value, span=statement.span)

    if len(places) == 1:
        return [write(places[0], value)]
    real, imaginary = places
    spare = replace(real, tensor=replace(real.tensor, name=f"next {real.tensor.name}"))
    first, second = (Apply(real.dtype, part, (value,)) for part in ("real", "imag"))
    return [write(spare, first), write(imaginary, second), write(real, spare)]
