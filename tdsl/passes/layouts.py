"""Lays a recurrence's table out so that a vector can run across the problems that it solves side by side."""

from dataclasses import replace

from tdsl.ir.analysis.facts import map_statement, reads
from tdsl.ir.analysis.signature import SHORT, CallerArray, StandIn, most
from tdsl.ir.index import Define, Expr, Program, Read, Statement, Tensor, Update, rewrite


def lay_out_recurrences(program: Program) -> Program:
    """d[p,i,j] = a[p,i]*b[p,j] + pad(d[p,i,j-1])   becomes   d[i,j,p] = a[p,i]*b[p,j] + pad(d[i,j-1,p])"""
    updated = {statement.target for statement in program.statements if isinstance(statement, Update)}
    turned: dict[Tensor, StandIn] = {}
    for statement in program.statements:
        if (old := statement.target) not in updated and (across := _axis_across(statement)) is not None:
            axes = (*(axis for axis in range(len(old.shape)) if axis != across), across)
            turned[old] = StandIn(old.name, old.dtype, tuple(old.shape[axis] for axis in axes), old.label, old, axes)

    def reordered(tensor: StandIn, subscripts: tuple[Expr, ...]) -> tuple[Expr, ...]:
        return tuple(subscripts[axis] for axis in tensor.axes)

    def rule(expr: Expr) -> Expr:
        if not (isinstance(expr, Read) and (new := turned.get(expr.tensor))):
            return expr
        unproven = frozenset(map(new.axes.index, expr.unproven))
        return replace(expr, tensor=new, subscripts=reordered(new, expr.subscripts), unproven=unproven)

    def turn(old: Statement) -> Statement:
        statement = map_statement(old, lambda expr: rewrite(expr, rule))
        new = turned.get(old.target)
        return replace(statement, target=new, subscripts=reordered(new, old.subscripts)) if new else statement

    return replace(program, statements=tuple(map(turn, program.statements))) if turned else program


def _axis_across(statement: Statement) -> int | None:
    """A long axis that does not recur, if the last one does and the table is all that is large."""
    target, subscripts = statement.target, statement.subscripts
    if not isinstance(statement, Define) or isinstance(target, CallerArray) or not statement.steps:
        return None
    own = [each for each in reads(statement.value) if each.tensor == target]
    indices = {r.index for r in statement.ranges}
    if subscripts[-1] != statement.steps[-1].index or any(
        each.free >= indices for each in reads(statement.value) if each not in own
    ):
        return None
    long = [r.index for r in statement.ranges if most(r) > SHORT]
    still = (a for a, s in enumerate(subscripts) if s in long and all(each.subscripts[a] == s for each in own))
    return max(still, default=None)
