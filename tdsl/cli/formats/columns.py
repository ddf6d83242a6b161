"""The names of a table's columns: those that `:a,b..e,^c` picks, and those that results are written under."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import count, takewhile

from tdsl.cli.wording import choices, counted, quoted
from tdsl.errors import ArgumentError
from tdsl.support.records import record

Names = Sequence[str]  # empty, for a table with no header

_POSITIONS = re.compile(r"@(\d{1,9})(?:-@?(\d{1,9}))?")
_UNNAMED = re.compile(r"(Unnamed: \d+)?")  # pandas gives this name to an index that it reads back as a column
_ENDS_IN_NUMBER = re.compile(r"(.*?)(?<!\d)(?<!\d[.,])(\d{1,9})")  # not in a fraction: q0.25 lies below q0.5
# The second is for when the first could be another result's name. No result has brackets in its name.
_NUMBERED = "{}_{}"
_SUBSCRIPTED = "{}[{}]"


@record
class Columns:
    label: str  # the file, as messages name it
    names: Names
    width: int
    data: list[int]  # those that are read if none is picked: all but row labels and empty margins

    def picked(self, part: str | None) -> list[int]:
        """The positions of the columns that `part` asks for, in its order."""
        if not part:
            return self.data
        picks = [_without_mark(pick, self.names) for pick in _picks(part, self.names)]
        wanted = [column for pick, excludes in picks if not excludes for column in self._of_pick(pick)]
        unwanted: set[int] = set()
        for pick in [pick for pick, excludes in picks if excludes]:
            found = set(self._of_pick(pick))
            if wanted and found.isdisjoint(wanted):  # `^a,b` must not quietly give b
                raise ArgumentError(
                    f"{self.label}:{part} leaves out {pick}, which is not among the columns that it picks",
                    hint=f"to leave out several, mark each: :{','.join(f'^{each}' for each, _ in picks)}",
                )
            unwanted |= found
        if kept := [column for column in wanted or self.data if column not in unwanted]:
            return kept
        raise ArgumentError(f"{self.label}:{part} leaves out every column")

    def _of_pick(self, pick: str) -> list[int]:
        ends = _ends(pick, self.names)
        return self._of_name(pick) if ends is None else self._of_range(pick, *ends)

    def _of_range(self, pick: str, first: str, last: str) -> list[int]:
        start = self._of_name(first)[0] if first else min(self.data, default=0)
        stop = self._of_name(last)[-1] if last else max(self.data, default=0)
        by_position = all(map(_POSITIONS.fullmatch, filter(None, (first, last))))
        if not by_position and (numbers := _numbered_run(start, stop, self.names)):
            low, high = numbers[start] if first else 0, numbers[stop] if last else max(numbers.values())
            counts_down = list(numbers.values()) == sorted(numbers.values(), reverse=True)
            if low <= high and ((first and last) or not counts_down):
                return sorted((n for n in numbers if low <= numbers[n] <= high), key=numbers.__getitem__)
        if start > stop:
            raise ArgumentError(
                f"{self.label}: the range {pick} runs backwards, from column @{start} to @{stop}",
                hint=f"write {last}..{first}" if first and last else None,
            )
        kept = {start, stop, *self.data}
        return [column for column in range(start, stop + 1) if by_position or column in kept]

    def _of_name(self, name: str) -> list[int]:
        label, names, width = self.label, self.names, self.width
        called = _called(name, names)
        if (positions := _POSITIONS.fullmatch(name)) and not called:
            first, last = int(positions[1]), int(positions[2] or positions[1])
            if not first <= last < width:
                raise ArgumentError(
                    f"{label} has {counted(width, 'column')}, @0 to @{width - 1}, so {name} is not in it"
                )
            return list(range(first, last + 1))
        if not names:
            raise ArgumentError(
                f"{label} has no header to find {name} in, and that is not a dtype either",
                hint="pick columns by position, as in :@0 or :@0..@2; if the first row is a header, add --header",
            )
        if not called and (matrix := _of_matrix(name, names)):
            return matrix
        found = called or _alike(name, names)
        if not found:
            hint = choices(name, list(filter(None, names)), "its columns")
            hint += f"; a position is written @{name}" if name.isdigit() else ""
            raise ArgumentError(f"{label} has no column {quoted(name)}", hint=hint)
        if len(found) > 1:
            raise ArgumentError(
                f"{label}: columns {found[0] + 1} and {found[1] + 1} are both called {quoted(name)}",
                hint=f"pick one by position, as :@{found[0]} or :@{found[1]}",
            )
        return found


def index_width(names: Names) -> int:
    """How many unnamed columns lead the header, as the row labels of pandas and R do."""
    unnamed = len(list(takewhile(_UNNAMED.fullmatch, names)))
    return unnamed if any(names[unnamed:]) else 0


def exact_names(names: Names) -> set[str]:
    """Those of the columns, and of the matrices that they make up."""
    return {*names, *(name.removesuffix("_0").removesuffix("[0]") for name in names)}


def names_in(part: str, names: Names) -> bool:
    """Whether `part` mentions columns by name, and `names` has every one of them."""
    picks = [_without_mark(pick, names)[0] for pick in _picks(part, names)]
    mentioned = [name for pick in picks for name in _ends(pick, names) or [pick]]
    mentioned = [name for name in mentioned if name and not _POSITIONS.fullmatch(name)]
    return bool(mentioned) and all(_has(name, names) for name in mentioned)


def excluding(part: str | None, column: int, names: Names) -> str:
    """`part`, with one more column left out."""
    name = "".join(names[column : column + 1])
    pick = f"^{name}" if name.isidentifier() and names.count(name) == 1 else f"^@{column}"
    return f"{part},{pick}" if part else pick


def _picks(part: str, names: Names) -> list[str]:
    if _called(part, names):
        return [part]
    whole = _called(part.strip(), names) or _called(part.strip().removeprefix("^"), names)
    return [pick.strip() for pick in ([part] if whole else part.split(","))]


def _without_mark(pick: str, names: Names) -> tuple[str, bool]:
    """The pick without its `^`, and whether it had one."""
    excludes = pick.startswith("^") and not _has(pick, names)
    return (pick[1:].strip() if excludes else pick), excludes


def _ends(pick: str, names: Names) -> tuple[str, str] | None:
    """The ends of a range, of which one may be empty; None for any other pick. R puts dots into names, too."""
    cuts = [(pick[: dots.start()].strip(), pick[dots.start() + 2 :].strip()) for dots in re.finditer(r"(?=\.\.)", pick)]
    cuts = list(filter(any, cuts))
    if not cuts or _has(pick, names):
        return None
    return max(cuts, key=lambda ends: sum(not end or end[0] == "@" or _has(end, names) for end in ends))


def _numbered_run(start: int, stop: int, names: Names) -> dict[int, int]:
    """Each column's number, if `start` to `stop` are of one run. It may be sorted as text: e1, e10, e2, ..."""
    matches = {n: match for n, name in enumerate(names) if (match := _ENDS_IN_NUMBER.fullmatch(name))}
    numbers = {n: int(match[2]) for n, match in matches.items() if start in matches and match[1] == matches[start][1]}
    if any(n not in numbers for n in range(min(start, stop), max(start, stop) + 1)):
        return {}
    return numbers if len(set(numbers.values())) == len(numbers) else {}


def _has(name: str, names: Names) -> bool:
    return bool(_called(name, names) or _of_matrix(name, names) or _alike(name, names))


def _called(name: str, names: Names) -> list[int]:
    return [n for n, each in enumerate(names) if each and each == name]


def _alike(name: str, names: Names) -> list[int]:
    return [n for n, each in enumerate(names) if each and _folded(each) == _folded(name)]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _of_matrix(name: str, names: Names) -> list[int]:
    """The columns that `headings` gives a matrix called `name`."""
    places = {each: n for n, each in enumerate(names)}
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
