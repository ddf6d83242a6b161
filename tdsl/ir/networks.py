"""Comparator networks that sort a few values, or find the one at a given place."""

from collections.abc import Iterator
from functools import cache

from tdsl.ir.dtype import Kind
from tdsl.ir.index import Expr, Network, walk
from tdsl.support.records import record

# Sorts the rows of a 3 x 3 square, its columns, and then its rising diagonal, whose middle is the median.
_LINES = (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (2, 4, 6)
_MEDIAN_OF_NINE = [
    pair for a, b, c in _LINES for pair in (((b, c), (a, b), (b, c)) if a == 2 else ((a, b), (b, c), (a, b)))
]


@record
class Comparator:
    """Puts the earlier of two values on the wire `low`, and the later on `high`. One of them may be unused."""

    low: int
    high: int
    keeps_low: bool
    keeps_high: bool


@cache
def comparators(count: int, place: int | None) -> tuple[Comparator, ...]:
    """After them, the wire `place` has the value of that place. If it is None, every wire has its own."""
    forwards = list(_merge_sort(count))
    mirrored = [(count - 1 - high, count - 1 - low) for low, high in forwards]
    wanted = set(range(count)) if place is None else {place}
    networks = [forwards, mirrored, *[_MEDIAN_OF_NINE] * ((count, place) == (9, 4))]
    return min((_pruned(each, wanted) for each in networks), key=_operations)


def instructions_of(network: Network) -> int:
    """Roughly. Floats are cleared of NaNs first, and a position or a computed rank takes a pass over the values."""
    count, is_float = len(network.values), network.values[0].dtype.kind is Kind.FLOAT
    passes = is_float + 8 * network.gives_position + 2 * (network.place is None) + 2 * bool(network.taken)
    return _operations(comparators(count, network.place)) + passes * count


def size_of(network: Network) -> int:
    """Its instructions, with those that only NaNs and signed zeros need."""
    is_exact = network.gives_position or network.values[0].dtype.kind is not Kind.FLOAT
    return instructions_of(network) + (0 if is_exact else 3 * len(network.values))


def instructions_on_a_row(network: Network) -> int:
    """For each value, those that a neighbouring window with the same row of values need not repeat."""
    return (network.values[0].dtype.kind is Kind.FLOAT) + 2 * ((len(network.values), network.place) == (9, 4))


def networks_in(root: Expr) -> list[Network]:
    return [each for each in walk(root) if isinstance(each, Network)]


def _operations(network: tuple[Comparator, ...]) -> int:
    """Its minima and maxima."""
    return sum(each.keeps_low + each.keeps_high for each in network)


def _pruned(pairs: list[tuple[int, int]], wanted: set[int]) -> tuple[Comparator, ...]:
    live, kept = set(wanted), []
    for low, high in reversed(pairs):
        if low in live or high in live:
            kept.append(Comparator(low, high, low in live, high in live))
            live |= {low, high}
    return tuple(reversed(kept))


def _merge_sort(count: int) -> Iterator[tuple[int, int]]:
    """Batcher's odd-even merge sort, as if the wires went on to a power of two with values that come last."""

    def merge(first: int, length: int, step: int) -> Iterator[tuple[int, int]]:
        if 2 * step >= length:
            yield first, first + step
            return
        yield from merge(first, length, 2 * step)
        yield from merge(first + step, length, 2 * step)
        yield from ((n, n + step) for n in range(first + step, first + length - step, 2 * step))

    def sort(first: int, length: int) -> Iterator[tuple[int, int]]:
        if length > 1:
            yield from sort(first, length // 2)
            yield from sort(first + length // 2, length // 2)
            yield from merge(first, length, 1)

    return ((low, high) for low, high in sort(0, 1 << (count - 1).bit_length()) if high < count)
