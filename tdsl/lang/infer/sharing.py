"""Gives a statement of its own to each large value that an expression uses several times.

A fn's argument is one node wherever the body uses it. But passes walk trees, and nested fns would make those
exponentially large. With `fn f(v) = v*v + v`:

    y[i] = f(f(...f(x[i])))   becomes   argument[i] = f(...f(x[i])); y[i] = f(f(argument[i]))
"""

from collections import Counter
from dataclasses import replace

from tdsl.ir.analysis.facts import condition_of, is_risky, node_count, reads
from tdsl.ir.analysis.linear import ZERO, minus, plus
from tdsl.ir.builder import Builder
from tdsl.ir.conditions import all_of, only_if, opposite
from tdsl.ir.copying import transplant
from tdsl.ir.index import (
    Define,
    Expr,
    Index,
    Range,
    Ranked,
    Read,
    Reduce,
    Statement,
    Update,
    Where,
    new_index,
    read,
    walk,
)
from tdsl.lang.infer.lengths import Sum

LARGE = 500  # nodes, counted as a tree

_Guard = tuple[Expr, ...] | None  # the conditions under which a node is evaluated, if they are known


def with_shared_values_named(statement: Statement, builder: Builder) -> Statement:
    """The new statements are added to `builder`."""
    if node_count(statement.value) <= LARGE:
        return statement
    guard = None if isinstance(statement, Update) and statement.padded else (condition_of(statement),)
    return replace(statement, value=_Namer(statement, builder).visit(statement.value, statement.ranges, guard))


class _Namer:
    def __init__(self, statement: Statement, builder: Builder) -> None:
        self._statement, self._builder = statement, builder
        self._uses = Counter(child for expr in walk(statement.value) for child in expr.children)
        self._done: dict[Expr, list[tuple[_Guard, Expr]]] = {}  # each with the guard that it is valid under

    def visit(self, expr: Expr, ranges: tuple[Range, ...], guard: _Guard) -> Expr:
        if node_count(expr) <= LARGE:
            return expr
        for valid, found in self._done.get(expr, ()):
            if valid == guard or (valid is not None and (guard or ())[: len(valid)] == valid):
                return found
        new = self._with_children_visited(expr, ranges, guard)
        if self._uses[expr] > 1 and node_count(new) > LARGE:
            new = self._named(new, ranges, guard) or new
        self._done.setdefault(expr, []).append((guard if is_risky(expr) else (), new))
        return new

    def _with_children_visited(self, expr: Expr, ranges: tuple[Range, ...], guard: _Guard) -> Expr:
        match expr:
            case Where():
                test = self.visit(expr.condition, ranges, guard)
                arms = zip((expr.then, expr.otherwise), (test, opposite(test)), strict=True)
                return expr.with_children((test, *[self.visit(arm, ranges, guard and (*guard, x)) for arm, x in arms]))
            case Reduce():
                return expr.map(lambda child: self.visit(child, ranges + expr.ranges * (child is expr.body), guard))
            case Ranked():
                return expr.map(lambda child: self.visit(child, ranges + expr.ranges, None))
        return expr.map(lambda child: self.visit(child, ranges, None if isinstance(expr, Read) else guard))

    def _named(self, value: Expr, ranges: tuple[Range, ...], guard: _Guard) -> Expr | None:
        """None if it reads a recurrence's own target, or if the points that it is wanted at are no box."""
        if is_risky(value):
            if guard is None:
                return None
            value = only_if(all_of(guard), value)
        else:
            ranges = tuple(r for r in ranges if r.index in value.free)
        bounds = [bound for r in ranges for bound in (r.start, r.stop)]
        if any(isinstance(part, Index | Read | Reduce | Ranked) for part in walk(*bounds)):
            return None
        if any(each.tensor == self._statement.target for each in reads(value)):
            return None
        axes = tuple(Range(new_index(r.index.name), ZERO, Sum.of(minus(r.stop, r.start)).clipped) for r in ranges)
        value = transplant(value, {r.index: plus(axis.index, r.start) for r, axis in zip(ranges, axes, strict=True)})
        tensor = self._builder.tensor("argument", value.dtype, tuple(axis.stop for axis in axes))
        self._builder.add(Define(tensor, axes, tuple(axis.index for axis in axes), value, span=self._statement.span))
        return read(tensor, tuple(minus(r.index, r.start) for r in ranges))
