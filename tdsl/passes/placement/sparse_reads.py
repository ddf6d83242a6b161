"""Inlines a named table of which a call reads only a small part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial, reduce

from tdsl.ir.analysis.equality import canonical
from tdsl.ir.analysis.facts import is_plain, is_risky, node_count, rewrite_all, sites, tensors_read
from tdsl.ir.analysis.linear import ZERO, apply, linear, plus
from tdsl.ir.conditions import all_of, inside
from tdsl.ir.dtype import Kind
from tdsl.ir.index import (
    Apply,
    Cast,
    Define,
    Expr,
    Index,
    Literal,
    Program,
    Read,
    Statement,
    Tensor,
    Update,
    Where,
    integer,
    rewrite,
)
from tdsl.passes.placement.inline import Use, covers, uses_in, value_at
from tdsl.passes.placement.work import STORE, are_not_empty, at_least, evaluations, pays, product, total, work
from tdsl.passes.repeats import Copies, depends_on_order

_MOST_NODES = 600  # that inlining one tensor may add
_IN_ORDER_COST = 8  # times that of a sum in vectors


def sparsely_read(program: Program) -> Iterator[tuple[Statement, Expr]]:
    """The statements that could be inlined, each with the condition on lengths under which it should be."""
    statements, uses = program.statements, uses_in(program)
    pinned = {each.tensor for each in program.results} | {s.base for s in statements if isinstance(s, Update)}
    candidates = [s for s in statements if s.target not in pinned and _is_candidate(s, uses[s.target])]
    if candidates:
        copies, at_stake = Copies(statements), _costliest_upstream(statements)
        for table in (each for each in candidates if copies.are_all_in([each.value])):
            yield from _weighed(table, uses[table.target], at_stake[table.target])


def inline_tables(program: Program, tables: Sequence[Statement]) -> Program:
    """t[r] = sum_k m[r,k]; y[n] = t[g[n]]   becomes   y[n] = sum_k m[g[n],k]

    A table that another of them reads is left, since less of it will be read once that one is inlined.
    """
    sources = {tensor for table in tables for tensor in tensors_read(table)}
    inlined = {table.target: table for table in tables if table.target not in sources}
    value_of = cache(lambda element: _value_of(inlined[element.tensor], element))

    def rule(expr: Expr) -> Expr:
        return value_of(expr) if isinstance(expr, Read) and expr.tensor in inlined else expr

    kept = tuple(each for each in program.statements if each.target not in inlined)
    return rewrite_all(replace(program, body=kept), rule)


def _costliest_upstream(statements: Sequence[Statement]) -> dict[Tensor, Expr]:
    """For each tensor, the work of the costliest statement that it needs."""
    found: dict[Tensor, Expr] = {}
    for statement in statements:
        earlier = [found[source] for source in tensors_read(statement) if source in found]
        found[statement.target] = reduce(partial(apply, "max"), earlier, _work_of(statement))
    return found


def _work_of(statement: Statement) -> Expr:
    return product([*statement.target.shape, total([work(statement.value), integer(STORE)])])


def _is_candidate(statement: Statement, uses: Sequence[Use]) -> bool:
    """A value that can fail must still be computed for every element."""
    value = statement.value
    if not uses or any(covers(use.element, use.site) or _is_shifted(use) for use in uses):
        return False
    if not isinstance(statement, Define) or statement.steps or is_risky(value):
        return False
    if value.dtype is not statement.target.dtype or len(uses) * node_count(value) > _MOST_NODES:
        return False
    is_box = all(is_plain(r) for _, site in sites(statement) for r in site.inner)
    return is_box and all(isinstance(each, Index) for each in statement.subscripts)


def _is_shifted(use: Use) -> bool:
    """Whether it is a neighbour in a stencil, as t[i+1,j] is. Such a read leaves out only the borders."""
    plain = {r.index for r in use.site.loops if is_plain(r) and not isinstance(r.stop, Literal)}
    forms = list(map(linear, use.element.subscripts))
    steps = [next(iter(form.terms.items())) for form in forms if len(form.terms) == 1]
    is_whole = len({term for term, factor in steps if term in plain and factor == 1}) == len(forms)
    return is_whole and any(form.constant for form in forms)


def _weighed(table: Statement, uses: Sequence[Use], at_stake: Expr) -> Iterator[tuple[Statement, Expr]]:
    """The table as it would be inlined, with its condition; nothing if its bounds could no longer be checked."""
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
    conditions += [at_least(product(table.target.shape), 2, total(counts.values())), pays(stored, inlined, at_stake)]
    yield source, all_of(conditions)


def _check_of(table: Statement, axis: int) -> list[Expr] | None:
    """Conditions under which the table's value, at a position outside `axis`, is sure to read outside an operand."""
    wanted = table.subscripts[axis], table.target.shape[axis]
    for expr, site in sites(table):
        if not (isinstance(expr, Read) and expr.fill is None and site.always_reached):
            continue
        if wanted in zip(expr.subscripts, expr.tensor.shape, strict=True):
            return are_not_empty(site.inner)
    return None


def _in_order(expr: Expr) -> Expr:
    return replace(expr, in_order=True) if depends_on_order(expr) else expr


def _value_of(table: Statement, element: Read) -> Expr:
    """The element's value, in which the operands' reads take over its checks."""
    shape, unproven = element.tensor.shape, element.unproven
    if isinstance(table.value, Apply) and table.value.dtype.kind is Kind.FLOAT:
        # The cast keeps a product rounded, as it was in the table, where the reader adds something to it.
        table = replace(table, value=Cast(element.dtype, element.dtype, table.value))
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
