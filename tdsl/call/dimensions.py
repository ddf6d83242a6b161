"""Puts the named dimensions of a call's inputs in the order that its program subscripts them."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import dropwhile
from typing import Any

from tdsl.call.labels import LabelledAxis
from tdsl.lang.uses import Spelling, Uses

Order = tuple[int | None, ...]  # for each axis that the program sees, the argument's own, or None for a new one


def orders_of(uses: Uses, axes: Mapping[str, Sequence[LabelledAxis]], ranks: Mapping[str, int]) -> dict[str, Order]:
    """For each input in `axes`. `ranks` has those of all inputs."""
    orders = {name: _by_indices(each, uses.spellings.get(name, ())) for name, each in axes.items()}
    for group in uses.broadcast:
        orders |= _by_dimensions(group, uses, axes, ranks, orders)
    return orders


def arranged(array: Any, order: Order) -> Any:
    """A view of a NumPy array, or of any other that has its methods."""
    if order == tuple(range(array.ndim)):
        return array
    moved = array.transpose([axis for axis in order if axis is not None])
    return moved[(*[None if axis is None else slice(None) for axis in order], ...)]


def restored(array: Any, order: Order) -> Any:
    """Undoes `arranged`, also for a PyTorch tensor, whose `transpose` swaps two axes."""
    if order == tuple(range(array.ndim)):
        return array
    kept = [axis for axis in order if axis is not None]
    squeezed = array[(*[0 if axis is None else slice(None) for axis in order], ...)]
    return getattr(squeezed, "permute", squeezed.transpose)(sorted(range(len(kept)), key=kept.__getitem__))


def _by_indices(axes: Sequence[LabelledAxis], spellings: Sequence[Spelling]) -> Order:
    """By the first read in which each subscript that has indices names a dimension. The others keep their order."""
    for spelling in spellings:
        spare = len(axes) - len(spelling)
        subscripts = [
            each for names in spelling for each in ([frozenset()] * (spare + 1) if names is None else [names])
        ]
        found = {n: [x.position for x in axes if x.name in names] for n, names in enumerate(subscripts) if names}
        taken = {n: positions[0] for n, positions in found.items() if len(positions) == 1}
        if len(subscripts) == len(axes) and taken and len(set(taken.values())) == len(found):
            rest = iter([axis.position for axis in axes if axis.position not in taken.values()])
            return tuple(taken[n] if n in taken else next(rest) for n in range(len(axes)))
    return tuple(range(len(axes)))


def _by_dimensions(
    group: Sequence[str],
    uses: Uses,
    axes: Mapping[str, Sequence[LabelledAxis]],
    ranks: Mapping[str, int],
    orders: Mapping[str, Order],
) -> dict[str, Order]:
    """Broadcasts their `...` as xarray does, unless an axis in it has no name, or another input subscripts it."""
    spans: dict[str, slice] = {}
    covered: dict[str, dict[Hashable, int | None]] = {}
    outside: set[Hashable] = set()
    for name in group:
        spelling = uses.spellings[name][0]
        start, count = spelling.index(None), ranks[name] - len(spelling) + 1
        own = [axes[name][position] for position in orders.get(name, ()) if position is not None]
        spans[name] = slice(start, start + count)
        covered[name] = {axis.dimension: axis.position for axis in own[spans[name]]}
        outside.update(axis.dimension for axis in own if axis.dimension not in covered[name])
        if len(covered[name]) != count:
            return {}
    dimensions = list(dict.fromkeys(dimension for each in covered.values() for dimension in each))
    if not outside.union([None]).isdisjoint(dimensions):
        return {}
    inner = {
        name: dropwhile(lambda axis: axis is None, map(own.get, dimensions)) for name, own in covered.items() if own
    }
    return {
        name: (*orders[name][: spans[name].start], *own, *orders[name][spans[name].stop :])
        for name, own in inner.items()
    }
