"""Inlines a named table of which a call reads only a small part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tdsl.ir.analysis.equality import canonical
from tdsl.ir.analysis.facts import is_plain, is_risky, map_statement, node_count, sites, tensors_read
from tdsl.ir.analysis.linear import ZERO, apply, plus
from tdsl.ir.conditions import all_of, inside
from tdsl.ir.index import Define, Expr, Index, Program, Read, Statement, Tensor, Update, Where, integer, rewrite
from tdsl.passes.placement.inline import Use, covers, uses_in, value_at
from tdsl.passes.placement.work import STORE, Move, are_not_empty, at_least, evaluations, pays, product, total, work
from tdsl.passes.repeats import Copies, depends_on_order

_MOST_NODES = 600  # that inlining one tensor may add
_IN_ORDER_COST = 8  # times that of a sum in vectors


def inlinings(program: Program) -> Iterator[Move]:
    """t[r] = sum_k m[r,k]; y[n] = t[g[n]]   becomes   y[n] = sum_k m[g[n],k],  if g is much shorter than t"""
    statements, uses = program.statements, uses_in(program)
    pinned = {each.tensor for each in program.results} | {s.base for s in statements if isinstance(s, Update)}
    copies = Copies(statements)
    upstream: dict[Tensor, Expr] = {}  # the work of the costliest statement that a tensor needs
    for statement in statements:
        target, found = statement.target, uses[statement.target]
        upstream[target] = _work_of(statement)
        for source in tensors_read(statement):
            if source in upstream and source != target:
                upstream[target] = apply("max", upstream[target], upstream[source])
        if target in pinned or not found or any(covers(use.element, use.site) for use in found):
            continue
        if _may_inline(statement, found) and copies.are_all_in([statement.value]):
            yield from _move(statements, statement, found, upstream[target])


def _work_of(statement: Statement) -> Expr:
    return product([*statement.target.shape, total([work(statement.value), integer(STORE)])])


def _may_inline(statement: Statement, uses: Sequence[Use]) -> bool:
    """A value that can fail must still be computed for every element."""
    value = statement.value
    if not isinstance(statement, Define) or statement.steps or is_risky(value):
        return False
    if value.dtype is not statement.target.dtype or len(uses) * node_count(value) > _MOST_NODES:
        return False
    is_box = all(is_plain(r) for _, site in sites(statement) for r in site.inner)
    return is_box and all(isinstance(each, Index) for each in statement.subscripts)


def _move(statements: Sequence[Statement], table: Statement, uses: Sequence[Use], upstream: Expr) -> Iterator[Move]:
    checked = {axis for use in uses if use.element.fill is None for axis in use.element.unproven}
    conditions = are_not_empty(table.ranges)
    for axis in checked:
        if (check := _check_of(table, axis)) is None:
            return
        conditions += check
    # Copies at different subscripts get different schedules, but an element must have one value.
    in_order = len({canonical(use.element) for use in uses}) > 1
    source = replace(table, value=rewrite(table.value, _in_order)) if in_order else table
    slowdown = integer(1 if source.value == table.value else _IN_ORDER_COST)

    distinct = {use.element: use.site for use in uses}
    values = {element: _value_of(source, element) for element in distinct}
    counts = {element: evaluations(element, site) for element, site in distinct.items()}
    stored = total([_work_of(table), *[product([count, work(element)]) for element, count in counts.items()]])
    inlined = total(
        product([counts[element], slowdown, work(values[element], may_tile=all(map(is_plain, site.loops)))])
        for element, site in distinct.items()
    )
    conditions += [at_least(product(table.target.shape), 2, total(counts.values())), pays(stored, inlined, upstream)]
    yield Move(all_of(conditions), partial(_inlined, statements, source))


def _check_of(table: Statement, axis: int) -> list[Expr] | None:
    """Conditions under which the table's value, at a position outside `axis`, is sure to read outside an operand."""
    wanted = table.subscripts[axis], table.target.shape[axis]
    for expr, site in sites(table):
        is_sure = isinstance(expr, Read) and expr.fill is None and site.always_reached
        if is_sure and isinstance(expr, Read) and wanted in zip(expr.subscripts, expr.tensor.shape, strict=True):
            return are_not_empty(site.inner)
    return None


def _in_order(expr: Expr) -> Expr:
    return replace(expr, in_order=True) if depends_on_order(expr) else expr


def _value_of(table: Statement, element: Read) -> Expr:
    """The element's value, in which the operands' reads take over its checks."""
    shape, unproven = element.tensor.shape, element.unproven
    if element.fill is not None:
        nearest = [
            apply("clamp", at, ZERO, plus(shape[axis], -1)) if axis in unproven else at
            for axis, at in enumerate(element.subscripts)
        ]
        value = value_at(table, replace(element, subscripts=tuple(nearest)))
        return Where(element.dtype, inside(element.subscripts, shape, unproven), value, element.fill)
    unsure = {table.subscripts[axis] for axis in unproven}

    def check(expr: Expr) -> Expr:
        if not (isinstance(expr, Read) and expr.free & unsure):
            return expr
        axes = {axis for axis, at in enumerate(expr.subscripts) if at.free & unsure}
        return replace(expr, unproven=expr.unproven | axes, span=element.span)

    return value_at(replace(table, value=rewrite(table.value, check)), element)


def _inlined(statements: Sequence[Statement], table: Statement) -> Iterator[Statement]:
    values: dict[Read, Expr] = {}

    def rule(expr: Expr) -> Expr:
        if not (isinstance(expr, Read) and expr.tensor == table.target):
            return expr
        return values.get(expr) or values.setdefault(expr, _value_of(table, expr))

    return (map_statement(s, lambda expr: rewrite(expr, rule)) for s in statements if s.target != table.target)
