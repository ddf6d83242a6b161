"""Tables of text: .csv, .tsv and .txt, whatever their separator."""

import math
import re
import shlex
import warnings
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from tdsl.cli.formats.base import Array, Request, Table
from tdsl.cli.formats.casting import converted
from tdsl.cli.formats.cells import (
    EXACT_BELOW,
    has_either_mark,
    is_marker,
    is_name,
    is_number,
    joined,
    number,
    to_array,
    wants_integers,
    without_sentinels,
)
from tdsl.cli.formats.columns import excluding
from tdsl.cli.formats.layout import TableFormat, find_layout
from tdsl.cli.formats.marks import either_mark
from tdsl.cli.formats.rows import SPACES, Row, split
from tdsl.cli.formats.table_writing import check, write
from tdsl.cli.wording import counted, quoted
from tdsl.errors import ArgumentError
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number

__all__ = ["check", "read", "write"]

_BLOCK_CHARACTERS = 1 << 18
_COMMENT = re.compile(r"^[ \t]*#+(?:[ \t].*)?$", re.MULTILINE)
_TOTAL = re.compile(r"\W*((?:grand )?totals?|sum)\b", re.IGNORECASE)
_LONG_INTEGER = re.compile(r"(?<![\d.])\d{16,20}(?![\d.eE])")


def read(request: Request) -> Table:
    text = request.text()
    layout = find_layout(text, request)
    request = layout.request
    text, start = _with_empty_rows(text, layout)
    parts = []
    line = text.count("\n", 0, start) + 1
    for block in _blocks(text, start):
        cells = _parse_in_bulk(block, layout)
        parts.append(_parse_by_cell(block, line, layout) if cells is None else cells)
        line += block.count("\n")
    parts = [part for part in parts if len(part)]
    if not parts:
        raise ArgumentError(f"{request.label} holds no numbers")
    last_line = text[-1000:].rstrip(f'\n" {layout.separator}').rpartition("\n")[2]
    if total := _TOTAL.match(last_line):
        warnings.warn(f"{request.label} ends in a row called {total[1]}, which was read as data", stacklevel=1)
    if layout.doubt and request.part:
        warnings.warn(f"{layout.doubt}\n  it was read as two columns", stacklevel=1)
    cells = without_sentinels(joined(parts), request.options.missing)
    cells = converted(cells, request.for_digits(cells))
    numeric_header = bool(request.options.header and layout.header and not layout.header.is_heading)
    return Table(cells, None if request.part else layout.doubt, numeric_header)


def _with_empty_rows(text: str, layout: TableFormat) -> tuple[str, int]:
    """The text to parse, and where its data start.

    A row of bare separators, or a blank line within one column, is how a sheet saves both a gap and missing values.
    It is skipped with a warning, unless `--missing ''` makes it a row of NaN.
    """
    separator = "" if layout.separator == SPACES else layout.separator
    start = layout.first.start
    if layout.header is not None:
        top = text.find("\n", layout.header.start) + 1
    else:
        top = start if text[:start].strip(f"{separator} \n") or layout.width == 1 else 0
    end = len(text.rstrip()) if layout.width == 1 else 0
    rows = re.compile(rf"\n([ \t{separator}]*)(?=\n|\Z)").finditer(f"\n{text}", top)
    gaps = [row for row in rows if (separator and separator in row[1]) or row.start() < end]
    if not gaps:
        return text, start
    if "" not in layout.request.options.missing:
        line = text.count("\n", 0, gaps[0].start()) + 1
        more = f", as were {len(gaps) - 1} more" if len(gaps) > 1 else ""
        warnings.warn(
            f"{layout.request.label}, line {line}: a row of empty cells was skipped{more}\n"
            "  if such rows are missing values, add --missing ''",
            stacklevel=1,
        )
        return text, start
    filler = layout.separator.join(['""'] * len(layout.first.cells))
    starts, stops = [0, *(gap.end() - 1 for gap in gaps)], [*(gap.start() for gap in gaps), len(text)]
    return filler.join(text[a:b] for a, b in zip(starts, stops, strict=True)), min(start, gaps[0].start())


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


def _parse_in_bulk(block: str, layout: TableFormat) -> Array | None:
    """The block by NumPy's parser, which takes only tidy rows of real numbers; else None."""
    count, dtype = len(layout.first.cells), layout.request.dtype
    if layout.marks.decimal == layout.separator or count < layout.width or layout.first.width > layout.width:
        return None
    if block.count('"') % 2:
        return None
    if layout.marks.decimal == ",":
        block = block.replace(".", "!").replace(",", ".")  # a point is then no part of a number
    lines = block.split("\n")
    every_column = layout.columns == list(range(count))
    picked = set(layout.columns)
    for kind in (np.uint64 if dtype is DType.uint64 else np.int64, np.float64):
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
            if fields:
                if any((parsed[str(n)] != "").any() for n in range(layout.width, count)):
                    return None
                parsed = np.stack([parsed[str(n)] for n in layout.columns], axis=1)
            if parsed.shape[1] != len(layout.columns) or _may_have_rounded(parsed, block, dtype):
                return None
            return parsed
    return None


def _may_have_rounded(parsed: Array, block: str, dtype: DType | None) -> bool:
    """Whether float64 may have lost digits of an integer that is wanted whole."""
    if parsed.dtype.kind != "f" or not (abs(parsed) >= EXACT_BELOW / 2).any():
        return False
    return wants_integers(dtype) or (dtype is None and _LONG_INTEGER.search(block) is not None)


def _parse_by_cell(block: str, line: int, layout: TableFormat) -> Array:
    request, marks = layout.request, layout.marks
    missing, whole = {"", *request.options.missing}, wants_integers(request.dtype)
    other_mark = None if marks.grouped else marks.other
    values: list[Number] = []
    for row in split(block, layout.separator, request.label, line=line):
        if len(row.cells) < layout.width or any(row.cells[layout.width :]):
            raise _ragged(row, layout, request.label)
        for column in layout.columns:
            cell = row.cells[column]
            if other_mark and other_mark in cell and has_either_mark(cell):
                raise either_mark(row, column, request.label)
            value = math.nan if cell in missing else number(cell, marks.decimal, whole=whole)
            if value is None:
                raise _not_a_number(row, column, layout)
            values.append(value)
    return to_array(values).reshape(-1, len(layout.columns))


def _ragged(row: Row, layout: TableFormat, label: str) -> ArgumentError:
    short = len(row.cells) < layout.width
    column = len(row.cells) if short else next(n for n in range(layout.width, row.width) if row.cells[n])
    found = counted(len(row.cells) if short else row.width, "cell")
    model = "the header on line" if layout.header else "line"
    return ArgumentError(
        f"{label}, line {row.line}, column {column + 1}: the row that starts {quoted(row.cells[0])} has {found}, "
        f"but {model} {layout.model.line} has {layout.width}",
        hint=layout.doubt or "give every row the same number of cells; an empty cell is NaN",
    )


def _not_a_number(row: Row, column: int, layout: TableFormat) -> ArgumentError:
    cell, request = row.cells[column], layout.request
    names = layout.header.cells if layout.header else []
    hint = "write a plain number, such as -1234.5, with no unit or currency"
    if row.line == layout.first.line and layout.header and not row.has_number and row.filled > 1:
        hint = "if this row holds units, delete it or move it above the header"
    elif is_marker(cell):
        hint = f"if it stands for a missing value, add --missing {shlex.quote(cell)}, or leave the cell empty"
    elif cell.startswith("(") and is_number(cell[1:-1]):
        hint = f"parentheses may mean a negative number or a note: write -{cell[1:-1]} or {cell[1:-1]}"
    elif cell.endswith("%") and is_number(cell[:-1]):
        hint = f"it may mean {cell[:-1].strip()} or a hundredth of that: save the column as plain numbers"
    elif is_number(cell) or is_number(re.sub(r"[.,'\s]", "", cell)):
        mark = "comma" if layout.marks.decimal == "," else "point"
        hint = f"this table's decimal mark is the {mark}: save it with that one only, and no thousands separators"
    elif row.line == layout.first.line and request.part is None and is_name(cell):
        numeric = [n for n in layout.columns if is_number(row.cells[n])][:3] or [0]
        example = ",".join("".join(names[n : n + 1]) or f"@{n}" for n in numeric)
        hint = f"pick the columns of numbers by name or position, as in :{example}"
        hint += f", or leave this one out with :{excluding(None, column, names)}"
        hint += "" if names else "; if this row is a header, add --header"
    elif row.line == layout.first.line and len(layout.columns) > 1 and is_name(cell):
        hint = f"if this column is text, leave it out with :{excluding(request.part, column, names)}"
        hint += "" if names else "; if this row is a header, add --header"
    name = f" ({names[column]})" if any(names[column : column + 1]) else ""
    return ArgumentError(
        f"{request.label}, line {row.line}, column {column + 1}{name}: {quoted(cell)} is not a number", hint=hint
    )
