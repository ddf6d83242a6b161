"""The labels of pandas and xarray objects. tdsl pairs elements by position, so labels that disagree are refused."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import Flag, auto
from typing import Any, NamedTuple

from tdsl.call.adapters import is_instance
from tdsl.errors import ShapeError

_LABELLED = (("pandas", "Series"), ("pandas", "DataFrame"), ("xarray", "DataArray"), ("xarray", "Variable"))


class LabelledAxis(NamedTuple):
    """An axis of the argument `owner`. `dimension` is xarray's name for it, and `labels` is a pandas index."""

    owner: str
    array: Any
    position: int
    length: int
    dimension: Hashable | None
    labels: Any


class Agreement(Flag):
    """What the labels of two paired axes must satisfy."""

    ORDER = auto()  # the labels that both have come in one order
    WHOLE = auto()  # if they are equally long, they have the same dimension and labels
    START = auto()  # whatever their lengths, they have the same dimension and start with the same labels


def is_labelled(given: object) -> bool:
    return any(is_instance(given, module, name) for module, name in _LABELLED)


def axes_of(given: Any, name: str) -> list[LabelledAxis]:
    """The labelled axes. Nested lists have those of their first item, with which `check_alike` compares the others."""
    depth = 0
    while isinstance(given, list | tuple) and given and depth < 64:
        given, depth = given[0], depth + 1
    if not is_labelled(given):
        return []
    if is_instance(given, "pandas", "Series") or is_instance(given, "pandas", "DataFrame"):
        found = [(None, labels) for labels in given.axes]
    else:
        coordinates = getattr(given, "coords", {})
        found = [(each, coordinates[each].to_index() if each in coordinates else None) for each in given.dims]
    return [LabelledAxis(name, given, depth + n, given.shape[n], *each) for n, each in enumerate(found)]


def labelled_axes(arguments: Iterable[tuple[str, Any]]) -> dict[str, list[LabelledAxis]]:
    """By argument, for those that have any."""
    found = {name: axes for name, given in arguments if (axes := axes_of(given, name))}
    # Where xarray made up every name from a position, the names say nothing.
    if all(axis.dimension in (None, f"dim_{n}") for axes in found.values() for n, axis in enumerate(axes)):
        return {name: [axis._replace(dimension=None) for axis in axes] for name, axes in found.items()}
    return found


def check_alike(items: Sequence[Any], name: str) -> None:
    """For the arrays in a list, which are about to be stacked."""
    labelled = labelled_axes([(f"item {n} of {name}", item) for n, item in enumerate(items) if is_labelled(item)])
    check_paired((axis.position, axis) for axes in labelled.values() for axis in axes)


def check_paired(axes: Iterable[tuple[Hashable, LabelledAxis]], asked: Agreement = Agreement.WHOLE) -> None:
    """Axes with equal keys are paired."""
    groups: dict[Hashable, dict[tuple[int, bool, bool], LabelledAxis]] = {}
    for key, axis in axes:
        group = groups.setdefault(key, {})
        for other in group.values():
            check_agree(other, axis, asked)
        group.setdefault((axis.length, axis.dimension is None, axis.labels is None), axis)  # one of each sort is enough


def check_agree(a: LabelledAxis, b: LabelledAxis, asked: Agreement) -> None:
    is_strict = Agreement.START in asked or (Agreement.WHOLE in asked and a.length == b.length)
    if is_strict and a.array is not b.array and None not in (a.dimension, b.dimension) and a.dimension != b.dimension:
        raise ShapeError(
            f"the dimension {a.dimension!r} of {a.owner} would be paired with the dimension {b.dimension!r} of "
            f"{b.owner}, since tdsl goes by position",
            hint="put the dimensions in order with .transpose(...), or pass .to_numpy() to pair them as they are",
        )
    if a.labels is None or b.labels is None or a.labels is b.labels:
        return
    if is_strict:
        length = min(a.length, b.length)
        first, second = a.labels[:length], b.labels[:length]
    elif Agreement.ORDER in asked and a.dimension == b.dimension and a.labels.nlevels == b.labels.nlevels:
        first, second = a.labels[a.labels.isin(b.labels)].unique(), b.labels[b.labels.isin(a.labels)].unique()
    else:
        return
    if not first.equals(second):
        raise ShapeError(
            f"axis {a.position} of {a.owner} and axis {b.position} of {b.owner} would be paired by position, but "
            f"their labels differ: {_first_difference(first, second)}",
            hint="line them up with .reindex(...), or pass .to_numpy() to pair them as they are",
        )


def check_named_in_place(axes: Sequence[LabelledAxis], subscripts: Mapping[Hashable, set[int]]) -> None:
    """`subscripts` has, for each index's name, the axes of this argument that it subscripts."""
    for axis in axes:
        positions = subscripts.get(axis.dimension)
        if positions and axis.position not in positions:
            raise ShapeError(
                f"the dimension {axis.dimension!r} is axis {axis.position} of {axis.owner}, but the index "
                f"{axis.dimension} is at axis {min(positions)}, and tdsl goes by position",
                hint="put the dimensions in order with .transpose(...), or pass .to_numpy() to take them as they are",
            )


def _first_difference(first: Any, second: Any) -> str:
    """Found by bisection, since only pandas knows which labels it takes to be equal."""
    equal, unequal = 0, max(len(first), len(second))
    while unequal - equal > 1:
        middle = (equal + unequal) // 2
        equal, unequal = (middle, unequal) if first[:middle].equals(second[:middle]) else (equal, middle)
    return " against ".join(repr(each[equal:unequal].tolist())[1:-1] for each in (first, second))
