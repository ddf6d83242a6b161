"""Hints for a misspelled name."""

from collections.abc import Iterable


def did_you_mean(name: str, known: Iterable[str], similarity: float = 0.6) -> str | None:
    """Names the closest of `known`, whatever its case, if one is at least that similar (from 0 to 1)."""
    import difflib  # on use: only errors need it

    by_lower_case = {each.lower(): each for each in sorted(known)}
    nearest = difflib.get_close_matches(name.lower(), by_lower_case, 1, similarity)
    return f"did you mean {by_lower_case[nearest[0]]}?" if nearest else None


def suggestion(name: str, known: Iterable[str]) -> str:
    """The same as the end of a message, or "". For a name that must be one of `known`, so a poorer match will do."""
    hint = did_you_mean(name, known, 0.5)
    return f"; {hint}" if hint else ""
