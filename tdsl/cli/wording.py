"""Phrases that the command line's messages share."""

from collections.abc import Collection

from tdsl.support.suggestions import did_you_mean

_MOST_LISTED = 12
_LONGEST_QUOTE = 40


def listing(names: Collection[str]) -> str:
    shown = ", ".join(list(names)[:_MOST_LISTED]) or "none"
    return shown if len(names) <= _MOST_LISTED else f"{shown} and {len(names) - _MOST_LISTED} more"


def choices(wrong: str, names: Collection[str], called: str) -> str:
    """A hint that gives the nearest right name, then all of them."""
    nearest = did_you_mean(wrong, names)
    return f"{nearest + ' ' if nearest else ''}{called}: {listing(names)}"


def quoted(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def described(dtype: object, shape: tuple[int, ...]) -> str:
    return f"{dtype} {shape}"


def in_bytes(count: float) -> str:
    for unit, size in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if count >= size:
            return f"{count / size:.1f} {unit}"
    return counted(int(count), "byte")
