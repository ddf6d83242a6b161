"""The names of a table's columns: those that `:a,b` picks, and those that results are written under."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import count, takewhile

from tdsl.cli.formats.rows import Row
from tdsl.cli.wording import choices, counted, quoted
from tdsl.errors import ArgumentError

_POSITIONS = re.compile(r"@(\d{1,9})(?:-@?(\d{1,9}))?")
_UNNAMED = re.compile(r"(Unnamed: \d+)?")  # pandas gives this name to an index that it reads back as a column
# The second is for when the first could be another result's name. No result has brackets in its name.
_NUMBERED = "{}_{}"
_SUBSCRIPTED = "{}[{}]"


def index_width(header: Row) -> int:
    """How many unnamed columns lead the header, as the row labels of pandas and R do."""
    unnamed = len(list(takewhile(_UNNAMED.fullmatch, header.cells)))
    return unnamed if unnamed < header.width else 0


def exact_names(header: Row) -> set[str]:
    """Those of the columns, and of the matrices that they make up."""
    return {*header.cells, *(cell.removesuffix("_0").removesuffix("[0]") for cell in header.cells)}


def names_in(part: str, row: Row) -> bool:
    """Whether `part` picks columns by name, and `row` has every such name."""
    names = [name for name in _picks(part, row) if not _POSITIONS.fullmatch(name)]
    return bool(names) and all(_called(name, row) or _of_matrix(name, row) or _alike(name, row) for name in names)


def picked(part: str, header: Row | None, width: int, label: str) -> list[int]:
    return [column for name in _picks(part, header) for column in _columns(name, header, width, label)]


def _picks(part: str, header: Row | None) -> list[str]:
    whole = header is not None and _called(part.strip(), header)
    return [name.strip() for name in ([part] if whole else part.split(","))]


def _columns(name: str, header: Row | None, width: int, label: str) -> list[int]:
    if (positions := _POSITIONS.fullmatch(name)) and not (header and _called(name, header)):
        first, last = int(positions[1]), int(positions[2] or positions[1])
        if not first <= last < width:
            raise ArgumentError(f"{label} has {counted(width, 'column')}, @0 to @{width - 1}, so {name} is not in it")
        return list(range(first, last + 1))
    if header is None:
        raise ArgumentError(
            f"{label} has no header to find {name} in, and that is not a dtype either",
            hint="pick columns by position, as in :@0 or :@0-2; if the first row is a header, add --header",
        )
    if not _called(name, header) and (matrix := _of_matrix(name, header)):
        return matrix
    found = _called(name, header) or _alike(name, header)
    if not found:
        names = list(filter(None, header.cells))
        raise ArgumentError(f"{label} has no column {quoted(name)}", hint=choices(name, names, "its columns"))
    if len(found) > 1:
        raise ArgumentError(
            f"{label}, line {header.line}: columns {found[0] + 1} and {found[1] + 1} are both called {quoted(name)}",
            hint=f"pick one by position, as :@{found[0]} or :@{found[1]}",
        )
    return found


def _called(name: str, header: Row) -> list[int]:
    return [n for n, cell in enumerate(header.cells) if cell and cell == name]


def _alike(name: str, header: Row) -> list[int]:
    return [n for n, cell in enumerate(header.cells) if cell and _folded(cell) == _folded(name)]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _of_matrix(name: str, header: Row) -> list[int]:
    """The columns that `headings` gives a matrix called `name`."""
    places = {cell: n for n, cell in enumerate(header.cells)}
    for form in (_SUBSCRIPTED, _NUMBERED):
        if cells := list(takewhile(places.__contains__, (form.format(name, n) for n in count()))):
            return [places[cell] for cell in cells]
    return []


def headings(shapes: Mapping[str, tuple[int, ...]]) -> list[str]:
    """A name for each column of results that are written side by side."""
    cells = []
    for name, shape in shapes.items():
        clashes = any(re.fullmatch(rf"{re.escape(name)}_\d+", other) for other in shapes)
        form = _SUBSCRIPTED if clashes else _NUMBERED
        cells += [form.format(name, n) for n in range(shape[1])] if len(shape) == 2 else [name]
    return cells
