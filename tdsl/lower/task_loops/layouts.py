"""Moves the elements of tensors into others, whose axes are arranged differently."""

from collections.abc import Mapping
from dataclasses import replace

from tdsl.ir.analysis.facts import map_statement
from tdsl.ir.analysis.signature import StandIn
from tdsl.ir.index import Expr, Read, Statement, Tensor, Update, rewrite
from tdsl.support.records import record


@record
class Move:
    """Each subscript of `tensor` is an expression, or the position of one of the old tensor's subscripts."""

    tensor: Tensor
    subscripts: tuple[Expr | int, ...]

    @staticmethod
    def of(old: Tensor, shape: tuple[Expr, ...], subscripts: tuple[Expr | int, ...]) -> "Move":
        """Errors still name the old tensor and its axes."""
        original, axes = (old.original, old.axes) if isinstance(old, StandIn) else (old, range(len(old.shape)))
        own = tuple(axes[each] if isinstance(each, int) else 0 for each in subscripts)
        return Move(StandIn(old.name, old.dtype, shape, old.label, original, own), subscripts)


def moved(statement: Statement, moves: Mapping[Tensor, Move]) -> Statement:
    def rule(expr: Expr) -> Expr:
        if not (isinstance(expr, Read) and (move := moves.get(expr.tensor))):
            return expr
        subscripts = tuple(expr.subscripts[each] if isinstance(each, int) else each for each in move.subscripts)
        unproven = frozenset(axis for axis, each in enumerate(move.subscripts) if each in expr.unproven)
        return replace(expr, tensor=move.tensor, subscripts=subscripts, unproven=unproven)

    new = map_statement(statement, lambda expr: rewrite(expr, rule))
    unproven = new.unproven if isinstance(new, Update) else frozenset()
    place = rule(Read(new.value.dtype, new.target, new.subscripts, unproven))
    assert isinstance(place, Read)
    new = replace(new, target=place.tensor, subscripts=place.subscripts)
    return replace(new, base=place.tensor, unproven=place.unproven) if isinstance(new, Update) else new
