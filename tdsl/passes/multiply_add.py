"""Fuses multiplies with adds.

It runs before inlining, and nothing rounds differently after it, so that a named intermediate has
the same bits wherever it is computed.
"""

from dataclasses import replace

from tdsl.lang.dtype import Kind
from tdsl.lang.ir import Apply, Expr, Program, Reduce
from tdsl.passes.algebra import apply
from tdsl.passes.facts import rewrite_all
from tdsl.passes.simplify import may_copy
from tdsl.records import node


@node
class Term(Apply):
    """A product that the sum around it may take in without rounding it first."""


def fuse_multiply_add(program: Program) -> Program:
    """y[i] = a[i]*b[i] - c[i]   becomes   y[i] = fma(a[i], b[i], -c[i])"""
    return rewrite_all(program, _rule)


def _rule(expr: Expr) -> Expr:
    if expr.dtype.kind is not Kind.FLOAT:
        return expr
    match expr:
        case Reduce(op="sum") if factors := _factors(expr.body):
            return replace(expr, body=Term(expr.dtype, "mul", factors))
        case Apply(op="add" | "sub", args=(left, right)):
            first, second = _factors(left), _factors(right)
            if expr.op == "sub" and first and second:
                return expr  # a*b - b*a stays 0
            if second:
                return apply("fma", apply("neg", second[0]) if expr.op == "sub" else second[0], second[1], left)
            if first:
                return apply("fma", *first, apply("neg", right) if expr.op == "sub" else right)
    return expr


def _factors(expr: Expr) -> tuple[Expr, ...]:
    match expr:
        case Apply(op="mul"):
            return expr.args
        case Apply(op="square", args=(base,)) if may_copy(base):
            return (base, base)
    return ()
