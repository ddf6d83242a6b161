"""Structural equality: equal up to the naming of indices. Spans and labels never count."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from tdsl.ir.analysis.facts import expressions, map_statement
from tdsl.ir.dtype import DType
from tdsl.ir.index import Body, Define, Expr, Index, Loop, Program, Range, Ranked, Reduce, Statement, rewrite, walk


def same_programs(a: Program, b: Program) -> bool:
    return _structure(a) == _structure(b)


def canonical(expr: Expr) -> Expr:
    """The same for all expressions that differ only in which indices they use, free or bound."""
    return _renumbered(expr, _numbers(indices_in(expr)))


def indices_in(*roots: Expr) -> list[Index]:
    """In the order of their first use, and then those that are bound but not used."""
    nodes = list(walk(*roots))
    bound = [r.index for each in nodes if isinstance(each, Reduce | Ranked) for r in each.ranges]
    return list(dict.fromkeys([*(each for each in nodes if isinstance(each, Index)), *bound]))


def _structure(program: Program) -> Hashable:
    return program.inputs, _canonical_body(program.body, ()), program.results


def _canonical_body(body: Body, counters: tuple[Index, ...]) -> Body:
    return tuple(
        _canonical_loop(item, counters) if isinstance(item, Loop) else _canonical_statement(item, counters)
        for item in body
    )


def _canonical_loop(loop: Loop, outer: tuple[Index, ...]) -> Loop:
    counters = (*outer, loop.steps.index)
    numbers = _numbers(counters)
    steps = Range(numbers[loop.steps.index], *[_renumbered(x, numbers) for x in (loop.steps.start, loop.steps.stop)])
    test, body = (_canonical_body(part, counters) for part in (loop.test, loop.body))
    return replace(loop, steps=steps, test=test, body=body)


def _canonical_statement(statement: Statement, counters: tuple[Index, ...]) -> Statement:
    numbers = _numbers(indices_in(*counters, *[r.index for r in statement.ranges], *expressions(statement)))
    if isinstance(statement, Define):
        statement = replace(statement, steps=tuple(replace(s, index=numbers[s.index]) for s in statement.steps))
    statement = map_statement(statement, lambda expr: _renumbered(expr, numbers))
    return replace(statement, ranges=tuple(replace(r, index=numbers[r.index]) for r in statement.ranges))


def _numbers(indices: Iterable[Index]) -> dict[Index, Index]:
    """Negative serials, which no real index has."""
    return {index: Index(DType.int64, "", -1 - n) for n, index in enumerate(indices)}


def _renumbered(root: Expr, numbers: dict[Index, Index]) -> Expr:
    def rule(expr: Expr) -> Expr:
        if isinstance(expr, Reduce | Ranked):
            return replace(expr, ranges=tuple(replace(r, index=numbers[r.index]) for r in expr.ranges))
        return numbers[expr] if isinstance(expr, Index) else expr

    return rewrite(root, rule)
