"""Fuses multiplies with adds, where no other part of the program can see that the product was not rounded.

It runs before inlining, and nothing rounds differently after it, so that a named intermediate has
the same bits wherever it is computed.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import TypeGuard

from tdsl.ir.analysis.facts import expressions, map_statement, reads
from tdsl.ir.analysis.linear import apply
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Apply, Cast, Define, Expr, Hint, Index, Literal, Program, Read, Reduce, Statement, Where, walk
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.regions import masked_term
from tdsl.passes.simplify import may_copy


def fuse_multiply_add(program: Program) -> Program:
    """y[i] = a[i]*b[i] + c[i]   becomes   y[i] = fma(a[i], b[i], c[i])

    A product stays rounded if it is also written outside that sum, as in  x[i]*s + c - max_j(x[j]*s).
    So does one in a difference, whose other side may be that product as another kernel rounded it.
    """
    forms = _Forms(program)
    rounded = _used_in_several_ways(program, forms)
    return replace(program, body=tuple(_fused(each, forms, rounded) for each in program.statements))


class _Forms:
    """Numbers the expressions, so that two which might have the same magnitude at some indices get one number."""

    def __init__(self, program: Program) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[Expr, int] = {}
        self._defined: dict[str, int] = {}
        for statement in program.statements:
            if isinstance(statement, Define) and not statement.steps:
                self._defined[statement.target.name] = self.of(statement.value)
            else:
                self._defined.pop(statement.target.name, None)

    def of(self, expr: Expr) -> int:
        if expr not in self._known:
            self._known[expr] = self._find(expr)
        return self._known[expr]

    def _find(self, expr: Expr) -> int:
        key: Hashable
        match expr:
            case Read() if expr.tensor.name in self._defined:
                return self._defined[expr.tensor.name]
            case Apply(op="neg" | "abs") | Cast():
                return self.of(expr.children[-1])
            case Reduce() if REDUCERS[expr.op].selects:
                return self.of(expr.body)
            case Apply(op="square", args=(base,)):
                key = "mul", self.of(base), self.of(base)
            case Apply():
                key = expr.op, *sorted(map(self.of, expr.args))
            case Reduce():
                key = expr.op, self.of(expr.body)
            case Where():
                key = "where", *sorted(map(self.of, (expr.then, expr.otherwise)))
            case Read():
                key = expr.tensor.name
            case Literal():
                key = abs(expr.value)
            case _:
                key = Index if isinstance(expr, Index) else expr
        return self._numbers.setdefault(key, len(self._numbers))


def _used_in_several_ways(program: Program, forms: _Forms) -> set[int]:
    """The forms of the products that stand in two different sums, or in a sum and somewhere else."""
    uses: dict[int, set[Hashable]] = defaultdict(set)
    sums: dict[Hashable, int] = {}

    def spelling(expr: Expr) -> int:
        return sums.setdefault(tuple(map(spelling, expr.args)) if _is_addition(expr) else forms.of(expr), len(sums))

    roots = [expr for statement in program.statements for expr in expressions(statement)]
    for whole in {*roots, *(child for expr in walk(*roots) if not _is_addition(expr) for child in expr.children)}:
        if products := [term for term in _terms(whole) if _factors(term)]:
            use = spelling(whole)
            for product in products:
                uses[forms.of(product)].add(use)
    return {form for form, found in uses.items() if len(found) > 1}


def _fused(statement: Statement, forms: _Forms, rounded: set[int]) -> Statement:
    is_recurrence = isinstance(statement, Define) and bool(statement.steps)
    done: dict[Expr, Expr] = {}

    def factors(expr: Expr) -> tuple[Expr, ...]:
        found = _factors(expr)
        return tuple(map(visit, found)) if found and forms.of(expr) not in rounded else ()

    def is_carried(expr: Expr) -> bool:
        return any(each.tensor == statement.target for each in reads(expr))

    def fuse(expr: Expr) -> Expr:
        match expr:
            case Reduce(op="sum") if found := _factors(mask.then if (mask := masked_term(expr)) else expr.body):
                term = Apply(expr.dtype, "mul", tuple(map(visit, found)), Hint.FUSED_TERM)
                return replace(expr.map(visit), body=replace(mask, then=term) if mask else term)
            case Apply(op="add", args=(left, right)):
                if found := factors(right):
                    return apply("fma", *found, visit(left))
                if found := factors(left):
                    return apply("fma", *found, visit(right))
            # Each step of a recurrence waits for this one, and no other kernel has its values yet.
            case Apply(op="sub", args=(left, right)) if is_recurrence and not _factors(left) and is_carried(right):
                if found := factors(right):
                    return apply("fma", apply("neg", found[0]), found[1], visit(left))
        return expr.map(visit)

    def visit(expr: Expr) -> Expr:
        if expr not in done:
            done[expr] = fuse(expr)
        return done[expr]

    return map_statement(statement, visit)


def _is_addition(expr: Expr) -> TypeGuard[Apply]:
    return isinstance(expr, Apply) and expr.op == "add" and expr.dtype.kind is Kind.FLOAT


def _terms(whole: Expr) -> Iterator[Expr]:
    pending = [whole]
    while pending:
        if _is_addition(expr := pending.pop()):
            pending += expr.args
        else:
            yield expr


def _factors(expr: Expr) -> tuple[Expr, ...]:
    match expr:
        case _ if expr.dtype.kind is not Kind.FLOAT:
            return ()
        case Apply(op="mul"):
            return expr.args
        case Apply(op="square", args=(base,)) if may_copy(base):
            return (base, base)
    return ()
