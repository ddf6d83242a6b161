"""Visits a statement's reductions, knowing the loops and the branches that each stands in."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.facts import condition_of, has_read, has_reduction, is_risky
from tdsl.ir.analysis.linear import ZERO, Linear, apply, linear, minus, plus
from tdsl.ir.conditions import conjuncts
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import TRUE, Apply, Expr, Range, Ranked, Read, Reduce, Statement, Update, Where, walk
from tdsl.support.records import record

_UNKNOWN = TRUE  # stands for a condition that says nothing of any index
_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}


@record
class Enclosure:
    loops: tuple[Range, ...]
    conditions: tuple[Expr, ...] = ()  # all hold wherever the expression is evaluated
    reductions: tuple[Reduce, ...] = ()  # those around it

    def given(self, *conditions: Expr) -> "Enclosure":
        return replace(self, conditions=self.conditions + conditions)

    def narrowed(self, loop: Range) -> tuple[Range, bool]:
        """The values of `loop` that the conditions allow, and whether the conditions say no more than that."""
        starts, stops, is_all = [loop.start], [loop.stop], True
        for form in map(margin, self.conditions):
            factor = form.terms.get(loop.index) if form else None
            if form and factor in (1, -1) and is_static(rest := form.without(loop.index).expr()):
                starts += [minus(ZERO, rest)] * (factor == 1)
                stops += [plus(rest, 1)] * (factor == -1)
            else:
                is_all = False
        return Range(loop.index, extreme("max", starts), extreme("min", stops)), is_all


def map_reductions(statement: Statement, change: Callable[[Reduce, Enclosure], Expr | None]) -> Statement:
    """Outermost first. Where `change` gives None, the reduction stays and those inside it are visited."""

    @cache
    def visit(expr: Expr, scope: Enclosure) -> Expr:
        match expr:
            case _ if not has_reduction(expr) or isinstance(expr, Ranked):
                return expr
            case Reduce():
                if changed := change(expr, scope):
                    return changed
                around = replace(scope, reductions=(*scope.reductions, expr))
                scopes = [around.given(_UNKNOWN)] * 2 * len(expr.ranges)
                scopes.append(replace(around, loops=scope.loops + expr.ranges))
            case Where(condition=test):
                opposite = (
                    replace(test, op=_OPPOSITES[test.op]) if isinstance(test, Apply) and margin(test) else _UNKNOWN
                )
                scopes = [scope, scope.given(*conjuncts(test)), scope.given(opposite)]
            case Read():
                scopes = [scope.given(_UNKNOWN)] * len(expr.children)
            case _:
                scopes = [scope] * len(expr.children)
        return expr.with_children(tuple(map(visit, expr.children, scopes)))

    top = Enclosure(statement.ranges, () if condition_of(statement) == TRUE else (_UNKNOWN,))
    subscripts = tuple(visit(each, top) for each in statement.subscripts)
    of_value = top.given(_UNKNOWN) if isinstance(statement, Update) and statement.padded else top
    return replace(statement, subscripts=subscripts, value=visit(statement.value, of_value))


def margin(condition: Expr) -> Linear | None:
    """For an order between int64s, the sum that is not negative just where it holds."""
    match condition:
        case Apply(op=op, args=(a, b)) if op in _OPPOSITES and a.dtype is DType.int64:
            low, high = (a, b) if op in ("lt", "le") else (b, a)
            return linear(high) - linear(low) - int(op in ("lt", "gt"))
    return None


def is_static(expr: Expr) -> bool:
    """Whether a `Binding` can evaluate it, to the value that a kernel would."""
    if expr.free or has_read(expr) or has_reduction(expr) or is_risky(expr):
        return False
    return all(part.dtype.kind <= Kind.INTEGER for part in walk(expr))


def is_surely_at_most(a: Expr, b: Expr) -> bool:
    gap = linear(b) - linear(a)
    return not gap.terms and gap.constant >= 0


def extreme(op: str, values: list[Expr]) -> Expr:
    """The `max` or `min` of int64s, without those that plainly cannot be it."""
    best, *others = values
    for value in others:
        if is_surely_at_most(best, value) or is_surely_at_most(value, best):
            best = value if is_surely_at_most(best, value) == (op == "max") else best
        else:
            best = apply(op, best, value)
    return best
