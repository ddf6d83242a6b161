"""Moves each mask that makes a reduction's terms neutral to the top of its body."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from tdsl.ir.analysis.facts import Site, has_reduction, is_plain, is_risky, map_sites, tensors_read
from tdsl.ir.analysis.linear import ZERO, apply, plus
from tdsl.ir.analysis.signature import SHORT, most
from tdsl.ir.builder import Builder
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Define, Expr, Program, Range, Reduce, Statement, Where, walk
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.regions import (
    Region,
    cuts_deep,
    has_index_test,
    has_unproven_read,
    margins,
    modest_indices,
    neutral,
    solved,
)
from tdsl.passes.masks.fills import Fills, may_be_ignored
from tdsl.passes.masks.needs import assuming, with_needs
from tdsl.passes.tables import Tables


def mask_terms(program: Program) -> Program:
    """p[i,j] = exp(x[i,j] if j <= i else -inf); y[i] = sum_j p[i,j]*v[j]   becomes

    p[i,j] = exp(x[i,j]); y[i] = sum_j(p[i,j]*v[j] if j <= i else 0)
    """
    if any(has_index_test(statement.value) for statement in program.statements):
        masker = _Masker(program)
        program = replace(program, body=tuple(new for old in program.statements for new in masker.masked(old)))
        program = with_needs(program, lambda old, region: replace(old, value=assuming(old.value, region)))
    return program


class _Masker:
    def __init__(self, program: Program) -> None:
        self._fills = Fills()
        self._tables = Tables(Builder.beside(program))
        self._done: dict[tuple[Expr, Site], Expr] = {}

    def masked(self, statement: Statement) -> list[Statement]:
        statement = map_sites(statement, self._visit)
        statements = self._with_doubts_stored(statement) if isinstance(statement, Define) else [statement]
        self._fills.define(statements[-1])
        return statements

    def _with_doubts_stored(self, statement: Define) -> list[Statement]:
        """Whoever reads  exp(s[i,j] - max_j s[i,j])  must look at that maximum, and should not find it again."""
        doubts = [each for fill in self._fills.of(statement.value).values() for each in fill.doubts]
        own = {span.index for span in statement.ranges}
        wanted = {each for each in walk(*doubts) if isinstance(each, Reduce) and each.free <= own}
        if not wanted or statement.target in tensors_read(statement):
            return [statement]
        added: list[Statement] = []

        def visit(expr: Expr) -> Expr:
            if expr not in wanted:
                return expr.map(visit) if has_reduction(expr) else expr
            new, element = self._tables.stored(Site.of(statement).loops_of(expr), expr, statement)
            added.extend(new)
            return element

        changed = replace(statement, value=visit(statement.value))
        return [*added, changed]

    def _visit(self, expr: Expr, site: Site) -> Expr:
        if has_reduction(expr) and (expr, site) not in self._done:
            new = expr.with_children(tuple(map(self._visit, expr.children, site.of_children(expr))))
            self._done[expr, site] = self._reduction(new, site) if isinstance(new, Reduce) else new
        return self._done.get((expr, site), expr)

    def _reduction(self, expr: Reduce, site: Site) -> Expr:
        idle, row = neutral(expr), REDUCERS[expr.op]
        if idle is None or has_unproven_read(expr) or is_risky(expr):
            return expr
        modest = modest_indices(site.loops + expr.ranges)
        tests: list[Expr] = []
        doubted: dict[tuple[Expr, Range], Region] = defaultdict(tuple)
        for test, fill in self._fills.of(expr.body).items():
            span = next((r for r in reversed(expr.ranges) if r.index in test.free), None)
            if not (span and test.free <= modest and fill.value.value == idle.value and _bounds(test, span)):
                continue
            doubts = [each for each in fill.doubts if each.free <= expr.free or not may_be_ignored(each)]
            if not doubts or (all(map(is_plain, expr.ranges)) and expr.dtype.kind is Kind.FLOAT and row.ufunc):
                tests.append(test)
                for doubt in doubts:
                    doubted[doubt, span] += margins(test)
        if not tests:
            return expr
        term = assuming(expr.body, tuple(each for test in tests for each in margins(test)))
        masked: Expr = replace(expr, body=Where(term.dtype, _joined("bitand", tests), term, idle))
        if not doubted:
            return masked
        is_nan = _joined("bitor", [_skips_a_nan(expr, *place, region) for place, region in doubted.items()])
        skipped = Where(expr.dtype, is_nan, constant(math.nan, expr.dtype), constant(-0.0, expr.dtype))
        return apply("add", masked, skipped)


def _bounds(test: Expr, span: Range) -> bool:
    """Whether the test is no more than bounds on a long range, and worth having as those."""
    region = margins(test)
    return most(span) > SHORT and any(cuts_deep(each, span) for each in region) and bool(solved(region, span.index))


def _skips_a_nan(reduction: Reduce, doubt: Expr, span: Range, region: Region) -> Expr:
    """Whether `doubt` is NaN at a position of `span` outside the region. It takes no loop for each of its rows."""
    is_nan, bounds = apply("isnan", doubt), solved(region, span.index)
    assert bounds

    def tests(first: Expr, last: Expr) -> Iterator[Expr]:
        yield from (apply("lt", first, start) for start in bounds[0])
        yield from (apply("ge", last, stop) for stop in bounds[1])

    def outermost(op: str) -> Expr:
        position = Where(DType.int64, is_nan, span.index, REDUCERS[op].identity(DType.int64))
        return transplant(Reduce(DType.int64, op, (span,), position), {})

    if span.index in doubt.free:
        found = _joined("bitor", list(tests(outermost("min"), outermost("max"))))
    else:
        found = apply("bitand", is_nan, _joined("bitor", list(tests(ZERO, plus(span.stop, -1)))))
    others = tuple(r for r in reduction.ranges if r.index in found.free)
    return transplant(Reduce(DType.bool, "any", others, found), {}) if others else found


def _joined(op: str, tests: list[Expr]) -> Expr:
    return reduce(lambda a, b: apply(op, a, b), tests)
