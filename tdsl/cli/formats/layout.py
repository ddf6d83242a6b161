"""How a table was saved: its separator, header, columns and decimal mark, judged from its first rows.

A row is skipped only if it stands above the header, or is the header. Whatever else is not a number is left for
the reader to refuse, so that a spoiled first row is never mistaken for a title.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tdsl.cli.formats.base import Request
from tdsl.cli.formats.cells import is_name, is_number
from tdsl.cli.formats.rows import SPACES, Row, as_comment, split
from tdsl.cli.wording import choices, quoted
from tdsl.errors import ArgumentError
from tdsl.records import record

_SEPARATORS = ("\t", ";", ",", "|", SPACES)
_SAMPLE_CHARACTERS = 16_000
_SAMPLE_LINES = 100
_WITH_DIGIT = re.compile(r"^(?![ \t]*#\s)(?=.*\d).{1,1000}", re.MULTILINE)
_COMMA_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?\d+,\d+([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+\N{MINUS SIGN}]?[1-9]\d{0,2},\d{3}")


@record
class Layout:
    separator: str
    decimal: str
    header: Row | None
    first: Row  # of the data
    model: Row  # the row that says how wide all must be
    width: int  # any cells past this are empty
    columns: list[int]  # those to read
    doubt: str | None


def find_layout(text: str, request: Request, separator: str | None = None) -> Layout:
    separator = separator or _separator(text)
    sample = list(_sample(text, separator, request.label))
    header = _header(sample, request)
    data = [row for row in sample if not row.comment and (header is None or row.line > header.line)]
    if not data:
        raise ArgumentError(f"{request.label} holds no numbers" + (", only a header" if header else ""))
    first = data[0]

    doubt = None
    if separator == "," and _may_be_decimals(data, text):
        if header is not None and len(header.cells) == 1 and (request.part or any(row.width == 1 for row in data)):
            return find_layout(text, request, ";")
        doubt = _two_readings(data, header, request.label)

    if header is not None and not request.part and _is_title(header, first, separator):
        header = None

    def vacant(column: int) -> bool:
        """Whether a column has neither a name nor a value, as those around a table in a sheet."""
        rows = split(text, separator, request.label, first.start, first.line)
        named = header is not None and any(header.cells[column : column + 1])
        return not named and not any(any(row.cells[column : column + 1]) for row in rows)

    model = header or first
    width = len(model.cells)
    while vacant(width - 1):
        width -= 1
    if header is not None and request.part:
        columns = [_column(name, header, request.label) for name in request.part.split(",")]
    else:
        columns = [column for column in range(width) if header is None or not vacant(column)]
    cells = [(row, column) for row in data for column in columns if column < len(row.cells)]
    return Layout(
        separator, _decimal(cells, text, separator, request.label), header, first, model, width, columns, doubt
    )


def _separator(text: str) -> str:
    """Of those that cut the later lines, which titles do not reach, the one that leaves the cleanest numbers."""
    lines = [match[0] for match in islice(_WITH_DIGIT.finditer(text), _SAMPLE_LINES)]
    lines = lines or [line[:1000] for line in text[:_SAMPLE_CHARACTERS].strip().split("\n")[-2:]]
    merits = {}
    for separator in _SEPARATORS:
        rows = [_cut(line, separator) for line in lines]
        later = rows[len(rows) // 2 :]
        if 2 * sum(len(cells) > 1 and any(map(is_number, cells)) for cells in later) >= len(later):
            clean = sum(len(cells) > 1 and all(map(is_number, filter(None, cells))) for cells in rows)
            digits = sum(len(cell) for cells in later for cell in cells if is_number(cell))
            merits[separator] = (clean, separator != SPACES, digits)
    return max(merits, key=merits.__getitem__, default=",")


def _cut(line: str, separator: str) -> list[str]:
    with suppress(ArgumentError, StopIteration):  # part of a quoted cell, or blank
        return next(split(line, separator, "")).cells
    return []


def _sample(text: str, separator: str, label: str) -> Iterator[Row]:
    for row in split(text, separator, label):
        row = as_comment(row, text, separator)
        yield row
        if row.has_number and (row.start > _SAMPLE_CHARACTERS or len(row.cells) > _SAMPLE_CHARACTERS):
            return


def _header(sample: list[Row], request: Request) -> Row | None:
    """The last and fullest row of words above the first that looks like the rest of the data."""

    def pattern(row: Row) -> tuple[bool, ...]:
        return tuple(map(is_name, row.cells[:1000]))

    numeric = [row for row in sample if row.has_number]
    above, filled = sample, 1
    if numeric:
        later = numeric[len(numeric) // 2 :]
        usual = Counter(map(pattern, reversed(later))).most_common(1)[0][0]
        filled = max(row.filled for row in later if pattern(row) == usual)
        first = next(row for row in numeric if pattern(row) == usual and row.filled >= min(filled, 2))
        above = [row for row in sample if row.line < first.line]
    headings = [row for row in above if row.is_heading and row.filled]
    header = max(headings, key=lambda row: (min(row.filled, filled), not row.comment, row.line), default=None)
    if request.part is None:
        return header

    # The names settle it, even for a header such as `country,2023,2024`.
    names = {_folded(name) for name in request.part.split(",")}
    for row in [*filter(None, [header]), *sample]:
        if names <= set(map(_folded, row.cells)) and any(map(is_name, row.cells)):
            return row
    if header is None:
        raise ArgumentError(
            f"{request.label} has no header to find {request.part} in, and that is not a dtype either",
            hint="to take a column by its position, subscript it in the program: data[i, 0]",
        )
    return header


def _is_title(heading: Row, first: Row, separator: str) -> bool:
    """A heading of the wrong width is a header over ragged rows only if it was plainly written as cells."""
    prose = heading.comment or separator == SPACES or heading.filled == 1
    return prose and heading.width not in (first.width, len(first.cells))


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _column(name: str, header: Row, label: str) -> int:
    exact = [n for n, cell in enumerate(header.cells) if cell and cell == name.strip()]
    found = exact or [n for n, cell in enumerate(header.cells) if cell and _folded(cell) == _folded(name)]
    if not found:
        names = list(filter(None, header.cells))
        raise ArgumentError(f"{label} has no column {quoted(name)}", hint=choices(name, names, "its columns"))
    if len(found) > 1:
        raise ArgumentError(
            f"{label}, line {header.line}: columns {found[0] + 1} and {found[1] + 1} are both called {quoted(name)}",
            hint="rename one of them",
        )
    return found[0]


def _may_be_decimals(data: list[Row], text: str) -> bool:
    """Whether the commas that seem to part two columns could as well be those of `1,5`."""
    lines = [text[row.start : row.start + 100].partition("\n")[0].strip() for row in data]
    commas = [line for line in lines if "," in line]
    return bool(commas) and all(map(_COMMA_NUMBER.fullmatch, commas)) and not any("." in line for line in lines)


def _two_readings(data: list[Row], header: Row | None, label: str) -> str | None:
    """Words for a file that is two columns and might be one; an error where neither is the likelier."""
    if header is not None and len(header.cells) == 2:
        return None
    row = next(row for row in data if row.width == 2)
    whole, fraction = row.cells
    doubt = (
        f"{label}, line {row.line}: '{whole},{fraction}' may be two columns, {whole} and {fraction}, "
        f"or the one number {whole}.{fraction} with a decimal comma\n"
        "  for two columns, name them in a header; for decimal commas, end each line with ;"
    )
    if header is not None and len(header.cells) == 1 and not header.comment:
        raise ArgumentError(doubt, hint=f"or pick the one column by adding :{header.cells[0]}")
    return doubt


def _decimal(cells: list[tuple[Row, int]], text: str, separator: str, label: str) -> str:
    numbers = [(row, column) for row, column in cells if is_number(row.cells[column])]
    points = sum("." in row.cells[column] for row, column in numbers)
    commas = [(row, column) for row, column in numbers if "," in row.cells[column]]
    if not points and not commas:  # whole numbers so far
        return "," if separator == ";" and "," in text and "." not in text[cells[0][0].start :] else "."
    if points > len(commas):
        return "."
    # Semicolons are how a spreadsheet says that its commas are decimal.
    if separator != ";" and all(_THOUSANDS.fullmatch(row.cells[column]) for row, column in commas):
        row, column = commas[0]
        cell = row.cells[column]
        raise ArgumentError(
            f"{label}, line {row.line}, column {column + 1}: {cell!r} may be {cell.replace(',', '')} with a "
            f"thousands separator, or {cell.replace(',', '.')} with a decimal comma",
            hint="save it without thousands separators, or with semicolons between the cells",
        )
    return ","
