"""Other libraries' arrays as NumPy's. One whose meaning would be lost on the way is refused."""

import sys
from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.call.adapters import adapter_of, is_instance
from tdsl.call.labels import is_xarray
from tdsl.errors import ArgumentError, DTypeError, ShapeError

_MOST_AXES = 64
_LISTS = (list, tuple, range)
_NUMBERS = frozenset({bool, int, float, complex})


def as_array(given: Any, name: str) -> Array:
    """Shares the memory where it can. The result stays valid after the call."""
    array = _borrowed(given, name)
    adapter_of(given).pin(given)
    return array


def _borrowed(given: Any, name: str) -> Array:
    refuse_masked(given, name)
    refuse_lazy(given, name)
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(given):
        raise DTypeError(
            f"{name} is a scipy.sparse matrix, but tdsl takes dense arrays",
            hint="pass its .toarray(), or pass the .row, .col and .data of its .tocoo() to a kernel such as "
            "y[row[n] < rows] += data[n] * x[col[n]]",
        )
    if is_instance(given, "pandas", "DataFrame"):
        return _from_frame(given, name)
    if is_instance(given, "pandas", "Series"):
        return _from_column(given, name)
    if is_instance(given, "xarray", "Dataset"):
        raise DTypeError(f"{name} is a Dataset, but must be one array", hint="pass one of its variables")
    return _borrowed(given.data, name) if is_xarray(given) else adapter_of(given).borrow(given, name)


def refuse_masked(given: object, name: str) -> None:
    if isinstance(given, np.ndarray) and is_instance(given, "numpy.ma", "MaskedArray"):
        raise DTypeError(
            f"{name} is a masked array, and its mask would be ignored",
            hint="pass its .filled(value), or pass its data and its mask as two inputs",
        )


def refuse_lazy(given: Any, name: str) -> None:
    data = given.data if is_xarray(given) else given
    # Dask asks the object itself, and a tracer's proxy claims every attribute.
    if hasattr(type(data), "__dask_graph__") and (dask := sys.modules.get("dask")) and dask.is_dask_collection(data):
        raise ArgumentError(
            f"{name} is lazy, and this would make Dask compute all of it",
            hint="pass its .compute(); or to stay lazy, call a kernel on a Dask array: tdsl.run('y = sum_i x[i]', x)",
        )


def leaves(data: Sequence[Any]) -> tuple[set[type], list[Any]]:
    """In nested lists: the types of the Python numbers, and the items that are neither those nor lists."""
    numbers: set[type] = set()
    others: list[Any] = []
    rows: Collection[Any] = [data]
    for _ in range(_MOST_AXES + 1):
        types = set(map(type, chain.from_iterable(rows)))
        numbers |= types & _NUMBERS
        if types <= _NUMBERS:
            return numbers, others
        items = list(chain.from_iterable(rows))
        if not types <= {list, tuple}:
            others += [item for item in items if type(item) not in _NUMBERS and not isinstance(item, _LISTS)]
            items = [item for item in items if isinstance(item, _LISTS)]
        rows = dict(zip(map(id, items), items)).values()  # each once, as a list may hold itself
    raise ShapeError(f"the data is nested deeper than the {_MOST_AXES} axes that an array can have")


def with_arrays(data: Any, name: str) -> Any:
    """Nested lists, with each array in them copied to a NumPy array."""
    if isinstance(data, list | tuple):
        return [with_arrays(item, name) for item in data]
    if isinstance(data, int | float | complex | str | range | np.generic) or type(data) is np.ndarray:
        return data
    return np.array(_borrowed(data, name))


def _from_frame(frame: Any, name: str) -> Array:
    """NumPy would turn nullable columns, and bools beside numbers, into Python objects."""
    if all(isinstance(dtype, np.dtype) and dtype.kind in "iufc" for dtype in set(frame.dtypes)):
        return np.asarray(frame)
    return np.stack([_from_column(column, f"the column {label!r} of {name}") for label, column in frame.items()]).T


def _from_column(column: Any, name: str) -> Array:
    """pandas gives NaN for a missing number."""
    array = np.asarray(column)
    if array.dtype.kind in "biufc":
        return array
    if column.dtype.kind == "b":
        raise DTypeError(f"{name} is a bool column with missing values", hint="choose their value with .fillna(False)")
    raise DTypeError(
        f"{name} is {column.dtype}, not a type of number",
        hint="convert it with .astype(float), or keep a frame's other columns with .select_dtypes('number')",
    )
