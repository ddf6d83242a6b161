"""Squares the magnitude of a complex number without first taking a square root."""

import math
from dataclasses import replace
from typing import TypeGuard

from tdsl.ir.analysis.facts import expressions, has_reduction, map_statement, reads
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Expr, Program, Where, rewrite, walk
from tdsl.passes.simplify import may_copy


def expand_squared_magnitudes(program: Program) -> Program:
    """y[i] = square(abs(z[i]))   becomes   y[i] = inf if isinf(z[i]) else square(real(z[i])) + square(imag(z[i]))

    That rounds differently, so it is done only if every magnitude in the program can go. Otherwise
    abs(z[i])**2 - max_j(abs(z[j]))**2  would not be 0 at the maximum.
    """
    roots = [expr for statement in program.statements for expr in expressions(statement)]
    squares = {expr for expr in walk(*roots) if _is_expandable(expr)}
    other_uses = [*roots, *(child for expr in walk(*roots) if expr not in squares for child in expr.children)]
    if not squares or any(map(_is_magnitude, other_uses)):
        return program
    statements = (map_statement(each, lambda expr: rewrite(expr, _rule)) for each in program.statements)
    return replace(program, body=tuple(statements))


def _is_magnitude(expr: Expr) -> TypeGuard[Apply]:
    return isinstance(expr, Apply) and expr.op == "abs" and expr.args[0].dtype.kind is Kind.COMPLEX


def _squared(expr: Expr) -> Expr | None:
    """The z of abs(z)**2."""
    match expr:
        case Apply(op="square" | "mul", args=(first, *_)) if _is_magnitude(first) and first == expr.args[-1]:
            return first.args[0]
    return None


def _is_expandable(expr: Expr) -> bool:
    """The new form names z three times, which must not repeat a loop or a check."""
    z = _squared(expr)
    return z is not None and may_copy(z) and not has_reduction(z) and not any(each.unproven for each in reads(z))


def _rule(expr: Expr) -> Expr:
    if (z := _squared(expr)) is None:
        return expr
    total = apply("add", *(apply("square", Apply(expr.dtype, part, (z,))) for part in ("real", "imag")))
    # As in abs, an infinite part wins over a NaN.
    return Where(expr.dtype, Apply(DType.bool, "isinf", (z,)), constant(math.inf, expr.dtype), total)
