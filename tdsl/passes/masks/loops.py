"""States masks, and the regions in which intermediates are read, as code generation takes them."""

from dataclasses import replace
from functools import cache, reduce

from tdsl.ir.analysis.facts import Site, expressions, has_reduction, is_assignment, is_box, is_risky, map_sites, reads
from tdsl.ir.analysis.linear import apply
from tdsl.ir.analysis.signature import SHORT, is_tiny, most
from tdsl.ir.builder import Builder
from tdsl.ir.index import Define, Expr, Program, Reduce, Statement, Update, Where
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.regions import (
    Region,
    has_index_test,
    idle_operand,
    implied_tests,
    margins,
    masked_term,
    modest_indices,
    region_of,
    solved,
)
from tdsl.passes.masks.needs import assuming, with_needs


def store_masked_reductions(program: Program) -> Program:
    """y[i,j] = sum_k a[i,k]*b[j,k] if j <= i else 0   becomes   t0[i,j] = sum_k ...; y[i,j] = t0[i,j] if j <= i else 0

    A vector would compute both arms for all of y, whereas t0 is computed only where it is read.
    """
    builder = Builder.beside(program)
    statements: list[Statement] = []

    def stored(statement: Statement) -> Statement:
        @cache
        def visit(expr: Expr, region: Region) -> Expr:
            if isinstance(expr, Reduce) and _is_skipped_in(region, expr, statement):
                definition, element = builder.hoisted(Site.of(statement).loops_of(expr), expr, statement)
                statements.append(definition)
                return element
            if isinstance(expr, Reduce) or not has_reduction(expr):
                return expr
            if not isinstance(expr, Where):
                return expr.map(lambda child: visit(child, region))
            arms = [region or region_of(expr.condition, holds) for holds in (True, False)]
            return expr.with_children(tuple(map(visit, expr.children, (region, *arms))))

        return replace(statement, value=visit(statement.value, ()))

    for old in program.statements:
        is_whole = isinstance(old, Define) or (is_assignment(old) and is_box(old))
        new = stored(old) if is_whole and has_index_test(old.value) else old
        statements.append(new)
    return replace(program, body=tuple(statements))


def _is_skipped_in(region: Region, expr: Reduce, statement: Statement) -> bool:
    long = {span.index for span in statement.ranges if most(span) > SHORT} & expr.free
    if not any(len(each.free) > 1 and each.free <= long for each in region) or all(map(is_tiny, expr.ranges)):
        return False
    return not is_risky(expr) and all(each.tensor != statement.target for each in reads(expr))


def bound_masked_loops(program: Program) -> Program:
    """sum_j(t[i,j] if abs(i-j) < 9 else 0)   becomes   sum_j(t[i,j] if i-8 <= j < i+9 else 0),  and t is `needed` there

    No later pass keeps `needed` true, so this one comes last.
    """
    program = with_needs(program, lambda old, region: replace(old, needed=region))

    @cache
    def visit(expr: Expr, site: Site) -> Expr:
        if not (has_reduction(expr) and has_index_test(expr)):
            return expr
        new = expr.with_children(tuple(map(visit, expr.children, site.of_children(expr))))
        return _bounded(new, site) if isinstance(new, Reduce) else new

    return replace(program, body=tuple(map_sites(_with_need(each), visit) for each in program.statements))


def _with_need(statement: Statement) -> Statement:
    """y[j] max= x[j] if j < k else -inf   is needed only where  j < k."""
    value = statement.value
    if not (isinstance(statement, Update) and statement.op and isinstance(value, Where)) or statement.unproven:
        return statement
    if value.otherwise != idle_operand(statement.op, value.dtype) or any(map(is_risky, expressions(statement))):
        return statement
    return replace(statement, needed=region_of(value.condition))


def _bounded(expr: Reduce, site: Site) -> Reduce:
    """The mask bounds the last of the ranges that it uses. Any after that become a reduction in the term."""
    if not (mask := masked_term(expr)):
        return expr
    modest = modest_indices(site.loops + expr.ranges)
    depth = max((n + 1 for n, span in enumerate(expr.ranges) if span.index in mask.condition.free), default=0)
    if not depth or most(span := expr.ranges[depth - 1]) <= SHORT:
        return expr
    tests = [each for each in implied_tests(mask.condition) if each.free <= modest]
    region = tuple(each for test in tests if solved(margins(test), span.index) for each in margins(test))
    if not region or not (bounds := solved(region, span.index)):
        return expr
    term, inner = assuming(mask, region), expr.ranges[depth:]
    if inner:
        if not REDUCERS[expr.op].ufunc:
            return expr
        term = replace(expr, ranges=inner, body=term)
    within = [apply("le", start, span.index) for start in bounds[0]] + [apply("lt", span.index, x) for x in bounds[1]]
    condition = reduce(lambda a, b: apply("bitand", a, b), within)
    return replace(expr, ranges=expr.ranges[:depth], body=Where(term.dtype, condition, term, mask.otherwise))
