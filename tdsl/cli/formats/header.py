"""Which row of a table is its header.

A row is skipped only if it is above the header, or is the header. Whatever else is not a number is left for
the reader to refuse, so that a spoiled first row is never mistaken for a title.
"""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tdsl.cli.formats.base import Request
from tdsl.cli.formats.cells import is_name, is_number, number
from tdsl.cli.formats.columns import index_width, names_in
from tdsl.cli.formats.rows import SPACES, Row
from tdsl.cli.wording import quoted
from tdsl.errors import ArgumentError

_YEARS = range(1800, 2200)
_OPTIONS = "add --header if it names the columns, or --no-header if it is data"


def data_under(header: Row | None, sample: Sequence[Row]) -> list[Row]:
    return [row for row in sample if not row.comment and (header is None or row.line > header.line)]


def find_heading(sample: Sequence[Row], request: Request) -> Row | None:
    """The row that has the names which were asked for, or else the likeliest row of words. It may be only a title."""
    if request.options.header is False:
        return None
    heading = _fullest_heading(sample)
    if request.part is not None:  # the names decide, even for a header such as `country,2023,2024`
        for row in [*filter(None, [heading]), *sample]:
            if names_in(request.part, row.cells) and any(is_name(cell) or cell.isidentifier() for cell in row.cells):
                return row
    return heading


def _fullest_heading(sample: Sequence[Row]) -> Row | None:
    """The last and fullest row of words above the first that looks like the rest of the data."""

    def pattern(row: Row) -> tuple[bool, ...]:
        return tuple(map(is_name, row.cells[:1000]))

    numeric = [row for row in sample if row.has_number]
    above, data = sample, sample[-1:]
    if numeric:
        later = numeric[len(numeric) // 2 :]
        usual = Counter(map(pattern, reversed(later))).most_common(1)[0][0]
        filled = max(row.filled for row in later if pattern(row) == usual)
        first = next(row for row in numeric if pattern(row) == usual and row.filled >= min(filled, 2))
        above, data = sample[: sample.index(first)], data_under(None, sample[sample.index(first) :])
    width = max((row.width for row in data), default=0)
    margin = min((index_width(row.cells) for row in data if row.filled), default=0)

    def merit(row: Row) -> tuple[int, bool, bool, int]:
        names = sum(bool(cell) and not is_number(cell) for cell in row.cells)
        return min(names, width - margin), not row.comment, row.width >= width, row.line

    return max((row for row in above if row.is_heading and row.filled), key=merit, default=None)


def find_header(heading: Row | None, sample: Sequence[Row], separator: str, request: Request) -> Row | None:
    """`heading` if it is no mere title, or else the first row under it if that holds labels such as `,0,1`."""
    if request.options.header is False:
        return None
    data = data_under(heading, sample)
    if heading is not None:
        if _lacks_index_cell(heading, data, separator):
            return replace(heading, cells=["", *heading.cells])
        if not _is_title(heading, data[0], separator) or (request.part and names_in(request.part, heading.cells)):
            _doubt_lone_word(heading, sample, request)
            return heading
    if request.options.header or _holds_labels(data[0], data[1:], request):
        return data[0]
    return heading if request.part and "@" not in request.part else None


def _is_title(heading: Row, first: Row, separator: str) -> bool:
    """A heading of the wrong width is a header over ragged rows only if it was plainly written as cells."""
    prose = heading.comment or separator == SPACES or heading.filled == 1
    return prose and heading.width not in (first.width, len(first.cells))


def _lacks_index_cell(heading: Row, data: Sequence[Row], separator: str) -> bool:
    """Whether the header has no cell at all above the row labels, as from R's `write.table` and a printed frame."""
    if heading.comment or any(len(row.cells) != len(heading.cells) + 1 for row in data):
        return False
    if heading.lead == '"' and all(row.lead == '"' and "," not in row.cells[0] for row in data):
        return heading.filled > 1 or not all(map(is_number, _column(data, 0))) or _counts(_column(data, 0), 1)
    if separator == SPACES:
        return heading.lead == " " and _counts(_column(data, 0), 0)
    return heading.filled > 1 and len(data) > 1 and _counts(_column(data, 0), 1)


def _doubt_lone_word(header: Row, sample: Sequence[Row], request: Request) -> None:
    """In one column, a title over a header looks just like a header over a spoiled cell."""
    above = next((row for row in sample if row.line == header.line - 1 and row.is_heading and not row.comment), None)
    if above and len(header.cells) == len(above.cells) == 1 and not (request.part or request.options.header):
        warnings.warn(
            f"{request.label}, line {header.line}: {quoted(header.cells[0])} was taken for the header, under the "
            f"title {quoted(above.cells[0])}\n  if it is a cell of data, mend it; if not, add --header",
            stacklevel=1,
        )


def _holds_labels(first: Row, below: Sequence[Row], request: Request) -> bool:
    """Whether a first row with numbers in it is a header. Where it could be either, the user is told."""
    start = index_width(first.cells)
    labels = first.cells[start : first.width]
    if not below or not labels or not all(labels) or len(set(labels)) < len(labels):
        return False
    if first.lead == '"' != below[0].lead and len(labels) > 1 and all(map(str.isidentifier, labels)):
        return True  # names such as "NaN", which only their quotes tell from data
    index = _column(below, start - 1) if start else []
    if index and all(index):
        if _counts(labels, 0) or (len(index) > 1 and _counts(index, 0)) or not all(map(is_number, [*labels, *index])):
            return True
        return _stays_data(first, request)
    numbers = [label for label in labels if not is_name(label)]
    if _counts(numbers, 0) and (len(numbers) > 1 or numbers == labels):
        return _holds_default_labels(first, below, request)
    are_years = len(numbers) > 1 and any(_counts(numbers, year) for year in _YEARS if str(year) == numbers[0])
    # A word that is not picked would not be refused as data.
    names_numbers = request.part and any(
        is_name(cell) and all(map(is_number, _column(below, n))) for n, cell in enumerate(first.cells)
    )
    return _stays_data(first, request) if are_years or names_numbers else False


def _holds_default_labels(first: Row, below: Sequence[Row], request: Request) -> bool:
    """For `0,1,...`, which pandas writes above columns that have no names."""
    values = [number(cell.replace(",", ".")) for row in below for cell in row.cells]
    not_whole = [type(value) is not int for value in values if value is not None and value == value]
    # A lone 0 starts many a typed column; pandas gives every float of a column its point.
    if not any(not_whole) or (first.filled == 1 and not all(not_whole)):
        return _stays_data(first, request)
    if request.part and names_in(request.part, first.cells):
        return True
    raise ArgumentError(
        f"{request.label}, line {first.line}: {quoted(','.join(first.cells))} may be a row of data, "
        "or the header that pandas writes for columns without names",
        hint=_OPTIONS,
    )


def _stays_data(first: Row, request: Request) -> bool:
    warnings.warn(
        f"{request.label}, line {first.line}: {quoted(','.join(first.cells))} was read as data, but may be a header"
        f"\n  {_OPTIONS}",
        stacklevel=1,
    )
    return False


def _column(rows: Sequence[Row], n: int) -> list[str]:
    return [row.cells[n] if n < len(row.cells) else "" for row in rows]


def _counts(cells: Sequence[str], start: int) -> bool:
    return all(cell == str(n) for n, cell in enumerate(cells, start))
