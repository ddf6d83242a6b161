"""Transposes a recurrence's table, so that vectors can run along an axis that does not recur."""

from collections.abc import Callable
from dataclasses import replace

from tdsl.ir.analysis.facts import map_statement
from tdsl.ir.analysis.signature import CallerArray, StandIn
from tdsl.ir.index import Define, Expr, Program, Read, Statement, Tensor, Update, rewrite


def lay_out_recurrences(program: Program, last_axis: Callable[[Define], int | None]) -> Program:
    """d[p,i,j] = a[p,i]*b[p,j] + pad(d[p,i,j-1])   becomes   d[i,j,p] = a[p,i]*b[p,j] + pad(d[i,j-1,p])"""
    updated = {statement.target for statement in program.statements if isinstance(statement, Update)}
    transposed: dict[Tensor, StandIn] = {}
    for statement in program.statements:
        old = statement.target
        if not (isinstance(statement, Define) and statement.steps) or old in updated or isinstance(old, CallerArray):
            continue
        if (last := last_axis(statement)) is not None:
            axes = (*(axis for axis in range(len(old.shape)) if axis != last), last)
            transposed[old] = StandIn(
                old.name, old.dtype, tuple(old.shape[axis] for axis in axes), old.label, old, axes
            )

    def reordered(tensor: StandIn, subscripts: tuple[Expr, ...]) -> tuple[Expr, ...]:
        return tuple(subscripts[axis] for axis in tensor.axes)

    def rule(expr: Expr) -> Expr:
        if not (isinstance(expr, Read) and (new := transposed.get(expr.tensor))):
            return expr
        unproven = frozenset(map(new.axes.index, expr.unproven))
        return replace(expr, tensor=new, subscripts=reordered(new, expr.subscripts), unproven=unproven)

    def transpose(old: Statement) -> Statement:
        statement = map_statement(old, lambda expr: rewrite(expr, rule))
        new = transposed.get(old.target)
        return replace(statement, target=new, subscripts=reordered(new, old.subscripts)) if new else statement

    return replace(program, body=tuple(map(transpose, program.statements))) if transposed else program
