"""How a table was saved: its separator, header, columns and decimal mark, judged from its first rows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from tdsl.cli.formats.base import Request
from tdsl.cli.formats.cells import is_name, is_number
from tdsl.cli.formats.columns import Columns, exact_names, index_width
from tdsl.cli.formats.header import data_under, find_header, find_heading
from tdsl.cli.formats.marks import Marks, find_marks
from tdsl.cli.formats.rows import SPACES, Row, as_comment, split
from tdsl.errors import ArgumentError
from tdsl.support.records import record

_SEPARATORS = ("\t", ";", ",", "|", SPACES)
_SAMPLE_CHARACTERS = 16_000
_SAMPLE_LINES = 100
_WITH_VALUE = re.compile(r"^(?![ \t]*#\s)(?=.*(?:\d|\b(?:NA|(?i:true|false|nan))\b)).{1,1000}", re.MULTILINE)
_COMMA_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?\d+,\d+([eE][-+]?\d+)?")
_SPACED_DIGITS = re.compile(r"\d \d")


@record
class TableFormat:
    request: Request  # resolved against the header: `:bool` may name a column
    separator: str
    marks: Marks
    header: Row | None
    first: Row  # of the data
    model: Row  # the row that says how wide all must be
    width: int  # any cells past this are empty
    columns: list[int]  # those to read
    doubt: str | None


def find_layout(text: str, request: Request, separator: str | None = None) -> TableFormat:
    separator = separator or _separator(text)
    sample = list(_sample(text, separator, request))
    heading = find_heading(sample, request)
    data = _data(heading, sample, request.label)
    if heading is not None:
        request = request.among(exact_names(heading.cells))
        if separator == "," and len(heading.cells) == 1 and _may_be_decimals(data, text):
            if request.part or any(row.width == 1 for row in data):
                return find_layout(text, request, ";")
            if not heading.comment:
                raise ArgumentError(
                    _two_readings(data, request.label), hint=f"or pick the one column by adding :{heading.cells[0]}"
                )
    header = find_header(heading, sample, separator, request)
    data = _data(header or heading, sample, request.label)
    first = data[0]
    two_names = header is not None and len(header.cells) == 2
    in_doubt = separator == "," and not two_names and _may_be_decimals(data, text)

    def vacant(column: int) -> bool:
        """Whether a column has neither a name nor a value, as those around a table in a sheet."""
        rows = split(text, separator, request.label, first.start, first.line)
        named = header is not None and any(header.cells[column : column + 1])
        return not named and not any(any(row.cells[column : column + 1]) for row in rows)

    model = header or first
    width = len(model.cells)
    while width and vacant(width - 1):
        width -= 1
    if not width:
        raise ArgumentError(f"{request.label} holds no numbers")
    names = header.cells if header else []
    filled = [column for column in range(index_width(names), width) if header is None or not vacant(column)]
    columns = Columns(request.label, names, width, filled).picked(request.part)
    places = [(row, column) for row in data for column in columns if column < len(row.cells)]
    marks = find_marks(places, text, separator, request.label)
    doubt = _two_readings(data, request.label) if in_doubt and not (request.part and 1 in columns) else None
    return TableFormat(request, separator, marks, header, first, model, width, columns, doubt)


def _data(header: Row | None, sample: list[Row], label: str) -> list[Row]:
    data = data_under(header, sample)
    if not data:
        raise ArgumentError(f"{label} holds no numbers" + (", only a header" if header else ""))
    if header is not None and len(data) > 1 and 0 < data[0].width <= index_width(header.cells):
        # Under a header of several levels, pandas gives the name of the index a row of its own.
        last = data[0].width - 1
        if is_name(data[0].cells[last]) and not any(map(is_name, data[1].cells[last : last + 1])):
            return data[1:]
    return data


def _separator(text: str) -> str:
    """Of those that cut the later lines, which titles do not reach, the one that leaves the cleanest numbers."""
    lines = [match[0] for match in islice(_WITH_VALUE.finditer(text), _SAMPLE_LINES)]
    lines = lines or [line[:1000] for line in text[:_SAMPLE_CHARACTERS].strip().split("\n")[-2:]]
    merits = {}
    for separator in _SEPARATORS:
        rows = [_cut(line, separator) for line in lines]
        if separator == ",":  # `1,5 200,5` holds no 5 200
            rows = [[_SPACED_DIGITS.sub("?", cell) for cell in cells] for cells in rows]
        later = rows[len(rows) // 2 :]
        if 2 * sum(len(cells) > 1 and (not cells[-1] or any(map(is_number, cells))) for cells in later) >= len(later):
            clean = sum(len(cells) > 1 and all(map(is_number, filter(None, cells))) for cells in rows)
            digits = sum(len(cell) for cells in later for cell in cells if is_number(cell))
            merits[separator] = (clean, separator != SPACES, digits)
    return max(merits, key=merits.__getitem__, default=",")


def _cut(line: str, separator: str) -> list[str]:
    with suppress(ArgumentError, StopIteration):  # part of a quoted cell, or blank
        return next(split(line, separator, "")).cells
    return []


def _sample(text: str, separator: str, request: Request) -> Iterator[Row]:
    markers = {marker: "NA" for marker in request.options.missing if marker and not is_number(marker)}
    for row in split(text, separator, request.label):
        row = as_comment(replace(row, cells=[markers.get(cell, cell) for cell in row.cells]), separator)
        yield row
        if row.has_number and (row.start > _SAMPLE_CHARACTERS or len(row.cells) > _SAMPLE_CHARACTERS):
            return


def _may_be_decimals(data: list[Row], text: str) -> bool:
    """Whether the commas that seem to part two columns could as well be those of `1,5`."""
    lines = [text[row.start : row.start + 100].partition("\n")[0].strip() for row in data]
    commas = [line for line in lines if "," in line]
    return bool(commas) and all(map(_COMMA_NUMBER.fullmatch, commas)) and not any("." in line for line in lines)


def _two_readings(data: list[Row], label: str) -> str:
    """Words for a file that is two columns and might be one."""
    row = next(row for row in data if row.width == 2)
    whole, fraction = row.cells
    return (
        f"{label}, line {row.line}: '{whole},{fraction}' may be two columns, {whole} and {fraction}, "
        f"or the one number {whole}.{fraction} with a decimal comma\n"
        "  for two columns, name them in a header; for decimal commas, end each line with ;"
    )
