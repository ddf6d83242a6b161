"""Loop-invariant code motion: stores in a tensor what an enclosing loop would otherwise compute again and again."""

from collections.abc import Callable
from dataclasses import replace

from tdsl.ir.analysis.facts import Site, has_reduction, is_plain, is_risky, reads
from tdsl.ir.analysis.signature import layout
from tdsl.ir.builder import Builder
from tdsl.ir.index import Expr, Program, Range, Read, Reduce, Statement
from tdsl.ir.reducers import REDUCERS

_Pays = Callable[[Expr, Site, list[Range]], bool]  # given the loops that repeat the expression


def hoist(program: Program, pays: _Pays, typical: Callable[[Range], int]) -> Program:
    """y[i,j] = x[i,j] / sum_k x[i,k]   becomes   t0[i] = sum_k x[i,k]; y[i,j] = x[i,j] / t0[i]"""
    builder = Builder.beside(program)
    statements: list[Statement] = []

    def add(statement: Statement) -> None:
        stored: dict[Expr, Read] = {}

        def store(expr: Expr, site: Site) -> Expr:
            if expr not in stored:
                definition, stored[expr] = builder.hoisted(_axes(expr, site, typical), expr, statement)
                add(definition)
            return stored[expr]

        def visit(expr: Expr, site: Site) -> Expr:
            if not expr.children:
                return expr
            if (repeats := site.repeats(expr)) and pays(expr, site, repeats) and _may_store(expr, site, statement):
                return store(expr, site)
            inner = site.of_children(expr)
            if _is_read_twice(expr, site) and _may_store(expr.children[-1], inner[-1], statement):
                return expr.with_children((*expr.children[:-1], store(expr.children[-1], inner[-1])))
            return expr.with_children(tuple(map(visit, expr.children, inner)))

        value = visit(statement.value, Site.of(statement))
        statements.append(replace(statement, value=value))

    for statement in program.statements:
        add(statement)
    return replace(program, statements=tuple(statements))


def _is_read_twice(expr: Expr, site: Site) -> bool:
    """Whether `expr` takes several passes, as logsumexp does, over values that each need a loop of their own."""
    if not (isinstance(expr, Reduce) and REDUCERS[expr.op].expansion):
        return False
    return not site.inner and has_reduction(expr.body)


def _may_store(expr: Expr, site: Site, statement: Statement) -> bool:
    if any(each.tensor == statement.target for each in reads(expr)):
        return False
    return all(is_plain(r) for r in site.loops if r.index in expr.free) and (site.always_reached or not is_risky(expr))


def _axes(expr: Expr, site: Site, typical: Callable[[Range], int]) -> tuple[Range, ...]:
    """The loops that `expr` depends on, ending with the one that walks its operands' adjacent elements."""
    loops = [r for r in site.loops if r.index in expr.free]
    adjacent = [each.subscripts[unit] for each in reads(expr) if (unit := layout(each.tensor).unit) is not None]
    votes = {r: typical(r) * sum(r.index in s.free for s in adjacent) for r in loops}
    last = max(reversed(loops), key=votes.__getitem__, default=None)
    return tuple(sorted(loops, key=lambda r: r is last))
