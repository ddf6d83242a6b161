"""Takes out of a reduction's term what keeps its results from sharing it.

`u` is the position in the sequence, and `t` the outer index that tells the results apart.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce

from tdsl.ir.analysis.facts import has_reduction, is_risky
from tdsl.ir.analysis.linear import apply
from tdsl.ir.conditions import all_of
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import TRUE, Apply, Expr, Index, Range, Reduce, Where
from tdsl.ir.reducers import REDUCERS, Reducer
from tdsl.passes.overlaps.scopes import is_static
from tdsl.support.records import record


@record
class Afterwards:
    """What is done to the reduction's result instead, if at any of its positions `is_taken` holds."""

    steps: tuple[tuple[str, Expr], ...] = ()  # primitives, each with its second operand
    is_taken: Expr = TRUE


def apart_from(term: Expr, row: Reducer, u: Index, t: Index) -> list[tuple[Expr, Afterwards]]:
    """Terms without `t`, where that can be done. The results for all of them are to be merged.

    sum_u(x[u] / c[t]) is sum_u(x[u]) / c[t],  and  max_u(x[u] + c[t])  is  max_u(x[u]) + c[t].
    """
    if t in term.free and row.linear:
        steps: list[tuple[str, Expr]] = []
        value, is_taken = _unscaled_branch(term, frozenset({u}), t, steps)
        return [(value, Afterwards(tuple(steps), is_taken))]
    if t in term.free and row.combine in ("max", "min") and term.dtype.kind is Kind.FLOAT:
        match term:
            case Apply(op="add" | "sub", args=(a, b)) if (u in a.free) != (u in b.free):
                b = apply("neg", b) if term.op == "sub" else b
                value, offset = (a, ("add", b)) if u in a.free else (b, ("add", a))
                # Rounding keeps the order of the values. The other extreme may still give a NaN, as -inf + inf does.
                negated = ("mul", constant(-1, term.dtype))
                return [(value, Afterwards((offset,))), (apply("neg", value), Afterwards((negated, offset)))]
    return [(term, Afterwards())]


def _unscaled_branch(
    term: Expr, summed: frozenset[Index], t: Index, steps: list[tuple[str, Expr]]
) -> tuple[Expr, Expr]:
    """As `_unscaled`, through branches and inner sums. It also gives whether the product in them is ever reached."""
    match term:
        case Where() if term.otherwise == constant(0, term.dtype) and t not in term.condition.free:
            value, is_taken = _unscaled_branch(term.then, summed, t, steps)
            return replace(term, then=value), all_of([term.condition, is_taken])
        case Reduce() if REDUCERS[term.op].linear:
            value, is_taken = _unscaled_branch(term.body, summed | {r.index for r in term.ranges}, t, steps)
            return replace(term, body=value), Reduce(DType.bool, "any", term.ranges, is_taken)
    return _unscaled(term, summed, t, steps), TRUE


def _unscaled(term: Expr, summed: frozenset[Index], t: Index, steps: list[tuple[str, Expr]]) -> Expr:
    """The term without its factors and divisors that depend on `t` and on no summed index. They go to `steps`."""
    match term:
        case _ if t not in term.free:
            return term
        case _ if summed.isdisjoint(term.free):
            steps.append(("mul", term))
            return constant(1, term.dtype)
        case Apply(op="mul" | "div" | "xmuly" | "xdivy", args=(a, b)) if t in b.free and summed.isdisjoint(b.free):
            rest = _unscaled(a, summed, t, steps)
            steps.append((term.op, b))
            return rest
        case Apply(op="mul" | "neg"):
            return term.map(lambda factor: _unscaled(factor, summed, t, steps))
        case Apply(op="div", args=(a, b)):
            return replace(term, args=(_unscaled(a, summed, t, steps), b))
    return term


def unweighted(node: Reduce, span: Range, t: Index) -> tuple[Expr, Expr | None]:
    """The body of a sum without its factors such as g[b], and their product, if an inner sum is left."""
    inner = {r.index for r in node.ranges if r is not span}
    factors = list(_factors(node.body))
    weights = [f for f in factors if span.index in f.free and f.free.isdisjoint({t, *inner}) and not is_risky(f)]
    rest = [f for f in factors if f not in weights]
    is_fixed = is_static(span.start) and is_static(span.stop)
    if not (weights and rest and is_fixed and (inner or any(map(has_reduction, rest)))):
        return node.body, None
    return reduce(partial(apply, "mul"), rest), reduce(partial(apply, "mul"), weights)


def _factors(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, Apply) and expr.op == "mul":
        for arg in expr.args:
            yield from _factors(arg)
    else:
        yield expr
