"""What passes and code generation ask of a *selection*: a `Reduce` whose body is a `Candidate`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce
from math import prod

from tdsl.ir.analysis.extremes import limit
from tdsl.ir.analysis.facts import anywhere, has_reduction, per_node
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, times
from tdsl.ir.analysis.signature import LONG, SHORT, TINY, VAST, most
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Candidate, Expr, Index, Literal, Range, Read, Reduce, Size, integer, is_guard, walk
from tdsl.ir.value_ranges import ValueRanges

# Each holds the values of a type of 4 bytes, in the same order.
WIDER = {DType.int32: DType.int64, DType.uint32: DType.int64, DType.float32: DType.float64}


def candidate_of(expr: Expr) -> Candidate | None:
    """Its body, if it is a selection."""
    return expr.body if isinstance(expr, Reduce) and isinstance(expr.body, Candidate) else None


@anywhere
def has_selection(expr: Expr) -> bool:
    return isinstance(expr, Candidate)


def selections_in(*roots: Expr) -> list[tuple[Reduce, Candidate]]:
    nodes = walk(*filter(has_selection, roots))
    return [(each, each.body) for each in nodes if isinstance(each, Reduce) and isinstance(each.body, Candidate)]


def ordering(selection: Reduce) -> Reduce:
    """The same for all the selections that take a value or a position from one order."""
    old = selection.body
    assert isinstance(old, Candidate)
    body = replace(old, dtype=DType.int64, op=old.order, rank=ZERO, beyond=ZERO)
    return replace(selection, dtype=DType.int64, body=body)


def sharing_indices(selection: Reduce) -> frozenset[Index]:
    """Those that only choose a place in its order, as r does in  min_n(x[q,n], rank=r)."""
    return selection.free - ordering(selection).free


def order_keys(selection: Reduce, may_compute: Callable[[Expr], bool] = lambda _: True) -> list[Expr]:
    """Integers whose values decide its order: indices, or what many values of one can share, as seg[i] and i // w."""
    order = ordering(selection)
    found, seen, pending = list[Expr](), set[Expr](), list[Expr]([order])
    while pending:
        if (expr := pending.pop()) in seen or expr.free.isdisjoint(order.free):
            continue
        seen.add(expr)
        is_coarse = isinstance(expr, Read) or (isinstance(expr, Apply) and expr.op in ("floordiv", "shr"))
        is_fixed = expr.dtype.kind is Kind.INTEGER and expr.free <= order.free and not has_reduction(expr)
        if isinstance(expr, Index) or (is_coarse and is_fixed and may_compute(expr)):
            found.append(expr)
        elif is_guard(expr):  # its reads may be outside their tensors
            pending += sorted(expr.free, key=lambda index: index.serial)
        else:
            pending += reversed(expr.children)
    indices = {each for each in found if isinstance(each, Index)}
    return [each for each in found if each in indices or not each.free <= indices]


def segment_indices(selection: Reduce) -> frozenset[Index]:
    """Those that count through the places of one order after another, as i does in a segmented sort.

    min_{lo[i] <= n < hi[i]}(x[n], rank=i - lo[i])
    """
    assert isinstance(selection.body, Candidate)
    both = _outside_reads(selection.body.rank) & ordering(selection).free
    return both and both.difference(order_keys(selection))


def indices_along_segments(root: Expr) -> frozenset[Index]:
    """Their loops belong inside others, and in long tiles, since each tile sorts the segments that it meets."""
    return frozenset().union(*[segment_indices(each) for each, _ in selections_in(root)])


@per_node
def _outside_reads(expr: Expr) -> frozenset[Index]:
    if isinstance(expr, Read):
        return frozenset()
    return expr.free if isinstance(expr, Index) else frozenset().union(*map(_outside_reads, expr.children))


def indices_within_orders(root: Expr) -> frozenset[Index]:
    """Those that no order depends on, if some choose among its places. Their loops belong inside all others."""
    shared = [each for each, _ in selections_in(root) if sharing_indices(each)]
    return root.free.difference(*[ordering(each).free for each in shared]) if shared else frozenset()


def is_shared(selection: Reduce, loops: Sequence[Range]) -> bool:
    """Whether `loops` want so many of its places, or such early ones, that sorting is quicker than finding each."""
    if not (sharing := [r for r in loops if r.index in sharing_indices(selection)]):
        return False
    places = places_wanted(selection, loops)
    return prod(map(most, sharing)) > TINY or (places is not None and greatest(places) <= SHORT)


def places_wanted(selection: Reduce, loops: Sequence[Range]) -> Expr | None:
    """A length that its rank is below, or else past the last place."""
    assert isinstance(selection.body, Candidate)
    below = limit_in_lengths(apply("add", selection.body.rank, ONE), loops)
    if isinstance(below, Literal) and below.value.real <= LONG:
        return as_length(below)
    return _least(each for each in (below, most_values(selection, loops)) if each)


def most_values(selection: Reduce, loops: Sequence[Range]) -> Expr | None:
    """A length that the number of its points does not exceed."""
    around, counts = (*loops, *selection.ranges), list[Expr]()
    for span in selection.ranges:
        widths = [
            minus(stop, start) for stop in operands_of(span.stop, "min") for start in operands_of(span.start, "max")
        ]
        if not (count := _least(filter(None, [limit_in_lengths(width, around) for width in widths]))):
            return None
        counts.append(count)
    return as_length(reduce(times, counts))


def as_length(value: Expr) -> Expr:
    """A formula in lengths as one length, which is 1 if the formula is less."""
    leaves = [each for each in walk(value) if not each.children]
    if all(isinstance(each, Literal) for each in leaves):
        return integer(max(greatest(value), 1))
    return value if isinstance(value, Size) else Size(DType.int64, apply("max", value, ONE), max(greatest(value), 1))


def greatest(length: Expr) -> int:
    return ValueRanges(()).interval(length)[1]


def limit_in_lengths(expr: Expr, loops: Sequence[Range]) -> Expr | None:
    """A formula in lengths that an integer does not exceed inside `loops`, if its form gives one."""

    def is_known(part: Expr) -> bool:
        return all(isinstance(each, Size | Literal) or _is_plain_arithmetic(each) for each in walk(part))

    found = limit(expr, {r.index: r for r in loops}, upper=True, is_known=is_known)
    return found.expr() if found and has_modest_numbers(found.expr()) else None


def has_modest_numbers(formula: Expr) -> bool:
    """With a larger one, arithmetic on lengths could wrap."""
    return all(abs(each.value) <= VAST for each in walk(formula) if isinstance(each, Literal))


def _is_plain_arithmetic(expr: Expr) -> bool:
    return isinstance(expr, Apply) and expr.op in ("add", "sub", "neg", "mul", "min", "max", "floordiv", "shr")


def _least(limits: Iterable[Expr]) -> Expr | None:
    distinct = list(dict.fromkeys(limits))
    return as_length(reduce(partial(apply, "min"), distinct)) if distinct else None


def operands_of(bound: Expr, op: str) -> list[Expr]:
    """Those whose `min` or `max` it is."""
    if isinstance(bound, Apply) and bound.op == op:
        return [each for arg in bound.args for each in operands_of(arg, op)]
    return [bound]
