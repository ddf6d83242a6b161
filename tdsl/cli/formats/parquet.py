"""Parquet, through PyArrow: columns of numbers side by side, or one column of lists as a matrix."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any, BinaryIO, TypeAlias

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results, Table, widened
from tdsl.cli.formats.casting import converted, stand_in
from tdsl.cli.formats.cells import joined, number, to_array, wants_integers, without_sentinels
from tdsl.cli.formats.columns import Columns, exact_names, excluding, index_width
from tdsl.cli.wording import counted, quoted
from tdsl.errors import ArgumentError, DTypeError

try:
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.parquet as pq
except ImportError:
    raise ArgumentError("Parquet files need PyArrow, which is not installed", hint="pip install pyarrow") from None

Values: TypeAlias = Any  # a pyarrow.ChunkedArray

_BATCH_ROWS = 4096
_BUFFER_BYTES = 1 << 20  # with no buffer, one row costs a read of its whole row group
_PANDAS_INDEX = re.compile(r"__index_level_\d+__")  # it outlives pandas' metadata when another program saves the table


class _NotNumbers(Exception):
    """What is wrong with a column, as the end of a sentence about it."""


def read(request: Request) -> Array | Table:
    with request.parsing("Parquet"), request.open() as file:
        stored = pq.ParquetFile(file, pre_buffer=False, buffer_size=_BUFFER_BYTES, page_checksum_verification=True)
        schema = stored.schema_arrow
        request = request.among(exact_names(schema.names))
        columns = _picked(schema, request)
        array = None if request.data_needed else _planned(stored, columns, request)
        if array is None:
            arrays = _arrays(_rows(stored, columns), schema, columns, request)
            array = _side_by_side(arrays) if arrays[0].ndim == 1 else arrays[0]
            array = converted(without_sentinels(array, request.options.missing), request)
    is_table = not _is_list(_plain(schema.types[columns[0]])) or (array.ndim == 2 and request.axes == 1)
    return Table(array) if is_table else array


def _picked(schema: Any, request: Request) -> list[int]:
    names = schema.names
    index = (schema.pandas_metadata or {}).get("index_columns", [])
    data = [n for n in range(index_width(names), len(names)) if names[n] not in index]
    data = [n for n in data if not _PANDAS_INDEX.fullmatch(names[n])]
    columns = Columns(request.label, names, len(names), data).picked(request.part) if names else []
    if not columns:
        raise ArgumentError(f"{request.label} holds no columns of data")
    lists = [names[n] for n in columns if _is_list(_plain(schema.types[n]))]
    if lists and len(columns) > 1:
        raise ArgumentError(
            f"{request.source} has {len(columns)} columns, but {lists[0]} holds lists, and is a matrix by itself",
            hint=f"pick it alone, as in :{lists[0]}, or leave it out, as in "
            f":{excluding(request.part, names.index(lists[0]), names)}",
        )
    return columns


def _rows(stored: Any, columns: list[int], most_batches: int | None = None) -> Any:
    names = stored.schema_arrow.names
    wanted = list(dict.fromkeys(names[n] for n in columns))
    # Arrow's threads would not keep to tdsl's limit. Decoding takes several times a batch's size.
    batches = islice(stored.iter_batches(_BATCH_ROWS, columns=wanted, use_threads=False), most_batches)
    return pa.Table.from_batches(batches) if stored.metadata.num_rows else stored.read(wanted)


def _planned(stored: Any, columns: list[int], request: Request) -> Array | None:
    """A placeholder, if the footer tells the dtype. It lacks the length of most lists, so the first rows give that."""
    schema = stored.schema_arrow
    leaves = [_leaves(kind) for kind in schema.types]
    starts = list(accumulate(map(len, leaves), initial=0))
    if any(len(leaves[n]) != 1 for n in columns):
        return None
    dtypes = [_foreseen(leaves[n][0], stored.metadata, starts[n], request) for n in columns]
    known = [dtype for dtype in dtypes if dtype is not None]
    if len(known) < len(dtypes) or (np.uint64 in known and len(set(known)) > 1):
        return None
    if _is_list(_plain(schema.types[columns[0]])):
        row = _arrays(_rows(stored, columns, 1), schema, columns, request)[0].shape[1:]
    else:  # this refuses what holds no numbers
        row = (len(_arrays(schema.empty_table(), schema, columns, request)),)
    return stand_in((stored.metadata.num_rows, *row), np.result_type(*known), request)


def _leaves(kind: Any) -> list[Any]:
    """The types of the plain columns in which Parquet stores one of this type."""
    kind = getattr(kind, "storage_type", _plain(kind))
    return [leaf for n in range(kind.num_fields) for leaf in _leaves(kind.field(n).type)] or [kind]


def _foreseen(kind: Any, footer: Any, leaf: int, request: Request) -> np.dtype[Any] | None:
    """The dtype that a plain column will have, or None if only its values can tell."""
    is_whole = pa.types.is_integer(kind) or pa.types.is_boolean(kind)
    if not (is_whole or pa.types.is_floating(kind) or (pa.types.is_decimal(kind) and kind.scale > 0)):
        return None
    dtype = _numbers(pa.chunked_array([], kind), request).dtype
    if not is_whole or request.dtype is not None:
        return dtype
    statistics = [footer.row_group(n).column(leaf).statistics for n in range(footer.num_row_groups)]
    if request.options.missing or not all(each is not None and each.has_null_count for each in statistics):
        return None
    return np.dtype(np.float64) if any(each.null_count for each in statistics) else dtype


def _arrays(table: Any, schema: Any, columns: list[int], request: Request) -> list[Array]:
    names = schema.names
    arrays = []
    for n in columns:
        # Names can repeat, and then all the columns of that name were read.
        values = table.column(table.schema.get_all_field_indices(names[n])[names[:n].count(names[n])])
        try:
            # Unless pandas is loaded, its periods look like plain integers.
            if (schema.field(n).metadata or {}).get(b"ARROW:extension:name") == b"pandas.period":
                raise _NotNumbers("holds periods of time, not numbers")
            arrays.append(_array(values, request))
        except _NotNumbers as fault:
            hint = f"pick other columns, or leave this one out, as in :{excluding(request.part, n, names)}"
            message = f"{request.label}: column {quoted(names[n])} {fault}"
            raise ArgumentError(message, hint=hint if len(columns) > 1 else None) from None
    return arrays


def _side_by_side(arrays: list[Array]) -> Array:
    if len(arrays) == 1:
        return arrays[0][:, None]
    if any(each.dtype.kind == "i" for each in arrays):  # beside uint64, NumPy would make floats of them
        arrays = [a.view(np.int64) if a.dtype == np.uint64 and a.max(initial=0) < 2**63 else a for a in arrays]
    return np.ascontiguousarray(joined([each[None] for each in arrays]).T)


def _plain(kind: Any) -> Any:
    """The type of a column's values, without its encoding."""
    if pa.types.is_dictionary(kind):
        return kind.value_type
    return kind.storage_type if isinstance(kind, pa.FixedShapeTensorType) else kind


def _is_list(kind: Any) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def _array(values: Values, request: Request) -> Array:
    """The values along the first axis, with one more axis for each level of lists. A null is NaN throughout."""
    kind = values.type
    is_present = values.is_valid().to_numpy() if values.null_count else np.ones(len(values), bool)
    present = values.drop_null() if values.null_count else values
    if isinstance(kind, pa.FixedShapeTensorType):
        array = present.combine_chunks().to_numpy_ndarray()
    elif _is_list(kind):
        array = _from_lists(present, np.flatnonzero(is_present), request)
    else:
        array = _numbers(present.cast(_plain(kind)), request)
    if is_present.all():
        return np.asarray(array)
    size = math.prod(array.shape[1:])
    gap = np.full((1, size), np.nan, array.dtype if array.dtype.kind == "f" else np.float64)
    rows = np.where(is_present, is_present.cumsum() - 1, len(array))
    return joined([array.reshape(len(array), size), gap])[rows].reshape(len(rows), *array.shape[1:])


def _from_lists(lists: Values, places: Array, request: Request) -> Array:
    lengths = pc.list_value_length(lists).to_numpy()
    length = int(lengths[0]) if len(lengths) else getattr(lists.type, "list_size", 0)
    if (differs := lengths != length).any():
        other = differs.argmax()
        raise _NotNumbers(
            f"is ragged: list {places[0]} has {counted(length, 'item')}, but list {places[other]} has {lengths[other]}"
            "\n  pad the lists to one length"
        )
    items = _array(pc.list_flatten(lists), request)
    return items.reshape(len(lists), length, *items.shape[1:])


def _numbers(values: Values, request: Request) -> Array:
    kind = values.type
    if pa.types.is_null(kind):
        return np.empty(0)
    if pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind):
        return np.asarray(values.to_numpy())
    if pa.types.is_decimal(kind):
        digits = values.cast(pa.large_string())  # Arrow's own cast to a float can miss the nearest one
        if kind.scale > 0 and not wants_integers(request.dtype):
            return _numbers(digits.cast(pa.float64()), request)
        with suppress(pa.ArrowInvalid):
            return _numbers(values.cast(pa.int64()), request)
        return _from_text(digits, request)
    if pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_string_view(kind):
        return _from_text(values.cast(pa.large_string()), request)
    raise _NotNumbers(f"holds {kind}, not numbers")


def _from_text(values: Values, request: Request) -> Array:
    """Numbers that were saved as text, as in a table that was converted from CSV without types."""
    encoded = values.combine_chunks().dictionary_encode()
    missing, whole = {"", *request.options.missing}, wants_integers(request.dtype)
    numbers = []
    for cell in encoded.dictionary:
        text = cell.as_py()
        value = math.nan if text.strip() in missing else number(text, whole=whole)
        if value is None or "," in text:  # nothing here says what a comma means
            raise _NotNumbers(f"holds the text {quoted(text)}, which is not a plain number")
        numbers.append(value)
    return np.asarray(to_array(numbers)[encoded.indices.to_numpy()])


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    hint = "write a .npz file, or use -o NAME=FILE for each"
    if len({shape[:1] or (1,) for shape in shapes.values()}) > 1:
        raise ArgumentError("results that share a table need the same number of rows", hint=hint)
    if any(0 in shape[1:] for shape in shapes.values()):
        raise ArgumentError("Parquet has no lists of a fixed length of 0", hint="write a .npz file")


def write(results: Results, file: BinaryIO, extension: str) -> None:
    """Each result is a column. Its axes after the first become lists."""
    columns = {}
    for name, array in results.items():
        if array.dtype.kind == "c":
            raise DTypeError(
                f"{name} is {array.dtype}, which a .parquet file cannot hold",
                hint="write a .npz file, or make results of its real and imaginary parts",
            )
        column = pa.array(widened(array).ravel())
        for length in reversed(array.shape[1:]):
            column = pa.FixedSizeListArray.from_arrays(column, length)
        columns[name] = column
    pq.write_table(pa.table(columns), file, write_page_checksum=True)
