"""Double buffering: where a step must copy its new state over the old, the two take turns in one tensor instead."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tdsl.ir.analysis.linear import ONE, ZERO, minus
from tdsl.ir.analysis.signature import CallerArray
from tdsl.ir.dtype import DType
from tdsl.ir.index import Define, Statement, Tensor, integer, read
from tdsl.lower.task_loops.flat import Placed, map_placed
from tdsl.lower.task_loops.layouts import Move, moved
from tdsl.lower.task_loops.storage import copied, live_after
from tdsl.passes.in_place.borders import without_overwritten_interiors


def with_swaps(placed: Sequence[Placed], is_large: Callable[[Tensor], bool]) -> list[Placed]:
    """new[i] = f(u); u[i] = new[i]   becomes   both[1-side, i] = f(both[side]); side = 1 - side"""
    sides: dict[Statement, Tensor] = {}
    moves: dict[Tensor, Move] = {}
    for each, live in zip(placed, live_after(placed), strict=True):
        old, new = each.target, copied(each.statement)
        if not (each.around and new and new not in live and is_large(old)):
            continue
        if any(isinstance(tensor, CallerArray) or tensor in moves for tensor in (old, new)):
            continue
        side = sides[each.statement] = Tensor(f"side of {old.name}", DType.int64, (), f"the side of {old.label}")
        moves[old] = Move.of(old, (integer(2), *old.shape), (read(side, ()), *range(len(old.shape))))
        moves[new] = replace(moves[old], subscripts=(minus(ONE, read(side, ())), *range(len(old.shape))))

    def changed(statement: Statement) -> Iterator[Statement]:
        side = sides.get(statement)
        yield Define(side, (), (), minus(ONE, read(side, ()))) if side else moved(statement, moves)

    starts = [Placed(Define(side, (), (), ZERO)) for side in sides.values()]
    return [*starts, *map_placed(_copying_only_borders(placed), changed)] if sides else list(placed)


def _copying_only_borders(placed: Sequence[Placed]) -> Iterator[Placed]:
    for around, run in groupby(placed, lambda each: each.around):
        yield from (Placed(each, around) for each in without_overwritten_interiors([each.statement for each in run]))
