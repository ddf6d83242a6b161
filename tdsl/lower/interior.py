"""Finds the stretch of a loop over which its guards are sure to hold, and the body without them."""

from collections.abc import Callable, Iterator, Sequence

from tdsl.ir.analysis.facts import has_read, has_reduction, is_plain
from tdsl.ir.analysis.linear import ZERO, Linear, apply, linear, plus, times
from tdsl.ir.analysis.signature import TINY, at_most, most
from tdsl.ir.dtype import DType
from tdsl.ir.index import FALSE, TRUE, Apply, Expr, Guard, Index, Literal, Range, Reduce, Size, Where, integer
from tdsl.ir.nest import Checked
from tdsl.lower.guards import all_of, conjuncts, has_guard, is_inside
from tdsl.support.records import record

# The sums below are worked out in int64. Within these limits they cannot wrap.
_LARGEST_FACTOR = 2**16
_LARGEST_TERM = 2**40

_MOST_INTERIORS = 4  # of one loop, each of which is a copy of its body


@record
class Interior:
    """For `start <= index < stop`, `roots` give what the loop's own roots give."""

    roots: list[Expr]
    start: Expr
    stop: Expr


def find_interiors(
    roots: list[Expr], loop: Range, whole: Range, inner: tuple[Range, ...], is_known: Callable[[Expr], bool]
) -> Iterator[Interior]:
    """pad(x[i-1]) + pad(x[i+1])  is  x[i-1] + x[i+1]  for 1 <= i < n-1.

    a[i] if i < n else b[i-n]  has a second interior, for its other arm.

    `loop` is a stretch of `whole`. `inner` are the loops between it and `roots`. `is_known` says what can be computed
    before it starts.
    """
    flipped: list[Expr] = []
    while len(flipped) < _MOST_INTERIORS:
        finder = _Finder(loop.index, is_known, flipped)
        plain = [finder.visit(root, inner) for root in roots]
        if not finder.assumed:
            return
        yield Interior(plain, *_solve([Linear(dict(terms), least) for terms, least in finder.assumed.items()], loop))
        forks = [each for each in finder.settled if each not in flipped and _divides(each, whole)]
        if not forks:
            return
        flipped = [*flipped, forks[0]]


def _divides(condition: Expr, span: Range) -> bool:
    """Whether it compares the index with a position that may be far from both ends, unlike i > 0 or i < n-1."""
    if not (isinstance(condition, Apply) and condition.op in ("lt", "le", "gt", "ge")):
        return False
    difference = linear(condition.args[0]) - linear(condition.args[1])
    slope = difference.terms.get(span.index, 0)
    at_ends = [difference.without(span.index) + linear(end) * slope for end in (span.start, span.stop)]
    return slope != 0 and all(each.terms or abs(each.constant) > TINY for each in at_ends)


def where_inside(condition: Expr, loop: Range) -> tuple[Expr, Expr] | None:
    """The start and stop of exactly the stretch of `loop` in which a guard's condition holds, if it is linear."""
    sums, fixed = [], []
    for part in conjuncts(condition):
        if loop.index not in part.free:
            fixed.append(part)
            continue
        assert isinstance(part, Apply)
        total = _as_sum(part.op, linear(part.args[0]) - linear(part.args[1]), True)
        if not total or not 0 < abs(total.terms.get(loop.index, 0)) <= _LARGEST_FACTOR:
            return None
        if any(loop.index in term.free for term in total.without(loop.index).terms):
            return None
        sums.append(total)
    return _solve(sums, loop, fixed)


def _solve(sums: list[Linear], loop: Range, conditions: Sequence[Expr] = ()) -> tuple[Expr, Expr]:
    """The part of `loop` in which no sum is negative, and all the conditions hold."""
    start, stop, fixed = loop.start, loop.stop, list(conditions)
    for total in sums:
        factor, rest = total.terms.get(loop.index, 0), total.without(loop.index)
        quotient = rest if abs(factor) <= 1 else linear(apply("floordiv", rest.expr(), integer(abs(factor))))
        if factor > 0:
            start = apply("max", start, (quotient * -1).expr())
        elif factor < 0:
            stop = apply("min", stop, (quotient + 1).expr())
        else:
            fixed.append(apply("ge", rest.expr(), ZERO))
    return start, Where(DType.int64, all_of(fixed), stop, loop.start) if fixed else stop


class _Finder:
    """Of a choice it takes the first arm that has guards, or the other arm if the condition is in `flipped`."""

    def __init__(self, index: Index, is_known: Callable[[Expr], bool], flipped: Sequence[Expr]) -> None:
        self.index = index
        self.is_known = is_known
        self.flipped = flipped
        self.settled: list[Expr] = []  # the conditions of the choices that it has made
        self.assumed: dict[tuple[tuple[Expr, int], ...], int] = {}  # sums that must not be negative
        self._done: dict[Expr, Expr] = {}

    def visit(self, expr: Expr, inner: tuple[Range, ...]) -> Expr:
        if self.index not in expr.free or not has_guard(expr):
            return expr
        if expr not in self._done:
            self._done[expr] = self._visit(expr, inner)
        return self._done[expr]

    def _visit(self, expr: Expr, inner: tuple[Range, ...]) -> Expr:
        match expr:
            case Checked(limit=Expr() as limit):
                if self._assume(self._sums(all_of(is_inside(expr.operand, limit)), True, inner)):
                    return expr.operand
            case Where(guard=Guard()):
                left = [c for c in conjuncts(expr.condition) if not self._assume(self._sums(c, True, inner))]
                if not left:
                    return self.visit(expr.then, inner)
                expr = expr.with_children((all_of(left), expr.then, expr.otherwise))
            case Where() if has_guard(expr.then) or has_guard(expr.otherwise):
                holds = has_guard(expr.then) != (expr.condition in self.flipped)
                if self._assume(self._sums(expr.condition, holds, inner)):
                    self.settled.append(expr.condition)
                    return self.visit(expr.then if holds else expr.otherwise, inner)
            case Reduce():
                return expr.with_children((*expr.children[:-1], self.visit(expr.body, inner + expr.ranges)))
        return expr.map(lambda child: self.visit(child, inner))

    def _assume(self, sums: list[Linear] | None) -> bool:
        for total in sums or ():
            loose = [term for term in total.terms if not isinstance(term, Index | Size)]
            for each in (total, *[Linear({term: sign}, _LARGEST_TERM) for term in loose for sign in (1, -1)]):
                key = tuple(each.terms.items())
                self.assumed[key] = min(each.constant, self.assumed.get(key, each.constant))
        return sums is not None

    def _sums(self, condition: Expr, holds: bool, inner: tuple[Range, ...]) -> list[Linear] | None:
        """Sums which, if none is negative, settle the condition as `holds` throughout the inner loops."""
        match condition:
            case Apply(op="not", args=(operand,)):
                return self._sums(operand, not holds, inner)
            case Apply(op="bitand" | "bitor" as op, args=(a, b)):
                return self._join(a, b, op == "bitand", holds, inner)
            case Where(condition=a, then=b, otherwise=otherwise) if otherwise == FALSE:
                return self._join(a, b, True, holds, inner)
            case Where(condition=a, then=then, otherwise=b) if then == TRUE:
                return self._join(a, b, False, holds, inner)
            case Apply(op=op, args=(a, b)) if a.dtype is DType.int64:
                total = _as_sum(op, linear(a) - linear(b), holds)
                total = total and self._lowest(total, inner)
                return None if total is None else [total]
        return None

    def _join(self, a: Expr, b: Expr, is_and: bool, holds: bool, inner: tuple[Range, ...]) -> list[Linear] | None:
        first, second = self._sums(a, holds, inner), self._sums(b, holds, inner)
        if is_and != holds:  # either one settles it
            return (second or first) if self.index in b.free else (first or second)
        return first + second if first and second else None

    def _lowest(self, total: Linear, inner: tuple[Range, ...]) -> Linear | None:
        """The least value of the sum in the inner loops, if that can be worked out before this loop starts."""
        used = {index for term in total.terms for index in term.free}
        for span in reversed(inner):
            total = _least_of_dilations(total, span)
            if factor := total.terms.get(span.index, 0):
                total = (
                    total.without(span.index) + (linear(span.start) if factor > 0 else linear(span.stop) - 1) * factor
                )
        if used and used <= {r.index for r in inner} and self.index not in total.terms:
            return None  # if it fails here, it fails in every iteration
        others = total.without(self.index).terms
        if any(not self.is_known(term) or has_guard(term) or has_reduction(term) for term in others):
            return None
        if self.index not in total.terms and any(map(has_read, others)):
            return None
        small = abs(total.constant) <= _LARGEST_TERM and all(abs(f) <= _LARGEST_FACTOR for f in total.terms.values())
        return total if small else None


def _least_of_dilations(total: Linear, span: Range) -> Linear:
    """The sum with each product of the range's index and a length, as in x[i - k*d], at its least."""
    for term, factor in total.terms.items():
        match term:
            case Apply(op="mul", args=(span.index, Size() as length)) if at_most(length) * most(span) <= _LARGEST_TERM:
                farthest = linear(times(span.start if factor > 0 else plus(span.stop, -1), length))
                total = total.without(term) + farthest * factor if is_plain(span) else total
    return total


def _as_sum(op: str, difference: Linear, holds: bool) -> Linear | None:
    """A sum that is not negative only if `difference op 0` is `holds`."""
    if op in ("eq", "ne"):
        rising = [factor > 0 for term, factor in difference.terms.items() if isinstance(term, Index)]
        if holds == (op == "eq") or not rising:
            return None
        # The one position to avoid is near the start if a number names it, and else near the end.
        at_start = all(isinstance(term, Index | Literal) for term in difference.terms)
        op, holds = "gt" if rising[0] == at_start else "lt", True
    if op not in ("lt", "le", "gt", "ge"):
        return None
    above, strictly = (op in ("gt", "ge")) == holds, (op in ("lt", "gt")) == holds
    return difference * (1 if above else -1) - int(strictly)
