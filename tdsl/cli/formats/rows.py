"""A table's text, split into rows of cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tdsl.cli.formats.cells import is_marker, is_name, is_number
from tdsl.errors import ArgumentError

SPACES = " "  # as a separator: any run of spaces and tabs
_LINE = re.compile(r".*\n|.+")


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is not blank. Quotes make a cell of nothing, so `""` is a row."""

    cells: list[str]
    line: int
    start: int  # where it starts in the text
    lead: str  # its first character
    comment: bool = False

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def width(self) -> int:
        """The number of cells, less the empty ones at the end."""
        return next((n for n in range(len(self.cells), 0, -1) if self.cells[n - 1]), 0)

    @property
    def has_number(self) -> bool:
        return not self.comment and any(map(is_number, self.cells))

    @property
    def is_heading(self) -> bool:
        """Whether it has names and no figures. `NA` and `Inf` can be either."""
        figures = (cell for cell in self.cells if not cell.isidentifier() and cell != "N/A")
        return self.comment or (not any(map(is_number, figures)) and any(map(is_name, self.cells)))


def split(text: str, separator: str, label: str, start: int = 0, line: int = 1) -> Iterator[Row]:
    """The rows from `start`, which is the beginning of `line`."""
    position = start
    ended = False

    def lines() -> Iterator[str]:
        nonlocal position, ended
        for match in _LINE.finditer(text, start):
            position = match.end()
            yield match[0].replace("\t", " ").strip(" \n") if separator == SPACES else match[0]
        ended = True

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    first_line, row_start = line, start
    try:
        for cells in reader:
            if ended:
                raise csv.Error("a quote is opened and never closed")
            cells = [cell.strip() for cell in cells]
            if any(cells) or '"' in text[row_start:position]:
                yield Row(cells, line, row_start, text[row_start])
            line, row_start = first_line + reader.line_num, position
    except csv.Error as error:
        raise ArgumentError(f"{label}, line {line}: {error}") from None


def as_comment(row: Row, separator: str) -> Row:
    """`row`, without its mark if it starts with `#`, as the header that `numpy.savetxt` writes does."""
    first = row.cells[0]
    if not first.startswith("#") or is_marker(first) or row.lead == '"':
        return row
    if first == "#" and separator != SPACES and len(row.cells) > 1:  # a column of row numbers
        return row
    name = first.lstrip("# ")
    if row.has_number and not re.match(r"#+(\s|$)", first):  # data, such as a colour or a rank
        return row
    return replace(row, cells=[name, *row.cells[1:]] if name else row.cells[1:], comment=True)
