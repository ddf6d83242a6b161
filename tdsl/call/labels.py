"""The labels of pandas and xarray objects. tdsl never joins them, so labels that disagree are refused."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from enum import Flag, auto
from typing import Any, NamedTuple

from tdsl.call.adapters import is_instance
from tdsl.errors import ShapeError


class LabelledAxis(NamedTuple):
    """An axis of the argument `owner`, with a pandas index for `labels`."""

    owner: str
    array: Any
    position: int
    length: int
    name: Hashable | None  # of xarray's dimension, or of pandas' index
    dimension: Hashable | None  # the name, where an axis that has another must not be paired with it
    labels: Any


class Agreement(Flag):
    """What the labels of two paired axes must satisfy."""

    ORDER = auto()  # the labels that both have come in one order
    WHOLE = auto()  # if they are equally long, they have the same dimension and labels
    START = auto()  # whatever their lengths, they have the same dimension and start with the same labels
    STEP = auto()  # nothing more; but they advance together, so that a result may take the labels


def is_xarray(given: object) -> bool:
    return is_instance(given, "xarray", "DataArray") or is_instance(given, "xarray", "Variable")


def is_labelled(given: object) -> bool:
    return is_xarray(given) or is_instance(given, "pandas", "Series") or is_instance(given, "pandas", "DataFrame")


def axes_of(given: Any, name: str) -> list[LabelledAxis]:
    """The labelled axes. Nested lists have those of their first item, with which `check_alike` compares the others."""
    depth = 0
    while isinstance(given, list | tuple) and given and depth < 64:
        given, depth = given[0], depth + 1
    if not is_labelled(given):
        return []
    if is_xarray(given):
        coordinates = getattr(given, "coords", {})
        found = [(each, each, coordinates[each].to_index() if each in coordinates else None) for each in given.dims]
    else:
        found = [(labels.name, None, labels) for labels in given.axes]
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


def check_same_dimensions(axes: Iterable[LabelledAxis]) -> None:
    """As in xarray, a dimension has one length and one set of labels, however the program uses it."""
    first: dict[Hashable, LabelledAxis] = {}
    for axis in (each for each in axes if each.dimension is not None):
        other = first.setdefault(axis.dimension, axis)
        if other.length != axis.length:
            raise ShapeError(
                f"the dimension {axis.dimension!r} is {other.length} long in {other.owner} "
                f"but {axis.length} in {axis.owner}",
                hint="line them up with xarray.align, or if they are different dimensions, .rename(...) one",
            )
        if other.labels is None:
            first[axis.dimension] = axis
        elif axis.labels is not None and not other.labels.equals(axis.labels):
            raise ShapeError(
                f"{other.owner} and {axis.owner} share the dimension {axis.dimension!r}, but their labels differ: "
                f"{_first_difference(other.labels, axis.labels)}",
                hint="line them up with .reindex_like(...), or if they are different dimensions, .rename(...) one",
            )


def check_paired(axes: Iterable[tuple[Hashable, LabelledAxis]], asked: Agreement = Agreement.WHOLE) -> None:
    """Axes with equal keys are paired."""
    groups: dict[Hashable, dict[tuple[int, bool, bool], LabelledAxis]] = {}
    for key, axis in axes:
        group = groups.setdefault(key, {})
        for other in group.values():
            check_agree(other, axis, asked)
            if Agreement.WHOLE in asked:
                check_not_broadcast(other, axis)
        group.setdefault((axis.length, axis.dimension is None, axis.labels is None), axis)  # one of each sort is enough


def check_agree(a: LabelledAxis, b: LabelledAxis, asked: Agreement) -> None:
    is_strict = Agreement.START in asked or (Agreement.WHOLE in asked and a.length == b.length)
    if is_strict and a.array is not b.array and None not in (a.dimension, b.dimension) and a.dimension != b.dimension:
        raise ShapeError(
            f"the dimension {a.dimension!r} of {a.owner} would be paired with the dimension {b.dimension!r} of "
            f"{b.owner}",
            hint="put the dimensions in order with .transpose(...), or .rename(...) one to pair them as they are",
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


def check_not_broadcast(a: LabelledAxis, b: LabelledAxis) -> None:
    """For two axes that broadcasting lines up."""
    one, many = (a, b) if a.length == 1 else (b, a)
    if one.length == 1 != many.length and one.labels is not None and many.labels is not None:
        raise ShapeError(
            f"axis {one.position} of {one.owner}, whose only label is {one.labels.tolist()[0]!r}, would be paired with "
            f"all {many.length} labels on axis {many.position} of {many.owner}",
            hint="to broadcast it, drop that axis with .squeeze()",
        )


def check_named_in_place(axes: Sequence[LabelledAxis], indices: Sequence[Collection[Hashable]]) -> None:
    """For the axes of one argument. `indices` has the names of those that run along each."""
    for axis, own in zip(axes, indices, strict=True):
        elsewhere = [other for other, names in zip(axes, indices, strict=True) if axis.name in names]
        if elsewhere and axis.name not in own:
            raise ShapeError(
                f"the dimension {axis.name!r} is axis {axis.position} of {axis.owner}, but the index {axis.name} "
                f"runs along axis {elsewhere[0].position}",
                hint=f"name every index of {axis.owner} after its dimension, or reorder them with .transpose(...)",
            )


def _first_difference(first: Any, second: Any) -> str:
    """Found by bisection, since only pandas knows which labels it takes to be equal."""
    equal, unequal = 0, max(len(first), len(second))
    while unequal - equal > 1:
        middle = (equal + unequal) // 2
        equal, unequal = (middle, unequal) if first[:middle].equals(second[:middle]) else (equal, middle)
    return " against ".join(repr(each[equal:unequal].tolist())[1:-1] for each in (first, second))
