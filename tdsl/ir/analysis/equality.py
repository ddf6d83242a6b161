"""Structural equality: equal up to the naming of indices. Spans and labels never count."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from tdsl.ir.dtype import DType
from tdsl.ir.index import Define, Expr, Index, Program, Range, Reduce, Statement, rewrite, walk


def same_programs(a: Program, b: Program) -> bool:
    return _structure(a) == _structure(b)


def canonical(expr: Expr) -> Expr:
    """The same for all expressions that differ only in which indices they use, free or bound."""
    return _renumbered(expr, _numbers(indices_in(expr)))


def indices_in(*roots: Expr) -> list[Index]:
    """In the order of their first use, and then those that are bound but not used."""
    nodes = list(walk(*roots))
    bound = [r.index for each in nodes if isinstance(each, Reduce) for r in each.ranges]
    return list(dict.fromkeys([*(each for each in nodes if isinstance(each, Index)), *bound]))


def _structure(program: Program) -> Hashable:
    return program.inputs, tuple(map(_canonical_statement, program.statements)), program.results


def _canonical_statement(statement: Statement) -> Statement:
    numbers = _numbers(indices_in(*[r.index for r in statement.ranges], *statement.subscripts, statement.value))
    if isinstance(statement, Define):
        statement = replace(statement, steps=tuple(replace(s, index=numbers[s.index]) for s in statement.steps))
    return replace(
        statement,
        ranges=tuple(Range(numbers[r.index], r.start, _renumbered(r.stop, numbers)) for r in statement.ranges),
        subscripts=tuple(_renumbered(each, numbers) for each in statement.subscripts),
        value=_renumbered(statement.value, numbers),
    )


def _numbers(indices: Iterable[Index]) -> dict[Index, Index]:
    """Negative serials, which no real index has."""
    return {index: Index(DType.int64, "", -1 - n) for n, index in enumerate(indices)}


def _renumbered(root: Expr, numbers: dict[Index, Index]) -> Expr:
    def rule(expr: Expr) -> Expr:
        if isinstance(expr, Reduce):
            return replace(expr, ranges=tuple(replace(r, index=numbers[r.index]) for r in expr.ranges))
        return numbers[expr] if isinstance(expr, Index) else expr

    return rewrite(root, rule)
