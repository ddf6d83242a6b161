"""Respells the statements of a program with loops, so that what is worth keeping for the backward pass has a name."""

from dataclasses import replace

from tdsl.autodiff.assignments import scope_of
from tdsl.autodiff.loops.footprints import FAR, taped_sizes
from tdsl.autodiff.scopes import Scope
from tdsl.autodiff.sizes import Sizes, points
from tdsl.autodiff.solving import Solver
from tdsl.autodiff.totals import Totals
from tdsl.autodiff.values import Values
from tdsl.ir.analysis.facts import has_reduction, is_box
from tdsl.ir.analysis.linear import times
from tdsl.ir.builder import Builder
from tdsl.ir.index import Apply, Body, Cast, Define, Expr, Index, Loop, Read, Reduce, Statement, Update


def prepared(body: Body, builder: Builder) -> Body:
    """h[i] := tanh(sum_k w[i,k]*h[k])   becomes   t0[i] = sum_k w[i,k]*h[k]; h_1[i] = tanh(t0[i])"""
    items: list[Statement | Loop] = []
    for item in body:
        if isinstance(item, Loop):
            items.append(replace(item, body=prepared(item.body, builder)))
        else:
            items += _with_named_sums(_as_definition(item), builder)
    return tuple(items)


def _is_recurrence(statement: Statement) -> bool:
    return isinstance(statement, Define) and bool(statement.steps)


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
    is_direct = not (_is_recurrence(statement) or (isinstance(statement, Update) and statement.padded))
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


def with_named_slices(loop: Loop, builder: Builder, sizes: Sizes) -> Loop:
    """Names the small parts of its state that a step reads. If slopes need only those, the rest is never taped.

    m[i,j] := m[i,j] - m[i,k]*m[k,j]   becomes   a[i] = m[i,k]; b[j] = m[k,j]; m[i,j] := m[i,j] - a[i]*b[j]
    """
    state, totals = taped_sizes(loop, sizes), Totals(builder, sizes)

    def named(expr: Expr, scope: Scope, values: Values) -> Expr:
        if isinstance(expr, Apply | Cast):
            return expr.map(lambda child: named(child, scope, values))
        if isinstance(expr, Reduce):
            return replace(expr, body=named(expr.body, scope + expr.ranges, values))
        if not (isinstance(expr, Read) and expr.tensor in state):
            return expr
        solver = Solver(scope, (), sizes)
        is_boxed = solver.pin(expr.free) is not None
        if is_boxed and any(sizes.exceeds(each, times(points(solver.axes), FAR)) for each in state[expr.tensor]):
            return values.stored(expr.tensor.label, expr, scope) or expr
        return expr

    with builder.block() as body:
        for item in loop.body:
            if isinstance(item, Loop):
                builder.add_loop(with_named_slices(item, builder, sizes))
            elif _is_recurrence(item):
                builder.add(item)
            else:
                builder.add(replace(item, value=named(item.value, scope_of(item), Values(totals, item))))
    return replace(loop, body=tuple(body))
