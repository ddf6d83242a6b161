"""The errors and warnings that tdsl gives, and how they point at their cause."""

import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field

_WIDEST_LINE = 120


@dataclass(frozen=True)
class Span:
    """The characters `text[start:end]` of a program."""

    text: str = field(repr=False)
    start: int
    end: int
    filename: str | None = None

    def __str__(self) -> str:
        return self.text[self.start : self.end]


class TdslError(Exception):
    """The base of every error that tdsl raises."""

    def __init__(self, message: str, *spans: Span | None, hint: str | None = None) -> None:
        lines = [message, *_point_at(span for span in spans if span), *([hint] if hint else [])]
        super().__init__("\n  ".join(lines))


class ParseError(TdslError):
    """The program has a syntax error."""


class ProgramError(TdslError):
    """The program parses, but is invalid for any inputs: it misuses a name, an index or a range."""


class ShapeError(TdslError, ValueError):
    """The inputs' shapes, or their integer scalars, do not fit the program."""


class DTypeError(TdslError, TypeError):
    """A dtype is unsupported, or wrong for the operation."""


class BoundsError(TdslError, IndexError):
    """A subscript fell outside its tensor while the kernel ran."""


class ArgumentError(TdslError, ValueError):
    """An argument or a setting is invalid in a way that no other error covers."""


class CompileError(TdslError):
    """A kernel could not be built: a compiler or a driver is missing or failed, or building is turned off."""


def _point_at(spans: Iterable[Span]) -> list[str]:
    """Each source line that holds a span, with carets under it."""
    by_line: dict[tuple[str, str | None, int], list[Span]] = {}
    for span in spans:
        line_start = span.text.rfind("\n", 0, span.start) + 1
        by_line.setdefault((span.text, span.filename, line_start), []).append(span)
    shown = []
    for (text, filename, line_start), marked in by_line.items():
        line = text[line_start:].partition("\n")[0].rstrip().replace("\t", " ")
        carets = [" "] * (len(line) + 1)
        for span in marked:
            first = min(span.start - line_start, len(line))
            for column in range(first, max(first + 1, min(span.end - line_start, len(line)))):
                carets[column] = "^"
        left = len(line) - len(line.lstrip())
        if len(line) - left > _WIDEST_LINE:
            left = max(left, carets.index("^") - _WIDEST_LINE // 3)
        if filename or "\n" in text.strip():
            number = text.count("\n", 0, line_start) + 1
            shown.append(f"{filename}, line {number}:" if filename else f"line {number}:")
        window = slice(min(left, carets.index("^")), left + _WIDEST_LINE)
        shown += [line[window], "".join(carets[window]).rstrip()]
    return shown


def warn_caller(message: str, category: type[Warning] = UserWarning) -> None:
    """Attributes a warning to the first caller outside tdsl. No fixed `stacklevel` would do: call depths vary."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("tdsl.", "torch._dynamo.")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
