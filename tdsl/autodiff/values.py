"""Decides which forward values the adjoint computes again, and which it stores in a tensor and reads."""

from dataclasses import replace

from tdsl.autodiff.scopes import Scope, conditions, loops
from tdsl.autodiff.solving import Solver
from tdsl.autodiff.totals import Totals
from tdsl.ir.analysis.extremes import is_fixed
from tdsl.ir.analysis.facts import anywhere, cost, expressions, has_read, is_risky, node_count, reads
from tdsl.ir.analysis.linear import apply, place_at
from tdsl.ir.conditions import all_of, inside, only_if, opposite
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import Kind
from tdsl.ir.index import (
    TRUE,
    Apply,
    Boundary,
    Expr,
    Index,
    Literal,
    Range,
    Ranked,
    Read,
    Reduce,
    Statement,
    Update,
    Where,
    read,
)

COSTLY = 10  # a value that takes this many instructions, such as an exp, is cheaper to store than to repeat
WORTH_HOISTING = 4  # instructions that a loop should not repeat
_MOST_NODES = 32
_MOST_NODES_IF_VAST = 200  # for a value whose tensor would be larger than any other of the statement


class Values:
    """The forward values of one statement, each as a small expression. To "name" a value is to store it."""

    def __init__(self, totals: Totals, statement: Statement) -> None:
        self.totals = totals
        self._spelled: dict[tuple[Expr, Scope], Expr] = {}
        self._named: dict[tuple[Expr, Scope], Expr] = {}
        found = reads(statement.value, *statement.subscripts)
        self._footprints = [{at for at in each.subscripts if isinstance(at, Index)} for each in found]
        self._footprints.append({index for at in statement.subscripts for index in at.free})
        own = [span.index for span in statement.ranges]
        self._counters = frozenset(index for root in expressions(statement) for index in root.free).difference(own)
        self._written = [read(statement.target, statement.subscripts)] if isinstance(statement, Update) else []

    def of(self, expr: Expr, scope: Scope) -> Expr:
        key = _key(expr, scope)
        if key not in self._spelled:
            value = self.shared(self.of_parts(expr, scope), scope)
            is_repeated = any(span.index not in value.free for span in loops(scope))
            self._spelled[key] = self.ahead_of_loop(value, scope) if is_repeated else value
        return self._spelled[key]

    def of_parts(self, expr: Expr, scope: Scope) -> Expr:
        """As `of`, but `expr` itself gets no name."""
        match expr:
            case Reduce():
                return replace(expr, body=self.of(expr.body, scope + expr.ranges))
            case Ranked():
                return expr
            case Apply(op="pow", args=(base, Literal(value=2))):
                return apply("square", self.of(base, scope))  # a power would be judged costly enough to store
        return expr.with_children(tuple(map(self.of, expr.children, self.scopes(expr, scope))))

    def alias(self, expr: Expr, scope: Scope, stored: Read) -> None:
        self._spelled[_key(expr, scope)] = stored

    def scopes(self, expr: Expr, scope: Scope) -> list[Scope]:
        """Where each child of a choice, a read or an operation is computed."""
        match expr:
            case Where():
                condition = self.of(expr.condition, scope)
                return [scope, self.within(scope, condition), self.within(scope, opposite(condition))]
            case Read(fill=Expr()):
                subscripts = tuple(self.of(subscript, scope) for subscript in expr.subscripts)
                outside = opposite(inside(subscripts, expr.tensor.shape, expr.unproven))
                return [*[scope] * len(subscripts), self.within(scope, outside)]
        return [scope] * len(expr.children)

    def within(self, scope: Scope, condition: Expr) -> Scope:
        """A long chain of choices becomes one stored condition, or each arm would repeat all those before it."""
        outer, chain = last_conditions(scope)
        if sum(map(node_count, chain)) > _MOST_NODES * 2:
            return (*outer, self.named("taken", all_of(chain), outer), condition)
        return (*scope, condition)

    def shared(self, expr: Expr, scope: Scope, label: str = "t") -> Expr:
        """`expr`, or a read of it if it is too large or too costly to repeat."""
        if isinstance(expr, Boundary) or not _reads_a_tensor(expr):
            is_named = False
        elif self._fits(expr):
            is_named = node_count(expr) > _MOST_NODES or (expr.dtype.kind is Kind.FLOAT and _is_costly(expr))
            is_named |= isinstance(expr, Reduce | Ranked)
        else:
            # Later passes lift a repeated reduction out of fixed loops only.
            varies = any(span.index in expr.free and not is_fixed(span) for span in loops(scope))
            is_named = node_count(expr) > _MOST_NODES_IF_VAST or (isinstance(expr, Reduce | Ranked) and varies)
        return self.named(label, expr, scope) if is_named else _rebound(expr)

    def ahead_of_loop(self, expr: Expr, scope: Scope, label: str = "t") -> Expr:
        """`expr`, or its name if a loop that it does not depend on should not compute it again."""
        is_worthwhile = has_read(expr) and (isinstance(expr, Where) or cost(expr) >= WORTH_HOISTING)
        is_named = is_worthwhile and expr.dtype.kind is Kind.FLOAT and self._fits(expr)
        return self.named(label, expr, scope) if is_named else expr

    def named(self, label: str, expr: Expr, scope: Scope) -> Expr:
        """A read of `expr`, stored, wherever that can be done."""
        if isinstance(expr, Read) and node_count(expr) <= _MOST_NODES:
            return expr
        key = _key(expr, scope)
        if key not in self._named:
            self._named[key] = self.stored(label, expr, scope) or _rebound(expr)
        return self._named[key]

    def comparable(self, expr: Expr, scope: Scope) -> Expr:
        """`expr`, for a maximum's gradient to compare. One with a sum or a series is stored, lest its bits vary."""
        return expr if cost(expr) < COSTLY and node_count(expr) <= _MOST_NODES else self.named("candidate", expr, scope)

    def summed_into(self, expr: Expr, scope: Scope, gradient: Expr) -> tuple[Expr, Scope, Expr] | None:
        """Sums a gradient over the loops that `expr` does not use, though its own loops' bounds may use them.

        In  sum_{p[r] <= k < p[r+1]} f(x[k]),  it becomes one value for each k. Gives `expr`, its new scope, and that.
        """
        solver = Solver(scope, [expr, gradient], self.totals.sizes)
        own = [span.index for span in loops(scope) if span.index in expr.free]
        evidence = [] if self._counters else [expr]  # one step of a loop may reach very little of that axis
        if not self._fits(expr) or solver.pin(expr.free, evidence) != tuple(own):
            return None
        old = {axis.index: index for axis, index in zip(solver.axes, own, strict=True)}
        inner = tuple(replace(axis, index=old[axis.index]) for axis in solver.axes)
        total, is_reached = (transplant(each, dict(old)) for each in self.totals.over(solver, by_vectors=len(own) == 1))
        gradient, is_reached = self.named("g", total, inner), self.shared(is_reached, inner, "taken")
        return place_at(solver.carried[0], old), inner + (is_reached,) * (is_reached != TRUE), gradient

    def stored(self, label: str, value: Expr, scope: Scope) -> Read | None:
        """Stores `value` and gives the read that replaces it, or None if data decides how large the tensor would be."""
        own = [span for span in loops(scope) if span.index in value.free]
        solver = Solver(scope, [value], self.totals.sizes)
        places = solver.pin(value.free, self._written)
        if places is None:
            return None
        may_fail = is_risky(value) or not all(map(is_fixed, own))
        stored = only_if(self.totals.over(solver)[1], solver.carried[0]) if may_fail else solver.carried[0]
        return read(self.totals.stored(label, tuple(solver.axes), stored), places)

    def _fits(self, expr: Expr) -> bool:
        """Whether storing `expr` takes no more room than a tensor that the statement already reads or writes."""
        return any(expr.free - self._counters <= footprint for footprint in self._footprints)


def last_conditions(scope: Scope) -> tuple[Scope, list[Expr]]:
    """The scope up to its innermost loop, and the conditions after that."""
    depth = max((n + 1 for n, entry in enumerate(scope) if isinstance(entry, Range)), default=0)
    return scope[:depth], conditions(scope[depth:])


@anywhere
def _reads_a_tensor(expr: Expr) -> bool:
    """Random numbers count as data elsewhere, but are drawn again rather than stored."""
    return isinstance(expr, Read)


def _key(expr: Expr, scope: Scope) -> tuple[Expr, Scope]:
    """A value that cannot fail is stored unconditionally, so every branch can share it."""
    return expr, scope if is_risky(expr) else ()


def _is_costly(expr: Expr) -> bool:
    return isinstance(expr, Apply | Where) and cost(expr) >= COSTLY


def _rebound(expr: Expr) -> Expr:
    """A reduction's value gets indices of its own, since its gradient's terms solve for the original ones."""
    return transplant(expr, {}) if isinstance(expr, Reduce | Ranked) else expr
