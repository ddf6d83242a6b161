"""Cuts a long reduction into parts that threads can share, where its statement has too few elements to share.

The parts depend on sizes alone and are combined in order, so the bits do not depend on the threads.
"""

import math
from dataclasses import replace

from tdsl.ir.analysis.facts import Site, has_reduction, is_plain, is_risky, reads
from tdsl.ir.analysis.linear import ONE, ZERO, apply, ceiling, place_at, plus, times
from tdsl.ir.analysis.signature import LONG, SHORT, VAST, element_count, is_tiny, layout, most
from tdsl.ir.builder import Builder
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DOUBLE, DType
from tdsl.ir.index import Define, Expr, Program, Range, Reduce, Size, Statement, cast, integer, new_index
from tdsl.ir.reducers import REDUCERS, merged, partial_state

_MOST_PARTS = 64
_MOST_PARTIAL_RESULTS = 2**18
_LEAST_TERMS_IN_A_PART = 2**15
_RUN = integer(2**13)  # the terms in each part of a single loop: so few that a sum of bytes fits in 32 bits


def split_reductions(program: Program) -> Program:
    """y = sum_i x[i]   becomes   t0[p] = sum_{p*n <= i < (p+1)*n} x[i]; y = sum_p t0[p]"""
    builder = Builder.beside(program)
    statements: list[Statement] = []
    for statement in program.statements:
        if isinstance(statement, Define) and not statement.steps:
            statements += _Splitter(statement, builder).statements()
        else:
            statements.append(statement)
    return replace(program, statements=tuple(statements))


def cut(whole: Range, length: Expr) -> tuple[Range, Range]:
    """The range of the parts of `whole`, none of them empty, and the range of one part."""
    parts = Range(new_index("part"), ZERO, Size(DType.int64, ceiling(whole.stop, length), VAST, counts_parts=True))
    start = times(parts.index, length)
    return parts, Range(whole.index, start, apply("min", plus(start, length), whole.stop))


def part_length(whole: Range, terms: Expr, results: Expr) -> Expr:
    """The length that cuts `whole` into the most parts that have enough `terms` each, and room for their `results`."""
    count = apply("floordiv", terms, apply("max", integer(_LEAST_TERMS_IN_A_PART), times(results, integer(8))))
    count = apply("min", count, apply("floordiv", integer(_MOST_PARTIAL_RESULTS), results))
    return Size(DType.int64, ceiling(whole.stop, apply("max", apply("min", count, integer(_MOST_PARTS)), ONE)))


class _Splitter:
    def __init__(self, statement: Define, builder: Builder) -> None:
        self.statement = statement
        self.builder = builder
        self.added: list[Statement] = []
        self.done: dict[Expr, Expr] = {}

    def statements(self) -> list[Statement]:
        value = self._visit(self.statement.value, Site.of(self.statement))
        return [*self.added, replace(self.statement, value=value)]

    def _visit(self, expr: Expr, site: Site) -> Expr:
        if not has_reduction(expr):
            return expr
        if not isinstance(expr, Reduce):
            return expr.with_children(tuple(map(self._visit, expr.children, site.of_children(expr))))
        whole = next((r for r in expr.ranges if most(r) > SHORT), None)
        if not (whole and is_plain(whole) and self._is_worthwhile(expr)) or (site.in_branch and is_risky(expr)):
            return expr
        if expr not in self.done:
            self.done[expr] = self._split(expr, whole)
        return self.done[expr]

    def _is_worthwhile(self, expr: Reduce) -> bool:
        outputs = self.statement.ranges
        if expr.in_order or any(each.tensor == self.statement.target for each in reads(expr)):
            return False
        terms = math.prod(most(r) for r in expr.ranges if is_plain(r))
        if REDUCERS[expr.op].position_of:
            return terms > LONG and all(map(is_tiny, outputs))
        if all(map(is_tiny, outputs)):
            return terms > LONG or has_reduction(expr.body)
        # In `y[j] = sum_i x[i,j]`, threads that shared `j` would each walk every row, for a few of its columns.
        walked = [each for each in reads(expr) if not each.free <= expr.free]
        adjacent = [each.subscripts[unit] for each in walked if (unit := layout(each.tensor).unit) is not None]
        across_rows = all(any(r.index in s.free for s in adjacent) for r in outputs if not is_tiny(r))
        return across_rows and terms > LONG

    def _split(self, expr: Reduce, whole: Range) -> Expr:
        outputs = tuple(r for r in self.statement.ranges if r.index in expr.free)
        inner = [r for each in (expr, *_nested(expr.body)) for r in each.ranges if is_plain(r)]
        if inner == [whole] and most(whole) <= VAST and all(map(is_tiny, outputs)):
            parts, part = cut(whole, _RUN)
        else:
            terms = element_count(tuple(r.stop for r in (*outputs, *inner)))
            parts, part = cut(whole, part_length(whole, terms, element_count(tuple(r.stop for r in outputs))))
        one_part = replace(expr, ranges=tuple(part if r is whole else r for r in expr.ranges))
        state = partial_state(one_part)
        if REDUCERS[expr.op].position_of:
            # Finding each part's best value is quicker than finding its position. Only the best part is searched.
            best = self._stored((parts, *outputs), state[0])
            return place_at(one_part, {parts.index: Reduce(DType.int64, expr.op, (parts,), best)})
        total = merged(expr, (parts,), tuple([self._stored((parts, *outputs), each) for each in state]))
        if expr.op == "sum" and (wide := DOUBLE.get(expr.dtype)):
            total = replace(total, dtype=wide, body=cast(total.body, wide))
        return transplant(cast(total, expr.dtype), {})

    def _stored(self, ranges: tuple[Range, ...], value: Expr) -> Expr:
        definition, element = self.builder.hoisted(ranges, value, self.statement)
        self.added.append(definition)
        return element


def _nested(expr: Expr) -> list[Reduce]:
    """The first reduction in `expr`, the first one in that, and so on."""
    inner = next((child for child in expr.children if has_reduction(child)), None)
    return [*([expr] if isinstance(expr, Reduce) else []), *(_nested(inner) if inner else [])]
