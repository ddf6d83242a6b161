"""Respells the statements of a program with loops, so that what is worth keeping for the backward pass has a name."""

from dataclasses import replace

from tdsl.ir.analysis.facts import has_reduction, is_box
from tdsl.ir.builder import Builder
from tdsl.ir.index import Apply, Body, Cast, Define, Expr, Index, Loop, Statement, Update


def prepared(body: Body, builder: Builder) -> Body:
    """h[i] := tanh(sum_k w[i,k]*h[k])   becomes   t0[i] = sum_k w[i,k]*h[k]; h_1[i] = tanh(t0[i])"""
    items: list[Statement | Loop] = []
    for item in body:
        if isinstance(item, Loop):
            items.append(replace(item, body=prepared(item.body, builder)))
        else:
            items += _with_named_sums(_as_definition(item), builder)
    return tuple(items)


def _as_definition(statement: Statement) -> Statement:
    """An assignment to every element needs nothing of its base."""
    if not (isinstance(statement, Update) and statement.op is None and is_box(statement)):
        return statement
    lengths = {span.index: span.stop for span in statement.ranges}
    found = tuple(lengths.pop(at, None) if isinstance(at, Index) else None for at in statement.subscripts)
    if lengths or found != statement.target.shape:
        return statement
    return Define(statement.target, statement.ranges, statement.subscripts, statement.value, span=statement.span)


def _with_named_sums(statement: Statement, builder: Builder) -> list[Statement]:
    """Names each operand with a reduction in it that a slope may need."""
    is_direct = not (statement.padded if isinstance(statement, Update) else getattr(statement, "steps", ()))
    written = {index for at in statement.subscripts for index in at.free}
    if not (is_direct and is_box(statement) and all(span.index in written for span in statement.ranges)):
        return [statement]
    named: dict[Expr, tuple[Define, Expr]] = {}

    def name(operand: Expr) -> Expr:
        if has_reduction(operand) and operand not in named:
            named[operand] = builder.hoisted(
                tuple(r for r in statement.ranges if r.index in operand.free), operand, statement
            )
        return named[operand][1] if operand in named else operand

    def visit(expr: Expr) -> Expr:
        if not (isinstance(expr, Apply | Cast) and has_reduction(expr)):
            return expr
        expr = expr.map(visit)
        return expr.map(name) if isinstance(expr, Apply) and expr.op not in ("add", "sub", "neg") else expr

    value = visit(statement.value)
    return [*[definition for definition, _ in named.values()], replace(statement, value=value)]
