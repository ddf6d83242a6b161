"""What the points and commas in a table's numbers mean."""

import re
from collections.abc import Sequence

from tdsl.cli.formats.cells import has_either_mark, number
from tdsl.cli.formats.rows import Row
from tdsl.errors import ArgumentError
from tdsl.support.records import record

_TWO_MARKS = re.compile(r"[.,]\d+[.,]")


@record
class Marks:
    decimal: str
    grouped: bool = False  # the other mark is known to part thousands, even where it could be decimal

    @property
    def other(self) -> str:
        return "." if self.decimal == "," else ","


def find_marks(places: Sequence[tuple[Row, int]], text: str, separator: str, label: str) -> Marks:
    """From the first cells, given by row and column."""
    cells = [row.cells[column] for row, column in places]
    marked = [cell for cell in cells if ("." in cell or "," in cell) and not has_either_mark(cell)]
    points = [cell for cell in marked if number(cell) is not None and number(cell, ",") is None]
    commas = [cell for cell in marked if number(cell) is None and number(cell, ",") is not None]
    if len(points) > len(commas):
        return Marks(".", grouped=True)
    if commas:  # a program may well add a column of 1.234 to such a table
        return Marks(",", grouped=any(map(_TWO_MARKS.search, commas)))
    either = [(row, column) for row, column in places if has_either_mark(row.cells[column])]
    if not either:  # whole numbers so far
        later = text[places[0][0].start :] if places else ""
        return Marks("," if separator == ";" and "," in later and "." not in later else ".")
    with_commas = [(row, column) for row, column in either if "," in row.cells[column]]
    if with_commas and separator == ";":  # how a spreadsheet says that its commas are decimal
        return Marks(",")
    if with_commas:
        raise either_mark(*with_commas[0], label)
    if separator in ";\t":
        # No program writes both 1.200 and 7 in a column of decimals.
        small = {column for row, column in places if row.cells[column].lstrip("-").isdigit()}
        for row, column in either:
            if column in small and row.cells[column].endswith("0"):
                raise either_mark(row, column, label)
    return Marks(".")


def either_mark(row: Row, column: int, label: str) -> ArgumentError:
    cell = row.cells[column]
    mark, name = (",", "comma") if "," in cell else (".", "point")
    return ArgumentError(
        f"{label}, line {row.line}, column {column + 1}: {cell!r} may be {cell.replace(mark, '')} with a "
        f"thousands separator, or {cell.replace(',', '.')} with a decimal {name}",
        hint="save it with decimal points, commas between the cells, and no thousands separators",
    )
