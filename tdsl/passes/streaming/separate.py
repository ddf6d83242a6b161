"""Gives each reduction over a large tensor a statement of its own, so that each has one direction to be streamed in."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.facts import Site, has_read, is_risky, map_sites, reads
from tdsl.ir.analysis.linear import ONE
from tdsl.ir.builder import Builder
from tdsl.ir.index import Define, Expr, Program, Range, Read, Reduce, Statement, Tensor
from tdsl.ir.selections import candidate_of, sharing_indices
from tdsl.passes.placement.hoist import has_a_table


def separate_reductions(program: Program, large: Collection[Tensor], builder: Builder) -> Program:
    """y = sum_i(max_j s[i,j]) / n   becomes   t0[i] = max_j s[i,j]; y = sum_i t0[i] / n

    A read of a few elements, such as s[i,i], gets one too, so that it can run in any sweep that computes them.
    It gives the same object if there is nothing to separate.
    """
    statements = [new for old in program.statements for new in _separated(old, large, builder)]
    return program if len(statements) == len(program.statements) else replace(program, body=tuple(statements))


def _separated(statement: Statement, large: Collection[Tensor], builder: Builder) -> list[Statement]:
    added: list[Statement] = []
    stored: dict[tuple[Expr, tuple[Range, ...]], Expr] = {}

    def shrinks(expr: Expr) -> bool:
        if isinstance(expr, Read):
            return expr.tensor in large and len(expr.free) < sum(length != ONE for length in expr.tensor.shape)
        if isinstance(expr, Reduce) and candidate_of(expr) and sharing_indices(expr):
            return False  # apart, the values and the positions of one order would each find it
        return isinstance(expr, Reduce) and any(e.tensor in large and not e.free <= expr.free for e in reads(expr))

    @cache
    def visit(expr: Expr, site: Site) -> Expr:
        if not has_read(expr):
            return expr
        new = expr.with_children(tuple(map(visit, expr.children, site.of_children(expr))))
        if not shrinks(new) or (expr is statement.value and isinstance(statement, Define)):
            return new
        if not has_a_table(new, site, statement) or (is_risky(new) and not site.always_reached):
            return new
        key = new, site.loops_of(new)
        if key not in stored:
            definition, stored[key] = builder.hoisted(site.loops_of(new), new, statement)
            added.append(definition)
        return stored[key]

    rest = map_sites(statement, visit)
    return [*added, rest]
