"""Multiplies by a reciprocal where a long loop divides by the same number, unless the last bit could show."""

from dataclasses import replace

import numpy as np

from tdsl.lang.constants import constant
from tdsl.lang.dtype import Kind
from tdsl.lang.ir import (
    Apply,
    Cast,
    Expr,
    Literal,
    Program,
    Range,
    Read,
    Reduce,
    Statement,
    Tensor,
    Where,
    walk,
)
from tdsl.passes.algebra import apply
from tdsl.passes.facts import expressions, has_reduction, map_statement, rewrite_all
from tdsl.passes.signature import SHORT, most
from tdsl.records import node

_STEPPED = ("floor", "ceil", "round", "trunc", "floordiv", "mod", "sign")


@node
class _Quotient(Apply):
    """A division that `spell_reciprocals` will turn into a product."""


def choose_reciprocals(program: Program) -> Program:
    """y[i] = x[i] / 10   becomes   y[i] = x[i] * 0.1,   but not if y is ever rounded, cast or compared"""
    exact: set[Tensor] = set()
    statements = []
    for statement in reversed(program.statements):
        statements.append(_rewrite(statement, exact))
    return replace(program, statements=tuple(reversed(statements)))


def spell_reciprocals(program: Program) -> Program:
    """Last of all, so that no other pass takes the reciprocal apart. The loops compute it once for each row."""
    return rewrite_all(program, _product)


def _rewrite(statement: Statement, exact: set[Tensor]) -> Statement:
    """Adds to `exact` the tensors whose last bits the statement can show."""
    nodes = list(walk(*expressions(statement)))
    target = statement.target
    shown = set(walk(*[child for expr in nodes if _shows_last_bit(expr) for child in expr.children]))
    exact.update(expr.tensor for expr in shown if isinstance(expr, Read))
    if target in exact or target.dtype.size < 4:
        exact.update(expr.tensor for expr in nodes if isinstance(expr, Read))
        return statement
    ranges = [*statement.ranges, *(r for expr in nodes if isinstance(expr, Reduce) for r in expr.ranges)]
    done: dict[Expr, Expr] = {}

    def visit(expr: Expr) -> Expr:
        if expr not in done:
            done[expr] = expr if expr in shown else _choose(expr.map(visit), ranges, statement.ranges)
        return done[expr]

    return map_statement(statement, visit)


def _choose(expr: Expr, ranges: list[Range], outputs: tuple[Range, ...]) -> Expr:
    if not (isinstance(expr, Apply) and expr.op == "div" and expr.dtype.kind is Kind.FLOAT):
        return expr
    dividend, divisor = expr.args
    innermost = next((r for r in reversed(ranges) if r.index in expr.free), None)
    if not innermost or most(innermost) <= SHORT or has_reduction(dividend):
        return expr
    # A reduction's terms for several results are computed side by side, and then share their divisor too.
    sharing = [r for r in ranges if r is innermost or innermost not in outputs]
    if not any(most(r) > 1 and r.index in dividend.free - divisor.free for r in sharing):
        return expr
    if not isinstance(divisor, Literal):
        return _Quotient(expr.dtype, "div", expr.args)
    is_normal = _smallest_normal(expr) <= abs(divisor.value) <= 1 / _smallest_normal(expr)
    return apply("mul", dividend, constant(1 / divisor.value, expr.dtype)) if is_normal else expr


def _shows_last_bit(expr: Expr) -> bool:
    if isinstance(expr, Reduce):
        return expr.op.startswith("arg")
    return isinstance(expr, Cast) or (isinstance(expr, Apply) and (expr.op in _STEPPED or expr.dtype.kind is Kind.BOOL))


def _product(expr: Expr) -> Expr:
    if not isinstance(expr, _Quotient):
        return expr
    # Both sides are first scaled by a power of two, if the reciprocal would not be a normal number.
    (dividend, divisor), dtype, smallest = expr.args, expr.dtype, _smallest_normal(expr)
    size, one = apply("abs", divisor), constant(1, dtype)
    down = Where(dtype, apply("gt", size, constant(1 / smallest, dtype)), constant(0.25, dtype), one)
    scale = Where(dtype, apply("lt", size, constant(smallest, dtype)), constant(2.0**60, dtype), down)
    return apply("mul", apply("mul", dividend, scale), apply("div", one, apply("mul", divisor, scale)))


def _smallest_normal(expr: Expr) -> float:
    return float(np.finfo(expr.dtype.numpy).smallest_normal)
