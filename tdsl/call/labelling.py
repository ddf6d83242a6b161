"""Gives results the dimensions and labels of the inputs' axes that they follow."""

import re
import sys
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from tdsl.call.adapters import is_instance
from tdsl.call.labels import Agreement, LabelledAxis, is_xarray
from tdsl.ir.analysis.dataflow import loops_in, nested_statements
from tdsl.ir.index import Index, Program, Tensor, Update

Origins = Sequence[tuple[LabelledAxis, Agreement]]  # the inputs' axes that one of a result is paired with


class ResultAxis(NamedTuple):
    name: Hashable
    sources: Sequence[LabelledAxis]  # those whose labels, if they have any, are its own


def result_axes(indices: Sequence[str], shape: Sequence[int], origins: Sequence[Origins]) -> list[ResultAxis]:
    """An axis that follows no one dimension is named after its index, and so is one whose dimension repeats."""
    found = []
    for index, length, paired in zip(indices, shape, origins, strict=True):
        sources = [axis for axis, asked in paired if _lends_labels(axis, asked, length)]
        names = [axis.name for axis in sources if axis.name is not None]
        others = {axis.name for axis, asked in paired if Agreement.WHOLE in asked} - {None}
        found.append(ResultAxis(names[0] if names else others.pop() if len(others) == 1 else index, sources))
    counts = Counter(axis.name for axis in found)
    taken = {name for name, count in counts.items() if count == 1}
    for n, name in enumerate(indices):
        if counts[found[n].name] > 1:
            while name in taken:
                name += "_"
            taken.add(name)
            found[n] = found[n]._replace(name=name)
    return found


def _lends_labels(axis: LabelledAxis, asked: Agreement, length: int) -> bool:
    """`x[t-1]` lends them to an axis of its own length, and `x[t]` to a shorter one too."""
    return Agreement.STEP in asked and (axis.length == length or (Agreement.START in asked and axis.length > length))


def index_names(tensor: Tensor, program: Program) -> list[str]:
    """Those on the left of its definition. An axis that the text gives none has xarray's default name."""
    statements = {statement.target: statement for statement, _ in nested_statements(program.body)}
    earlier = {each.target: each.base for each in statements.values() if isinstance(each, Update)}
    carries = [carry for loop in loops_in(program.body) for carry in loop.carries]
    earlier |= {each: carry.initial for carry in carries for each in (carry.current, carry.final)}
    names = [f"dim_{n}" for n in range(len(tensor.shape))]
    while True:
        for n, at in enumerate(statements[tensor].subscripts if tensor in statements else ()):
            if isinstance(at, Index) and not re.fullmatch(r"d\d+", at.name):
                names[n] = at.name
        if tensor not in earlier:
            return names
        tensor = earlier[tensor]


def labelled(array: Any, name: str, axes: Sequence[ResultAxis], inputs: Sequence[Any]) -> Any:
    """An xarray object if an input is one. Otherwise one of pandas, if that can hold the array."""
    labels = {
        axis.name: next((each.labels[:length] for each in axis.sources if each.labels is not None), None)
        for axis, length in zip(axes, array.shape, strict=True)
    }
    if any(map(is_xarray, inputs)):
        return _for_xarray(array, name, axes, labels, [x for x in inputs if is_instance(x, "xarray", "DataArray")])
    return _for_pandas(array, name, list(labels.values()))


def labelled_like(array: Any, model: Any) -> Any:
    """`array` with the dimensions and labels of `model`, whose shape it has."""
    if not is_xarray(model):
        return _for_pandas(array, model.name if model.ndim == 1 else None, model.axes)
    if is_instance(model, "xarray", "Variable"):
        return sys.modules["xarray"].Variable(model.dims, array)
    return sys.modules["xarray"].DataArray(array, model.coords, model.dims, model.name)


def _for_pandas(array: Any, name: Hashable, labels: Sequence[Any]) -> Any:
    pandas = sys.modules["pandas"]
    if not isinstance(array, np.ndarray) or array.ndim not in (1, 2) or array.dtype.kind not in "biufc":
        return array
    if array.ndim == 1:
        return pandas.Series(array, *labels, name=name, copy=False)
    return pandas.DataFrame(array, *labels, copy=False)


def _for_xarray(
    array: Any, name: str, axes: Sequence[ResultAxis], labels: Mapping[Hashable, Any], inputs: Sequence[Any]
) -> Any:
    xarray, lengths = sys.modules["xarray"], dict(zip(labels, array.shape, strict=True))
    if not inputs and all(each is None for each in labels.values()):
        return xarray.Variable(list(labels), array)
    # As in xarray's own arithmetic, a coordinate on which the inputs disagree is dropped.
    parts = [_coordinates_kept(each, axes, lengths) for each in inputs]
    coordinates = reduce(lambda a, b: a.merge(b).coords, parts) if parts else {}
    result = xarray.DataArray(array, coordinates, list(labels), name)
    # A dimension that was renamed cannot keep the levels of its index, whose names another may have.
    for key, each in labels.items():
        if each is not None and key not in coordinates:
            result.coords[key] = xarray.Variable(key, each.to_flat_index())
    return result


def _coordinates_kept(given: Any, axes: Sequence[ResultAxis], lengths: Mapping[Hashable, int]) -> Any:
    """Its scalar coordinates, and those along the dimensions whose labels the result takes from it."""
    kept = {axis.name for axis in axes if any(x.array is given and x.name == axis.name for x in axis.sources)}
    lost = [
        key
        for key, coordinate in given.coords.variables.items()
        if not kept.issuperset(coordinate.dims) or (key in lengths and key not in kept)
    ]
    shortened = {key: slice(lengths[key]) for key in kept if lengths[key] < given.sizes[key]}
    given = given.drop_vars(lost) if lost else given
    return (given.isel(shortened) if shortened else given).coords
