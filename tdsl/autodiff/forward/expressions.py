"""Carries tangents from the elements that a statement reads up to its value."""

from collections.abc import Mapping
from dataclasses import replace

from tdsl.autodiff.activity import depending_on, refuse_complex
from tdsl.autodiff.flow import is_polynomial, nesting, share_in
from tdsl.autodiff.ranks import chosen_element, chosen_point
from tdsl.autodiff.running import running_extreme
from tdsl.autodiff.scopes import Scope, loops
from tdsl.autodiff.slopes import is_flat, is_steep, slope
from tdsl.autodiff.terms import is_number, product, total
from tdsl.autodiff.values import Values
from tdsl.ir.analysis.facts import node_count
from tdsl.ir.analysis.linear import apply
from tdsl.ir.conditions import all_of, inside, only_if, opposite
from tdsl.ir.constants import constant
from tdsl.ir.dtype import Kind
from tdsl.ir.index import TRUE, Apply, Cast, Expr, Ranked, Read, Reduce, Scalar, Tensor, Where, cast, read
from tdsl.ir.limits import MOST_NESTING
from tdsl.ir.reducers import REDUCERS

_MOST_TERMS = 8  # of a sum of products, each of which is summed by itself
_MOST_NODES = 64  # of a tangent that is not stored


class Pusher:
    """For one statement. No part of the tangent of a `recurrence` that reads itself can be stored ahead of it."""

    def __init__(self, values: Values, tangents: Mapping[str, Tensor], recurrence: Tensor | None = None) -> None:
        self._values, self._tangents = values, tangents
        self._moves = depending_on(tangents)
        self._recurs = depending_on([recurrence.name] if recurrence else [])
        self._known: dict[tuple[Expr, Scope, bool], list[Expr]] = {}

    def of(self, expr: Expr, scope: Scope, in_contraction: bool = False) -> Expr:
        return total(self._terms(expr, scope, in_contraction), expr.dtype)

    def _terms(self, expr: Expr, scope: Scope, in_contraction: bool) -> list[Expr]:
        """They add up to the tangent. Under a sum, those of a product stay apart, so that each is a contraction too."""
        if not self._moves(expr):
            return []
        if expr.dtype.kind is Kind.COMPLEX:
            raise refuse_complex(str(expr.span or "a value"), expr.span)
        key = expr, scope, in_contraction
        if key not in self._known:
            terms = [term for term in self._found(expr, scope, in_contraction) if not is_number(term, 0)]
            is_product = isinstance(expr, Cast | Where) or (isinstance(expr, Apply) and expr.op in ("mul", "div"))
            if terms and not (in_contraction and is_product and len(terms) <= _MOST_TERMS):
                terms = [self._stored_if_worthwhile(total(terms, expr.dtype), expr, scope)]
            self._known[key] = terms
        return self._known[key]

    def _stored_if_worthwhile(self, tangent: Expr, expr: Expr, scope: Scope) -> Expr:
        if self._recurs(expr):
            return tangent
        if nesting(tangent) > MOST_NESTING // 2:  # or the text would pass the limit on brackets
            return self._values.named("d", tangent, scope)
        is_repeated = isinstance(expr, Reduce | Ranked) and any(span.index not in expr.free for span in loops(scope))
        return self._values.shared(tangent, scope, "d") if is_repeated or node_count(tangent) > _MOST_NODES else tangent

    def _found(self, expr: Expr, scope: Scope, in_contraction: bool) -> list[Expr]:
        match expr:
            case Scalar():
                return [read(self._tangents[expr.name], ())]
            case Read():
                return [self._of_read(expr, scope)]
            case Cast():
                return [cast(term, expr.dtype) for term in self._terms(expr.operand, scope, in_contraction)]
            case Where():
                return self._of_choice(expr, scope, in_contraction)
            case Reduce():
                return [self._of_reduction(expr, scope)]
            case Ranked():
                return [self._of_ranked(expr, scope)]
        assert isinstance(expr, Apply)
        return self._of_operation(expr, scope, in_contraction)

    def _of_read(self, expr: Read, scope: Scope) -> Expr:
        subscripts = tuple(self._values.of(subscript, scope) for subscript in expr.subscripts)
        fill = expr.fill and self.of(expr.fill, self._values.scopes(expr, scope)[-1])
        if tensor := self._tangents.get(expr.tensor.name):
            return replace(expr, tensor=tensor, subscripts=subscripts, fill=fill)
        assert fill
        return only_if(opposite(inside(subscripts, expr.tensor.shape, expr.unproven)), fill)

    def _of_choice(self, expr: Where, scope: Scope, in_contraction: bool) -> list[Expr]:
        condition, (_, where, elsewhere) = self._values.of(expr.condition, scope), self._values.scopes(expr, scope)
        then, otherwise = (
            self._terms(expr.then, where, in_contraction),
            self._terms(expr.otherwise, elsewhere, in_contraction),
        )
        if not otherwise:
            return [only_if(condition, term) for term in then]
        return [Where(expr.dtype, condition, total(then, expr.dtype), total(otherwise, expr.dtype))]

    def _of_operation(self, expr: Apply, scope: Scope, in_contraction: bool) -> list[Expr]:
        terms = []
        for n, operand in enumerate(expr.args):
            if is_flat(expr, n) or not self._moves(operand):
                continue
            is_plain = in_contraction and is_polynomial(expr, n)
            found = self._terms(operand, scope, is_plain)
            factor = slope(expr, n, lambda part: self._values.of(part, scope))
            if expr.op == "mul" and expr.args[0] == expr.args[1]:
                if n:
                    continue
                factor = apply("mul", constant(2, expr.dtype), factor)
            if is_plain or is_steep(expr, n):
                terms += [product(term, factor, zero_wins=not is_plain or expr.op == "div") for term in found]
            else:
                terms += [shared_out(term, factor) for term in found]
        return terms

    def _of_reduction(self, expr: Reduce, scope: Scope) -> Expr:
        values, is_linear = self._values, REDUCERS[expr.op].linear
        if not self._recurs(expr) and (running := running_extreme(values.totals, expr, scope)):
            return running.tangent(self.of(running.body, running.axes))
        share, spelled = share_in(expr, scope, values)
        inner, condition = scope + expr.ranges, spelled(share.condition)
        found = self._terms(expr.body, inner if condition == TRUE else values.within(inner, condition), is_linear)
        terms = [only_if(condition, shared_out(term, spelled(share.of_member))) for term in found]
        return product(
            total([Reduce(expr.dtype, "sum", expr.ranges, term) for term in terms], expr.dtype), share.of_all
        )

    def _of_ranked(self, expr: Ranked, scope: Scope) -> Expr:
        if not self._recurs(expr):
            element, inner = chosen_element(expr, scope, self._values)
            assert isinstance(inner[-1], Expr)
            return only_if(inner[-1], self.of(element, inner))
        # A gather would hide from the compiler that the recurrence reads only its earlier steps.
        positions, is_found = chosen_point(expr, scope, self._values)
        is_it = all_of([is_found, *[apply("eq", index, at) for index, at in positions.items()]])
        term = self.of(expr.body, self._values.within(scope + expr.ranges, is_it))
        return Reduce(expr.dtype, "sum", expr.ranges, only_if(is_it, term))


def shared_out(tangent: Expr, factor: Expr) -> Expr:
    """Their product, which is 0 where the factor is: a value that has no effect may have an infinite tangent."""
    if isinstance(factor, Apply) and factor.op == "div":
        above, below = factor.args
        return product(shared_out(tangent, above), apply("div", constant(1, factor.dtype), below))
    return product(factor, tangent)
