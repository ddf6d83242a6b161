"""Dependence analysis: whether the points of an update write different elements, and read none that another writes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tdsl.ir.analysis.facts import expressions, is_assignment, is_from_zero, reads, sites
from tdsl.ir.analysis.linear import ZERO, Linear, linear, place_at, slope, times
from tdsl.ir.index import (
    Apply,
    Expr,
    Index,
    Literal,
    Range,
    Read,
    Shape,
    Size,
    Statement,
    Tensor,
    Update,
    new_index,
    rewrite,
)

_LARGEST_FACTOR = 2**20  # of an index, so that its multiples cannot wrap round onto each other


def independent_indices(statement: Statement) -> tuple[Index, ...]:
    """Those that can be told from the element written, so that points which differ in one of them never collide.

    In  y[b, pos[b] + t, at[n]]  they are b and t.
    """
    ranges = {r.index: r for r in statement.ranges}
    found: set[Index] = set()
    for _ in statement.subscripts:
        for subscript in statement.subscripts:
            unknown = [ranges[index] for index in ranges if index in subscript.free - found]
            if _tells_apart(subscript, unknown):
                found.update(r.index for r in unknown)
    return tuple(index for index in ranges if index in found)


def is_injective(statement: Statement) -> bool:
    """Whether no two points write one element."""
    return len(independent_indices(statement)) == len(statement.ranges)


def _tells_apart(subscript: Expr, ranges: Sequence[Range]) -> bool:
    """Whether the indices are the digits of the subscript, as those of a merged axis are."""
    left = {slope(subscript, r.index): r for r in ranges}
    steps = [each for each in left if isinstance(each, Literal) and 0 < abs(each.value) <= _LARGEST_FACTOR]
    if len(left) < len(ranges) or not steps:
        return False
    step: Expr = min(steps, key=lambda each: abs(each.value))
    while (digit := left.pop(step, None)) and left and is_from_zero(digit):
        step = times(step, digit.stop)
    return not left


def needs_values_of(tensor: Tensor, statement: Statement) -> bool:
    """Whether it reads the tensor's elements, or combines values into them."""
    combines = isinstance(statement, Update) and statement.target == tensor and not is_assignment(statement)
    return combines or any(each.tensor == tensor for each in reads(*expressions(statement)))


def conflicting_reads(statement: Statement, old: Tensor) -> list[Read]:
    """Its reads of `old` that could find an element already changed by another point, were `old` its target."""
    uses = ((expr, site.loops) for expr, site in sites(statement) if isinstance(expr, Read) and expr.tensor == old)
    found = (element for element, loops in dict.fromkeys(uses) if _may_conflict(element, loops, statement))
    return list(dict.fromkeys(found))


def _may_conflict(element: Read, loops: Sequence[Range], statement: Statement) -> bool:
    """Solves for the point that would write `element`, and tries to show that it lies outside the ranges.

    In  m[i>k, j>k] := m[i,k],  that point has  j = k.
    """
    if element.subscripts == statement.subscripts and is_injective(statement):
        return False
    unsolved = {new_index(r.index.name): r.index for r in statement.ranges}
    other: dict[Index, Expr] = {own: index for index, own in unsolved.items()}
    for written, subscript in zip(statement.subscripts, element.subscripts, strict=True):
        gap = linear(place_at(written, other)) - linear(subscript)
        if solution := next(_solutions(gap, unsolved), None):
            del unsolved[solution[0]]
            other = {index: place_at(at, dict([solution])) for index, at in other.items()}
    if all(at == index for index, at in other.items()):
        return False
    theirs = {r.index: Range(r.index, place_at(r.start, other), place_at(r.stop, other)) for r in statement.ranges}
    known = [*loops, *(replace(theirs[own], index=index) for index, own in unsolved.items())]
    pairs = zip(statement.subscripts, element.subscripts, strict=True)
    gaps = [linear(place_at(written, other)) - linear(subscript) for written, subscript in pairs]
    margins = [*gaps, *(gap * -1 for gap in gaps)]
    for index, span in theirs.items():
        margins += [linear(other[index]) - linear(span.start), _stop(span) - linear(other[index]) - 1]
    return not (any(map(_skips_zero, gaps)) or any(_is_negative(margin, known) for margin in margins))


def _solutions(gap: Linear, unknowns: Iterable[Index]) -> Iterator[tuple[Index, Expr]]:
    """Each index for which  gap = 0  can be solved, with its value."""
    for index in unknowns:
        rest = gap.without(index)
        if abs(factor := gap.terms.get(index, 0)) == 1 and index not in rest.expr().free:
            yield index, (rest * -factor).expr()


def _skips_zero(gap: Linear) -> bool:
    """The GCD test: 2*i + 1 - 2*j is never zero."""
    divisor = math.gcd(*gap.terms.values())
    return divisor > 1 and gap.constant % divisor != 0


def _is_negative(form: Linear, ranges: Sequence[Range]) -> bool:
    """Whether it is so throughout the ranges. Each index is replaced by its worst bound, the innermost first."""
    for span in reversed(ranges):
        if factor := form.terms.get(span.index, 0):
            form = form.without(span.index) + (_stop(span) - 1 if factor > 0 else linear(span.start)) * factor
        if any(span.index in term.free for term, weight in form.terms.items() if weight):
            return False
    form = in_shapes(form.expr())
    return form.constant < 0 and all(n == 0 or (n < 0 and isinstance(term, Shape)) for term, n in form.terms.items())


def _stop(span: Range) -> Linear:
    """That of a range which has values."""
    return linear(_unclipped(span.stop) if span.start == ZERO else span.stop)


def _unclipped(length: Expr) -> Expr:
    """A length that is known to be above zero, without its  max(0, ...)."""
    match length:
        case Size(definition=Apply(op="max", args=(Literal(value=0), value))):
            return value
    return length


def in_shapes(expr: Expr) -> Linear:
    """The sum with each length spelled out, so that lengths such as n and n - 2 can be compared."""

    def rule(part: Expr) -> Expr:
        if not isinstance(part, Size):
            return part
        is_clipped = part.most is not None and _unclipped(part) is not part
        return in_shapes(_unclipped(part) if is_clipped else part.definition).expr()

    return linear(rewrite(expr, rule))


def borders(statement: Statement) -> list[tuple[int, int]] | None:
    """If it writes a box that reaches to within a fixed distance of each face: those distances, for each axis."""
    ranges, found = {r.index: r for r in statement.ranges}, []
    for subscript, length in zip(statement.subscripts, statement.target.shape, strict=True):
        if len(subscript.free) != 1 or not (span := ranges.pop(next(iter(subscript.free)), None)):
            return None
        offset = linear(subscript) - linear(span.index)
        ends = offset + linear(span.start), linear(length) - offset - _stop(span)
        before, after = (in_shapes(each.expr()) for each in ends)
        if any(before.terms.values()) or any(after.terms.values()) or min(before.constant, after.constant) < 0:
            return None
        found.append((before.constant, after.constant))
    return None if ranges else found
