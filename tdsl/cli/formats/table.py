"""Tables of text: .csv, .tsv and .txt, whatever their separator."""

import math
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import BinaryIO

import numpy as np

from tdsl.cli.formats.base import Array, Request, Results, Table, widened
from tdsl.cli.formats.cells import is_missing, is_name, is_number, number, to_array, whole_type
from tdsl.cli.formats.layout import Layout, find_layout
from tdsl.cli.formats.rows import SPACES, Row, split
from tdsl.cli.wording import counted, quoted
from tdsl.errors import ArgumentError
from tdsl.lang.ir import Number

_BLOCK_CHARACTERS = 1 << 18
_BLOCK_CELLS = 1 << 16
_COMMENT = re.compile(r"^[ \t]*#+(?:[ \t].*)?$", re.MULTILINE)
_TOTAL = re.compile(r"\W*((?:grand )?totals?|sum)\b", re.IGNORECASE)
_WRITTEN_SEPARATORS = {"csv": ",", "tsv": "\t", "txt": " "}


def read(request: Request) -> Table:
    text = request.text()
    layout = find_layout(text, request)
    parts = []
    line = layout.first.line
    for block in _blocks(text, layout.first.start):
        cells = _parse_in_bulk(block, layout, request)
        parts.append(_parse_by_cell(block, line, layout, request) if cells is None else cells)
        line += block.count("\n")
    parts = [part for part in parts if len(part)]
    if not parts:
        raise ArgumentError(f"{request.label} holds no numbers")
    last_line = text[-1000:].rstrip(f'\n" {layout.separator}').rpartition("\n")[2]
    if total := _TOTAL.match(last_line):
        warnings.warn(f"{request.label} ends in a row called {total[1]}, which was read as data", stacklevel=1)
    return Table(np.concatenate(parts), layout.doubt)


def _blocks(text: str, start: int) -> Iterator[str]:
    """Whole rows, a few at a time, so that one untidy row does not slow the whole file."""
    while start < len(text):
        stop, quotes = start, 0
        while stop == start or (quotes % 2 and stop < len(text)):  # a quoted cell may hold line ends
            reached, stop = stop, text.find("\n", stop + (1 if quotes else _BLOCK_CHARACTERS)) + 1 or len(text)
            quotes += text.count('"', reached, stop)
        block = text[start:stop]
        yield _COMMENT.sub("", block) if "#" in block else block
        start = stop


def _parse_in_bulk(block: str, layout: Layout, request: Request) -> Array | None:
    """The block by NumPy's parser, which takes only tidy rows of real numbers; else None."""
    count = len(layout.first.cells)
    if layout.decimal == layout.separator or count < layout.width or layout.first.width > layout.width:
        return None
    if block.count('"') % 2:
        return None
    if layout.decimal == ",":
        block = block.replace(".", "!").replace(",", ".")  # a point is then no part of a number
    lines = block.split("\n")
    every_column = layout.columns == list(range(count))
    picked = set(layout.columns)
    for kind in (whole_type(request.dtype), np.float64):
        # Naming the other columns as text, and not leaving them out, has NumPy check each row's width.
        fields = [] if every_column else [(str(n), kind if n in picked else "U1") for n in range(count)]
        with suppress(ValueError, Warning), warnings.catch_warnings(action="error"):
            parsed = np.loadtxt(
                lines,
                dtype=fields or kind,
                delimiter=None if layout.separator == SPACES else layout.separator,
                quotechar='"',
                comments=None,
                ndmin=1 if fields else 2,
            )
            if every_column:
                return parsed if parsed.shape[1] == count else None
            if any((parsed[str(n)] != "").any() for n in range(layout.width, count)):
                return None
            return np.stack([parsed[str(n)] for n in layout.columns], axis=1)
    return None


def _parse_by_cell(block: str, line: int, layout: Layout, request: Request) -> Array:
    values: list[Number] = []
    for row in split(block, layout.separator, request.label, line=line):
        if len(row.cells) < layout.width or any(row.cells[layout.width :]):
            raise _ragged(row, layout, request.label)
        for column in layout.columns:
            cell = row.cells[column]
            if layout.decimal == ",":
                cell = cell.replace(".", "!").replace(",", ".")
            value = number(cell) if cell else math.nan
            if value is None:
                raise _not_a_number(row, column, layout, request)
            values.append(value)
    return to_array(values, request.dtype).reshape(-1, len(layout.columns))


def _ragged(row: Row, layout: Layout, label: str) -> ArgumentError:
    short = len(row.cells) < layout.width
    column = len(row.cells) if short else next(n for n in range(layout.width, row.width) if row.cells[n])
    found = counted(len(row.cells) if short else row.width, "cell")
    model = "the header on line" if layout.header else "line"
    return ArgumentError(
        f"{label}, line {row.line}, column {column + 1}: the row that starts {quoted(row.cells[0])} has {found}, "
        f"but {model} {layout.model.line} has {layout.width}",
        hint=layout.doubt or "give every row the same number of cells; an empty cell is NaN",
    )


def _not_a_number(row: Row, column: int, layout: Layout, request: Request) -> ArgumentError:
    cell = row.cells[column]
    names = layout.header.cells if layout.header else []
    numeric = [name for name, value in zip(names, layout.first.cells, strict=False) if name and is_number(value)]
    hint = "write a plain number, such as -1234.5, with no unit, currency or brackets"
    if row.line == layout.first.line and layout.header and not row.has_number and row.filled > 1:
        hint = "if this row holds units, delete it or move it above the header"
    elif is_missing(cell):
        hint = "for a missing value, leave the cell empty or write nan"
    elif is_number(cell) or is_number(re.sub(r"[.,'\s]", "", cell)):
        mark = "comma" if layout.decimal == "," else "point"
        hint = f"this table's decimal mark is the {mark}: save it with that one only, and no thousands separators"
    elif row.line == layout.first.line and request.part is None and is_name(cell):
        example = f", as in :{','.join(numeric[:3])}" if numeric else ""
        hint = f"if a header names the columns, pick those of numbers by name{example}"
    name = f" ({names[column]})" if any(names[column : column + 1]) else ""
    return ArgumentError(
        f"{request.label}, line {row.line}, column {column + 1}{name}: {quoted(cell)} is not a number", hint=hint
    )


def check(shapes: Mapping[str, tuple[int, ...]]) -> None:
    hint = "write a .npz or .json file"
    if any(len(shape) > 2 for shape in shapes.values()):
        raise ArgumentError("a table has at most two axes", hint=f"{hint}, or merge axes, as in y[(b,s),e] = x[b,s,e]")
    if len(shapes) > 1 and len({shape[:1] for shape in shapes.values()}) > 1:
        raise ArgumentError(
            "results that share a table need the same number of rows", hint=f"{hint}, or use -o NAME=FILE for each"
        )


def write(results: Results, file: BinaryIO, extension: str) -> None:
    """One result is bare numbers; several stand side by side under their names, which cannot start a formula."""
    separator = _WRITTEN_SEPARATORS[extension]
    if len(results) > 1:
        names = [
            f"{name}_{n}" if array.ndim == 2 else name
            for name, array in results.items()
            for n in range(math.prod(array.shape[1:]))
        ]
        file.write(f"{separator.join(names)}\n".encode())
    tables = [array if array.ndim == 2 else array.reshape(-1, 1) for array in results.values()]
    step = 1 + _BLOCK_CELLS // max(1, sum(table.shape[1] for table in tables))
    for start in range(0, len(tables[0]), step):
        rows = np.hstack([_spelled(table[start : start + step]) for table in tables]).tolist()
        file.write("".join(f"{separator.join(row)}\n" for row in rows).encode())


def _spelled(array: Array) -> Array:
    """Each number in the fewest digits that give it back."""
    if array.dtype.kind == "b":
        array = array.astype(np.uint8)
    if array.dtype == np.float16:  # its fewest digits, such as 6.55e+04 for 65504, mislead any other reader
        array = array.astype(np.float32)
    text = widened(array).astype(str)
    return np.char.strip(text, "()") if array.dtype.kind == "c" else text
